//! The polygons that solid tiles and sprites amount to.

use glam::{IVec2, Vec2, vec2};
use smallvec::SmallVec;

use super::Solid;
use crate::map::Layout;
use crate::sprite::{Figure, Geometry};
use crate::{Rect, SpriteId, Tile, Tiles, World};

/// Queries see a sprite where it began the tick. A solid that has gone farther than this since may be missed.
pub(super) const FASTEST_SOLID: f32 = 32.0;

/// A solid polygon, in the world.
pub(crate) struct Outline {
    /// Clockwise.
    pub points: SmallVec<[Vec2; 16]>,
    pub one_way: bool,
    pub sprite: SpriteId,
    /// For a tile, its cell; `sprite` is then its layer.
    pub cell: Option<IVec2>,
}

impl Outline {
    fn new(points: impl IntoIterator<Item = Vec2>, one_way: bool, sprite: SpriteId, cell: Option<IVec2>) -> Self {
        let mut outline = Self { points: points.into_iter().collect(), one_way, sprite, cell };
        let first = outline.points.first().copied().unwrap_or_default();
        if outline.edges().map(|(from, to)| (from - first).perp_dot(to - first)).sum::<f32>() < 0.0 {
            outline.points.reverse();
        }
        outline
    }

    pub fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.points.iter().copied().zip(self.points.iter().copied().cycle().skip(1))
    }
}

impl World {
    /// Visits the solids that may meet `area`, but for the sprite `except`.
    pub(super) fn visit_solids(&self, area: Rect, except: SpriteId, visit: &mut dyn FnMut(&Outline)) {
        let facts = &self.rules.facts;
        for (layer, tiles) in self.tile_layers() {
            let origin = self.sprites.world_pose(self.sprites.row(layer)).position;
            let near = Rect { min: area.min - origin, max: area.max - origin }.grown(facts.overhang(tiles));
            tiles.visit(tiles.grid.cells_meeting(near), |cell, tile| {
                self.visit_tile((layer, tiles, origin), cell, tile, visit)
            });
        }
        for id in self.solid_sprites(area).into_iter().filter(|&id| id != except) {
            visit(&self.outline_of(id));
        }
    }

    /// Visits the solids of one tile, of a layer that is at `origin`.
    pub(crate) fn visit_tile(
        &self,
        (layer, tiles, origin): (SpriteId, &Tiles, Vec2),
        cell: IVec2,
        tile: Tile,
        visit: &mut dyn FnMut(&Outline),
    ) {
        let Some((set, about)) = self.rules.facts.tile(tile) else { return };
        let rect = tiles.grid.rect(cell);
        if about.shapes.is_empty() && (tiles.solid || about.solid || about.one_way) {
            let corners = tiles.grid.outline().into_iter().map(|corner| origin + rect.min + corner);
            visit(&Outline::new(corners, about.one_way, layer, Some(cell)));
        }
        let hexagons = matches!(tiles.grid.layout, Layout::Staggered { side, .. } if side > 0.0);
        let swap = |point: Vec2| if tile.flip_diagonal && !hexagons { vec2(point.y, point.x) } else { point };
        for shape in &about.shapes {
            let (center, scale) = set.place(tile, swap(about.size), rect);
            let points = shape.iter().map(|&point| origin + center + swap(point - about.size / 2.0) * scale);
            visit(&Outline::new(points, about.one_way, layer, Some(cell)));
        }
    }

    pub(super) fn solid_sprites(&self, area: Rect) -> crate::Found {
        self.overlapping::<Solid>(area.grown(FASTEST_SOLID))
    }

    /// The outline of a living solid sprite, where it is now.
    pub(super) fn outline_of(&self, id: SpriteId) -> Outline {
        let (index, one_way) = (self.sprites.row(id), self.get(id) == Some(&Solid::OneWay));
        let pose = self.sprites.world_pose(index);
        if let Some(Figure::Shape(shape)) = self.sprites.tables.figures.get(id)
            && let Geometry::Polygon(points) = &shape.geometry
        {
            return Outline::new(points.iter().map(|&point| pose.place(point)), one_way, id, None);
        }
        Outline::new(self.area_of(index, pose).corners(), one_way, id, None)
    }
}
