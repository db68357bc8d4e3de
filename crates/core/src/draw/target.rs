//! Showing a target.

use glam::Vec2;

use super::art::Piece;
use super::list::{Contents, Quad, Surface};
use super::pen::{Ink, Pen};
use crate::facts::ImageFacts;
use crate::geometry::Pose;
use crate::{Error, Filter};

impl Pen<'_> {
    /// Draws a target. One that hasn't been drawn yet on this frame is left out.
    pub(super) fn put_target(&mut self, name: &str, pose: Pose, pivot: Option<Vec2>, ink: Ink, filter: Option<Filter>) {
        let Some((place, camera)) = self.world.target_named(name) else {
            let names = self.world.effects.targets.iter().map(|(name, _)| name.as_str());
            return self.world.report(Error::unknown("target", name, names));
        };
        let Some(canvas) = self.targets.get(place).copied().flatten() else { return };
        let extent = ImageFacts::centered(camera.viewport.size()).extent(pivot, None);
        let inside = (self.output.list.size_of(Surface::Canvas(canvas)) - 1) * 2;
        let piece = Piece { place: extent, source: [2, 2, inside.x as u16, inside.y as u16], page: Quad::CANVAS };
        let filter = filter.unwrap_or(if self.output.is_crisp() { Filter::Nearest } else { Filter::Smooth });
        let (lens, position) = (self.output.lens, self.output.lens.snapped(pose.position, extent.min * pose.scale));
        self.output.select(Contents::CanvasQuads(canvas), ink.multiply);
        self.output
            .list
            .quads
            .extend(lens.stamp(&piece, Vec2::ZERO, pose, ink.color, filter.into()).at(position, &lens));
    }
}
