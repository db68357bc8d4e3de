//! Small games that several tests share.

use dacapo::prelude::*;
use dacapo::{Picture, uvec2};

pub fn png(width: u32, height: u32, color: impl Fn(u32, u32) -> Color) -> Vec<u8> {
    let mut picture = Picture::new(uvec2(width, height)).unwrap();
    (0..).zip(picture.pixels_mut()).for_each(|(at, pixel)| *pixel = color(at % width, at / width).to_pixel());
    picture.to_png()
}

const SHIP: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30">
  <path d="M3 3 L37 15 L3 27 L11 15 Z" fill="#ffb030" stroke="#402060" stroke-width="2"/>
  <circle cx="19" cy="15" r="3" fill="#30a0ff"/></svg>"##;

/// A white `box` of 20 x 10, an 8 x 8 `checks`, a `ship` drawing, and three frames of `blink`.
pub fn art() -> Assets {
    let checks =
        |x: u32, y: u32| Color::rgba(x as u8 * 32, y as u8 * 32, if (x + y).is_multiple_of(2) { 255 } else { 40 }, 255);
    let frames = [(1, Color::RED), (2, Color::GREEN), (10, Color::BLUE)];
    let art = Assets::default().with("box.png", png(20, 10, |_, _| Color::WHITE)).with("checks.png", png(8, 8, checks));
    frames.into_iter().fold(art.with("ship.svg", SHIP.as_bytes()), |art, (number, color)| {
        art.with(&format!("blink_{number}.png"), png(4, 4, |_, _| color))
    })
}

/// A black screen of 200 x 120 with [`art`].
pub fn game() -> Game {
    Game::new("Test").size(200, 120).assets(art()).setup(|world| world.set_background(Color::BLACK))
}

pub fn start(setup: impl Fn(&mut World) + Send + Sync + 'static) -> Test {
    game().setup(setup).test()
}

/// A behavior that does nothing, to find sprites by.
#[behavior]
pub struct Mark;

impl SpriteBehavior for Mark {}

#[data]
pub struct Ping(pub u32);

#[data]
#[derive(Default)]
pub struct Tally(pub u32);

/// Uses a little of everything that a world holds, and answers input.
#[behavior]
pub struct Busy {
    friend: SpriteId,
}

impl SpriteBehavior for Busy {
    fn begin(&mut self, me: &mut Me) {
        me.every(Ticks(7), Ping(1)).child("blink").at([8.0, 0.0]).upright();
    }

    fn tick(&mut self, me: &mut Me) {
        me.move_by(me.input().stick());
        self.friend = me.nearest::<Busy>(80.0).unwrap_or_default();
        if me.input().pressed(Button::A) {
            me.hit_stop(Ticks(2));
            me.camera().shake(3.0, Ticks(9));
        }
    }

    fn pointer(&mut self, me: &mut Me, pointer: PointerEvent) {
        if pointer.kind == PointerKind::Down {
            me.drag(&pointer);
        }
    }

    fn message(&mut self, me: &mut Me, _: &Message) {
        me.value_mut::<Tally>().0 += me.touching::<Mark>().len() as u32;
        let (area, velocity) = (me.screen(), me.random().direction());
        let goal = me.random().inside(area);
        me.tween(To::Position(goal), Ticks(30), Ease::InOut).motion().spin = velocity.x * 0.1;
        let mut spark = me.spawn(Text::new(velocity.x as i32));
        spark.moving(velocity).with(Mark).sequence([Step::Tween(To::Alpha(0.0), Ticks(20), Ease::Out), Step::Despawn]);
    }
}

pub fn busy() -> Game {
    game().state("play", |world| {
        for _ in 0..12 {
            let (area, friend) = (world.screen(), SpriteId::NONE);
            let at = world.random().inside(area);
            let id = world.spawn("ship").at(at).with(Busy { friend }).id();
            world.camera().follow(id);
        }
    })
}

/// One of each thing that can be drawn, in each way that it can be.
pub fn gallery(world: &mut World) {
    world.set_background(Color::hex(0x284058));
    world.spawn(Shape::rect([200.0, 26.0])).at([100.0, 46.0]).tinted(Color::hex(0xc8b890));
    for (x, filter) in [(14.0, Filter::Nearest), (42.0, Filter::Smooth)] {
        world.spawn("checks").at([x, 15.0]).scaled(3.0).filtered(filter);
        world.spawn("checks").at([x + 58.0, 15.0]).scaled(2.3).rotated(0.5).filtered(filter);
    }
    world.spawn("ship").at([138.5, 15.25]);
    world.spawn("ship").at([178.25, 15.5]).flip_x = true;
    for (x, blend) in [(24.0, Blend::Normal), (64.0, Blend::Add), (104.0, Blend::Multiply)] {
        world.spawn("ship").at([x, 56.0]).tinted(Color::hex(0xa0e0ff).with_alpha(0.8)).blended(blend);
    }
    let mut parent = world.spawn("ship");
    parent.at([160.0, 52.0]).rotated(-0.7).child(Shape::circle(19.0).outline(2.0)).tinted(Color::GREEN);
    parent.child("box").at([22.0, 0.0]).scaled(0.5).upright().depth(-1);
    world.spawn(Shape::circle(9.0)).at([14.0, 86.0]).tinted(Color::RED);
    world.spawn(Shape::circle(9.0)).at([40.0, 86.0]).tinted(Color::YELLOW).scale = vec2(1.3, 0.6);
    world.spawn(Shape::rounded([22.0, 14.0], 4.0).outline(2.0)).at([70.0, 86.0]).rotated(0.3);
    world.spawn(Shape::line([0.0, -8.0], [18.0, 8.0], 3.0)).at([90.0, 86.0]).tinted(Color::BLUE);
    let arrow = [[-10.0, -9.0], [12.0, 0.0], [-10.0, 9.0], [-3.0, 0.0]];
    world.spawn(Shape::polygon(arrow)).at([128.0, 86.0]).tinted(Color::GREEN);
    world.spawn(Shape::polygon(arrow).outline(1.5)).at([156.0, 86.0]);
    world.spawn(Text::new("Dacapo, déjà").size(16.0).outline(1.5, Color::BLACK)).at([62.0, 109.0]);
    world.spawn(Text::new("tilt").size(14.0)).at([184.0, 86.0]).rotated(-0.6).tinted(Color::YELLOW);
    world.add(Swatch);
}

#[behavior]
struct Swatch;

impl Behavior for Swatch {
    fn draw(&self, _: &World, pen: &mut Pen) {
        pen.gradient(Rect::new(126.0, 101.0, 40.0, 16.0), Color::RED, Color::BLUE.with_alpha(0.3));
        pen.placed([182.0, 109.0], 0.8, 1.5, |pen| pen.image("checks", Vec2::ZERO, Color::WHITE));
    }
}

/// A black screen with these files, and no others.
pub fn with_files<B: AsRef<[u8]>>(files: impl IntoIterator<Item = (&'static str, B)>) -> Game {
    game().assets(
        files.into_iter().fold(Assets::default(), |assets, (path, bytes)| assets.with(path, bytes.as_ref().to_vec())),
    )
}

/// Why a game won't start.
pub fn refusal(game: Game) -> String {
    game.try_test().err().expect("it started").to_string()
}

/// One of the examples' files.
pub fn example(path: &str) -> Vec<u8> {
    std::fs::read(format!("examples/assets/{path}")).unwrap()
}
