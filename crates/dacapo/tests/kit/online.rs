//! A match, from the menus.

use std::path::Path;
use std::time::Duration;

use dacapo::kit::Settings;
use dacapo::prelude::*;

use crate::tally::{self, Badges, best, choose, notices, says};

/// Ticks both until something is so. Packets take a moment, so this waits a little between ticks.
#[track_caller]
fn until(sides: &mut [Test; 2], mut done: impl FnMut(&[Test; 2]) -> bool) {
    for _ in 0..20_000 {
        if done(sides) {
            return;
        }
        sides.iter_mut().for_each(|side| _ = side.run(1));
        std::thread::sleep(Duration::from_micros(300));
    }
    panic!("it never happened; they are at {:?}", sides.each_ref().map(|side| (side.state(), notices(side))));
}

fn wait(sides: &mut [Test; 2], ticks: u64) {
    let goal = sides[0].ticks() + ticks;
    until(sides, |sides| sides[0].ticks() >= goal);
}

fn press(sides: &mut [Test; 2], side: usize, button: Button) {
    sides[side].hold(button);
    wait(sides, 20);
    sides[side].release(button);
    wait(sides, 20);
}

fn enter(test: &mut Test, entry: &str, text: &str) {
    choose(test, &[entry]);
    (0..20).for_each(|_| _ = test.press_key(Key::Backspace));
    test.event(Event::Text(text.into())).run(1).press_key(Key::Enter).run(10);
}

/// Two games at their titles meet.
fn meet(sides: &mut [Test; 2]) {
    let port = std::net::UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    for (side, (entry, button)) in
        sides.iter_mut().zip([("Your port", "Host a game"), ("Host's address", "Join their game")])
    {
        choose(side, &["Online"]);
        enter(side, entry, &port);
        side.choose(button).run(9);
    }
    until(sides, |sides| sides.iter().all(|side| side.state() == "play"));
    wait(sides, 40);
}

fn open(folder: &Path) -> Test {
    tally::open(tally::game(), Some(folder))
}

#[test]
fn a_match_takes_nothing_from_what_either_side_has_stored_and_harms_none_of_it() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut sides = folders.each_ref().map(|folder| open(folder.path()));
    for (badges, side) in (1..).zip(&mut sides) {
        tally::play(side, 1);
        (0..badges).for_each(|_| _ = side.press(Button::Y));
        side.press(Button::START).run(10);
        choose(side, &["Save and leave"]);
    }
    meet(&mut sides);
    assert!(notices(&sides[1]).contains("kit-you-are-player") && sides[1].seat() == Some(1));
    [Button::Y, Button::L, Button::A].into_iter().for_each(|button| press(&mut sides, 0, button));
    // One side's menu doesn't stop the other's game.
    press(&mut sides, 1, Button::START);
    assert!(says(&sides[1], "The game goes on") && !says(&sides[1], "Save and leave"));
    [Button::A, Button::B].into_iter().for_each(|button| press(&mut sides, 0, button));
    until(&mut sides, |sides| sides.iter().all(|side| side.state() == "over"));
    wait(&mut sides, 60);

    let end = sides[0].game().hash();
    for ((badges, mut side), folder) in (1..).zip(sides).zip(&folders) {
        assert_eq!((side.game().hash(), best(&side)[0].points), (end, 22));
        let replay = dacapo::Replay::from_bytes(&std::fs::read(folder.path().join("match.replay")).unwrap()).unwrap();
        assert!(replay.is_proof() && side.check_replay(replay).unwrap().hash() == end);
        assert_eq!(side.check_replay(side.replay()).unwrap().hash(), side.hash());
        choose(&mut side, &["Done", "Title", "Resume"]);
        assert_eq!((side.game().score(), side.game().players(), side.seat()), (10, 1, None));
        side.quit().unwrap();
        let again = open(folder.path());
        assert_eq!(again.value::<Badges>().unwrap().count, badges);
        assert!(says(&again, "Resume") && !folder.path().join("world.save").exists());
    }
}

#[test]
fn one_who_gives_up_is_missed_and_both_can_play_again() {
    let mut sides = [(); 2].map(|()| tally::open(tally::game(), None));
    meet(&mut sides);
    press(&mut sides, 1, Button::START);
    for button in ["Give up", "End it"] {
        sides[1].choose(button);
        wait(&mut sides, 30);
    }
    until(&mut sides, |sides| sides.iter().all(|side| side.state() == "over"));
    assert!(notices(&sides[0]).contains("The other player has left"));
    wait(&mut sides, 60);
    let first = sides[0].game().start().seed;
    sides.iter_mut().for_each(|side| _ = side.choose("Play again"));
    until(&mut sides, |sides| sides.iter().all(|side| side.state() == "play"));
    assert!(sides[0].game().start() == sides[1].game().start() && sides[0].game().start().seed != first);
}

#[test]
fn a_port_is_open_only_while_the_player_waits() {
    let mut test = tally::open(tally::game(), None);
    let address = std::net::UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let is_free = || std::net::UdpSocket::bind(address).is_ok();
    choose(&mut test, &["Online"]);
    assert_eq!(test.value::<Settings>().unwrap().port, "7460");
    test.assert_screenshot("tests/screenshots/kit-online.png");
    enter(&mut test, "Your port", &address.to_string());
    assert!(is_free());
    choose(&mut test, &["Host a game"]);
    while !says(&test, &address.to_string()) {
        assert_eq!(test.run(1).state(), "waiting");
    }
    assert!(!is_free());
    choose(&mut test, &["Cancel"]);
    assert!(is_free() && test.state() == "title");
    assert!(!says(&tally::open(tally::bare().kit(Kit::new()), None), "Online"));
}

#[test]
fn a_quick_press_outlasts_a_wait_and_closing_the_window_keeps_the_score() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut sides = folders.each_ref().map(|folder| open(folder.path()));
    meet(&mut sides);
    // The host gets as far ahead as it may.
    sides[0].run(30).press(Button::A).run(5);
    until(&mut sides, |sides| sides.iter().all(|side| side.game().score() == 10));
    let replay = folders[0].path().join("dropped.replay");
    std::fs::write(&replay, sides[0].played_replay().unwrap().to_bytes()).unwrap();
    sides[0].drop_file(&replay).unwrap();
    assert!(sides[0].run(2).state() == "play" && notices(&sides[0]).contains("kit-not-in-a-match"));
    let [host, _guest] = sides;
    host.quit().unwrap();
    assert_eq!(best(&open(folders[0].path()))[0].points, 10);
    assert!(folders[0].path().join("match.replay").exists());
}
