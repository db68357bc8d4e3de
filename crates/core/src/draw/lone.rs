//! Sprites that are one image and nothing more, as most are, made into quads a batch at a time.

use bytemuck::Zeroable;
use glam::Vec2;

use super::art::{Region, Regions};
use super::lens::{Lens, direction, small_direction};
use super::list::Quad;
use super::painter::View;
use super::pen::Ink;
use crate::Blend;
use crate::facts::AssetId;
use crate::sprite::Sprites;

/// In place of a quad's kind: the sprite is out of sight, or else it needs the general way of drawing.
pub(super) const UNSEEN: u16 = u16::MAX;
pub(super) const OTHER: u16 = u16::MAX - 1;

/// Makes each of `rows`' quads, at its row in `quads`. They are in order of creation, so that memory is read straight through
/// however the layer is sorted.
#[inline(never)]
pub(super) fn stage(sprites: &Sprites, rows: &[u32], regions: &Regions, view: View, lens: Lens, quads: &mut Vec<Quad>) {
    quads.resize(sprites.records.len().max(quads.len()), Quad::zeroed());
    // The commonest case gets a copy of the loop from which the compiler has dropped the others.
    if lens.angle == 0.0 && !lens.snap {
        stage_with(sprites, rows, regions, view, Lens { angle: 0.0, snap: false, ..lens }, quads)
    } else {
        stage_with(sprites, rows, regions, view, lens, quads)
    }
}

#[inline(always)]
fn stage_with(sprites: &Sprites, rows: &[u32], regions: &Regions, view: View, lens: Lens, quads: &mut [Quad]) {
    const BATCH: usize = 32;
    let Sprites { records, tags, before, .. } = sprites;
    let mut known: [(AssetId, Option<&Region>); 256] = [(AssetId::NONE, None); _];
    for rows in rows.chunks(BATCH) {
        let (mut angles, mut axes) = ([0.0; BATCH], [Vec2::X; BATCH]);
        for (angle, &row) in angles.iter_mut().zip(rows) {
            *angle = records[row as usize].lagging_pose(before.get(row as usize), view.lag).angle;
        }
        // Side by side, these take a quarter of the time.
        if angles.iter().fold(true, |all, angle| all & ((angle + lens.angle).abs() < 1e4)) {
            axes.iter_mut().zip(angles).for_each(|(axis, angle)| *axis = small_direction(angle + lens.angle));
        } else {
            axes.iter_mut().zip(angles).for_each(|(axis, angle)| *axis = direction(angle + lens.angle));
        }
        for ((row, angle), axis) in rows.iter().map(|&row| row as usize).zip(angles).zip(axes) {
            let (sprite, quad) = (&records[row], &mut quads[row]);
            let entry = &mut known[sprite.image.bits() as u8 as usize];
            if entry.0 != sprite.image {
                let region = Some(regions.get(sprite.image)).filter(|region| region.pieces.len() == 1);
                *entry = (sprite.image, region.filter(|_| sprite.image != AssetId::NONE));
            }
            let is_lone = (tags[row].flags == 0) & sprite.shows_on(view.frame) & (sprite.blend != Blend::Multiply);
            let Some(region) = entry.1.filter(|_| is_lone) else {
                quad.kind = OTHER;
                continue;
            };
            let pose = sprite.flipped(
                before.get(row).map_or(sprite.pose(), |before| sprite.pose().trailing(before, view.lag, angle)),
            );
            let (color, kind) =
                (Ink::new(sprite.tint, sprite.blend).color, sprite.filter.unwrap_or(region.filter).into());
            let stamp = lens.stamp_facing(&region.pieces[0], Vec2::ZERO, pose, || axis, color, kind);
            match stamp.at(lens.snapped(pose.position, region.corner() * pose.scale), &lens) {
                Some(seen) => *quad = seen,
                None => quad.kind = UNSEEN,
            }
        }
    }
}
