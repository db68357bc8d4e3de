//! A sprite that is outlined under the mouse and flashes when it is clicked. Space fades the screen out, and in again.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    let setup = |world: &mut World| _ = world.spawn("hero").at([320.0, 180.0]).scaled(2.0).with(Sparring);
    Game::new("Flashes").assets(assets!("examples/assets")).setup(setup).run()
}

#[behavior]
struct Sparring;

impl SpriteBehavior for Sparring {
    fn tick(&mut self, me: &mut Me) {
        let is_under = me.mouse().is_some_and(|mouse| me.area().contains(mouse));
        me.outline(if is_under { 3.0 } else { 0.0 }, Color::YELLOW);
        if is_under && me.input().tap().is_some() {
            me.flash(Color::WHITE, Ticks(16));
        }
        if me.input().pressed(Button::A) {
            me.fade_out(Color::BLACK, Ticks(30));
        } else if me.input().released(Button::A) {
            me.fade_in(Color::BLACK, Ticks(30));
        }
    }
}
