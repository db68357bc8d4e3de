//! The kit's screens.

use std::collections::BTreeSet;

use dacapo::kit::{Settings, screens};
use dacapo::prelude::*;
use dacapo::shell::Slot;

use crate::hands::{HANDS, Hand, find};
use crate::tally::{self, Pawn, best, choose, open, play, says};

#[test]
fn every_menu_is_walked_by_each_kind_of_device() {
    for hand in HANDS {
        let folder = tempfile::tempdir().unwrap();
        let mut test = tally::game().test_menus(Some(folder.path()));
        let mut seen = BTreeSet::from([test.run(5).state().to_string()]);
        let mut go = |test: &mut Test, steps: &[(&str, &str)]| {
            for &(widget, state) in steps {
                match widget {
                    "*" => hand.stir(test),
                    "||" => hand.pause(test),
                    "..." => _ = test.run_until(1000, |shell| shell.state() == state).run(30),
                    _ => hand.choose(test, widget),
                }
                assert_eq!(test.state(), state, "after {widget:?} by {hand:?}");
                seen.insert(state.into());
            }
        };
        go(
            &mut test,
            &[
                ("*", "title"),
                ("...", "attract"),
                ("*", "title"),
                ("Credits", "credits"),
                ("Back", "title"),
                ("Help", "help"),
            ],
        );
        assert!(says(&test, "Scoring"));
        go(&mut test, &[("Next", "help")]);
        assert!(says(&test, "Advance"));
        go(
            &mut test,
            &[
                ("Previous", "help"),
                ("Back", "title"),
                ("Settings", "settings"),
                ("Sound from", "settings"),
                ("Full screen", "settings"),
            ],
        );
        ["Volume", "Music", "Effects"].into_iter().for_each(|slider| hand.halve(&mut test, slider));
        let Settings { volume, music, effects, output, fullscreen, .. } = *test.value::<Settings>().unwrap();
        assert_eq!(
            ([volume, music, effects], output, fullscreen),
            ([0.5; 3], Some(Output::Headphones), Some(true)),
            "{hand:?}"
        );

        go(&mut test, &[("Controls", "controls"), (if hand == Hand::Pad { "South" } else { "Space, Z" }, "rebind")]);
        match hand {
            Hand::Keys | Hand::Pad => hand.press(&mut test, Key::T, Key::PadNorth),
            _ => hand.choose(&mut test, "Cancel"),
        }
        go(&mut test, &[("...", "controls"), ("Reset", "controls"), ("Back", "settings"), ("Back", "title")]);
        go(&mut test, &[("Play", "start"), ("Players", "start"), ("1", "play"), ("||", "pause"), ("Resume", "play")]);
        assert_eq!(test.press(Button::A).game().players(), 2);
        go(
            &mut test,
            &[
                ("||", "pause"),
                ("Settings", "settings"),
                ("Back", "pause"),
                ("Save and leave", "title"),
                ("Resume", "play"),
            ],
        );
        go(
            &mut test,
            &[
                ("||", "pause"),
                ("Give up", "confirm"),
                ("Keep it", "pause"),
                ("Give up", "confirm"),
                ("End it", "over"),
            ],
        );
        hand.write(&mut test, "ADA");
        go(
            &mut test,
            &[
                ("Scores", "scores"),
                ("ADA", "replay"),
                ("Share", "replay"),
                ("Watch", "watch"),
                ("*", "replay"),
                ("Race", "play"),
            ],
        );
        assert!(test.run_in(Slot::Ghost).is_some() && folder.path().join("shared").read_dir().unwrap().count() == 1);
        go(&mut test, &[("||", "pause"), ("Save and leave", "title")]);

        go(&mut test, &[("Online", "online"), ("Your port", "online")]);
        (0..4).for_each(|_| _ = test.press_key(Key::Backspace));
        test.event(Event::Text("127.0.0.1:0".into())).run(1).press_key(Key::Enter).run(10);
        go(&mut test, &[("Host a game", "waiting"), ("Cancel", "title")]);

        assert_eq!(seen, test.rules().states.iter().map(|(name, _)| name.clone()).collect());
        assert_eq!(test.check_replay(test.replay()).unwrap().hash(), test.hash());
        hand.choose(&mut test, "Quit");
        assert!(test.has_quit());
    }
}

