//! Sprites that are one image and nothing more, as most are, made into quads a batch at a time.

use bytemuck::Zeroable;
use glam::Vec2;

use super::art::{Piece, Region, Regions};
use super::lens::{Lens, direction, small_direction};
use super::list::Quad;
use super::painter::View;
use super::pen::Ink;
use crate::facts::AssetId;
use crate::sprite::{Sprites, Tag};
use crate::{Blend, Filter, Sprite};

/// In place of a quad's kind: the sprite is out of sight, or else it needs the general way of drawing.
pub(super) const UNSEEN: u16 = u16::MAX;
pub(super) const OTHER: u16 = u16::MAX - 1;

/// An image that is one piece.
#[derive(Clone, Copy)]
pub(super) struct Lone<'a> {
    pub piece: &'a Piece,
    pub region: &'a Region,
}

impl<'a> Lone<'a> {
    #[inline(always)]
    pub fn of(image: AssetId, regions: &'a Regions) -> Option<Self> {
        let region = regions.get(image);
        let [piece] = &region.pieces[..] else { return None };
        (image != AssetId::NONE).then_some(Self { piece, region })
    }

    /// Whether a sprite shows on this frame, and has nothing to it but its record.
    #[inline(always)]
    pub fn is_all_of(sprite: &Sprite, tag: Tag, frame: u64) -> bool {
        (tag.flags == 0) & sprite.shows_on(frame)
    }

    #[inline(always)]
    pub fn filter(self, sprite: &Sprite) -> Filter {
        sprite.filter.unwrap_or(self.region.filter)
    }
}

/// A large layer that has been sorted.
#[derive(Clone, Copy)]
pub(super) struct Sorted<'a> {
    pub sprites: &'a Sprites,
    /// In order of creation, so that memory is read straight through however the layer is sorted.
    pub rows: &'a [u32],
    /// Where each row comes in the layer.
    pub places: &'a [u32],
    pub regions: &'a Regions,
    pub view: View,
}

impl Sorted<'_> {
    /// Adds a quad for each sprite, in the layer's order. Returns whether they are all ready to be drawn.
    #[inline(never)]
    pub fn stage(self, lens: Lens, quads: &mut Vec<Quad>) -> bool {
        let first = quads.len();
        quads.resize(first + self.rows.len(), Quad { kind: UNSEEN, ..Quad::zeroed() });
        // The commonest case gets a copy of the loop from which the compiler has dropped the others.
        if lens.angle == 0.0 && !lens.snap {
            self.stage_with(Lens { angle: 0.0, snap: false, ..lens }, &mut quads[first..])
        } else {
            self.stage_with(lens, &mut quads[first..])
        }
    }

    #[inline(always)]
    fn stage_with(self, lens: Lens, quads: &mut [Quad]) -> bool {
        const BATCH: usize = 32;
        let Self { sprites: Sprites { records, tags, before, .. }, rows, places, regions, view } = self;
        let (records, before) = (&records[..], &before[..]);
        let (tags, places) = (&tags[..records.len()], &places[..records.len()]);
        let (mut known, mut ready) = ([(AssetId::NONE, None); 256], true);
        for rows in rows.chunks(BATCH) {
            let (mut angles, mut cosines, mut sines) = ([0.0; BATCH], [0.0; BATCH], [0.0; BATCH]);
            for (angle, &row) in angles.iter_mut().zip(rows) {
                *angle = records[row as usize].lagging_pose(before.get(row as usize), view.lag).angle;
            }
            // Side by side, these take a quarter of the time.
            if angles.iter().fold(true, |all, angle| all & ((angle + lens.angle).abs() < 1e4)) {
                (0..BATCH).for_each(|at| (cosines[at], sines[at]) = small_direction(angles[at] + lens.angle).into());
            } else {
                (0..BATCH).for_each(|at| (cosines[at], sines[at]) = direction(angles[at] + lens.angle).into());
            }
            for (at, row) in (0..BATCH).zip(rows.iter().map(|&row| row as usize)) {
                let (sprite, quad) = (&records[row], &mut quads[places[row] as usize]);
                let entry = &mut known[sprite.image.bits() as u8 as usize];
                if entry.0 != sprite.image {
                    *entry = (sprite.image, Lone::of(sprite.image, regions));
                }
                let fits = Lone::is_all_of(sprite, tags[row], view.frame) & (sprite.blend != Blend::Multiply);
                let Some(lone) = entry.1.filter(|_| fits) else {
                    (quad.kind, ready) = (OTHER, false);
                    continue;
                };
                let pose = sprite.flipped(
                    before
                        .get(row)
                        .map_or(sprite.pose(), |before| sprite.pose().trailing(before, view.lag, angles[at])),
                );
                let (color, axis) = (Ink::new(sprite.tint, sprite.blend).color, || Vec2::new(cosines[at], sines[at]));
                let stamp = lens.stamp_facing(lone.piece, Vec2::ZERO, pose, axis, color, lone.filter(sprite).into());
                match stamp.at(lens.snapped(pose.position, lone.region.corner() * pose.scale), &lens) {
                    Some(seen) => *quad = seen,
                    None => ready = false,
                }
            }
        }
        ready
    }
}
