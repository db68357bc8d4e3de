//! Leaving a game and coming back to it.

use dacapo::kit::Settings;
use dacapo::prelude::*;
use dacapo::shell::Slot;

use crate::hands::Hand;
use crate::tally::{self, Badges, best, choose, open, play, says};

#[test]
fn quitting_or_losing_the_focus_saves_and_the_next_start_resumes_at_the_same_tick() {
    let ways: [fn(Test); 3] = [
        |test| test.quit().unwrap(),
        // Nothing is asked of it afterwards, as when the machine is switched off.
        |mut test| assert_eq!(test.event(Event::Focus(false)).run(30).state(), "pause"),
        |mut test| assert_eq!(test.event(Event::Focus(false)).event(Event::Focus(true)).run(1).state(), "pause"),
    ];
    for leave in ways {
        let folder = tempfile::tempdir().unwrap();
        let mut test = open(tally::game(), Some(folder.path()));
        play(&mut test, 3);
        let (hash, ticks) = (test.hold(Button::RIGHT).run(130).game().hash(), test.game().ticks());
        leave(test);

        let mut test = open(tally::game(), Some(folder.path()));
        choose(&mut test, &["Resume"]);
        assert_eq!((test.state(), test.game().ticks(), test.game().hash()), ("play", ticks, hash));
        test.run(60).press(Button::A);
        tally::lose(&mut test);
        // Its replay goes on through the break.
        choose(&mut test, &["Scores", "Player"]);
        assert!(best(&test)[0].points == 40 && says(&test, "The replay proves this score"));
        drop(test);
        assert!(!says(&open(tally::game(), Some(folder.path())), "Resume"));
    }
}

#[test]
fn settings_scores_levels_and_the_games_own_profile_are_there_next_time() {
    let folder = tempfile::tempdir().unwrap();
    let mut test = open(tally::game(), Some(folder.path()));
    play(&mut test, 2);
    test.press(Button::X).press(Button::Y).press(Button::B).run(45);
    Hand::Keys.write(&mut test, "Zoë");
    choose(&mut test, &["Title", "Settings", "Controls", "Space, Z"]);
    test.press_key(Key::T).run(20);
    choose(&mut test, &["Back"]);
    Hand::Mouse.halve(&mut test, "Music");
    let settings = test.value::<Settings>().cloned();
    test.quit().unwrap();

    let mut test = open(tally::game(), Some(folder.path()));
    assert_eq!((test.value(), &*best(&test)[0].name, &*best(&test)[0].note), (settings.as_ref(), "Zoë", "18 ticks"));
    choose(&mut test, &["Play", "2"]);
    assert_eq!(test.press_key(Key::T).game().score(), 11);
}

#[test]
fn a_game_from_before_the_profile_last_changed_does_not_take_it_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut test = open(tally::game(), Some(folder.path()));
    play(&mut test, 0);
    test.press(Button::X).press(Button::L).press(Button::Y).press(Button::A).press(Button::Y);
    // So it is with the game's own quick save.
    assert_eq!((test.press(Button::R).run(30).game().score(), test.game().value()), (0, Some(&Badges { count: 2 })));
    drop(test);

    let mut test = open(tally::game(), Some(folder.path()));
    choose(&mut test, &["Resume"]);
    assert_eq!(test.run(60).press(Button::Y).value(), Some(&Badges { count: 3 }));
}

#[test]
fn a_new_game_asks_before_it_ends_the_old_whose_score_counts() {
    let mut test = open(tally::game(), None);
    play(&mut test, 4);
    test.press(Button::START).run(20);
    choose(&mut test, &["Save and leave", "New game", "1", "Keep it", "1", "End it"]);
    assert_eq!((test.state(), test.game().score(), best(&test)[0].points), ("play", 0, 40));
    tally::lose(&mut test);
    choose(&mut test, &["Scores", "Player"]);
    assert_eq!(test.playback_in(Slot::Opened).unwrap().replay().score(), 40);
}

#[test]
fn without_the_kit_a_value_is_kept_too_and_must_be_declared() {
    let folder = tempfile::tempdir().unwrap();
    tally::bare().test_menus(Some(folder.path())).press(Button::Y);
    let mut test = tally::bare().test_menus(Some(folder.path()));
    assert_eq!(test.press(Button::A).score(), 11);
    assert_eq!(tally::bare().test().check_replay(test.replay()).unwrap().score(), 11);

    let careless = Game::new("Tally").setup(|world| world.keep(|badges: &mut Badges| badges.count = 1));
    assert_eq!(
        careless.try_test().err().unwrap().to_string(),
        "can't keep a Badges: declare it with Game::keep::<Badges>()"
    );
}
