//! Drawing a map's layers. The work depends on what is in view, not on the map's size.

use glam::{Vec2, vec2};

use super::art::Piece;
use super::list::Contents;
use super::pen::{Ink, Pen};
use crate::geometry::Pose;
use crate::map::{Backdrop, Layout, Tile, Tiles};
use crate::{Blend, Color, Filter, Rect};

impl Pen<'_> {
    /// The part of the space of `pose` that is in view.
    pub(super) fn in_view(&self, pose: Pose) -> Rect {
        let lens = &self.output.lens;
        Rect::enclosing(lens.bounds.grown(2.0).corners().map(|corner| pose.unplace(lens.to_layer(corner))))
    }

    pub(super) fn put_tiles(
        &mut self,
        tiles: &Tiles,
        pose: Pose,
        tint: Color,
        blend: Blend,
        filter: Option<Filter>,
        ticks: u64,
    ) {
        let (facts, regions, ink) = (&self.world.rules.facts, self.regions, Ink::new(tint, blend));
        let hexagons = matches!(tiles.grid.layout, Layout::Staggered { side, .. } if side > 0.0);
        let pose = Pose { position: self.output.lens.snapped(pose.position, Vec2::ZERO), ..pose };
        let view = self
            .in_view(pose)
            .grown(facts.overhang(tiles) + if hexagons { tiles.grid.cell.max_element() } else { 0.0 });
        if !(view.min + view.max).is_finite() {
            return;
        }
        self.output.select(Contents::Quads, ink.multiply);
        let (lens, quads) = (self.output.lens, &mut self.output.list.quads);

        // Neighbouring cells often hold the same tile, and then share its stamps.
        let mut last: Option<(Tile, Vec2)> = None;
        let mut stamps = smallvec::SmallVec::<[_; 1]>::new();
        tiles.visit(tiles.grid.cells_meeting(view), |cell, tile| {
            let rect = tiles.grid.rect(cell);
            let swapped = tile.flip_diagonal && !hexagons;
            if last.is_none_or(|(last, _)| last != tile) {
                let swap = |point: Vec2| if swapped { vec2(point.y, point.x) } else { point };
                let own = Rect { min: Vec2::ZERO, max: tiles.grid.cell };
                let (region, (center, scale)) = match facts.tile(tile) {
                    Some((set, about)) => (regions.get(about.image_at(ticks)), set.place(tile, swap(about.size), own)),
                    None => {
                        self.world.report(facts.unknown_tile(tile, tiles));
                        (&regions.stand_in, (own.center(), own.size() / regions.stand_in.facts.size))
                    }
                };
                if let Some((_, about)) = facts.tile(tile).filter(|_| region.pieces.is_empty()) {
                    self.world.check_group(about.image, || tiles.name().into());
                }
                let sixths = if hexagons { u8::from(tile.flip_diagonal) + 2 * u8::from(tile.turn_120) } else { 0 };
                let turned = pose.carry(
                    Pose { position: Vec2::ZERO, scale, angle: f32::from(sixths) * std::f32::consts::FRAC_PI_3 },
                    false,
                );
                let (to_middle, kind) =
                    (region.corner() + region.facts.size / 2.0, filter.unwrap_or(region.filter).into());
                stamps.clear();
                stamps.extend(region.pieces.iter().map(|piece| {
                    let place = Rect { min: swap(piece.place.min - to_middle), max: swap(piece.place.max - to_middle) };
                    lens.stamp(&Piece { place, ..*piece }, Vec2::ZERO, turned, ink.color, kind)
                }));
                last = Some((tile, center));
            }
            let position = pose.place(rect.min + last.map_or(Vec2::ZERO, |(_, center)| center));
            for mut quad in stamps.iter().filter_map(|stamp| stamp.at(position, &lens)) {
                if swapped {
                    std::mem::swap(&mut quad.across, &mut quad.down);
                }
                quads.push(quad);
            }
        });
    }

    pub(super) fn put_backdrop(
        &mut self,
        backdrop: &Backdrop,
        pose: Pose,
        tint: Color,
        blend: Blend,
        filter: Option<Filter>,
    ) {
        /// The most copies along a side, however far the view is zoomed out.
        const MOST: usize = 1024;
        let (region, view) = (self.regions.get(backdrop.image), self.in_view(pose));
        let size = region.facts.size;
        let (first, last) = ((view.min / size).floor().as_ivec2(), (view.max / size).floor().as_ivec2());
        let copies = |axis: usize| if backdrop.repeat[axis] { first[axis]..=last[axis] } else { 0..=0 }.take(MOST);
        for (x, y) in copies(1).flat_map(|y| copies(0).map(move |x| (x, y))) {
            self.put_image(region, pose, vec2(x as f32, y as f32) * size - region.corner(), tint, blend, filter);
        }
    }
}
