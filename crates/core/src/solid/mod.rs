//! Solid tiles and sprites, and what is asked of them.

mod outlines;
mod slide;
mod sweep;

use dacapo_macros::{behavior, verbs};
use glam::Vec2;

pub use self::slide::Contacts;
pub(crate) use self::slide::Slider;
pub use self::sweep::Hit;
use crate::{Rect, SpriteBehavior, SpriteId, World};

/// Makes a sprite stop those that [slide](crate::Me::move_and_slide). If it moves, it carries and pushes them.
///
/// Its shape is its polygon if it shows one, and else the box that queries hit.
#[behavior]
#[derive(Copy, PartialEq, Eq)]
pub enum Solid {
    /// From every side.
    Full,
    /// Only from above.
    OneWay,
}

impl SpriteBehavior for Solid {}

#[verbs(world)]
impl World {
    /// Whether a point is inside a solid tile or sprite. One-way platforms don't count.
    pub fn is_solid(&self, point: impl Into<Vec2>) -> bool {
        let (point, mut inside) = (point.into(), false);
        self.visit_solids(Rect { min: point, max: point }, SpriteId::NONE, &mut |outline| {
            let crosses = |&(from, to): &(Vec2, Vec2)| {
                (from.y > point.y) != (to.y > point.y)
                    && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)
            };
            inside |= !outline.one_way && outline.edges().filter(crosses).count() % 2 == 1;
        });
        inside
    }

    /// The first solid on the line from one point to another, for shots and lines of sight.
    pub fn ray(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<Hit> {
        let (from, to) = (from.into(), to.into());
        self.sweep_box(Rect { min: from, max: from }, to - from, |_| true)
    }
}
