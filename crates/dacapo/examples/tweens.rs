//! Easing curves, in sequences that repeat.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Tweens").assets(assets!("examples/assets")).setup(setup).run()
}

fn setup(world: &mut World) {
    for (row, ease) in
        (1u8..).zip([Ease::Linear, Ease::In, Ease::Out, Ease::OutBack, Ease::OutElastic, Ease::OutBounce])
    {
        let y = f32::from(row) * 51.0;
        world.spawn(Text::new(format_args!("{ease:?}")).align(Align::Left)).at([20.0, y]);
        world.spawn("coin").repeat([
            Step::Set(To::Position(vec2(200.0, y))),
            Step::Tween(To::Position(vec2(500.0, y)), Ticks::seconds(1.5), ease),
            Step::Wait(Ticks(30)),
        ]);
    }
}
