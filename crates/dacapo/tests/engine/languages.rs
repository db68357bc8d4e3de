//! Text by key, in any language and direction.

use dacapo::prelude::*;
use dacapo_assets::Library;

use crate::reload::save;
use crate::scenes::{example, game, png, refusal, with_files};

const EN: &str = "hello = Hello, { $name }!\nonly = Only in English\n-brand = Dacapo\nabout = About { -brand }\n";
const PT: &str = "hello = Olá, { $name }!\nabout = Sobre\n";

fn polyglot() -> Game {
    let files = [("languages/en/ui.ftl", EN), ("pt.ftl", PT), ("languages/pt-BR.ftl", "about = Acerca")]
        .map(|(path, text)| (path, text.into()));
    with_files(files.into_iter().chain(["languages/en.ftl", "languages/ru.ftl"].map(|path| (path, example(path)))))
}

#[test]
fn plurals_follow_each_languages_rules() {
    let mut test = polyglot().test();
    let purses = |test: &Test| [0, 1, 3, 11, 21].map(|count| test.translate(&tr("purse").with("count", count)));
    assert_eq!(
        purses(&test),
        ["Your purse is empty", "You have a coin", "You have 3 coins", "You have 11 coins", "You have 21 coins"]
    );
    assert_eq!(
        purses(test.language("ru")),
        ["Кошелёк пуст", "У вас 1 монета", "У вас 3 монеты", "У вас 11 монет", "У вас 21 монета"]
    );
}

#[test]
fn a_message_comes_from_the_region_the_language_or_else_the_default_and_arguments_stay_text() {
    let mut test = polyglot().test();
    let text = format!(
        "{} · {} · {}",
        tr("about"),
        tr("hello").with("name", tr("only")),
        tr("hello").with("name", "007 {x}=1")
    );
    assert_eq!(test.translate(&text), "About Dacapo · Hello, Only in English! · Hello, 007 {x}=1!");
    assert_eq!(test.language("pt_BR.UTF-8").translate(&text), "Acerca · Olá, Only in English! · Olá, 007 {x}=1!");
    assert_eq!(test.language("pt-PT").translate(&tr("about")), "Sobre");
    assert_eq!(
        polyglot().language("pt").test().translate(&format!("{} {}", tr("about"), tr("kit-done"))),
        "Sobre Done"
    );
}

#[test]
fn an_unknown_key_or_language_and_a_bad_file_say_what_would_work() {
    assert!(refusal(polyglot().setup(|world| _ = world.spawn(Text::new(tr("helo"))))).contains("hello"));
    let unknown = polyglot().run_with("test --headless --ticks 1 --language fr".split(' ')).unwrap_err().to_string();
    assert!(unknown.contains("\"fr\"") && unknown.contains("pt-BR"), "{unknown}");
    let deep = format!("a = {}", "{".repeat(100_000));
    for (path, text, expected) in [
        ("en.ftl", "a = 1\r\n\r\nb 2\r\n", "en.ftl: line 3"),
        ("en.ftl", "a = 1\na = 2", "en.ftl: it has a twice"),
        ("en.ftl", &deep, "en.ftl: line 1: its brackets"),
        ("strings.ftl", "a = 1", "strings.ftl: \"strings\" isn't a language's tag"),
    ] {
        let said = refusal(with_files([(path, text)]));
        assert!(said.starts_with(expected), "{said}");
    }
}

#[test]
fn the_gaps_are_each_languages_missing_keys_and_letters() {
    let files = [
        ("en.ftl", EN),
        ("pt.ftl", PT),
        ("pt-BR.ftl", "about = Acerca"),
        ("ja.ftl", "hello = 犬\nonly = a\nabout = b"),
    ];
    let assets = files.into_iter().fold(Assets::default(), |assets, (path, text)| assets.with(path, text.as_bytes()));
    let gaps: Vec<_> =
        Library::open(assets, default()).gallery.untranslated().iter().map(ToString::to_string).collect();
    assert_eq!(
        gaps,
        [
            "the language ja has letters that no font has: 犬 (U+72AC)",
            "the language pt lacks only",
            "the language pt-BR lacks only"
        ]
    );
}

