//! Placing rectangles on pages.

use binpack2d::Dimension;
use binpack2d::maxrects::{Heuristic, MaxRectsBin};
use dacapo_core::draw::Page;
use dacapo_core::{UVec2, uvec2};

pub(super) struct Packing {
    /// Each rectangle's page and top left corner.
    pub places: Vec<(usize, UVec2)>,
    /// Each page's size, which is just what its rectangles need.
    pub pages: Vec<UVec2>,
}

/// No side of a rectangle may exceed [`Page::MOST`].
pub(super) fn pack(sizes: &[UVec2]) -> Packing {
    /// A page is closed after so many rectangles in a row haven't fitted, which keeps the work linear.
    const PATIENCE: usize = 2000;
    let mut waiting: Vec<usize> = (0..sizes.len()).collect();
    waiting.sort_by_key(|&index| std::cmp::Reverse((sizes[index].y, sizes[index].x)));
    let mut packing = Packing { places: vec![(0, UVec2::ZERO); sizes.len()], pages: Vec::new() };

    while !waiting.is_empty() {
        // A page that is a little taller than wide loses less along its ragged bottom edge.
        let area: f64 = waiting.iter().map(|&index| f64::from(sizes[index].element_product())).sum();
        let widest = waiting.iter().map(|&index| sizes[index].x).max().unwrap_or(1);
        let width = (area.sqrt() * 0.85).max(area * 1.08 / f64::from(Page::MOST)) as u32;
        let mut bin = MaxRectsBin::new(width.clamp(widest, Page::MOST) as i32, Page::MOST as i32);
        let (mut used, mut misses) = (UVec2::ZERO, 0);
        waiting.retain(|&index| {
            let size = sizes[index];
            let placed = (misses < PATIENCE)
                .then(|| bin.insert(&Dimension::new(size.x as i32, size.y as i32), Heuristic::BottomLeftRule));
            let Some(placed) = placed.flatten() else {
                misses += 1;
                return true;
            };
            let corner = uvec2(placed.x() as u32, placed.y() as u32);
            packing.places[index] = (packing.pages.len(), corner);
            (used, misses) = (used.max(corner + size), 0);
            false
        });
        packing.pages.push(used);
    }
    packing
}
