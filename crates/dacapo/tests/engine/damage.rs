//! Files that are cut off or damaged.

use dacapo::prelude::*;
use dacapo_assets::Library;

use crate::scenes::{example, game};

/// The first of each is the one that is harmed.
const SETS: [&[&str]; 8] = [
    &["gem.png"],
    &["walker.svg", "walker.art.toml"],
    &["fox.aseprite"],
    &["pixel.fnt", "pixel.png"],
    &["meadow/level.tmx", "meadow/tiles.tsx", "meadow/tiles.png", "meadow/hills.png"],
    &["meadow/tiles.tsx", "meadow/tiles.png"],
    &["../../tests/files/turned.jpg"],
    &["../../../assets/font/Nunito-ExtraBold.ttf"],
];

fn harmed(set: &[&str], harm: impl FnOnce(&mut Vec<u8>)) -> Assets {
    let mut first = example(set[0]);
    harm(&mut first);
    set[1..].iter().fold(Assets::default().with(set[0], first), |assets, path| assets.with(path, example(path)))
}

#[test]
fn a_file_that_is_cut_off_is_refused_by_name() {
    for set in SETS {
        for tenths in 0..8 {
            let library = Library::open(harmed(set, |file| file.truncate(file.len() * tenths / 10)), default());
            let said = library.check().expect_err(set[0]).to_string();
            assert!(said.starts_with(&format!("{}: ", set[0])) && !said.contains("didn't expect"), "{said}");
        }
    }
}

#[test]
fn a_damaged_file_is_refused_or_drawn_and_never_panics() {
    let mut random = Random::new(0);
    for set in SETS {
        for _ in 0..120 {
            let assets = harmed(set, |file| {
                for _ in 0..random.range(1..4) {
                    let at = random.range(0..file.len()).min(random.range(0..file.len() * 2));
                    file[at] = *random.pick(&[0, 1, 127, 128, 255, b'9', b'-', b'e', file[at] ^ 16]);
                }
            });
            let library = Library::open(assets.clone(), default());
            assert!(
                library.errors().all(|error| !error.to_string().contains("didn't expect")),
                "{:?}",
                library.check()
            );
            let Ok(mut test) = game().assets(assets).try_test() else { continue };
            let facts = test.rules().facts.clone();
            facts.images.sorted().iter().for_each(|(name, _)| _ = test.spawn(*name));
            facts.fonts.sorted().iter().for_each(|(name, _)| _ = test.spawn(Text::new("Affix é 0, W?").font(name)));
            facts.maps.sorted().iter().for_each(|(name, _)| _ = test.spawn_map(name));
            test.draw(default(), &mut dacapo::Picture::new(dacapo::uvec2(50, 30)).unwrap());
        }
    }
}

#[test]
fn a_size_past_the_limits_is_refused_before_memory_is_taken() {
    let assets = harmed(&["fox.aseprite"], |file| file[6..12].copy_from_slice(&[255, 255, 0, 32, 0, 32]));
    let said = Library::open(assets, default()).check().unwrap_err().to_string();
    assert_eq!(
        said,
        "fox.aseprite: it has 65535 frames of 8192 x 8192; it needs one, and can have 67108864 pixels in all"
    );
}
