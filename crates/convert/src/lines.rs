//! A drawing's outlines as segments of signed bytes about its middle.

use dacapo_core::map::{Map, ObjectShape};
use dacapo_core::{Error, IVec2, Result, Vec2};

/// How far a curve's segments may stray from it, in pixels.
const TOLERANCE: f32 = 0.6;
const LARGEST: f32 = 254.0;

pub fn convert(drawing: &Map, size: Option<u8>) -> Result<(String, Vec<u8>)> {
    let middle = drawing.bounds.center();
    let points = drawing.objects.iter().flat_map(|object| object.points());
    let span = points.fold(drawing.bounds.size(), |span, point| span.max((point - middle).abs() * 2.0)).max_element();
    let scale = size.map_or(span, f32::from).min(LARGEST) / span;

    let mut segments: Vec<[IVec2; 2]> = Vec::new();
    for object in &drawing.objects {
        let mut points: Vec<_> = object.points().map(|point| (point - middle) * scale).collect();
        if matches!(object.shape, ObjectShape::Polygon(_)) {
            points.push(points[0]);
        }
        for [from, to] in simplify(&points).into_iter().map(|ends| ends.map(|end| end.round().as_ivec2())) {
            if from != to && !segments.contains(&[from, to]) && !segments.contains(&[to, from]) {
                segments.push([from, to]);
            }
        }
    }
    let bytes: Vec<_> = segments.as_flattened().iter().flat_map(|end| [end.x as u8, end.y as u8]).collect();
    match segments.len() {
        0 => Err(Error::new("it has no lines that are a pixel long")),
        16_384.. => Err(Error::new(format!("it has {} segments, and a chip can address 16,383", segments.len()))),
        count => Ok((format!("{count} segments"), bytes)),
    }
}

/// Few segments that keep close to a line of many, by splitting at the farthest point until none is far.
fn simplify(points: &[Vec2]) -> Vec<[Vec2; 2]> {
    let (mut segments, mut stretches) = (Vec::new(), vec![points]);
    while let Some(stretch @ &[from, .., to]) = stretches.pop() {
        let way = to - from;
        let gap = |point: &Vec2| {
            point.distance(from + way * ((point - from).dot(way) / way.length_squared().max(1e-9)).clamp(0.0, 1.0))
        };
        match stretch.iter().map(gap).enumerate().max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((at, gap)) if gap > TOLERANCE => stretches.extend([&stretch[at..], &stretch[..=at]]),
            _ => segments.push([from, to]),
        }
    }
    segments
}
