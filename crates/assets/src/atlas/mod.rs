//! Pictures onto pages: trimmed, bordered, and stored once however many names they have.

mod pack;

use dacapo_core::draw::{Page, Piece, Region};
use dacapo_core::facts::ImageFacts;
use dacapo_core::glam::IVec2;
use dacapo_core::{Filter, Rect, UVec2, Vec2, uvec2};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;

use crate::Picture;

/// The longest side of a piece, which leaves room on a page for its border.
const LONGEST: u32 = Page::MOST - 2;

/// A picture for the atlas, which covers `facts.size` units whatever its size in pixels.
pub(crate) struct Entry<'a> {
    pub picture: &'a Picture,
    pub facts: ImageFacts,
    pub filter: Filter,
}

/// A part of a picture that becomes one piece.
struct Cut {
    entry: usize,
    min: UVec2,
    max: UVec2,
    /// For the top left and the bottom right: on which sides clear pixels were trimmed off.
    trimmed: [Vec2; 2],
    hash: u128,
}

/// Adds pages that hold the entries, and returns each entry's region.
pub(crate) fn build(entries: &[Entry], pages: &mut Vec<Page>) -> Vec<Region> {
    let cuts: Vec<Cut> =
        entries.par_iter().enumerate().flat_map_iter(|(index, entry)| cut(index, entry.picture)).collect();
    let mut unique: Vec<&Cut> = Vec::new();
    let mut by_hash = FxHashMap::default();
    for cut in &cuts {
        by_hash.entry(cut.hash).or_insert_with(|| {
            unique.push(cut);
            unique.len() - 1
        });
    }

    let packing = pack::pack(&unique.iter().map(|cut| cut.max - cut.min + 2).collect::<Vec<_>>());
    let added: Vec<_> = packing.pages.iter().map(|&size| add_page(pages, Page::new(size))).collect();
    for (cut, &(page, corner)) in unique.iter().zip(&packing.places) {
        let rows = pages[added[page]].rows_mut(corner, cut.max - cut.min + 2);
        rows.zip(bordered_rows(entries[cut.entry].picture, cut.min, cut.max)).for_each(
            |(row, (left, middle, right))| {
                (row[0], row[middle.len() + 1]) = (left, right);
                row[1..=middle.len()].copy_from_slice(middle);
            },
        );
    }

    let mut regions: Vec<_> = entries
        .iter()
        .map(|entry| Region { pieces: Default::default(), facts: entry.facts, filter: entry.filter })
        .collect();
    for cut in &cuts {
        let (Entry { picture, facts, .. }, (page, corner)) = (&entries[cut.entry], packing.places[by_hash[&cut.hash]]);
        // A trimmed side reaches half a texel into its clear border, where smooth filtering fades out.
        let (min, max) = (cut.min.as_vec2() - cut.trimmed[0] / 2.0, cut.max.as_vec2() + cut.trimmed[1] / 2.0);
        let place = |texel: Vec2| texel * facts.size / picture.size().as_vec2() - facts.size * facts.pivot;
        let [from, to] = [min, max].map(|texel| (texel - cut.min.as_vec2() + (corner + 1).as_vec2()) * 2.0);
        regions[cut.entry].pieces.push(Piece {
            place: Rect { min: place(min), max: place(max) },
            source: [from.x, from.y, to.x, to.y].map(|half| half as u16),
            page: added[page] as u16,
        });
    }
    regions
}

/// Puts a page in the first vacant place, and returns that.
pub(crate) fn add_page(pages: &mut Vec<Page>, page: Page) -> usize {
    let place = pages.iter().position(|page| page.size() == UVec2::ZERO).unwrap_or(pages.len());
    pages.splice(place..pages.len().min(place + 1), [page]);
    place
}

/// Trims a picture, and cuts what is left to fit on pages.
fn cut(entry: usize, picture: &Picture) -> Vec<Cut> {
    let (mut min, mut max) = (picture.size(), UVec2::ZERO);
    for y in 0..picture.size().y {
        let row = picture.row(y);
        if let (Some(first), Some(last)) =
            (row.iter().position(|&pixel| pixel != 0), row.iter().rposition(|&pixel| pixel != 0))
        {
            (min, max) = (min.min(uvec2(first as u32, y)), max.max(uvec2(last as u32, y) + 1));
        }
    }
    let starts = |from: u32, to: u32| (from..to).step_by(LONGEST as usize);
    let corners = starts(min.y, max.y).flat_map(|y| starts(min.x, max.x).map(move |x| uvec2(x, y)));
    let cuts = corners.map(|from| {
        let to = (from + LONGEST).min(max);
        let trimmed =
            [from.cmpeq(min) & min.cmpgt(UVec2::ZERO), to.cmpeq(max) & max.cmplt(picture.size())].map(Vec2::from);
        let mut hasher = Xxh3Default::new();
        hasher.update(bytemuck::bytes_of(&(to - from)));
        for (left, middle, right) in bordered_rows(picture, from, to) {
            hasher.update(bytemuck::bytes_of(&[left, right]));
            hasher.update(bytemuck::cast_slice(middle));
        }
        Cut { entry, min: from, max: to, trimmed, hash: hasher.digest128() }
    });
    cuts.collect()
}

/// The rows of a part of a picture with one pixel more all round: the picture's own, or at its edge a repeat.
///
/// So a trimmed side fades to clear, pieces of one picture join without a seam, and tiles never show a neighbour.
fn bordered_rows(picture: &Picture, min: UVec2, max: UVec2) -> impl Iterator<Item = (u32, &[u32], u32)> {
    let last = picture.size().as_ivec2() - IVec2::ONE;
    (min.y as i32 - 1..=max.y as i32).map(move |y| {
        let row = picture.row(y.clamp(0, last.y) as u32);
        (
            row[min.x.saturating_sub(1) as usize],
            &row[min.x as usize..max.x as usize],
            row[max.x.min(last.x as u32) as usize],
        )
    })
}
