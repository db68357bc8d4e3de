//! An object, as it is written.

use dacapo_core::map::{MapObject, ObjectShape, Properties};
use dacapo_core::{Result, Vec2, vec2};

use super::element::Element;

/// Reads all but its tile, in its own layer's units.
pub(super) fn read(object: &Element, inherited: &Properties) -> Result<MapObject> {
    let shapes = object.children.iter().rev().find_map(|shape| match shape.tag.as_str() {
        "ellipse" => Some(Ok(ObjectShape::Ellipse)),
        "capsule" => Some(Ok(ObjectShape::Capsule)),
        "point" => Some(Ok(ObjectShape::Point)),
        "polygon" => Some(points(shape).map(ObjectShape::Polygon)),
        "polyline" => Some(points(shape).map(ObjectShape::Polyline)),
        "text" => Some(Ok(ObjectShape::Text(shape.text.clone()))),
        _ => None,
    });
    Ok(MapObject {
        id: object.parse("id")?.unwrap_or(0),
        name: object.get("name").unwrap_or_default().into(),
        class: object.class().unwrap_or_default().into(),
        layer_id: 0,
        position: object.pair("x", "y", 0.0)?,
        size: object.pair("width", "height", 0.0)?,
        angle: object.number("rotation", 0.0)?.to_radians(),
        shape: shapes.transpose()?.unwrap_or(ObjectShape::Rect),
        opacity: object.number("opacity", 1.0)?,
        visible: object.flag("visible", true),
        properties: object.properties(inherited)?,
    })
}

fn points(shape: &Element) -> Result<Vec<Vec2>> {
    let point = |text: &str| {
        text.split_once(',')
            .and_then(|(x, y)| Some(vec2(x.parse().ok()?, y.parse().ok()?)))
            .filter(|point| point.is_finite())
    };
    let points = shape.get("points").unwrap_or_default().split_whitespace();
    points.map(|text| point(text).ok_or_else(|| shape.error(format!("{text:?} isn't a point")))).collect()
}
