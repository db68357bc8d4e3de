//! A game's own fonts.

use dacapo::Picture;
use dacapo::prelude::*;

use crate::cameras::columns;
use crate::scenes::{png, refusal, with_files};

/// `A` and `B` are blocks of 4 x 6 on two pages, which advance by 5, and by 3 for the pair.
const TEXT: &str = "info face=\"T\" size=-8 unicode=1 spacing=1,1
common lineHeight=10 base=8 scaleW=4 scaleH=6 pages=2 packed=0
page id=0 file=\"a page.png\"
page id=1 file=\"b.png\"
chars count=2
char id=65 x=0 y=0 width=4 height=6 xoffset=0 yoffset=2 xadvance=5 page=0 chnl=15
char id=66 x=0 y=0 width=4 height=6 xoffset=0 yoffset=2 xadvance=5 page=1 chnl=15
kerning first=66 second=65 amount=-2
";

fn font(path: &'static str, descriptor: impl Into<Vec<u8>>, pages: [Color; 2]) -> Game {
    with_files([
        (path, descriptor.into()),
        ("a page.png", png(4, 6, |_, _| pages[0])),
        ("b.png", png(4, 6, |_, _| pages[1])),
    ])
}

fn said(game: Game, text: &str) -> Picture {
    let mut test = game.font("f").test();
    test.spawn(Text::new(text).align(Align::Left)).pivot([0.0, 0.0]);
    test.picture()
}

#[test]
fn a_bitmap_font_keeps_its_colours_and_kerns_across_pages() {
    let picture = said(font("f.fnt", TEXT, [Color::RED, Color::GREEN]), "BA\nAB");
    let row = |y| [Color::RED, Color::GREEN].map(|color| columns(&picture, y, color));
    assert_eq!([1, 2, 12].map(row), [[None, None], [Some((3, 6)), Some((0, 2))], [Some((0, 3)), Some((5, 8))]]);
}

#[test]
fn every_form_of_a_descriptor_draws_alike() {
    let pages = [Color::RED, Color::GREEN];
    let quoted = |line: &str| {
        line.replace("a page", "a+page")
            .split(' ')
            .map(|field| {
                field
                    .split_once('=')
                    .map_or(field.into(), |(key, value)| format!("{key}=\"{}\"", value.trim_matches('"')))
            })
            .collect::<Vec<_>>()
            .join(" ")
            .replace('+', " ")
    };
    let xml = format!("<font>{}</font>", TEXT.lines().map(|line| format!("<{}/>", quoted(line))).collect::<String>())
        .replace("unicode=\"1\"", "unicode=\"\"");
    let loose = format!(
        "\u{feff}{}",
        TEXT.replace("spacing=1,1", "spacing=-4,-4 charset=")
            .replace("count=2", "count=3")
            .replace("chnl=15", "chnl=0 letter=\"\"\" ")
            .replace('\n', "\r\n")
    );
    let block = |kind: u8, body: &[u8]| [&[kind][..], &(body.len() as u32).to_le_bytes(), body].concat();
    let glyph = |id: u8, page: u8| [id, 0, 0, 0, 0, 0, 0, 0, 4, 0, 6, 0, 0, 0, 2, 0, 5, 0, page, 15];
    let binary = [
        b"BMF\x03".to_vec(),
        block(1, &[8, 0, 64, 0, 100, 0, 1, 0, 0, 0, 0, 1, 1, 0, b'T', 0]),
        block(2, &[10, 0, 8, 0, 4, 0, 6, 0, 2, 0, 0, 0, 0, 0, 0]),
        block(3, b"a page.png\0././/b.png\0"),
        block(4, &[glyph(65, 0), glyph(66, 1)].concat()),
        block(5, &[66, 0, 0, 0, 65, 0, 0, 0, 254, 255]),
    ];
    let expected = said(font("f.fnt", TEXT, pages), "BAB");
    for (path, descriptor) in [("f.xml", xml.into_bytes()), ("f.txt", loose.into_bytes()), ("f.FNT", binary.concat())] {
        assert_eq!(said(font(path, descriptor, pages), "BAB"), expected, "{path}");
    }
}

#[test]
fn packed_channels_and_grey_pages_are_masks() {
    let packed = TEXT
        .replace("packed=0", "packed=1")
        .replace("page=0 chnl=15", "page=0 chnl=4")
        .replace("page=1 chnl=15", "page=0 chnl=1");
    let picture = said(font("f.fnt", packed, [Color::hex(0xff0064); 2]), "AB");
    assert_eq!([picture.pixel(1, 4), picture.pixel(6, 4)], [Color::WHITE, Color::hex(0x646464)]);
    let mut test = font("f.fnt", TEXT, [Color::BLACK; 2]).setup(|world| world.set_background(Color::BLUE)).test();
    test.spawn(Text::new("A").font("f"));
    assert_eq!(test.picture().pixel(0, 0), Color::BLUE);
}

#[test]
fn a_missing_glyph_shows_a_box_and_a_page_is_no_sprite() {
    assert_eq!(columns(&said(font("f.fnt", TEXT, [Color::RED; 2]), "犬"), 7, Color::WHITE), Some((1, 4)));
    assert!(font("f.fnt", TEXT, [Color::RED; 2]).test().rules().facts.images.sorted().is_empty());
}

#[test]
fn a_truetype_font_is_used_by_name() {
    let nunito = include_bytes!("../../../assets/font/Nunito-ExtraBold.ttf");
    let mut test = with_files([("Title Font.TTF", nunito)]).test();
    let id = test.spawn(Text::new("AVA fi")).at([100.0, 60.0]).id();
    let built_in = test.picture();
    test.sprite_mut(id).unwrap().show(Text::new("AVA fi").font("Title Font"));
    assert_eq!(test.picture(), built_in);
    test.spawn(Text::new("").font("title"));
    assert_eq!(test.try_run(1).unwrap_err().to_string(), r#"there is no font "title"; the game has Title Font"#);
    assert_eq!(refusal(with_files([("f.ttf", &nunito[..100_000])])), "f.ttf: the font is cut off");
}

#[test]
fn a_bad_descriptor_names_its_line() {
    let bad = |descriptor: String| refusal(font("f.fnt", descriptor, [Color::RED; 2]));
    assert_eq!(bad(TEXT.replace("id=66 x=0", "id=66 x=o")), r#"f.fnt: line 7: x="o" isn't a sensible number"#);
    assert_eq!(bad(TEXT.replace("b.png", "B.png")), "f.fnt: it needs B.png, which is missing; b.png differs in case");
    assert_eq!(bad(TEXT.replace("count=2", "count=95")), "f.fnt: line 8: it is cut off after 2 of its 95 characters");
}
