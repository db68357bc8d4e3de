//! The void of glowing orbs, which lies between the planets and behind the title.

use dacapo::prelude::*;

use crate::hud::{self, Hud};
use crate::journey::Journey;
use crate::planet::Planet;
use crate::{CYAN, FADE, GOLD, NIGHT, SCREEN, effects};

/// How long a planet takes to come near, once its song has been heard through.
const APPROACH: u32 = 200;
/// So many golden orbs give a heart.
const ORBS_TO_A_HEART: u32 = 6;

/// Fills the void with orbs, and keeps them coming.
pub fn add_orbs(world: &mut World, golden: u8) {
    world.pool::<Orb>(64);
    world.pool_all(64);
    for _ in 0..44 {
        let x = world.random().range(0.0..SCREEN.x);
        Orb::spawn(world, x, false);
    }
    world.add(Current { golden });
    let camera = world.camera().teleport(SCREEN / 2.0);
    (camera.angle, camera.zoom) = (0.0, 1.0);
}

pub fn title(world: &mut World) {
    add_orbs(world, 0);
    world.spawn("hero/drift").at([150.0, 400.0]).pivot([0.5, 0.5]).with(Drifter::default());
    let hint = hud::label(world, "Drop any song on this window, and it becomes a planet", 19.0);
    world.spawn(hint).on("ui").at([SCREEN.x / 2.0, SCREEN.y - 22.0]).tinted(CYAN);
}

pub fn begin(world: &mut World) {
    let is_first = Journey::of(world).behind.is_empty();
    add_orbs(world, 18);
    world.music_with("sounds/void", Music { fade: Ticks(40), ..default() });
    world
        .spawn("hero/drift")
        .at([220.0, 300.0])
        .depth(2)
        .pivot([0.5, 0.5])
        .hitbox(Area::circle(24.0))
        .with(Drifter::default());
    world.add(Crossing { wait: if is_first { 30 } else { 480 }, ..default() });
    world.add(Hud);
    world.fade_in(NIGHT, FADE);
}

#[behavior]
struct Current {
    /// How many golden orbs are still to come.
    golden: u8,
}

impl Behavior for Current {
    fn tick(&mut self, world: &mut World) {
        let tick = world.now().0;
        if tick.is_multiple_of(16) {
            Orb::spawn(world, SCREEN.x + 50.0, self.golden > 0 && tick.is_multiple_of(32));
            self.golden = self.golden.saturating_sub(tick.is_multiple_of(32).into());
        }
    }
}

#[behavior]
pub struct Orb {
    /// It is near enough to be gathered.
    pub golden: bool,
    speed: f32,
    glow: f32,
    sway: f32,
}

impl Orb {
    fn spawn(world: &mut World, x: f32, golden: bool) {
        let (wave, random) = (world.now().wave(Ticks(330)), world.random());
        let (near, sway) = (random.range(0.0..1.0), random.range(0.0..6.0));
        let (y, color) = match golden {
            true => (SCREEN.y / 2.0 + wave * 170.0, GOLD),
            false => (random.range(0.0..SCREEN.y), Color::hsv(random.range(175.0..320.0), 0.7, 1.0)),
        };
        let (size, speed, glow) = if golden {
            (0.62, 4.0, 1.0)
        } else {
            (lerp(0.3, 1.7, near * near), lerp(0.9, 2.2, near), lerp(1.0, 0.7, near))
        };
        let mut orb = world.spawn("orb");
        orb.at([x, y]).scaled(size).tinted(color).blended(Blend::Add).with(Self { golden, speed, glow, sway });
    }
}

impl SpriteBehavior for Orb {
    fn tick(&mut self, me: &mut Me) {
        self.sway += 0.02;
        me.move_by([-self.speed, sin(self.sway) * 0.25]);
        me.tint = me.tint.with_alpha(self.glow * (0.8 + 0.2 * sin(self.sway * 2.3)));
        if me.position.x < -60.0 {
            me.die();
        }
    }

