//! The `dacapo` command, run on the examples' assets.

use std::path::Path;
use std::process::Command;

use dacapo::{Color, Picture, Random, uvec2};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../dacapo/examples/assets");

/// What it printed, or if it failed what it said. `@` stands for the examples' assets.
fn dacapo(folder: &Path, arguments: &str) -> Result<String, String> {
    let arguments = arguments.split(' ').map(|argument| argument.replace('@', ASSETS));
    let output = Command::new(env!("CARGO_BIN_EXE_dacapo")).args(arguments).current_dir(folder).output().unwrap();
    let [printed, said] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!said.contains("panicked"), "{said}");
    if output.status.success() { Ok(printed) } else { Err(said) }
}

fn read(path: impl AsRef<Path>) -> Picture {
    Picture::decode(&std::fs::read(path).unwrap()).unwrap()
}

fn preview(arguments: &str) -> Picture {
    let folder = tempfile::tempdir().unwrap();
    dacapo(folder.path(), &format!("preview {arguments} --out x.png")).unwrap();
    read(folder.path().join("x.png"))
}

#[test]
fn check_passes_good_assets_and_lists_each_problem_in_bad_ones() {
    let folder = tempfile::tempdir().unwrap();
    assert!(dacapo(folder.path(), "check @").unwrap().contains("no problems in"));
    assert!(dacapo(folder.path(), "check").unwrap_err().contains("can't read assets"));
    std::fs::create_dir(folder.path().join("assets")).unwrap();
    for (path, text) in [("a.png", "?"), ("b.json", "{\n,}"), ("c.psd", "?")] {
        std::fs::write(folder.path().join("assets").join(path), text).unwrap();
    }
    let expected = "a.png: it isn't a PNG or a JPEG; save it as one\nb.json: line 2: key must be a string\nError: assets has 2 problems\n";
    assert_eq!(dacapo(folder.path(), "check").unwrap_err(), expected);
    assert!(dacapo(folder.path(), "check assets/c.psd").unwrap_err().contains("holds no asset"));
}

#[test]
fn preview_draws_images_frames_maps_and_text_untrimmed_on_a_clear_background() {
    assert_eq!(preview("@/panel.png"), read(format!("{ASSETS}/panel.png")));
    let (sheet, cell) = (read(format!("{ASSETS}/gem.png")), preview("@/gem.png --frame 2 --scale 3"));
    assert!((0..36).all(|y| (0..36).all(|x| cell.pixel(x, y) == sheet.pixel(24 + x / 3, y / 3))));
    let frames = [0, 4].map(|frame| preview(&format!("@/fox.aseprite --frame {frame}")));
    assert!(frames[0] != frames[1] && frames[1].size() == uvec2(24, 24) && frames[1].pixel(0, 0) == Color::CLEAR);
    assert_eq!(
        [preview("@/walker.svg --scale 2.5").size(), preview("@/meadow/level.tmx").size()],
        [uvec2(160, 200), uvec2(960, 192)]
    );
    let text = preview("@/pixel.fnt --text I");
    assert!(
        text.size().y == 10
            && text.pixels().contains(&u32::MAX)
            && text.pixels().iter().all(|pixel| [0, u32::MAX].contains(pixel))
    );
}

#[test]
fn preview_refuses_what_it_cannot_draw_and_never_writes_over_its_source() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(format!("{ASSETS}/lift.png"), folder.path().join("a.png")).unwrap();
    for (arguments, expected) in [
        ("@/fox.aseprite --frame 11 --out x.png", "there is no frame 11; it has 0 to 10"),
        ("@/race.toml --out x.png", "it is data, and has no picture"),
        ("@/meadow/level.tmx --scale 100 --out x.png", "try a smaller --scale"),
        ("a.png --scale 2 --out ./a.png", "it is the file being previewed"),
    ] {
        let said = dacapo(folder.path(), &format!("preview {arguments}")).unwrap_err();
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn pack_fills_93_percent_of_its_pages_and_its_index_finds_every_pixel() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("in")).unwrap();
    let (mut random, mut area) = (Random::new(1), 0);
    for number in 0..560 {
        // A sum of twelve is near enough to normal.
        let mut side = || {
            (29.0 * dacapo::libm::expf(((0..12).map(|_| random.range(0.0..1.0)).sum::<f32>() - 6.0) * 0.7))
                .clamp(2.0, 200.0) as u32
        };
        let mut picture = Picture::new(uvec2(side(), side())).unwrap();
        let width = picture.size().x as usize;
        picture.pixels_mut()[width..].fill(Color::hex(number).to_pixel());
        area += (picture.size().x + 2) * (picture.size().y + 1);
        std::fs::write(folder.path().join(format!("in/{number}x.png")), picture.to_png()).unwrap();
    }
    let summary: serde_json::Value =
        serde_json::from_str(&dacapo(folder.path(), "pack in --out out").unwrap()).unwrap();
    assert_eq!((&summary["sprites"], &summary["pages"]), (&560.into(), &1.into()));
    assert!(f64::from(area) / summary["pixels"].as_f64().unwrap() >= 0.93, "{area} of {summary}");

    let index: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("out/atlas.json")).unwrap()).unwrap();
    let page = read(folder.path().join("out").join(index["pages"][0].as_str().unwrap()));
    for number in 0..560 {
        let piece = &index["sprites"][format!("{number}x")]["pieces"][0];
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| piece[key].as_u64().unwrap() as u32);
        assert_eq!([page.pixel(x, y), page.pixel(x + width - 1, y + height - 1)], [Color::hex(number); 2]);
        assert_eq!(piece["offset"], serde_json::json!([0, 1]));
    }
    assert!(dacapo(folder.path(), "pack in --out in/out").unwrap_err().contains("inside the assets"));
}

