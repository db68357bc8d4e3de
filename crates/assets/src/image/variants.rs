//! Variants of a drawing: its text with some elements' attributes changed.

use std::collections::BTreeMap;

use dacapo_core::{Error, Result};
use roxmltree::{Document, Node};
use toml::Value;

/// For each element's id, what to change in it.
type Changes = BTreeMap<String, Value>;

/// The most frames in one variant.
const MOST_FRAMES: usize = 256;

/// The drawing's text for each frame of a variant. A list of values makes a frame of each.
pub(super) fn frames(document: &Document, changes: &Changes) -> Result<Vec<String>> {
    let values = changes.values().filter_map(Value::as_table).flat_map(|changes| changes.values());
    let mut lengths: Vec<_> = values.filter_map(Value::as_array).map(Vec::len).collect();
    lengths.dedup();
    let count = match lengths[..] {
        [] => 1,
        [count @ 1..=MOST_FRAMES] => count,
        _ => return Err(Error::new(format!("its lists must be equally long, with from 1 to {MOST_FRAMES} values"))),
    };
    (0..count).map(|frame| apply(document, changes, frame)).collect()
}

fn apply(document: &Document, changes: &Changes, frame: usize) -> Result<String> {
    let mut edits = Vec::new();
    for (id, changes) in changes {
        let element = find(document, id)?;
        let changes = changes
            .as_table()
            .ok_or_else(|| Error::new(format!("say what to change in {id:?}, as in {id}.fill = \"red\"")))?;
        let value =
            |key: &str| match changes.get(key).map(|value| value.as_array().map_or(value, |frames| &frames[frame])) {
                None => Ok(None),
                Some(Value::String(text)) => Ok(Some(text.clone())),
                Some(Value::Integer(number)) => Ok(Some(number.to_string())),
                Some(Value::Float(number)) => Ok(Some(number.to_string())),
                Some(_) => Err(Error::new(format!("{id}.{key} must be text or a number, or a list of them"))),
            };

        let mut set = BTreeMap::new();
        let mut style = element.attribute("style").unwrap_or_default().to_owned();
        for key in changes.keys().filter(|key| !["rotate", "origin", "transform"].contains(&key.as_str())) {
            if !SETTABLE.split_whitespace().any(|known| known == key) {
                return Err(Error::unknown(
                    "attribute",
                    key,
                    SETTABLE.split_whitespace().chain(["rotate", "origin", "transform"]),
                ));
            }
            // A style outranks an attribute, but only some things can be styled. Editors use either.
            let value = value(key)?.unwrap_or_default();
            style = format!("{};{key}:{value}", style.trim_end_matches([';', ' '])).trim_start_matches(';').into();
            set.insert(key.as_str(), value);
        }
        let origin = value("origin")?.unwrap_or_default();
        let moves = [
            value("transform")?,
            value("rotate")?.map(|degrees| format!("rotate({degrees} {origin})")),
            element.attribute("transform").map(String::from),
        ];
        set.extend([("style", style), ("transform", moves.into_iter().flatten().collect::<Vec<_>>().join(" "))]);

        let replaced = element.attributes().filter(|old| old.namespace().is_none() && set.contains_key(old.name()));
        edits.extend(replaced.map(|old| (old.range(), String::new())));
        let escaped = |value: &str| value.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
        let first = element.attributes().map(|old| old.range().start).min().unwrap_or_default();
        edits.push((first..first, set.iter().map(|(key, value)| format!("{key}=\"{}\" ", escaped(value))).collect()));
    }
    let mut text = document.input_text().to_owned();
    edits.sort_by_key(|(range, _)| std::cmp::Reverse((range.start, range.end)));
    edits.into_iter().for_each(|(range, new)| text.replace_range(range, &new));
    Ok(text)
}

/// What a variant can set, so that a misspelling is an error rather than no change.
const SETTABLE: &str = "fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray stroke-dashoffset opacity display \
    visibility color stop-color stop-opacity offset x y width height cx cy r rx ry x1 y1 x2 y2 d points";

/// An element by its id, or by the label that Inkscape shows for it.
fn find<'a>(document: &'a Document, id: &str) -> Result<Node<'a, 'a>> {
    let names = |node: Node<'a, 'a>| {
        node.attributes()
            .filter(|attribute| matches!(attribute.name(), "id" | "label"))
            .map(|attribute| attribute.value())
    };
    let found = document.descendants().find(|node| names(*node).any(|name| name == id));
    found.ok_or_else(|| Error::unknown("element", id, document.descendants().flat_map(names)))
}
