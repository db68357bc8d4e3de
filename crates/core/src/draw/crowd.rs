//! Sprites that differ only in position, as tiles, bullets and particles do, share one stamp.

use glam::Vec2;

use super::lens::{Lens, Stamp};
use super::list::Quad;
use crate::geometry::{Pose, trailing};
use crate::sprite::Sprites;

/// The sprites in the rows after one that has just been drawn.
#[derive(Clone, Copy)]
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
        quads.reserve(rows.len());
        // The commonest case gets a copy of the loop from which the compiler has dropped the others.
        if self.stamp.upright && !lens.snap {
            self.draw_with(rows, Lens { angle: 0.0, snap: false, ..lens }, quads)
        } else {
            self.draw_with(rows, lens, quads)
        }
    }

    #[inline(always)]
    fn draw_with(&self, rows: &[u32], lens: Lens, quads: &mut Vec<Quad>) -> usize {
        let Sprites { records, tags, before, .. } = self.sprites;
        let Some(&was) = before.get(self.leader) else { return 0 };
        let (Self { lag, corner, stamp, .. }, leader, first) = (*self, records[self.leader], self.leader + 1);
        let sprites = records[first..self.end.min(records.len())].iter().zip(&tags[first..]).zip(&before[first..]);
        let bits = |pose: &Pose| (bytemuck::cast::<_, u64>(pose.scale), pose.angle.to_bits());
        let (room, mut seen, mut shown) = (quads.spare_capacity_mut(), 0, 0);
        for (((sprite, tag), before), &row) in sprites.zip(rows) {
            let turned_alike = bits(before) == bits(&was);
            if !(row as usize == first + seen && tag.flags == 0 && turned_alike && sprite.looks_like(&leader)) {
                break;
            }
            if let Some(quad) = stamp.at(lens.snapped(trailing(sprite.position, before.position, lag), corner), &lens) {
                room[shown].write(quad);
                shown += 1;
            }
            seen += 1;
        }
        // SAFETY: the first `shown` quads of the spare capacity have just been written.
        unsafe { quads.set_len(quads.len() + shown) };
        seen
    }
}