#[test]
fn with_no_art_each_screen_is_as_it_was() {
    let mut test = tally::game().test_menus(None);
    test.run(60).assert_screenshot("tests/screenshots/kit-splash.png");
    test.run(120).assert_screenshot("tests/screenshots/kit-title.png");
    choose(&mut test, &["Settings"]);
    test.assert_screenshot("tests/screenshots/kit-settings.png");
    choose(&mut test, &["Back"]);
    play(&mut test, 3);
    test.press(Button::B).run(60).assert_screenshot("tests/screenshots/kit-name.png");
}

#[test]
fn a_key_that_is_rebound_works_the_game_and_never_the_menus() {
    let mut test = open(tally::game(), None);
    choose(&mut test, &["Settings", "Controls", "Space, Z"]);
    test.press_key(Key::Down).run(20);
    choose(&mut test, &["South"]);
    // Escape would otherwise be lost to pausing, so it only cancels.
    assert_eq!(test.press_key(Key::Escape).run(20).state(), "controls");
    choose(&mut test, &["South"]);
    test.press_key(Key::PadWest).run(20);
    // The pad's two buttons have changed places.
    assert!(find(&test, "West").area.min.y < find(&test, "South").area.min.y);
    choose(&mut test, &["Back", "Back"]);
    Hand::Keys.choose(&mut test, "Settings");
    Hand::Pad.choose(&mut test, "Back");

    play(&mut test, 0);
    let scores = [Key::Space, Key::Down, Key::PadSouth, Key::PadWest].map(|key| test.press_key(key).game().score());
    assert_eq!(scores, [0, 10, 10, 20]);
    assert_eq!(test.game().find::<Pawn>().unwrap().position, vec2(100.0, 180.0));
}

#[test]
fn two_players_get_their_own_keys_in_the_game_and_share_the_menus() {
    let mut test = open(tally::game(), None);
    choose(&mut test, &["Play", "Players", "1"]);
    test.key(Key::Left, true).key(Key::D, true).run(1);
    assert_eq!([0, 1].map(|player| test.game().player(player).stick().x), [1.0, -1.0]);
    test.key(Key::Left, false).key(Key::D, false).press_key(Key::NumpadEnter).run(20);
    Hand::Keys.choose(&mut test, "Help");
    assert_eq!(test.state(), "help");
}

#[test]
fn reaching_a_level_opens_it_and_offers_to_continue_there() {
    let mut test = open(tally::game(), None);
    play(&mut test, 0);
    test.press(Button::X).press(Button::B).run(45);
    choose(&mut test, &["Continue from level 2"]);
    assert_eq!(test.game().option("level"), Some("2"));
    tally::lose(&mut test);
    choose(&mut test, &["Play"]);
    let open: Vec<_> =
        test.widgets().into_iter().filter(|widget| widget.text.len() == 1).map(|widget| widget.enabled).collect();
    assert_eq!(open, [true, true, false]);
}

#[test]
fn the_attract_mode_shows_the_bot_and_keeps_nothing() {
    let mut test = open(tally::game(), None);
    test.run_until(1000, |shell| shell.state() == "attract").run(200);
    assert!(test.run_in(Slot::Watched).unwrap().score() >= 100);
    test.run_until(3000, |shell| shell.state() == "title");
    assert!(best(&test).is_empty() && test.best_score() == 0 && !says(&test, "Resume"));
}

#[test]
fn the_bot_plays_from_the_splash_on() {
    let mut test = tally::game().test_menus(None);
    assert!(test.bot(true).run(600).best_score() >= 100);
}

#[test]
fn the_table_keeps_the_ten_best_with_their_replays() {
    let folder = tempfile::tempdir().unwrap();
    let mut test = open(tally::game(), Some(folder.path()));
    for presses in [5, 1, 12, 0, 3, 7, 2, 9, 4, 11, 6, 8, 1, 10] {
        play(&mut test, presses);
        tally::lose(&mut test);
    }
    assert_eq!(
        best(&test).iter().map(|score| score.points).collect::<Vec<_>>(),
        [120, 110, 100, 90, 80, 70, 60, 50, 40, 30]
    );
    let kept = |score: &dacapo::kit::Score| folder.path().join(format!("replays/{}.replay", score.replay)).is_file();
    assert!(best(&test).iter().all(kept) && folder.path().join("replays").read_dir().unwrap().count() == 10);
}

