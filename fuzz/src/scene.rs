//! A game with a little of each thing that the engine stores, whose own code trusts nothing.

use std::cell::RefCell;

use dacapo::prelude::*;

#[behavior]
struct Fidget;

#[data]
struct Nudge(f32);

impl SpriteBehavior for Fidget {
    fn tick(&mut self, me: &mut Me) {
        me.motion().velocity.x = me.input().stick().x;
        _ = (me.touching::<AnySprite>(), me.nearest::<AnySprite>(500.0), me.mouse());
    }

    fn message(&mut self, me: &mut Me, message: &Message) {
        me.angle += message.get().map_or(0.0, |Nudge(by)| *by);
    }

    fn pointer(&mut self, me: &mut Me, event: PointerEvent) {
        me.drag(&event);
    }
}

fn fill(world: &mut World) {
    let mut tiles = Tiles::new("ground", Grid::square([16.0, 16.0]));
    tiles.set_row([0, 6], (0..8).map(|id| Some(Tile::new("meadow/tiles", id))));
    world.spawn(tiles);
    let mut fox = world.spawn("fox");
    fox.at([40.0, 70.0]).animate("run").with(Fidget).move_and_slide().motion().acceleration.y = 0.25;
    fox.every(Ticks(3), Nudge(0.1));
    fox.child(Text::new("Hi there").wrap(30.0).outline(1.0, Color::RED)).light(Light::point(60.0, Color::WHITE));
    let fox = fox.id();
    world.camera().follow(fox).shake(2.0, Ticks(90));
    world.set_lighting(Lighting::ambient(Color::BLUE));
    let trips = [20.0, 90.0].map(|x| Step::Tween(To::Position(vec2(x, 50.0)), Ticks(9), Ease::InOut));
    world.spawn("lift").with(Solid::OneWay).repeat(trips);
    let bowl = world.spawn(Shape::polygon([[0.0, 40.0], [60.0, 30.0], [60.0, 50.0]])).body(Body::FIXED).id();
    world.spawn(Shape::circle(4.0)).at([30.0, 26.0]).body(Body::DYNAMIC).join(bowl, Joint::rope(40.0));
    world.burst([60.0, 60.0], Particles { life: Ticks(900), ..Particles::of("spark") });
    world.popup([60.0, 60.0], Popup::points(5));
    world.music("tune");
}

/// Has the game, which is made once.
pub fn with<T>(work: impl FnOnce(&mut Test) -> T) -> T {
    let game = || {
        let assets = Assets::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/dacapo/examples/assets"));
        let mut test = Game::new("Fuzz").size(128, 128).assets(assets).state("play", fill).test();
        test.hold(Button::RIGHT).run(3).click([40.0, 70.0]).touch(1, [9.0, 9.0]).set_tuning("pace", 2.0);
        test.event(Event::Text("a".into())).event(Event::Message(Message::new(Nudge(1.0)))).stick([0.5, 0.0]).run(9);
        test
    };
    thread_local!(static TEST: RefCell<Option<Test>> = const { RefCell::new(None) });
    TEST.with_borrow_mut(|test| work(test.get_or_insert_with(game)))
}

/// Draws a world of the game, and hashes it.
pub fn look_at(test: &mut Test, world: World) {
    _ = (world.hash(), world.rules().problems.check());
    let own = std::mem::replace(&mut **test, world);
    test.draw(default(), &mut dacapo::Picture::new(dacapo::uvec2(48, 48)).unwrap());
    **test = own;
}
