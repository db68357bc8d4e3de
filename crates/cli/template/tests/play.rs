use dacapo::prelude::*;
use {{crate}} as game;

#[test]
fn a_star_scores_and_a_rock_costs_a_life() {
    let mut test = game::game().test();
    test.spawn("star").at([320.0, 315.0]).with(game::Falling::Star);
    test.spawn("rock").at([400.0, 315.0]).with(game::Falling::Rock);
    test.hold(Button::RIGHT).run(20);
    assert_eq!((test.score(), test.the::<game::Ship>().unwrap().lives), (10, 2));
}

#[test]
fn the_bot_plays_to_the_end_and_its_replay_gives_the_same_game() {
    let mut test = game::game().seed(1).test();
    test.bot(true).run_until(36_000, |world| world.value::<Outcome>().is_some());
    assert!(test.score() > 100);
    assert_eq!(test.check_replay(test.replay()).unwrap().hash(), test.hash());
}
