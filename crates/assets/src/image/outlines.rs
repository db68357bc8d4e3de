//! An SVG's shapes as the objects of a map, which ticks can read.

use dacapo_core::map::{Map, MapObject, ObjectShape, Properties, Property};
use dacapo_core::{Color, Error, Rect, Result, Vec2, vec2};
use resvg::tiny_skia::{PathSegment, Point};
use resvg::usvg::{Group, Node, Paint, Path};

/// The farthest that a curve strays from the lines that stand for it.
const TOLERANCE: f32 = 0.2;
const MOST_POINTS: usize = 1 << 20;

pub(super) fn read(root: &Group, size: Vec2) -> Result<Map> {
    let mut map = Map { bounds: Rect { min: Vec2::ZERO, max: size }, ..Map::default() };
    add_group(&mut map.objects, root, "", 1.0, &mut { MOST_POINTS }).map(|()| map)
}

fn add_group(objects: &mut Vec<MapObject>, group: &Group, name: &str, opacity: f32, room: &mut usize) -> Result {
    for node in group.children() {
        let name = if node.id().is_empty() { name } else { node.id() };
        match node {
            Node::Group(inner) => add_group(objects, inner, name, opacity * inner.opacity().get(), room)?,
            Node::Path(path) if path.is_visible() => {
                for (points, closed) in flatten(path) {
                    *room = room
                        .checked_sub(points.len())
                        .ok_or_else(|| Error::new(format!("its outlines have over {MOST_POINTS} points")))?;
                    objects.push(MapObject {
                        id: objects.len() as u32 + 1,
                        opacity,
                        ..object(name, path, &points, closed)
                    });
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn object(name: &str, path: &Path, points: &[Vec2], closed: bool) -> MapObject {
    let Rect { min, max } = Rect::enclosing(points.iter().copied());
    let relative = points.iter().map(|point| point - min).collect();
    let paints = [
        ("fill", path.fill().map(|fill| (fill.paint(), fill.opacity()))),
        ("stroke", path.stroke().map(|stroke| (stroke.paint(), stroke.opacity()))),
    ];
    let colors = paints.into_iter().filter_map(|(key, paint)| match paint? {
        (Paint::Color(color), opacity) => Some((
            key.into(),
            Property::Color(Color { r: color.red, g: color.green, b: color.blue, a: opacity.to_u8() }),
        )),
        _ => None,
    });
    MapObject {
        id: 0,
        name: name.into(),
        class: name.trim_end_matches(|c: char| c.is_ascii_digit() || "-_ ".contains(c)).into(),
        layer_id: 0,
        position: min,
        size: max - min,
        angle: 0.0,
        shape: match points.len() > 2 && (closed || path.fill().is_some()) {
            true => ObjectShape::Polygon(relative),
            false => ObjectShape::Polyline(relative),
        },
        opacity: 1.0,
        visible: true,
        properties: Properties(colors.collect()),
    }
}

/// Each piece of a path as two points or more, and whether it is closed.
fn flatten(path: &Path) -> impl Iterator<Item = (Vec<Vec2>, bool)> {
    let place = |mut point: Point| {
        path.abs_transform().map_point(&mut point);
        rounded(vec2(point.x, point.y))
    };
    let mut pieces: Vec<(Vec<Vec2>, bool)> = Vec::new();
    for segment in path.data().segments() {
        match (segment, pieces.last_mut()) {
            (PathSegment::MoveTo(to), _) => pieces.push((vec![place(to)], false)),
            (PathSegment::LineTo(to), Some((points, _))) => points.push(place(to)),
            (PathSegment::QuadTo(a, to), Some((points, _))) => add_curve(points, &[a, to].map(place)),
            (PathSegment::CubicTo(a, b, to), Some((points, _))) => add_curve(points, &[a, b, to].map(place)),
            (PathSegment::Close, Some((_, closed))) => *closed = true,
            (_, None) => {}
        }
    }
    for (points, closed) in &mut pieces {
        points.dedup();
        if points.len() > 2 && points.first() == points.last() {
            *closed = points.pop().is_some();
        }
    }
    pieces.into_iter().filter(|(points, _)| points.len() > 1)
}

/// Goes on along a Bézier curve. Libraries that do this use the platform's maths, and these points reach ticks.
fn add_curve(points: &mut Vec<Vec2>, rest: &[Vec2]) {
    let controls = [&points[points.len() - 1..], rest].concat();
    let bend = controls.windows(3).map(|three| (three[0] - three[1] * 2.0 + three[2]).length()).fold(0.0, f32::max);
    let steps = (bend * 0.75 / TOLERANCE).sqrt().ceil().clamp(1.0, 256.0) as u16;
    points.extend((1..=steps).map(|step| {
        let mut level = controls.clone();
        while level.len() > 1 {
            level = level.windows(2).map(|pair| pair[0].lerp(pair[1], f32::from(step) / f32::from(steps))).collect();
        }
        rounded(level[0])
    }));
}

/// To a sixteenth, so that no platform's rounding reaches a tick.
pub(super) fn rounded(point: Vec2) -> Vec2 {
    // Adding zero makes a negative zero positive.
    (point * 16.0).round() / 16.0 + 0.0
}
