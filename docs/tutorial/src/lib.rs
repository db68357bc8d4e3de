//! Run over the rooftops, and light every lamp before night falls.

use dacapo::prelude::*;

/// The ticks from dusk to night: thirty seconds.
pub const NIGHTFALL: u32 = 30 * 60;

/// The whole game, for `main` to run and the tests to play.
pub fn game() -> Game {
    let kit = Kit::new()
        .help("How to play", "Light every lamp before night falls.", &["hero", "lamp/lit"])
        .action(Button::LEFT, "Left")
        .action(Button::RIGHT, "Right")
        .action(Button::A, "Jump")
        .touch_stick()
        .touch_button(Button::A, "Jump");
    Game::new("Lamplighter").assets(assets!()).pixel_art(320, 180).kit(kit).setup(setup)
}

fn setup(world: &mut World) {
    let map = world.spawn_map("roofs");
    for lamp in map.objects_of("lamp") {
        world.spawn_object(lamp).show("lamp").hitbox(Rect::new(-4.0, -72.0, 8.0, 72.0)).with(Lamp { lit: false });
    }
    for start in map.objects_of("start") {
        let mut hero = world.spawn_object(start);
        hero.show("hero").hitbox(Rect::new(-4.0, -16.0, 8.0, 16.0)).with(Hero);
        hero.light(glow(50.0));
        hero.move_and_slide().motion().acceleration.y = 0.25;
        let hero = hero.id();
        world.camera().follow(hero).bounds = Some(map.bounds);
    }
    world.add(Dusk { left: NIGHTFALL });
    world.music("dusk");
}

fn glow(radius: f32) -> Light {
    Light { shadows: false, ..Light::point(radius, Color::hex(0xffc070)) }
}

/// The player.
#[behavior]
pub struct Hero;

impl SpriteBehavior for Hero {
    fn tick(&mut self, me: &mut Me) {
        let (run, standing) = (me.input().axes().x, me.contacts().floor);
        me.motion().velocity.x = run * 1.7;
        if standing && me.input().pressed(Button::A) {
            me.motion().velocity.y = -4.6;
            me.play("jump");
        }
        if run != 0.0 {
            me.flip_x = run < 0.0;
        }
        me.animate(match (standing, run != 0.0) {
            (false, _) => "jump",
            (true, true) => "run",
            (true, false) => "idle",
        });
        if me.position.y > 220.0 {
            me.play("fall");
            me.game_over(Outcome::lost());
        }
    }
}

/// A lamp, which the hero lights by passing it.
#[behavior]
pub struct Lamp {
    /// Whether it burns.
    pub lit: bool,
}

impl SpriteBehavior for Lamp {
    fn tick(&mut self, me: &mut Me) {
        if !self.lit && !me.touching::<Hero>().is_empty() {
            self.lit = true;
            let flame = me.position - vec2(0.0, 30.0);
            me.animate("lit").light(glow(110.0));
            me.burst(flame, Particles::of("spark"));
            me.play("light");
        }
    }
}

/// Counts the ticks to nightfall.
#[behavior]
struct Dusk {
    left: u32,
}

impl Behavior for Dusk {
    const LAYER: &str = "ui";

    fn tick(&mut self, world: &mut World) {
        self.left = self.left.saturating_sub(1);
        let daylight = self.left as f32 / NIGHTFALL as f32;
        world.set_lighting(Lighting::ambient(Color::hex(0x404880).mix(Color::WHITE, daylight)));
        if dark_lamps(world) == 0 {
            world.add_score(self.left.into());
            world.game_over(Outcome::won().line("Seconds left", self.left / 60));
        } else if self.left == 0 {
            world.game_over(Outcome::lost());
        }
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        let status = format!("Lamps to light: {}\nNight in {}", dark_lamps(world), self.left.div_ceil(60));
        let text = Text::new(status).font("letters").size(10.0).align(Align::Left);
        pen.text(&text, [6.0, 15.0], Color::hex(0xffd866));
    }
}

/// How many lamps are still to be lit.
pub fn dark_lamps(world: &World) -> usize {
    world.each::<Lamp>().filter(|(_, lamp)| !lamp.lit).count()
}
