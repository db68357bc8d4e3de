//! A folder of assets, and changing it under a running game.

use std::path::Path;

use dacapo::prelude::*;

use crate::cameras::columns;
use crate::maps::{TILESET, csv, tiles, tmx};
use crate::scenes::{game, png};

/// Saves a file, with a time of change that differs from its last however coarse the clock.
pub fn save(folder: &Path, path: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(path);
    let before = std::fs::metadata(&path).and_then(|file| file.modified());
    std::fs::create_dir_all(path.parent().unwrap()).and(std::fs::write(&path, bytes)).unwrap();
    if let Ok(before) = before {
        std::fs::File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_modified(before + std::time::Duration::from_secs(2))
            .unwrap();
    }
}

fn square(side: u32, color: Color) -> Vec<u8> {
    png(side, side, |_, _| color)
}

#[test]
fn editors_leftovers_are_ignored() {
    let folder = tempfile::tempdir().unwrap();
    for path in [
        ".DS_Store",
        "._a.png",
        "a.psd",
        "a.png~",
        "a.png.bak",
        "a.bak.png",
        "a.png.import",
        "~$t.csv",
        "#a.toml#",
        "Thumbs.db",
        ".git/x.json",
        "__MACOSX/a.png",
        "LICENSE.txt",
    ] {
        save(folder.path(), path, "not what it seems");
    }
    save(folder.path(), "a.png", square(2, Color::RED));
    assert_eq!(game().assets(Assets::folder(folder.path())).test().rules().facts.images.sorted().len(), 1);
}

#[test]
fn a_changed_file_shows_and_a_broken_one_keeps_what_it_was_while_others_change() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    ["a.png", "b.png"].into_iter().for_each(|path| save(folder, path, square(4, Color::RED)));
    let spawn =
        |world: &mut World| _ = (world.spawn("a").at([10.0, 110.0]).id(), world.spawn("b").at([50.0, 110.0]).id());
    let mut test = game().assets(Assets::folder(folder)).setup(spawn).test();
    let colors = |test: &mut Test| [10, 50].map(|x| test.picture().pixel(x, 110));

    save(folder, "a.png", &square(4, Color::GREEN)[..50]);
    save(folder, "b.png", square(4, Color::BLUE));
    assert_eq!(test.run(5).reload().unwrap_err().to_string(), "a.png: the PNG is cut off");
    assert_eq!(colors(&mut test), [Color::RED, Color::BLUE]);
    assert_ne!(test.picture().pixel(1, 1), Color::BLACK, "the error isn't shown");
    assert_eq!(test.replay().ticks(), 5, "new pixels alone don't restart the recording");

    save(folder, "a.png", square(8, Color::GREEN));
    test.reload().unwrap();
    assert_eq!(
        (columns(&test.picture(), 110, Color::GREEN), test.picture().pixel(1, 1)),
        (Some((6, 13)), Color::BLACK)
    );
    let replay = test.run(3).replay();
    assert_eq!((replay.ticks(), test.check_replay(replay).unwrap().ticks()), (3, 8));
}

#[test]
fn new_files_and_descriptions_are_noticed_and_pages_do_not_pile_up() {
    let folder = tempfile::tempdir().unwrap();
    let mut library = dacapo_assets::Library::open(Assets::folder(folder.path()), default());
    for number in 0..40 {
        save(folder.path(), &format!("art/{number}.png"), square(number + 1, Color::RED));
        assert!(library.refresh() && !library.refresh());
        assert!(library.gallery.pages().len() <= 14, "{} pages", library.gallery.pages().len());
    }
    save(folder.path(), "art.art.toml", "pivot = \"top\"");
    std::fs::remove_file(folder.path().join("art/0.png")).unwrap();
    assert!(library.refresh());
    assert_eq!(
        (library.facts.images.sorted().len(), library.facts.images.named("art/7").unwrap().pivot),
        (39, vec2(0.5, 0.0))
    );
}

#[test]
fn a_saved_map_and_table_show_and_what_the_game_dug_stays_dug() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    save(folder, "t.tsx", TILESET);
    save(folder, "art/tiles.png", tiles());
    save(folder, "maps/a.tmx", tmx(r#"tileheight="8""#, &csv("1,1,1,1")));
    save(folder, "speeds.json", "[1]");
    let mut test = game()
        .assets(Assets::folder(folder))
        .data::<Vec<u8>>("speeds")
        .setup(|world| _ = world.spawn_map("maps/a"))
        .test();
    test.tiles_mut("ground").unwrap().set([0, 0], None);

    save(folder, "maps/a.tmx", tmx(r#"tileheight="8""#, &csv("2,2,0,1")));
    save(folder, "speeds.json", "[2]");
    test.reload().unwrap();
    assert_eq!(
        [[0, 0], [1, 0], [0, 1]].map(|cell| test.tiles("ground").unwrap().get(cell).map(|tile| tile.id)),
        [None, Some(1), None]
    );
    assert_eq!((test.run(1).sprite_count(), test.data::<Vec<u8>>("speeds")[0]), (1, 2));

    save(folder, "art/tiles.png", png(32, 8, |_, _| Color::YELLOW));
    test.reload().unwrap();
    assert_eq!(columns(&test.picture(), 3, Color::YELLOW), Some((8, 15)));
}

#[test]
fn a_saved_sound_plays_on_from_where_it_was_and_a_broken_one_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let recipe = |hertz: &str| format!("[[layer]]\nhz = {hertz}\nlength = 2\nrelease = 0");
    save(folder.path(), "a.sound.toml", recipe("400"));
    let mut test = game().assets(Assets::folder(folder.path())).setup(|world| world.music("a")).test();
    test.listen(70);
    for (text, is_good) in [("[300, 600]\nsteps = true", true), ("[", false)] {
        save(folder.path(), "a.sound.toml", recipe(text));
        assert_eq!(test.reload().is_ok(), is_good);
        assert!(crate::sounds::measure(&test.listen(12)[4800..], 600.0).0 > 0.45);
    }
}
