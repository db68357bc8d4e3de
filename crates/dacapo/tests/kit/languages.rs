//! The kit in other languages.

use dacapo::kit::Kit;
use dacapo::prelude::*;
use dacapo_assets::{Library, Settings};

use crate::tally::{game, open, says};

fn assets() -> Assets {
    Assets::default()
        .with("es.ftl", &b"level = nivel\nkit-help = Socorro"[..])
        .with("ru.ftl", "level = уровень".as_bytes())
}

#[test]
fn the_setting_changes_the_menus_is_kept_and_changes_no_run() {
    let folder = tempfile::tempdir().unwrap();
    let open = |folder| open(game().assets(assets()), folder);
    let mut test = open(Some(folder.path()));
    test.choose("Settings").choose("Language").choose("Language").choose("Atrás");
    assert!(says(&test, "Socorro") && !says(&test, "Help"));
    test.quit().unwrap();

    let (mut spanish, mut english) = (open(Some(folder.path())), open(None));
    assert!(says(spanish.choose("Jugar"), "Empezar desde: nivel"));
    let hashes = [spanish.choose("1"), english.choose("Play").choose("1")]
        .map(|test| test.press(Button::A).run(99).game().hash());
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn the_kit_has_every_word_and_letter_in_each_of_its_languages() {
    let empty =
        Kit::WORDS.iter().fold(Assets::default(), |assets, (tag, _)| assets.with(&format!("{tag}.ftl"), &[][..]));
    let library = Library::open(empty, Settings { words: Kit::WORDS, ..default() });
    assert_eq!((library.facts.languages.len(), library.gallery.untranslated()), (3, Vec::new()));
}
