//! A bot plays, and a test checks its score and its replay. Try `--bot`, and `cargo test --example testing`.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    game().run()
}

fn game() -> Game {
    Game::new("Testing").assets(assets!("examples/assets")).setup(setup).bot(|_, _| Controls::NONE.with(Button::RIGHT))
}

fn setup(world: &mut World) {
    world.spawn("hero").at([40.0, 180.0]).with(Laps);
}

#[behavior]
struct Laps;

impl SpriteBehavior for Laps {
    fn tick(&mut self, me: &mut Me) {
        me.move_by(me.input().stick() * 4.0);
        if me.position.x > 600.0 {
            me.teleport([40.0, 180.0]).add_score(1);
        }
    }
}

#[test]
fn the_bot_runs_a_lap_and_its_replay_ends_alike() {
    let mut test = game().test();
    assert_eq!(test.run(200).score(), 0);
    test.bot(true).run_until(200, |world| world.score() == 1);
    assert_eq!(test.check_replay(test.replay()).unwrap().hash(), test.hash());
}