#[test]
fn a_screen_can_be_restyled_added_to_replaced_or_new() {
    let kit = tally::kit().theme(Theme { card: Color::GREEN, ..Theme::LIGHT });
    let kit = kit.screen("title", |ui| {
        screens::title(ui);
        if ui.button("Shop") {
            ui.go("shop");
        }
    });
    let kit = kit.screen("shop", |ui| {
        if ui.button("Buy a badge") {
            ui.keep(|badges: &mut tally::Badges| badges.count += 5);
            ui.start_game();
        }
    });
    let mut test = open(tally::bare().kit(kit.screen("pause", |ui| ui.heading("Zzz"))), None);
    choose(&mut test, &["Shop"]);
    assert_eq!(test.picture().pixel(320, 153), Color::GREEN);
    choose(&mut test, &["Buy a badge"]);
    assert_eq!(test.press(Button::A).game().score(), 15);
    assert!(says(test.press(Button::START), "Zzz"));
}

#[test]
fn a_mistake_in_the_kit_stops_the_game_at_its_start() {
    let error = |kit| tally::bare().kit(kit).try_test().err().unwrap().to_string();
    assert_eq!(error(Kit::new().backdrop("cuont")), "the kit: there is no state \"cuont\"; the game has count");
    assert_eq!(error(Kit::new().levels("stage", [1])), "the kit: there is no option \"stage\"; the game has level");
    assert_eq!(error(Kit::new().help("", "", &["cat"])), "the kit: there is no image \"cat\"; the game has none");
    assert_eq!(error(Kit::new().players(1..=5)), "the kit: a game has from 1 to 4 players");
}

#[test]
fn the_volumes_reach_the_game_and_a_pause_holds_its_music() {
    let hum = Assets::default().with("hum.sound.toml", b"loop = true\n[[layer]]\nhz = 500\nlength = 1");
    let mut test = open(tally::game().assets(hum).setup(|world| world.music("hum")), None);
    let peak = |test: &mut Test| test.listen(90)[24_000..].iter().fold(0.0, |peak: f32, frame| peak.max(frame[0]));
    play(&mut test, 0);
    assert!((peak(&mut test) - 0.5).abs() < 0.01);
    assert_eq!(peak(test.press(Button::START)), 0.0);
    choose(&mut test, &["Settings"]);
    Hand::Mouse.halve(&mut test, "Music");
    choose(&mut test, &["Back", "Resume"]);
    assert!((peak(&mut test) - 0.125).abs() < 0.01);
}

#[test]
fn sticks_and_buttons_on_the_screen_work_the_game_and_other_fingers_reach_it() {
    let mut test = open(tally::bare().kit(Kit::new().touch_stick().touch_button(Button::A, "Score")), None);
    Hand::Touch.choose(&mut test, "Play");
    test.touch(1, [100.0, 280.0])
        .run(1)
        .touch(1, [180.0, 280.0])
        .touch(2, [590.0, 287.0])
        .touch(3, [400.0, 60.0])
        .run(10);
    let input = test.game().input();
    assert_eq!((input.stick(), input.held(Button::RIGHT), test.game().score()), (Vec2::X, true, 10));
    assert_eq!(input.pointers().map(Pointer::on_screen).collect::<Vec<_>>(), [vec2(400.0, 60.0)]);
    test.assert_screenshot("tests/screenshots/kit-touch.png");
    assert_eq!(test.lift(1).lift(2).lift(3).run(2).game().input().controls().buttons, 0);
}

#[test]
fn the_focus_stays_on_next_through_the_help_and_the_games_keys_do_not_type_a_name() {
    let mut test = open(tally::game(), None);
    choose(&mut test, &["Help"]);
    assert!(says(test.press(Button::A).press(Button::A).press(Button::A), "Advance") && find(&test, "Next").focused);
    choose(&mut test, &["Back"]);
    play(&mut test, 1);
    test.press(Button::B);
    (0..9).for_each(|_| _ = test.event(Event::Text("x".into())).run(10));
    assert_eq!(best(test.run(20).event(Event::Text("Al".into())).run(1))[0].name, "Al");
}
