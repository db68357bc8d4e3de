//! `dacapo pack`: the atlas as files.

use std::collections::BTreeMap;
use std::path::Path;

use dacapo_assets::Picture;
use dacapo_core::draw::Art;
use dacapo_core::facts::AssetId;
use dacapo_core::{Error, Result};
use serde_json::json;

pub fn run(folder: &Path, out: &Path) -> Result {
    let mut library = crate::import::whole(folder)?;
    library.gallery.prepare(1.0)?;
    let inside = std::path::absolute(out)
        .is_ok_and(|out| std::path::absolute(folder).is_ok_and(|folder| out.starts_with(folder)));
    if inside {
        return Err(Error::about(
            out.display(),
            "it is inside the assets, where the pages would be packed again; name another folder",
        ));
    }
    std::fs::create_dir_all(out).map_err(|cause| Error::about(format!("can't make {}", out.display()), cause))?;

    let (regions, mut pages, mut sprites) = (library.gallery.regions(), Vec::new(), BTreeMap::new());
    for (name, facts) in library.facts.images.sorted() {
        let pieces = regions.images[&AssetId::image(name)].pieces.iter().map(|piece| {
            let page = pages.iter().position(|&page| page == piece.page).unwrap_or_else(|| {
                pages.push(piece.page);
                pages.len() - 1
            });
            // A piece's source is in half texels, and may reach half way into its border.
            let [left, top, right, bottom] = piece.source.map(u32::from);
            let (x, y, width, height) = (left.div_ceil(2), top.div_ceil(2), right / 2 - left.div_ceil(2), bottom / 2 - top.div_ceil(2));
            let texel = piece.place.size() * 2.0 / dacapo_core::vec2((right - left) as f32, (bottom - top) as f32);
            let offset = piece.place.min + facts.size * facts.pivot + texel * dacapo_core::vec2((left % 2) as f32, (top % 2) as f32) / 2.0;
            json!({ "page": page, "x": x, "y": y, "width": width, "height": height, "offset": (offset / texel).round().as_ivec2() })
        });
        sprites.insert(name, json!({ "size": facts.size, "pivot": facts.pivot, "nine_slice": facts.nine_slice, "pieces": pieces.collect::<Vec<_>>() }));
    }
    let animations = library.facts.animations.sorted().into_iter().map(|(name, animation)| {
        let frames = animation
            .frames
            .iter()
            .map(|&(image, time)| json!({ "sprite": library.facts.images.name(image), "ticks": time.0 }));
        (name, json!({ "once": animation.once, "frames": frames.collect::<Vec<_>>() }))
    });

    let pages: Vec<_> = (0..)
        .zip(pages)
        .map(|(number, page)| (format!("page-{number}.png"), &library.gallery.pages()[usize::from(page)]))
        .collect();
    for (name, page) in &pages {
        let mut picture = Picture::new(page.size())?;
        let count = picture.pixels().len();
        picture.pixels_mut().copy_from_slice(&page.pixels()[..count]);
        crate::write(&out.join(name), &picture.to_png())?;
    }
    let index = json!({ "pages": pages.iter().map(|(name, _)| name).collect::<Vec<_>>(), "sprites": sprites, "animations": animations.collect::<BTreeMap<_, _>>() });
    crate::write(&out.join("atlas.json"), index.to_string().as_bytes())?;
    let pixels: u64 = pages.iter().map(|(_, page)| u64::from(page.size().element_product())).sum();
    crate::print(json!({ "sprites": sprites.len(), "pages": pages.len(), "pixels": pixels }))
}