#[test]
fn a_saved_translation_shows_at_once() {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), "en.ftl", "word = I");
    let mut test = game()
        .assets(Assets::folder(folder.path()))
        .setup(|world| _ = world.spawn(Text::new(tr("word"))).at([99.0, 60.0]))
        .test();
    let before = test.picture();
    save(folder.path(), "en.ftl", "word = W");
    test.reload().unwrap();
    assert!(test.picture() != before && test.translate(&tr("word")) == "W");
}

/// Letters that the built-in font lacks, each of which is a block of its own colour.
const BLOCKS: &str = "אבג日本語。「";

fn with_blocks() -> Game {
    let line = |(at, letter): (usize, char)| {
        format!(
            "char id={} x={} y=0 width=6 height=6 xoffset=1 yoffset=2 xadvance=8 page=0\n",
            u32::from(letter),
            at * 6
        )
    };
    let letters: String = BLOCKS.chars().enumerate().map(line).collect();
    let font = format!(
        "info size=10 unicode=1\ncommon lineHeight=10 base=8 scaleW=48 scaleH=6 pages=1\npage id=0 file=\"blocks.png\"\n{letters}"
    );
    with_files([
        ("blocks.fnt", font.into_bytes()),
        ("blocks.png", png(48, 6, |x, _| Color::rgba(200, 0, x as u8 / 6 * 30, 255))),
    ])
}

/// The lines as they are seen from left to right, with `a` for each stretch that is in the built-in font.
fn seen(text: &str, wrap: f32) -> Vec<String> {
    let mut test = with_blocks().test();
    test.spawn(Text::new(text).size(10.0).wrap(wrap).align(Align::Left)).pivot([0.0, 0.0]);
    let picture = test.picture();
    let letter = |pixel: Color| match pixel {
        Color { r: 200, g: 0, b, .. } => BLOCKS.chars().nth(usize::from(b / 30)),
        pixel => (pixel.g > 100).then_some('a'),
    };
    let line = |line: u32| {
        let mut letters: Vec<_> = (0..200).filter_map(|x| letter(picture.pixel(x, 6 + line * 25 / 2))).collect();
        letters.dedup();
        letters.into_iter().collect::<String>()
    };
    (0..9).map(line).take_while(|line| !line.is_empty()).collect()
}

#[test]
fn right_to_left_text_is_ordered_about_what_is_not_and_wraps_from_its_start() {
    assert_eq!(seen("אבג", 999.0), ["גבא"]);
    assert_eq!(seen("HH אב ג", 999.0), ["aגבא"]);
    assert_eq!(seen("אב HH ג", 999.0), ["גaבא"]);
    assert_eq!(seen("אב גא בג", 22.0), ["בא", "אג", "גב"]);
}

#[test]
fn japanese_breaks_between_letters_but_not_before_a_full_stop_or_after_an_opening_mark() {
    assert_eq!(seen("日本語日本", 25.0), ["日本語", "日本"]);
    assert_eq!(seen("日本語。日", 25.0), ["日本", "語。日"]);
    assert_eq!(seen("日本「語日", 25.0), ["日本", "「語日"]);
}

#[test]
fn languages_are_drawn_as_they_were_and_change_no_hash() {
    let scene = |world: &mut World| {
        world.spawn(Text::new(tr("purse").with("count", 22)).size(18.0)).at([100.0, 30.0]);
        world.spawn(Text::new(tr("hello").with("name", "Zoë")).size(18.0)).at([100.0, 80.0]);
    };
    let [mut english, mut russian] = [(); 2].map(|()| polyglot().setup(scene).test());
    russian.language("ru").run(9).assert_screenshot("tests/screenshots/languages.png");
    assert!(english.run(9).picture() != russian.picture() && english.hash() == russian.hash());
}

#[test]
fn nested_phrases_are_bounded_and_an_open_one_hides_nothing() {
    let test = game().assets(Assets::default().with("en.ftl", b"four = { $x }{ $x }{ $x }{ $x }".to_vec())).test();
    let nested = (0..40).fold("ab".to_owned(), |inner, _| tr("four").with("x", inner).into());
    assert!(test.translate(&nested).len() <= 1 << 20);
    assert_eq!(test.translate("one\u{2}two"), "onetwo");
}