#[test]
fn preview_renders_sounds_and_songs_and_traces_a_score() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, size) = (folder.path(), |name| std::fs::metadata(folder.path().join(name)).unwrap().len());
    std::fs::write(folder.join("a.song"), "effect: tempo 20 volume 110 E5/2").unwrap();
    for arguments in ["@/coin.sound.toml --out coin.wav", "coin.wav --out again.wav", "a.song --out a.atm"] {
        dacapo(folder, &format!("preview {arguments}")).unwrap();
    }
    assert!(
        size("coin.wav") > 50_000
            && std::fs::read(folder.join("coin.wav")).ok() == std::fs::read(folder.join("again.wav")).ok()
    );
    let trace = "tick,channel,volume,phase_increment,duty,tempo,playing\n0,1,110,2700,127,20,1\n1,1,110,2700,127,20,1\n2,1,0,0,127,20,0\n";
    assert_eq!(dacapo(folder, "preview a.atm --trace").unwrap(), trace);
    assert!(dacapo(folder, "preview coin.wav --trace").unwrap_err().contains("only a .song or an .atm"));
    assert!(dacapo(folder, "preview coin.wav --out x.png").unwrap_err().contains("ends in .wav"));
}

#[test]
fn a_new_game_takes_any_name_and_an_engine_from_anywhere_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let text = |path: &str| std::fs::read_to_string(folder.path().join(path)).unwrap();
    let names =
        [("star_catch", "star-catch", "Star Catch"), ("2048", "game-2048", "2048"), ("type", "game-type", "Type")];
    for (name, package, title) in names.into_iter().chain([("l'été{{crate}}", "l-t-crate", "L'été{{crate}}")]) {
        dacapo(folder.path(), &format!("new {name} --engine https://example.com/dacapo.git")).unwrap();
        let manifest = text(&format!("{name}/Cargo.toml"));
        assert!(
            manifest.contains(&format!("name = \"{package}\"")) && manifest.contains(&format!("title = \"{title}\""))
        );
        assert!(manifest.contains("dacapo = { git = \"https://example.com/dacapo.git\" }"));
        assert!(text(&format!("{name}/src/lib.rs")).contains(&format!("TITLE: &str = \"{title}\";")));
    }
    assert!(dacapo(folder.path(), "new 2048").unwrap_err().contains("2048: it is there already"));
    assert!(
        dacapo(folder.path(), "new other --engine nowhere").unwrap_err().contains("neither a copy of Dacapo nor a URL")
    );
    assert!(
        dacapo(folder.path(), "dev").unwrap_err().contains("can't find a game here")
            && !folder.path().join("other").exists()
    );
    assert_eq!(text("2048/clippy.toml"), include_str!("../../../clippy.toml"));
    assert!(include_str!("../../../.cargo/config.toml").ends_with(&text("2048/.cargo/config.toml")));
    assert!(dacapo(folder.path(), "check 2048/assets").unwrap().contains("no problems in 4 images, 3 sounds"));
}

#[test]
fn convert_writes_rust_or_c_by_the_name_that_it_is_given() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("zap.song"), "effect: volume 9 C4").unwrap();
    for (out, wanted) in [("art.rs", "pub ZAP = ["), ("art.H", "ZAP[] PROGMEM")] {
        dacapo(folder.path(), &format!("convert . --out {out}")).unwrap();
        assert!(std::fs::read_to_string(folder.path().join(out)).unwrap().contains(wanted));
    }
    assert!(dacapo(folder.path(), "convert . --out zap.song").unwrap_err().contains("ends in .rs"));
    assert!(dacapo(folder.path(), "convert gone.svg --out art.rs").unwrap_err().contains("gone.svg"));
}

#[test]
fn a_drawing_with_outlines_is_previewed_as_its_picture() {
    let folder = tempfile::tempdir().unwrap();
    let svg =
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><path d="M0 0h4v4H0z" fill="white"/></svg>"#;
    std::fs::write(folder.path().join("a.svg"), svg).unwrap();
    std::fs::write(folder.path().join("a.art.toml"), "outlines = true").unwrap();
    dacapo(folder.path(), "preview a.svg --out a.png").unwrap();
    assert_eq!(read(folder.path().join("a.png")).pixel(2, 2), Color::WHITE);
    std::fs::write(folder.path().join("a.art.toml"), "outlines = true\npicture = false").unwrap();
    assert!(dacapo(folder.path(), "preview a.svg --out a.png").unwrap_err().contains("picture"));
}

#[test]
fn check_lists_missing_keys_and_letters_and_finds_none_in_jumper() {
    let folder = tempfile::tempdir().unwrap();
    assert!(dacapo(folder.path(), "check @/../../../../games/jumper/assets").unwrap().contains("3 languages"));
    for (path, text) in [("en.ftl", "cat = Cat\ndog = Dog"), ("ja.ftl", "dog = 犬")] {
        std::fs::write(folder.path().join(path), text).unwrap();
    }
    let expected = "the language ja lacks cat, language-name\nthe language ja has letters that no font has: 犬 (U+72AC)\nError: . has 2 problems\n";
    assert_eq!(dacapo(folder.path(), "check .").unwrap_err(), expected);
}
