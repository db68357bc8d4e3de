//! Catch the stars, and dodge the rocks.

use dacapo::prelude::*;

const TITLE: &str = {{title in rust}};
const LIVES: u8 = 3;

dacapo::android_main!(game);

pub fn game() -> Game {
    let kit = Kit::new()
        .help("How to play", "Catch the stars and dodge the rocks.", &["star", "ship", "rock"])
        .action(Button::LEFT, "Left")
        .action(Button::RIGHT, "Right")
        .touch_stick();
    Game::new(TITLE).version(env!("CARGO_PKG_VERSION")).assets(assets!()).kit(kit).setup(setup).bot(bot)
}

fn setup(world: &mut World) {
    world.music("tune");
    world.add_layer("sky", Layer { order: -1, fixed: true, ..default() });
    world.add(Sky { next: Tick(30) });
    let ship = world.spawn("ship").at([320.0, 315.0]).hitbox(Area::circle(16.0)).with(Ship { lives: LIVES }).id();
    let exhaust = Particles { count: 1, direction: 1.57, spread: 0.5, color: [Color::YELLOW, Color::RED], ..default() };
    world.trail(ship, Ticks(1), exhaust).depth(-1);
    world.add(Hud);
}

#[behavior]
pub struct Ship {
    pub lives: u8,
}

impl SpriteBehavior for Ship {
    fn tick(&mut self, me: &mut Me) {
        if self.lives == 0 {
            return;
        }
        let steering = me.input().axes().x;
        me.position.x = (me.position.x + steering * 5.5).clamp(24.0, 616.0);
        me.angle = lerp(me.angle, steering * 0.3, 0.2);

        let here = me.position;
        for id in me.touching::<Falling>() {
            if me.get(id) == Some(&Falling::Star) {
                me.add_score(10);
                me.play("catch");
                me.popup(here, Popup::points(10));
                me.burst(here, Particles { scale: [0.5, 0.0], ..Particles::of("star") });
            } else {
                self.crash(me);
            }
            me.despawn(id);
        }
    }

    fn message(&mut self, me: &mut Me, message: &Message) {
        if message.is::<Wrecked>() {
            me.game_over(Outcome::lost());
        }
    }
}

#[data]
struct Wrecked;

impl Ship {
    fn crash(&mut self, me: &mut Me) {
        let (id, here) = (me.id(), me.position);
        self.lives = self.lives.saturating_sub(1);
        me.play("crash");
        me.burst(here, Particles { scale: [0.4, 0.0], spin: 0.2, ..Particles::of("rock") });
        me.camera().shake(8.0, Ticks(20));
        if self.lives == 0 {
            me.visible = false;
            me.stop_trail(id);
            me.after(Ticks(50), Wrecked);
        }
    }
}

#[behavior]
#[derive(Copy, PartialEq)]
pub enum Falling {
    Star,
    Rock,
}

impl SpriteBehavior for Falling {
    fn tick(&mut self, me: &mut Me) {
        if me.position.y > 400.0 {
            me.die();
        }
    }
}

/// Drops stars and rocks, ever faster.
#[behavior]
struct Sky {
    next: Tick,
}

impl Behavior for Sky {
    const LAYER: &str = "sky";

    fn tick(&mut self, world: &mut World) {
        if world.now() >= self.next {
            let pace = 1.0 + world.ticks() as f32 / 2400.0;
            self.next = world.now() + Ticks::seconds(0.5 / pace);
            let (image, kind) = *world.random().pick(&[("star", Falling::Star), ("rock", Falling::Rock)]);
            let (x, spin) = (world.random().range(24.0..616.0), world.random().range(-0.05..0.05));
            let fall = Motion { velocity: vec2(0.0, 2.2 * pace), spin, ..default() };
            world.spawn(image).at([x, -30.0]).hitbox(Area::circle(15.0)).moving_with(fall).with(kind);
        }
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        pen.gradient(world.screen(), Color::hex(0x14123a), Color::hex(0x553585));
        let mut random = Random::new(1);
        for _ in 0..70 {
            let (at, near) = (random.inside(world.screen()), random.range(0.2..1.0));
            pen.circle([at.x, (at.y + pen.time() * near) % 360.0], near * 1.4, Color::WHITE.with_alpha(near * 0.7));
        }
    }
}

#[behavior]
struct Hud;

impl Behavior for Hud {
    const LAYER: &str = "ui";

    fn draw(&self, world: &World, pen: &mut Pen) {
        pen.text(&Text::new(world.score()).size(30.0).align(Align::Left), [16.0, 26.0], Color::WHITE);
        let lives = world.the::<Ship>().map_or(0, |ship| ship.lives);
        pen.images("ship", (0..lives).map(|life| (vec2(26.0 + 24.0 * f32::from(life), 60.0), 0.0, 0.5, Color::WHITE)));
    }
}

/// Plays the attract mode and the tests: it goes for the lowest star, unless a rock is about to hit.
fn bot(world: &World, _player: usize) -> Controls {
    let Some(ship) = world.find::<Ship>() else { return Controls::NONE };
    let all = |wanted| world.each::<Falling>().filter(move |(_, kind)| **kind == wanted);
    let ahead = |wanted| all(wanted).map(|(sprite, _)| sprite.position - ship.position).filter(|to| to.y < 20.0);
    let dodge = ahead(Falling::Rock).find(|to| to.y > -90.0 && to.x.abs() < 42.0).map(|to| -to.x.signum());
    let chase = ahead(Falling::Star).next().map(|to| to.x / 20.0);
    Controls::NONE.with_stick([dodge.or(chase).unwrap_or(0.0), 0.0])
}
