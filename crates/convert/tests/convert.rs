//! Each kind of file, in each language.

use dacapo_assets::Picture;
use dacapo_convert::{Options, source};
use dacapo_core::{Result, Vec2, uvec2, vec2};

type File<'a> = (&'a str, &'a [u8]);

fn convert(files: &[File], options: Options) -> Result<String> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    source(&[folder.path().into()], &options)
}

fn bytes(source: &str) -> Vec<u8> {
    source
        .split_whitespace()
        .filter_map(|word| u8::from_str_radix(word.strip_prefix("0x")?.strip_suffix(',')?, 16).ok())
        .collect()
}

fn lines(size: &str, body: &str, options: Options) -> Vec<i8> {
    let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size} fill="none" stroke="red">{body}</svg>"#);
    bytes(&convert(&[("a.svg", svg.as_bytes())], options).unwrap()).into_iter().map(|byte| byte as i8).collect()
}

#[test]
fn paths_become_segments_about_the_middle_through_their_transforms() {
    let body = r#"<g transform="translate(20 10) rotate(90)"><path d="M0 0h3h3v-8z"/></g><path d="M20 16V10"/><path d="M0 0h9" display="none"/>"#;
    assert_eq!(lines(r#"width="40" height="20""#, body, Options::default()), [0, 0, 0, 6, 0, 6, 8, 6, 8, 6, 0, 0]);
    let diagonal = r#"<path d="M0 0L1000 500"/>"#;
    for (size, wanted) in [(None, [-127, -64, 127, 64]), (Some(20), [-10, -5, 10, 5])] {
        assert_eq!(lines(r#"width="1000" height="500""#, diagonal, Options { size, c: false }), wanted);
    }
}

#[test]
fn a_curve_becomes_few_segments_that_stay_close_and_join_up() {
    let circle = lines(r#"width="80" height="80""#, r#"<circle cx="40" cy="40" r="30"/>"#, Options::default());
    let ends: Vec<Vec2> = circle.chunks(2).map(|end| vec2(end[0].into(), end[1].into())).collect();
    assert!((24..=64).contains(&ends.len()) && ends.first() == ends.last());
    assert!(ends.chunks(2).all(|ends| (ends[0].midpoint(ends[1]).length() - 30.0).abs() < 1.3));
    assert!(ends[1..].chunks_exact(2).all(|join| join[0] == join[1]));
}

#[test]
fn an_image_becomes_bands_of_columns_and_a_song_its_score_in_either_language() {
    let mut picture = Picture::new(uvec2(2, 9)).unwrap();
    [(0, 0xffff_ffff), (3, 0xffc0_c0c0), (5, 0xff40_4040), (7, 0x4040_4040), (17, 0xffff_ffff)]
        .into_iter()
        .for_each(|(at, pixel)| picture.pixels_mut()[at] = pixel);
    let files: [File; 3] =
        [("1 up.PNG", &picture.to_png()), ("zap.song", b"effect: volume 9 C2/1"), ("notes.txt", b"")];
    let [rust, c] = [false, true].map(|c| convert(&files, Options { c, size: None }).unwrap());
    assert_eq!(bytes(&rust), [2, 9, 1, 2, 0, 1, 0, 0x74, 9, 1, 0x40, 0x61]);
    assert!(
        bytes(&c) == bytes(&rust)
            && rust.contains("pub N_1_UP = [")
            && c.contains("static const uint8_t ZAP[] PROGMEM = {")
    );
}

#[test]
fn what_cant_be_converted_is_refused_by_name() {
    let (wide, blank) = (
        Picture::new(uvec2(300, 1)).unwrap().to_png(),
        br#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>"#,
    );
    let song: &[u8] = b"effect: volume 9 C2";
    let cases: [(&[File], &str); 6] = [
        (&[("a.png", &wide)], "a.png: it is 300 x 1"),
        (&[("a.svg", blank)], "a.svg: it has no lines"),
        (&[("a.svg", b"<svg")], "a.svg: "),
        (&[("a.song", b"effect: H9")], "a.song: line 1"),
        (&[("a-b.song", song), ("a_b.song", song)], "would both be called A_B"),
        (&[], "nothing to convert"),
    ];
    for (files, wanted) in cases {
        let error = convert(files, Options::default()).unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}
