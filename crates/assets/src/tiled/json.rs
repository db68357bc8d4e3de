//! Tiled's JSON, as the elements that its XML would have.

use serde_json::{Map, Value};

use super::element::Element;

pub(super) fn root(mut fields: Map<String, Value>) -> Element {
    let stated = fields.remove("type");
    let tag = stated.as_ref().and_then(Value::as_str).unwrap_or(if fields.contains_key("layers") {
        "map"
    } else {
        "tileset"
    });
    element(tag, &fields)
}

fn element(tag: &str, fields: &Map<String, Value>) -> Element {
    let mut own = plain(tag, []);
    let stated = |key: &'static str| fields.get(key).map(|value| (key, scalar(value)));
    let encoding =
        || [stated("encoding").or(Some(("encoding", "csv".into()))), stated("compression")].into_iter().flatten();
    for (key, value) in fields {
        let members = || value.as_array().into_iter().flatten().filter_map(Value::as_object);
        let each = |tag: &'static str| members().map(move |member| element(tag, member));
        match (key.as_str(), value) {
            ("layers", _) => {
                own.children.extend(members().map(|layer| match layer.get("type").and_then(Value::as_str) {
                    Some("tilelayer") | None => element("layer", layer),
                    Some(kind) => element(kind, layer),
                }))
            }
            ("tilesets", _) => own.children.extend(each("tileset")),
            ("tiles", _) => own.children.extend(each("tile")),
            ("objects", _) => own.children.extend(each("object")),
            ("animation", _) => own.children.push(Element { children: each("frame").collect(), ..plain(key, []) }),
            ("chunks", _) => {
                own.children.push(Element { children: each("chunk").collect(), ..plain("data", encoding()) })
            }
            ("data", _) if tag == "chunk" => own.text = scalar(value),
            ("data", _) => own.children.push(Element { text: scalar(value), ..plain("data", encoding()) }),
            ("image", _) => {
                let clear = stated("transparentcolor").map(|(_, color)| ("trans", color));
                own.children.push(plain("image", [("source", scalar(value))].into_iter().chain(clear)));
            }
            ("properties", Value::Object(members)) => own.children.push(properties(members)),
            ("properties", _) => own.children.push(Element {
                children: members().map(|member| typed("property", member)).collect(),
                ..plain(key, [])
            }),
            ("polygon" | "polyline", _) => {
                let points = members()
                    .map(|point| ["x", "y"].map(|axis| point.get(axis).map(scalar).unwrap_or_default()).join(","));
                own.children.push(plain(key, [("points", points.collect::<Vec<_>>().join(" "))]));
            }
            ("ellipse" | "point" | "capsule", Value::Bool(true)) => own.children.push(plain(key, [])),
            ("text", Value::String(text)) => own.text.clone_from(text),
            (_, Value::Object(fields)) => own.children.push(element(key, fields)),
            (_, Value::Array(_)) => {}
            _ => own.attributes.push((key.clone(), scalar(value))),
        }
    }
    own
}

fn plain<'a>(tag: &str, attributes: impl IntoIterator<Item = (&'a str, String)>) -> Element {
    Element {
        tag: tag.into(),
        attributes: attributes.into_iter().map(|(key, value)| (key.into(), value)).collect(),
        ..Element::default()
    }
}

/// A value as an attribute's text. A list of numbers becomes CSV.
fn scalar(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string().trim_matches(['[', ']']).into(),
    }
}

/// A property or a list's item, which states its type.
fn typed(tag: &str, fields: &Map<String, Value>) -> Element {
    let text = |key| fields.get(key).and_then(Value::as_str);
    property(tag, text("name").unwrap_or_default(), text("type"), fields.get("value").unwrap_or(&Value::Null))
}

/// The members of a class, which don't.
fn properties(members: &Map<String, Value>) -> Element {
    Element {
        children: members.iter().map(|(name, value)| property("property", name, None, value)).collect(),
        ..plain("properties", [])
    }
}

fn property(tag: &str, name: &str, stated: Option<&str>, value: &Value) -> Element {
    let (kind, children) = match value {
        Value::Object(members) => ("class", vec![properties(members)]),
        Value::Array(items) => (
            "list",
            items
                .iter()
                .map(|item| {
                    item.as_object().map_or_else(|| property("item", "", None, item), |item| typed("item", item))
                })
                .collect(),
        ),
        Value::Bool(_) => ("bool", Vec::new()),
        Value::Number(_) => ("float", Vec::new()),
        _ => ("string", Vec::new()),
    };
    let value = if children.is_empty() { scalar(value) } else { String::new() };
    Element {
        children,
        ..plain(tag, [("name", name.into()), ("type", stated.unwrap_or(kind).into()), ("value", value)])
    }
}
