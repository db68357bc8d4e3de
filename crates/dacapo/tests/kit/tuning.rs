//! Tuning and rewinding under the menus.

use dacapo::prelude::*;

use crate::tally::{bare, best, game, kit, lose, open, play};

#[test]
fn a_tuned_number_reaches_each_run_from_its_setup_on() {
    let gift = |world: &mut World| world.set_score(world.tune("gift", 1.0, 0.0..=9.0) as i64);
    let mut test = open(bare().setup(gift).kit(kit()), None);
    play(test.set_tuning("gift", 5.0), 0);
    assert!(test.game().score() == 5 && !test.played_replay().unwrap().is_proof());
    assert_eq!(test.set_tuning("gift", 7.0).run(1).game().tune("gift", 1.0, 0.0..=9.0), 7.0);
    assert_eq!(test.check_replay(test.played_replay().unwrap()).unwrap().hash(), test.game().hash());
    assert!(test.event(Event::Tune("gift".into(), None)).run(1).game().tuned().is_empty());
}

#[test]
fn rewinding_to_before_a_score_loses_no_score() {
    let folder = tempfile::tempdir().unwrap();
    let mut test = open(game(), Some(folder.path()));
    play(&mut test, 1);
    let early = test.ticks();
    lose(test.press(Button::A).press(Button::A));
    test.seek(early).play_on().run(30);
    assert_eq!(test.press(Button::A).game().score(), 20);
    lose(&mut test);
    assert_eq!(test.check_replay(test.replay()).unwrap().hash(), test.hash());
    test.seek(3);
    test.quit().unwrap();
    assert_eq!(best(&open(game(), Some(folder.path()))).iter().map(|score| score.points).collect::<Vec<_>>(), [30, 20]);
}
