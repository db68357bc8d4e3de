//! How lights become wedges on a canvas, which then multiplies the picture.

use std::f32::consts::{FRAC_PI_4, TAU};

use glam::{Vec2, vec2};

use super::lens::direction;
use super::list::{Beam, Contents, Manner, PixelRect, Quad, QuadKind, Surface};
use super::pen::Pen;
use super::shadows::{Edge, Edges};
use crate::geometry::Pose;
use crate::{Color, Light, Lighting, Rect, SpriteId};

/// Room for working out what each light reaches.
#[derive(Default)]
pub(super) struct Lamps {
    lit: Vec<(SpriteId, Light, Pose)>,
    edges: Edges,
    /// The edges that the light in hand meets, about its centre and each from its earlier end.
    near: Vec<Edge>,
    rays: Vec<Ray>,
}

/// A way from a light, and the wedge from it to the next.
#[derive(Clone, Copy)]
struct Ray {
    order: f32,
    way: Vec2,
    /// A wedge starts here, even if the last ended on the same edge.
    is_fixed: bool,
    /// The nearest edge in the wedge, and how far that is.
    edge: Option<usize>,
    reach: f32,
}

/// A number that rises with the angle, from 0 to 4, and is cheaper to find.
fn order(way: Vec2) -> f32 {
    let share = way.x / (way.x.abs() + way.y.abs());
    if way.y < 0.0 { 3.0 + share } else { 1.0 - share }
}

impl Lamps {
    /// Lights what the pen is aimed at.
    pub fn shine(&mut self, pen: &mut Pen, lighting: &Lighting) {
        if !pen.output.list.has_room() {
            return;
        }
        let (world, lens, lag, view) = (pen.world, pen.output.lens, pen.view.lag, pen.in_view(Pose::ORIGIN));
        let sprites = &world.sprites;
        let pose_of = |id| {
            let row = sprites.index(id).filter(|&row| world.states.is_shown(sprites.tags[row].state))?;
            let own = |row: usize| sprites.records[row].drawn_pose(sprites.before.get(row), lag);
            sprites.lineage(row).all(|row| sprites.records[row].visible).then(|| sprites.compose(row, &own))
        };
        let bounds =
            |(_, light, pose): &(SpriteId, Light, Pose)| Rect::around(pose.position, Vec2::splat(light.radius * 2.0));
        self.lit.clear();
        let all = sprites.tables.lights.rows.iter().filter_map(|&(id, light)| Some((id, light, pose_of(id)?)));
        self.lit.extend(
            all.filter(|lamp| lamp.1.radius > 0.0 && bounds(lamp).size().is_finite() && bounds(lamp).meets(view)),
        );
        // Only what is between a light and the view can shade the view.
        let sources = self.lit.iter().filter(|(_, light, _)| light.shadows).map(|(.., pose)| pose.position);
        if sources.clone().next().is_some() {
            self.edges.gather(world, Rect::enclosing(sources).union(view), pose_of);
        }

        // Light is soft, so half the pixels each way will do. The canvas has a border, for filtering.
        let (scale, kind) = if pen.output.is_crisp() { (1.0, QuadKind::Nearest) } else { (0.5, QuadKind::Smooth) };
        let (corner, size) =
            (lens.clip.min.as_vec2(), ((lens.clip.max - lens.clip.min).as_vec2() * scale).ceil().as_uvec2());
        let (list, zoom) = (&mut *pen.output.list, lens.zoom.abs() * scale);
        let pixel = |point| (lens.to_pixels(point) + lens.offset - corner) * scale + 1.0;
        let canvas = list.add_canvas(size + 2);
        list.begin_pass(Surface::Canvas(canvas), Some(Color { a: 255, ..lighting.ambient }.to_pixel()));
        list.select(Manner::plain(Contents::Lights, PixelRect::covering(size + 2)));
        self.edges.all.iter_mut().for_each(|edge| edge.ends = edge.ends.map(pixel));
        for lamp in 0..self.lit.len() {
            let (id, light, pose) = self.lit[lamp];
            let ahead = if sprites.records[sprites.row(id)].flip_x { Vec2::NEG_X } else { Vec2::X };
            let facing = lens.to_pixels(Pose { position: Vec2::ZERO, ..pose }.place(ahead));
            let beam = Beam {
                radius: light.radius * zoom,
                falloff: light.falloff,
                angle: crate::atan2(facing.y, facing.x),
                spread: light.spread,
                intensity: light.intensity,
            };
            // A pixel whose very centre it was on would be in no wedge.
            let center = pixel(pose.position);
            let nudge = if (center - center.floor()).abs_diff_eq(Vec2::splat(0.5), 0.02) { 0.04 } else { 0.0 };
            let quad = Quad::light(center + nudge, beam, light.color.to_pixel() & 0x00ff_ffff);
            let is_own = |owner| sprites.lineage(sprites.row(id)).any(|row| sprites.ids[row] == owner);
            self.find_edges(quad.origin, if light.shadows { quad.beam().radius } else { 0.0 }, is_own);
            self.cast(quad, lighting.depth.max(0.0) * zoom, &mut list.quads);
        }
        pen.output.resume();
        pen.output.select(Contents::CanvasQuads(canvas), true);
        let (inside, place) = (
            PixelRect { min: glam::UVec2::ONE, max: size + 1 },
            Rect { min: corner, max: corner + size.as_vec2() / scale },
        );
        pen.output.list.quads.push(Quad::showing(inside, place, kind));
    }