    fn draw(&self, me: SpriteRef, pen: &mut Pen) {
        pen.set_blend(Blend::Add);
        pen.images("glow", [(Vec2::ZERO, 0.0, 0.9, me.tint.with_alpha(0.5))]);
        if self.golden {
            pen.images("spark", [(Vec2::ZERO, pen.time() * 0.05, 3.0, GOLD)]);
        }
    }
}

/// The hero, adrift.
#[behavior]
#[derive(Default)]
pub struct Drifter {
    velocity: Vec2,
    gathered: u32,
}

impl SpriteBehavior for Drifter {
    fn tick(&mut self, me: &mut Me) {
        let (bob, room) = (me.now().wave(Ticks(200)), me.screen().grown(-40.0));
        self.velocity = self.velocity.lerp(me.input().stick() * 5.5 + vec2(0.0, bob * 0.3), 0.09);
        me.position = (me.position + self.velocity).clamp(room.min, room.max);
        me.angle = 0.35 + self.velocity.y * 0.08 + bob * 0.12;
        for orb in me.touching::<Orb>() {
            let Some(at) = me.position_of(orb).filter(|_| me.get::<Orb>(orb).is_some_and(|orb| orb.golden)) else {
                continue;
            };
            self.gathered += 1;
            me.despawn(orb);
            me.add_score(50);
            me.emit("sounds/orb");
            effects::sparks(me.world(), at, GOLD, 8);
            if self.gathered.is_multiple_of(ORBS_TO_A_HEART) {
                Journey::heal(me.world());
                me.play("sounds/heart");
                effects::ring(me.world(), at, crate::PINK, 1.4);
            }
        }
    }
}

/// Has the next song analysed, and brings its planet near.
#[behavior]
#[derive(Default)]
struct Crossing {
    /// Ticks to drift for, however soon the song is ready.
    wait: u32,
    /// The share of the song that has been heard, and the ticks since its planet came in sight.
    heard: f32,
    near: u32,
}

impl Behavior for Crossing {
    const LAYER: &str = "planet";

    fn tick(&mut self, world: &mut World) {
        let Some(song) = Journey::song(world).map(|(song, _)| song.to_string()) else { return };
        self.wait = self.wait.saturating_sub(1);
        match world.analyse(&song) {
            Analysed::Working(heard) => self.heard = heard,
            Analysed::Failed(cause) => {
                world.game_over(Outcome::lost().line("The song can't be read", hud::short(&cause)))
            }
            Analysed::Done(analysis) => {
                (self.heard, self.near) = (1.0, self.near + u32::from(self.wait == 0));
                if self.near == 1 {
                    world.set_value(Planet::new(&analysis));
                }
                if self.near > 0 {
                    // From afar it is seen to dance to the middle of its song.
                    world.value_mut::<Planet>().heave(analysis.at(Ticks(analysis.length().0 / 2 + self.near)), 26.0);
                }
            }
        }
        if self.near == APPROACH - FADE.0 {
            world.play("sounds/arrive");
            world.stop_music(FADE);
            world.fade_out(NIGHT, FADE);
        } else if self.near == APPROACH {
            world.restart("planet");
        }
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        let title = hud::short(Journey::song(world).map_or("", |(_, title)| title));
        let text = match self.heard {
            _ if self.near > 0 => {
                let near = self.near as f32 / APPROACH as f32;
                let at = vec2(lerp(SCREEN.x + 130.0, 640.0, Ease::Out.at(near)), SCREEN.y / 2.0);
                Planet::of(world).draw_afar(pen, at, lerp(0.35, 0.85, Ease::In.at(near)));
                format!("Nearing {title}")
            }
            ..1.0 => {
                hud::bar(pen, Rect::around([SCREEN.x / 2.0, SCREEN.y - 62.0], [320.0, 9.0]), self.heard, CYAN);
                format!("Listening to {title}")
            }
            _ if Journey::of(world).behind.is_empty() => return,
            _ => format!("Steer through the golden orbs: {ORBS_TO_A_HEART} give a heart"),
        };
        pen.text(&hud::label(world, text, 22.0), [SCREEN.x / 2.0, SCREEN.y - 32.0], Color::WHITE);
    }
}
