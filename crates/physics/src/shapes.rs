//! From a game's shapes to the solver's.

use dacapo_core::part::Collider;
use dacapo_core::prelude::*;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::simplify::Simplify;
use i_overlay::i_float::int::point::IntPoint;
use rapier2d::parry::shape::{Compound, CompoundFlags, Polyline, PolylineFlags};
use rapier2d::parry::transformation::hertel_mehlhorn;
use rapier2d::prelude::{Pose, SharedShape};

use crate::body::{LARGEST, sane, within};

/// Polygons are merged in whole numbers, this many to a unit, so that it is exact.
const GRID: f32 = 256.0;
const SMALLEST: f32 = 0.01;

/// A part of a body.
pub(crate) struct Piece {
    pub shape: SharedShape,
    pub offset: Vec2,
    pub one_way: bool,
}

/// The pieces of a shape, or what is wrong with it. `sprite` is for its tiles.
pub(crate) fn pieces(collider: &Collider, sprite: Option<SpriteRef>) -> Result<Vec<Piece>, String> {
    let (shape, offset) = match collider {
        Collider::Box(area, radius) => {
            sane("corner", area.center())?;
            within("width", area.size().x, SMALLEST, LARGEST).and(within(
                "height",
                area.size().y,
                SMALLEST,
                LARGEST,
            ))?;
            within("corner radius", *radius, 0.0, LARGEST)?;
            let (half, center) = (area.size() / 2.0, area.center());
            match half - radius {
                _ if *radius == 0.0 => (SharedShape::cuboid(half.x, half.y), center),
                inner if inner.min_element() > 0.0 => (SharedShape::round_cuboid(inner.x, inner.y, *radius), center),
                _ => (capsule(half.min_element() - half, half - half.min_element(), half.min_element()), center),
            }
        }
        Collider::Capsule([from, to], radius) => {
            sane("end", *from).and(sane("end", *to)).and(within("radius", *radius, SMALLEST, LARGEST))?;
            (capsule((from - to) / 2.0, (to - from) / 2.0, *radius), (from + to) / 2.0)
        }
        Collider::Polygons(polygons) => {
            polygons.iter().flatten().try_for_each(|point| sane("corner", *point))?;
            (solid(polygons).ok_or("its polygon has no area")?, Vec2::ZERO)
        }
        Collider::Line(points) => {
            points.iter().try_for_each(|point| sane("point", *point))?;
            let mut points = points.to_vec();
            points.dedup_by(|a, b| a.distance(*b) < SMALLEST);
            (points.len() > 1)
                .then(|| (SharedShape::polyline(points, None), Vec2::ZERO))
                .ok_or("its line has no length")?
        }
        Collider::Tiles => return tiles(sprite.ok_or("tiles can't be cast")?),
    };
    Ok(vec![Piece { shape, offset, one_way: false }])
}

fn capsule(from: Vec2, to: Vec2, radius: f32) -> SharedShape {
    if from.distance(to) < SMALLEST { SharedShape::ball(radius) } else { SharedShape::capsule(from, to, radius) }
}

/// A polygon on the grid, turning the way that makes it filled.
fn on_grid(points: &[Vec2]) -> Vec<IntPoint<i32>> {
    let mut polygon: Vec<_> =
        points.iter().map(|point| (point * GRID).round().as_ivec2()).map(|at| IntPoint::new(at.x, at.y)).collect();
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    if edges.map(|(a, b)| i128::from(a.x) * i128::from(b.y) - i128::from(a.y) * i128::from(b.x)).sum::<i128>() < 0 {
        polygon.reverse();
    }
    polygon
}

/// The islands that polygons make, each as its edge and then its holes. No point lies on a straight stretch.
fn merge(polygons: Vec<Vec<IntPoint<i32>>>) -> Vec<Vec<Vec<Vec2>>> {
    let ring = |ring: Vec<IntPoint<i32>>| ring.into_iter().map(|at| ivec2(at.x, at.y).as_vec2() / GRID).collect();
    polygons
        .simplify(FillRule::NonZero, default())
        .into_iter()
        .map(|island| island.into_iter().map(ring).collect())
        .collect()
}

/// Polygons, merged and then cut into convex parts.
fn solid(polygons: &[Vec<Vec2>]) -> Option<SharedShape> {
    let mut parts = Vec::new();
    for island in merge(polygons.iter().filter(|points| points.len() > 2).map(|points| on_grid(points)).collect()) {
        let points = island.concat();
        let ends = island.iter().scan(0, |end, ring| Some(*end + ring.len() as u32).inspect(|next| *end = *next));
        let (holes, mut corners) = (ends.take(island.len() - 1).collect::<Vec<_>>(), Vec::new());
        earcut::Earcut::new().earcut(points.iter().map(|point| point.as_dvec2().to_array()), &holes, &mut corners);
        let triangles = corners.as_chunks::<3>().0.iter().filter_map(|&[a, b, c]| {
            let [first, second, third] = [a, b, c].map(|at: u32| points[at as usize]);
            let area = (second - first).perp_dot(third - first);
            (area.abs() > SMALLEST * SMALLEST).then_some(if area > 0.0 { [a, b, c] } else { [a, c, b] })
        });
        let convex = hertel_mehlhorn(&points, &triangles.collect::<Vec<_>>());
        parts.extend(convex.into_iter().filter_map(SharedShape::convex_polyline).map(|part| (Pose::IDENTITY, part)));
    }
    match parts.len() {
        0 | 1 => parts.pop().map(|(_, only)| only),
        _ => Some(SharedShape::new(Compound::with_flags(parts, CompoundFlags::FIX_INTERNAL_EDGES, None))),
    }
}

/// The outline of a layer's solid tiles, and the tops of its one-way ones. Being merged, they have no seams to catch on.
fn tiles(sprite: SpriteRef) -> Result<Vec<Piece>, String> {
    let (mut polygons, mut reach) = ([Vec::new(), Vec::new()], Vec2::ZERO);
    sprite.visit_solid_tiles(|points, one_way| {
        reach = points.iter().fold(reach, |reach, point| reach.max(point.abs()));
        polygons[usize::from(one_way)].push(on_grid(points));
    });
    sane("farthest tile", reach)?;
    let pieces = [false, true].into_iter().zip(polygons).filter_map(|(one_way, polygons)| {
        let (mut points, mut edges) = (Vec::new(), Vec::new());
        for ring in merge(polygons).into_iter().flatten() {
            let wanted = (0..ring.len())
                .map(|at| [at, (at + 1) % ring.len()])
                .filter(|&[from, to]| !one_way || ring[to].x > ring[from].x);
            edges.extend(wanted.map(|ends| ends.map(|end| (points.len() + end) as u32)));
            points.extend(ring);
        }
        let shape = (!edges.is_empty())
            .then(|| SharedShape::new(Polyline::with_flags(points, Some(edges), PolylineFlags::ORIENTED)))?;
        Some(Piece { shape, offset: Vec2::ZERO, one_way })
    });
    Ok(pieces.collect())
}
