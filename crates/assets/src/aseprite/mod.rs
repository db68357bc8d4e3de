//! Aseprite's files: frames as its own export draws them, tags as animations, and slices as pivots and nine-slices.

mod blend;
mod compose;
mod document;

use aseprite_loader::binary::chunks::slice::{SliceChunk, SliceKey};
use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag};
use dacapo_core::facts::{AnimationFacts, ImageFacts};
use dacapo_core::{Error, Filter, Result, Vec2, ivec2, uvec2, vec2};

use self::document::Document;
use crate::Picture;
use crate::files::{self, Reader};
use crate::importer::{Imported, Pixels};
use crate::sidecar::{Sidecar, timed};

/// The most frames that a tag plays, with its repeats.
const LONGEST_TAG: usize = 1 << 16;

pub(crate) fn import(path: &str, bytes: &[u8], reader: &mut Reader) -> Result<Imported> {
    let (name, sidecar, document) = (files::name(path), Sidecar::find(path, reader)?, Document::read(bytes)?);
    if sidecar.grid.is_some() || !sidecar.animations.is_empty() || !sidecar.variants.is_empty() {
        return Err(sidecar.error("an Aseprite file's frames and animations come from its own frames and tags"));
    }
    let frames = (0..document.frames.len())
        .map(|frame| compose::frame(&document, frame).map(Picture::from))
        .collect::<Result<Vec<_>>>()?;
    let mut imported = Imported::default();
    // It is pixel art, whatever the rest of the game is.
    let filter = Some(sidecar.filter().unwrap_or(Filter::Nearest));
    let mut add = |name: String, own: ImageFacts, picture| {
        Ok(imported.add_sprite(name, sidecar.facts(own, sidecar.density())?, filter, Pixels::Fixed(picture)))
    };

    let mut names = Vec::new();
    for slice in &document.slices {
        // A slice is an image too, from the first frame that has it. Aseprite lets several share a name; the first keeps it.
        let Some((key, frame)) = slice
            .slice_keys
            .iter()
            .find_map(|key| Some((key, frames.get(key.frame_number as usize)?)).filter(|_| key.width > 0))
        else {
            continue;
        };
        let (corner, size) = (ivec2(key.x, key.y), uvec2(key.width, key.height));
        if size.cmple(document.size * 2).all()
            && size.min_element() > 0
            && !names.contains(&slice.name)
            && slice.name.parse::<u32>().is_err()
        {
            names.push(slice.name);
            let picture = Picture::from_fn(size, |at| {
                let at = at.as_ivec2().saturating_add(corner).as_uvec2();
                if at.cmplt(document.size).all() { frame.row(at.y)[at.x as usize] } else { 0 }
            });
            add(format!("{name}/{}", slice.name), slice_facts(key, corner.as_vec2(), size.as_vec2()), picture)?;
        }
    }

    let facts = |frame: usize| frame_facts(&document, frame);
    let still = frames.len() == 1 || !document.tags.is_empty();
    if still {
        add(name.into(), facts(0), frames[0].clone())?;
    }
    let ids = frames
        .into_iter()
        .enumerate()
        .map(|(at, frame)| add(format!("{name}/{at}"), facts(at), frame))
        .collect::<Result<Vec<_>>>()?;
    let animation = |frames: Vec<usize>, once| AnimationFacts {
        frames: timed(frames.into_iter().map(|at| (ids[at], document.frames[at].milliseconds.into()))),
        once,
    };
    if ids.len() > 1 {
        imported.animations.push((name.into(), animation((0..ids.len()).collect(), false)));
    } else {
        imported.as_frame = Some(sidecar.timing(None, None));
    }
    for tag in &document.tags {
        let own = format!("{name}/{}", tag.name);
        if imported.animations.iter().any(|(other, _)| *other == own) {
            imported.warnings.push(Error::new(format!(
                "only the first of the tags called {:?} can be played; rename the others",
                tag.name
            )));
        } else {
            imported.animations.push((own, animation(played(tag, ids.len())?, tag.animation_repeat > 0)));
        }
    }
    Ok(imported)
}

/// A frame takes its pivot from the one slice that has one, and its nine-slice from one that covers it.
fn frame_facts(document: &Document, frame: usize) -> ImageFacts {
    let size = document.size.as_vec2();
    let key_of = |slice: &'_ SliceChunk| slice.slice_keys.iter().rposition(|key| key.frame_number as usize <= frame);
    let keys = || document.slices.iter().filter_map(|slice| Some((slice.name, &slice.slice_keys[key_of(slice)?])));
    let pivots = || keys().filter(|(_, key)| key.pivot.is_some());
    let pivot = pivots().find(|(name, _)| *name == "pivot").or(pivots().next().filter(|_| pivots().count() == 1));
    let whole =
        keys().find(|(_, key)| (key.x, key.y, key.width, key.height) == (0, 0, document.size.x, document.size.y));
    ImageFacts {
        size,
        pivot: pivot.map_or(Vec2::splat(0.5), |(_, key)| slice_facts(key, Vec2::ZERO, size).pivot),
        nine_slice: whole.and_then(|(_, key)| slice_facts(key, Vec2::ZERO, size).nine_slice),
    }
}

/// What a slice says of the part of the canvas at `corner`.
fn slice_facts(key: &SliceKey, corner: Vec2, size: Vec2) -> ImageFacts {
    let pivot = key
        .pivot
        .as_ref()
        .map(|pivot| (vec2(key.x as f32 + pivot.x as f32, key.y as f32 + pivot.y as f32) - corner) / size);
    let nine_slice =
        key.nine_patch.as_ref().filter(|middle| middle.width > 0 && middle.height > 0).and_then(|middle| {
            let near = vec2(middle.x as f32, middle.y as f32);
            let far = size - near - vec2(middle.width as f32, middle.height as f32);
            (near.min(far).min_element() >= 0.0).then_some([near.x, near.y, far.x, far.y])
        });
    ImageFacts { size, pivot: pivot.unwrap_or(Vec2::splat(0.5)), nine_slice }
}

/// The frames that a tag plays: once round if it loops, or else all its repeats. Each way of a ping-pong is a repeat.
fn played(tag: &Tag, count: usize) -> Result<Vec<usize>> {
    use AnimationDirection::*;
    let mut way: Vec<usize> = tag.frames.clone().map(usize::from).filter(|&frame| frame < count).collect();
    let (bounces, repeats) = (
        matches!(tag.animation_direction, PingPong | PingPongReverse) && way.len() > 1,
        usize::from(tag.animation_repeat),
    );
    if way.is_empty() || way.len() * repeats > LONGEST_TAG {
        return Err(Error::new(format!("the tag {:?} must play from 1 to {LONGEST_TAG} frames", tag.name)));
    }
    if matches!(tag.animation_direction, Reverse | PingPongReverse) {
        way.reverse();
    }
    let mut frames = way.clone();
    for _ in 1..if repeats == 0 && bounces { 2 } else { repeats } {
        if bounces {
            way.reverse();
        }
        // The frame at a turn shows once.
        frames.extend(&way[usize::from(bounces)..]);
    }
    frames.truncate(frames.len() - usize::from(repeats == 0 && bounces));
    Ok(frames)
}
