//! Groups of assets.

use dacapo::prelude::*;
use dacapo_assets::{Library, Settings};

use crate::reload::save;
use crate::scenes::{example, game, png, refusal};
use crate::sounds::{peak, sine, wav};

fn files() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("night/group.toml", Vec::new()),
        ("night/moon.svg", example("night/moon.svg")),
        ("night/owl.png", png(300, 200, |x, y| Color::rgba(x as u8, y as u8, 90, 255))),
        ("night/hoot.wav", wav(8000, sine(8000, 300.0, 1.0), &[])),
        ("night/deep/group.toml", Vec::new()),
        ("night/deep/bat.png", png(9, 9, |_, _| Color::RED)),
        ("sun.png", png(9, 9, |_, _| Color::YELLOW)),
    ]
}

fn assets(files: Vec<(&'static str, Vec<u8>)>) -> Assets {
    files.into_iter().fold(Assets::default(), |assets, (path, bytes)| assets.with(path, bytes))
}

fn night(world: &mut World) {
    world.await_group("night");
    world.spawn("night/owl").at([150.0, 60.0]).scaled(0.3);
    world.spawn("night/moon").at([50.0, 60.0]).scaled(0.4);
    world.spawn("sun").at([10.0, 10.0]);
    world.music("night/hoot");
}

#[test]
fn a_loaded_group_is_seen_and_heard_as_if_it_were_none_from_memory_or_a_pack() {
    let folder = tempfile::tempdir().unwrap();
    let (path, (packed, rest)) = (
        folder.path().join("night.pack"),
        files().into_iter().partition::<Vec<_>, _>(|(path, _)| path.starts_with("night")),
    );
    let mut pack = tar::Builder::new(Vec::new());
    for (path, bytes) in packed {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        pack.append_data(&mut header, path, &bytes[..]).unwrap();
    }
    let pack = pack.into_inner().unwrap();
    std::fs::write(&path, &pack).unwrap();

    let hashes = [assets(files()), assets(rest.clone()).with_pack(&path)].map(|assets| {
        let mut test = game().assets(assets).setup(night).test();
        assert!(peak(&test.assert_screenshot("tests/screenshots/groups.png").listen(20)) > 0.4);
        test.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
    let refused = || refusal(game().assets(assets(rest.clone()).with_pack(&path)));
    std::fs::write(&path, &pack[..pack.len() - 2000]).unwrap();
    assert!(refused().contains("night.pack"));
    std::fs::remove_file(&path).unwrap();
    assert!(refused().contains("night.pack"));
}

#[test]
fn the_facts_are_the_same_whatever_is_loaded_and_the_pages_come_and_go() {
    let open = |groups| Library::open(assets(files()), Settings { groups, ..default() });
    let (mut library, whole) = (open(true), open(false));
    assert_eq!(library.facts.fingerprint(), whole.facts.fingerprint());
    let held = |library: &Library| {
        (library.gallery.pages().iter().map(|page| page.pixels().len()).sum::<usize>(), library.sounds.len())
    };
    library.gallery.prepare(1.0).unwrap();
    let bare = held(&library);
    assert!(bare.0 < 1000 && bare.1 == 0);

    for round in 0..100 {
        // In the background, with progress that only rises.
        let mut progress = 0.0;
        while !library.is_loaded("night") {
            library.follow(["night"].into_iter(), round % 10 > 0).unwrap();
            let now = dacapo_core::draw::Art::loaded(&library.gallery);
            assert!(now >= std::mem::replace(&mut progress, now) && (now == 1.0) == library.is_loaded("night"));
        }
        assert!(held(&library).0 > 100_000 && held(&library).1 == 1 && !library.is_loaded("night/deep"));
        library.follow([].into_iter(), false).unwrap();
        assert_eq!(held(&library), bare);
    }
}

#[test]
fn a_save_wants_its_groups_again_and_using_one_that_is_not_wanted_is_reported() {
    let mut test = game().assets(assets(files())).setup(night).test();
    let (picture, saved) = (test.picture(), test.save().unwrap());
    test.unload_group("night");
    test.play("night/hoot");
    assert_eq!(
        test.try_run(1).unwrap_err().to_string(),
        "\"night/hoot\" is in the group \"night\"; call load_group or await_group first"
    );
    test.load(&saved).unwrap();
    assert!(test.picture() == picture);
    test.load_group("nigth");
    assert!(test.try_run(1).unwrap_err().to_string().contains("night"));
}

#[test]
fn a_saved_file_of_a_loaded_group_shows_at_once() {
    let folder = tempfile::tempdir().unwrap();
    files().into_iter().for_each(|(path, bytes)| save(folder.path(), path, bytes));
    let mut test = game().assets(Assets::folder(folder.path())).setup(night).test();
    save(folder.path(), "night/owl.png", png(300, 200, |_, _| Color::GREEN));
    test.reload().unwrap();
    assert_eq!([test.picture().pixel(150, 60), test.picture().pixel(50, 80)], [Color::GREEN, Color::hex(0xf3efd2)]);
}

#[test]
fn broken_files_keep_what_they_gave_when_their_group_is_read_again() {
    let folder = tempfile::tempdir().unwrap();
    files().into_iter().for_each(|(path, bytes)| save(folder.path(), path, bytes));
    let mut library = Library::open(Assets::folder(folder.path()), Settings { groups: true, ..default() });
    library.follow(["night"].into_iter(), true).unwrap();
    save(folder.path(), "night/owl.png", "half a file");
    save(folder.path(), "night/hoot.wav", "half a file");
    save(folder.path(), "night/star.png", png(2, 2, |_, _| Color::RED));
    assert!(library.refresh() && library.errors().count() == 2);
    let regions = dacapo_core::draw::Art::regions(&library.gallery);
    let shows = |name| !regions.images[&dacapo_core::facts::AssetId::image(name)].pieces.is_empty();
    assert!(shows("night/owl") && shows("night/star") && library.sounds.len() == 1);
}
