//! Aseprite files, made here byte by byte.

use std::io::Write;

use dacapo::prelude::*;

use crate::scenes::{example, refusal, with_files};

/// Little-endian bytes of values of any integer types.
macro_rules! bytes {
    ($($value:expr),*) => { [$(&$value.to_le_bytes()[..]),*].concat() };
}

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn block(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [bytes!(body.len() as u32 + 6, kind), body].concat()
}

fn named(name: &str) -> Vec<u8> {
    [bytes!(name.len() as u16), name.into()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A file of 2 x 2 pixels of `bits` each, whose frames are the given chunks and last 50 ms.
fn file(bits: u16, flags: u32, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut header = bytes!(0u32, 0xa5e0u16, frames.len() as u16, 2u16, 2u16, bits, flags);
    header.resize(128, 0);
    let frames = frames
        .iter()
        .flat_map(|chunks| block(0xf1fa, &[&bytes!(chunks.len() as u16, 50u16, 0u16, 0u32), &chunks.concat()]));
    header.into_iter().chain(frames).collect()
}

/// `kind` is 0 for pixels, 1 for a group and 2 for tiles.
fn layer(flags: u16, kind: u16, level: u16, mode: u16, opacity: u8) -> Vec<u8> {
    block(0x2004, &[&bytes!(flags, kind, level, 0u32, mode, u32::from(opacity)), &named("layer"), &bytes!(0u32)])
}

fn plain() -> Vec<u8> {
    layer(1, 0, 0, 0, 255)
}

fn cel(layer: u16, opacity: u8, z: i16, kind: u16, content: &[u8]) -> Vec<u8> {
    block(0x2005, &[&bytes!(layer, 0u32, opacity, kind, z, 0u32, 0u8), content])
}

fn filled(layer: u16, opacity: u8, z: i16, pixel: &[u8]) -> Vec<u8> {
    cel(layer, opacity, z, 2, &[bytes!(2u16, 2u16), zlib(&pixel.repeat(4))].concat())
}

/// Its four pixels over black.
fn drawn(file: Vec<u8>, image: &str) -> [[u8; 3]; 4] {
    let mut test = with_files([("a.aseprite", file)]).test();
    test.spawn(image).pivot([0.0, 0.0]);
    let picture = test.picture();
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| picture.pixel(x, y)).map(|Color { r, g, b, .. }| [r, g, b])
}

fn color(bits: u16, flags: u32, chunks: Vec<Vec<u8>>) -> [u8; 3] {
    drawn(file(bits, flags, &[chunks]), "a")[0]
}

#[test]
fn every_colour_mode_is_read() {
    let palette = || block(0x2019, &[&bytes!(2u32, 0u32, 1u32, 0u64), &[0, 0], &GREEN, &[0, 0], &BLUE]);
    assert_eq!(color(16, 1, vec![plain(), filled(0, 255, 0, &[200, 128])]), [100; 3]);
    assert_eq!(color(8, 1, vec![palette(), plain(), filled(0, 255, 0, &[1])]), [0, 0, 255]);
    assert_eq!(color(8, 1, vec![palette(), plain(), filled(0, 255, 0, &[0])]), [0; 3], "index 0 is clear");
    assert_eq!(
        color(8, 1, vec![palette(), layer(9, 0, 0, 0, 255), filled(0, 255, 0, &[0])]),
        [0, 255, 0],
        "but not in a background"
    );
    let (large_palette, profile) = (
        block(0x2019, &[&bytes!(300u32, 0u32, 299u32, 0u64), &[0; 1800]]),
        block(0x2007, &[&bytes!(2u16, 0u16, 0u32, 0u64, 1u32, 0u8)]),
    );
    assert_eq!(color(32, 1, vec![profile, large_palette, plain(), filled(0, 255, 0, &RED)]), [255, 0, 0]);
}

#[test]
fn blend_modes_give_aseprites_numbers() {
    let mixed = (0..19).map(|mode| {
        color(
            32,
            1,
            vec![
                plain(),
                layer(1, 0, 0, mode, 255),
                filled(0, 255, 0, &[200, 100, 30, 255]),
                filled(1, 255, 0, &[60, 180, 120, 255]),
            ],
        )
    });
    #[rustfmt::skip]
    let expected = [
        [60, 180, 120], [47, 71, 14], [213, 209, 136], [171, 141, 28], [60, 100, 30], [200, 180, 120], [255, 255, 57],
        [21, 35, 0], [94, 164, 28], [177, 125, 28], [140, 80, 90], [166, 138, 122], [12, 182, 97], [177, 106, 57],
        [44, 164, 104], [215, 115, 45], [255, 255, 150], [140, 0, 0], [255, 142, 64],
    ];
    assert_eq!(mixed.collect::<Vec<_>>(), expected);
}

#[test]
fn opacity_z_index_and_hidden_groups_decide_what_is_on_top() {
    let two = |top: Vec<u8>, cel: Vec<u8>| color(32, 1, vec![plain(), top, filled(0, 255, 0, &RED), cel]);
    assert_eq!(two(layer(1, 0, 0, 0, 128), filled(1, 128, 0, &BLUE)), [191, 0, 64]);
    assert_eq!(two(plain(), filled(1, 255, -1, &BLUE)), [255, 0, 0]);
    assert_eq!(two(layer(65, 0, 0, 0, 255), filled(1, 255, 0, &BLUE)), [255, 0, 0], "a reference layer isn't exported");

    let grouped = |flags, group| {
        let layers = [plain(), group, layer(1, 0, 1, 0, 255), layer(1, 0, 1, 0, 255)];
        color(
            32,
            flags,
            layers
                .into_iter()
                .chain([filled(0, 255, 0, &RED), filled(2, 255, 0, &GREEN), filled(3, 255, 0, &BLUE)])
                .collect(),
        )
    };
    assert_eq!(grouped(1, layer(0, 1, 0, 0, 255)), [255, 0, 0]);
    assert_eq!(grouped(1, layer(1, 1, 0, 0, 0)), [0, 0, 255], "a group's opacity counts only if the header says so");
    assert_eq!(grouped(3, layer(1, 1, 0, 0, 128)), [127, 0, 128]);
}

#[test]
fn a_linked_cel_shows_its_original() {
    let frames = [
        vec![plain(), filled(0, 255, 0, &GREEN)],
        vec![filled(0, 255, 0, &RED)],
        vec![cel(0, 255, 0, 1, &bytes!(0u16))],
    ];
    assert_eq!(drawn(file(32, 1, &frames), "a/2")[0], [0, 255, 0]);
    let frames = [vec![plain(), cel(0, 255, 0, 1, &bytes!(7u16))]];
    assert_eq!(
        refusal(with_files([("a.ase", file(32, 1, &frames))])),
        r#"a.ase: in frame 1: on the layer "layer": a cel links to one that isn't there"#
    );
}

#[test]
fn tiles_are_flipped_diagonally_first() {
    let pixels = zlib(&[[0; 4], [0; 4], [0; 4], [0; 4], RED, GREEN, BLUE, [0; 4]].concat());
    let tileset = block(
        0x2023,
        &[
            &bytes!(0u32, 6u32, 2u32, 2u16, 2u16, 1u16),
            &[0; 14],
            &named("tiles"),
            &bytes!(pixels.len() as u32),
            &pixels,
        ],
    );
    let (x, y, diagonal) = (1u32 << 31, 1u32 << 30, 1u32 << 29);
    let flipped =
        |flips: u32| {
            let cells = [bytes!(1u16, 1u16, 32u16, diagonal - 1, x, y, diagonal, 0u64, 0u16), zlib(&bytes!(1 | flips))]
                .concat();
            let pixels =
                drawn(file(32, 1, &[vec![tileset.clone(), layer(1, 2, 0, 0, 255), cel(0, 255, 0, 3, &cells)]]), "a");
            String::from_iter(pixels.map(|pixel| {
                pixel.iter().zip("rgb".chars()).find(|(value, _)| **value > 0).map_or('.', |(_, name)| name)
            }))
        };
    assert_eq!([0, x, y, diagonal, diagonal | x].map(flipped), ["rgb.", "gr.b", "b.rg", "rbg.", "br.g"]);
}

#[test]
fn tags_play_in_their_direction_with_their_repeats_and_timing() {
    let played = |direction: u8, repeats: u16| {
        let tags = block(0x2018, &[&bytes!(1u16, 0u64, 1u16, 3u16, direction, repeats, 0u64, 0u16), &named("tag")]);
        let mut frames: Vec<_> = (0..4).map(|frame| vec![filled(0, 255, 0, &[frame, 0, 0, 255])]).collect();
        frames[0].splice(0..0, [plain(), tags]);
        let mut test = with_files([("a.aseprite", file(32, 1, &frames))]).test();
        test.spawn("a").animate("tag");
        String::from_iter((0..10).map(|_| char::from(b'0' + test.run(3).picture().pixel(0, 0).r)))
    };
    assert_eq!(
        [0, 1, 2, 3].map(|direction| played(direction, 0)),
        ["1231231231", "3213213213", "1232123212", "3212321232"]
    );
    assert_eq!(
        [(0, 2), (2, 1), (2, 2), (3, 3)].map(|(direction, repeats)| played(direction, repeats)),
        ["1231233333", "1233333333", "1232111111", "3212321111"]
    );
}

#[test]
fn slices_give_pivots_and_nine_slices() {
    let fox = with_files([("fox.aseprite", example("fox.aseprite"))]).test();
    assert_eq!(["fox", "fox/7"].map(|image| fox.rules().facts.images.named(image).unwrap().pivot), [vec2(0.5, 1.0); 2]);
    let slice = block(
        0x2022,
        &[&bytes!(1u32, 1u32, 0u32), &named("frame"), &bytes!(0u32, 0u32, 0u32, 2u32, 2u32, 1u32, 0u32, 1u32, 1u32)],
    );
    let test = with_files([("a.aseprite", file(32, 1, &[vec![plain(), slice]]))]).test();
    assert_eq!(
        ["a", "a/frame"].map(|image| test.rules().facts.images.named(image).unwrap().nine_slice),
        [Some([1.0, 0.0, 0.0, 1.0]); 2]
    );
}
