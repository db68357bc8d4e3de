//! Voidrun: a first-person vector shooter. These are all its rules and all its drawing, for every machine.

#![no_std]

#[rustfmt::skip]
mod art;
mod bosses;
mod enemies;
mod hud;
mod player;
mod screens;
mod things;
mod waves;

use dacapo_micro::{Buttons, Camera, Canvas, Flash, Game, Host, Objects, Processes, Random, Stars};

pub use self::player::SHOT_SPEED;
pub use self::things::{Kind, Thing};
use self::waves::Task;

/// The camera's usual speed forward.
const CRUISE: i16 = 24;

/// What is on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Mode {
    /// The title.
    Title,
    /// The attract mode: the enemies one by one, and then the credits.
    Roster,
    /// The game.
    Play,
    /// Its end.
    Over,
}

/// The whole game.
#[derive(Clone, Debug, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)] // The chip reaches the first 64 bytes of a struct most cheaply.
pub struct Voidrun {
    /// What is on the screen.
    pub mode: Mode,
    /// The player's ship.
    pub camera: Camera,
    /// From 100 down.
    pub shield: u8,
    /// What boosting drains, from 255 down.
    pub power: u8,
    /// From 1.
    pub wave: u8,
    /// The score.
    pub score: u16,
    /// The best score ever.
    pub best: u16,
    /// Ticks on this page of the screen.
    clock: u8,
    page: u8,
    held: Buttons,
    boosting: bool,
    reload: u8,
    left_gun: bool,
    /// How many more must be shot down before the boss comes.
    quota: u8,
    /// Ticks for which the last blow shakes the view.
    reeling: u8,
    /// Ticks for which an effect that matters keeps lesser ones quiet.
    hush: u8,
    banner: hud::Banner,
    random: Random,
    tasks: Processes<Task, 6>,
    /// What is in space.
    pub things: Objects<Thing, 16>,
}

impl Voidrun {
    /// From 0, rising every fourth wave, up to 4.
    fn difficulty(&self) -> u8 {
        (self.wave.wrapping_sub(1) / 4).min(4)
    }

    /// Plays an effect, unless one that mattered more is still sounding. `weight` is how many ticks it holds out for.
    #[inline(never)]
    fn sound(&mut self, host: &mut impl Host, effect: Flash, weight: u8) {
        if weight >= self.hush {
            self.hush = weight;
            host.effect(effect);
        }
    }
}

impl Game for Voidrun {
    const STORED_AT: u16 = 720;

    // Inlined, its temporaries would stay on the stack for ever.
    #[inline(never)]
    fn new(seed: u16, stored: u32) -> Self {
        Self {
            mode: Mode::Title,
            camera: Camera::default(),
            shield: 0,
            power: 0,
            wave: 0,
            score: 0,
            best: stored as u16,
            clock: 0,
            page: 0,
            held: Buttons::NONE,
            boosting: false,
            reload: 0,
            left_gun: false,
            quota: 0,
            reeling: 0,
            hush: 0,
            banner: hud::Banner::None,
            random: Random::new(seed),
            tasks: Processes::default(),
            things: Objects::default(),
        }
    }

    #[inline(never)]
    fn tick(&mut self, buttons: Buttons, host: &mut impl Host) {
        let pressed = Buttons(buttons.0 & !core::mem::replace(&mut self.held, buttons).0);
        (self.hush, self.reeling) = (self.hush.saturating_sub(1), self.reeling.saturating_sub(1));
        if self.mode == Mode::Play {
            self.fly(pressed, host);
            Processes::run(self, |game| &mut game.tasks, |game, task| game.take_turn(task, host));
            Objects::run(self, |game| &mut game.things, |game, thing| game.drift(thing, host));
        }
        self.turn_pages(pressed, host);
        self.camera.step();
        self.things.step();
    }

    #[inline(never)]
    fn draw(&self, canvas: &mut impl Canvas) {
        let mut camera = self.camera;
        let jolt = i16::from(self.reeling) * 12;
        camera.position.y = camera.position.y.wrapping_add(if self.reeling & 2 == 0 { jolt } else { -jolt });
        Stars { count: 12, seed: 7, streak: (self.camera.velocity.z - CRUISE).max(0) * 8 }.draw(canvas, &camera);
        self.things.draw(canvas, &camera);
        if self.mode == Mode::Play { self.draw_hud(canvas) } else { self.draw_page(canvas) }
    }
}
