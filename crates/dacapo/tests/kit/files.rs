//! A game's own files, in and out.

use dacapo::prelude::*;

use crate::tally::{self, notices};

/// Scores a point for each byte that it is given, and shares a file on Y.
#[behavior]
struct Clerk;

impl Behavior for Clerk {
    fn tick(&mut self, world: &mut World) {
        let sizes =
            world.events().iter().map(|event| if let Event::File { bytes, .. } = event { bytes.len() } else { 0 });
        world.add_score(sizes.sum::<usize>() as i64);
        if world.input().pressed(Button::Y) {
            world.request(Request::Share { name: "../my deck.deck".into(), bytes: b"cards".into() });
        }
    }
}

fn game() -> Game {
    tally::game().takes_files("deck").setup(|world| _ = world.add(Clerk))
}

#[test]
fn a_shared_file_stays_in_its_folder_and_reaches_the_game_from_any_screen() {
    let folder = tempfile::tempdir().unwrap();
    let mut test = tally::open(game(), Some(folder.path()));
    tally::play(&mut test, 1);
    let file = folder.path().join("shared/---my-deck.deck");
    assert!(notices(test.press(Button::Y).run(2)).contains("---my-deck.deck"));
    test.drop_file(&file).unwrap();
    assert_eq!(test.run(5).game().score(), 15);
    // From a pause it goes on with the same game, and from the splash it starts one.
    test.press(Button::START).run(20).drop_file(&file).unwrap();
    assert_eq!(test.run(120).game().score(), 20);
    let (mut fresh, renamed) = (game().test_menus(None), folder.path().join("cards.DECK.txt"));
    std::fs::rename(&file, &renamed).unwrap();
    fresh.drop_file(&renamed).unwrap();
    assert_eq!(fresh.run(120).game().score(), 5);

    // Another file of that name is left alone.
    std::fs::write(&file, "mine").unwrap();
    assert!(notices(test.press(Button::Y).run(2)).contains("---my-deck-2.deck"));
    assert_eq!(std::fs::read(&file).unwrap(), b"mine");

    std::fs::File::create(folder.path().join("film.mp4")).unwrap().set_len(1 << 30).unwrap();
    assert!(test.drop_file(folder.path().join("film.mp4")).unwrap_err().to_string().ends_with("it is over 32 MB"));
    std::fs::write(&file, vec![0; (1 << 20) + 1]).unwrap();
    assert!(test.drop_file(&file).unwrap_err().to_string().ends_with("deck.deck: it is over 1 MB"));
}