    /// Finds the parts of the edges that face a light and are within its reach.
    fn find_edges(&mut self, center: Vec2, radius: f32, is_own: impl Fn(SpriteId) -> bool) {
        self.near.clear();
        for edge in self.edges.all.iter().filter(|_| radius > 0.0) {
            let [to, from] = edge.ends.map(|end| end - center);
            let (turn, along) = (from.perp_dot(to), to - from);
            let (length, middle) = (along.length_squared(), -from.dot(along));
            let half = (radius * radius * length - turn * turn).max(0.0).sqrt();
            let (first, last) = ((middle - half) / length, (middle + half) / length);
            if turn > 1e-3
                && half > 0.0
                && first < 1.0
                && last > 0.0
                && (edge.owner == SpriteId::NONE || !is_own(edge.owner))
            {
                // An end that is within reach stays as it is, so that it is the very same as its neighbour's.
                let ends = [
                    if first > 0.0 { from + along * first } else { from },
                    if last < 1.0 { from + along * last } else { to },
                ];
                self.near.push(Edge { ends, ..*edge });
            }
        }
    }

    /// Cuts a light into wedges, each of which ends on one edge or at its rim.
    fn cast(&mut self, light: Quad, depth: f32, quads: &mut Vec<Quad>) {
        let Self { near, rays, .. } = self;
        let Beam { radius, angle, spread, .. } = light.beam();
        let is_cone = spread < TAU - 0.01;
        let sides = [-0.5, 0.5].map(|side| angle + spread * side).into_iter().filter(|_| is_cone);
        let fixed =
            (0..8u8).map(|step| (f32::from(step) + 0.3) * FRAC_PI_4).chain(sides).map(|angle| (direction(angle), true));
        let ways = fixed.chain(near.iter().flat_map(|edge| edge.ends).map(|end| (end, false)));
        rays.clear();
        rays.extend(ways.map(|(way, is_fixed)| Ray {
            order: order(way),
            way: way.normalize_or(Vec2::X),
            is_fixed,
            edge: None,
            reach: f32::MAX,
        }));
        rays.sort_unstable_by(|a, b| a.order.total_cmp(&b.order).then(b.is_fixed.cmp(&a.is_fixed)));
        rays.dedup_by_key(|ray| ray.order);
        let count = rays.len();
        let next = |ray: usize| if ray + 1 == count { 0 } else { ray + 1 };
        let reach = |[from, to]: [Vec2; 2], way: Vec2| from.perp_dot(to) / way.perp_dot(to - from);

        for (index, edge) in near.iter().enumerate() {
            let [mut ray, last] = edge.ends.map(|end| rays.partition_point(|ray| ray.order < order(end)) % count);
            // Rounding can put the ends of a tiny edge in the wrong order.
            while ray != last && rays[ray].way.perp_dot(rays[last].way) > 0.0 {
                let distance = reach(edge.ends, rays[ray].way + rays[next(ray)].way);
                if distance > 0.0 && distance < rays[ray].reach {
                    (rays[ray].edge, rays[ray].reach) = (Some(index), distance);
                }
                ray = next(ray);
            }
        }

        let mut first = 0;
        for ray in 0..count {
            let (start, end) = (rays[first], rays[next(ray)]);
            if ray + 1 < count && !end.is_fixed && end.edge == start.edge {
                continue;
            }
            first = ray + 1;
            if is_cone && (start.way + end.way).normalize_or_zero().dot(direction(angle)) < direction(spread / 2.0).x {
                continue;
            }
            // No wedge is over an eighth of a turn, so one that is this long takes in all of the rim.
            let rim = radius * 1.09 + 1.0;
            let [across, down] = [start.way, end.way].map(|way| match start.edge.map(|edge| near[edge]) {
                Some(Edge { ends, owner }) => {
                    let slant = way.perp_dot((ends[1] - ends[0]).normalize_or(vec2(way.y, -way.x))).abs().max(0.4);
                    way * (reach(ends, way).abs() + if owner == SpriteId::NONE { depth / slant } else { 0.0 }).min(rim)
                }
                None => way * rim,
            });
            quads.extend((across.perp_dot(down) > 0.0).then_some(Quad { across, down, ..light }));
        }
    }
}
