//! Sprites that differ only in position, as tiles, bullets and particles do, share one stamp.

use glam::Vec2;

use super::lens::{Lens, Stamp};
use super::list::Quad;
use crate::geometry::{Pose, trailing};
use crate::sprite::Sprites;

/// The sprites in the rows after one that has just been drawn.
pub(super) struct Crowd<'a> {
    pub sprites: &'a Sprites,
    pub leader: usize,
    /// The row at which the crowd ends, if not before.
    pub end: usize,
    pub lag: f32,
    pub stamp: Stamp,
    /// The image's corner, for snapping.
    pub corner: Vec2,
}

impl Crowd<'_> {
    /// Draws from the start of `rows` for as long as they are like the leader. Returns how many that was.
    #[inline(never)]
    pub fn draw(self, rows: &[u32], lens: Lens, quads: &mut Vec<Quad>) -> usize {
        let Self { sprites: Sprites { records, tags, before, .. }, leader, end, lag, stamp, corner } = self;
        let Some(&was) = before.get(leader) else { return 0 };
        let (first, leader, mut next) = (leader + 1, records[leader], leader + 1);
        let sprites = records[first..end.min(records.len())].iter().zip(&tags[first..]).zip(&before[first..]);
        let bits = |pose: &Pose| (bytemuck::cast::<_, u64>(pose.scale), pose.angle.to_bits());
        let places = sprites.zip(rows).map_while(
            #[inline(always)]
            |(((sprite, tag), before), &row)| {
                let alike = row as usize == next && tag.flags == 0 && bits(before) == bits(&was);
                (alike && sprite.looks_like(&leader))
                    .then(|| (next += 1, trailing(sprite.position, before.position, lag)).1)
            },
        );
        stamp.put_all(places, corner, lens, quads);
        next - first
    }
}
