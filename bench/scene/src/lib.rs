//! The scenes that every engine draws, and how one in a window is timed. Such a program takes its orders from its environment.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
pub use glam::{Vec2, vec2};

pub const WIDTH: u32 = 1280;
pub const HEIGHT: u32 = 720;

/// A sprite's side.
pub const SIDE: u32 = 32;
/// How many images the mixed scene has, how far its sprites turn in a tick, and for how many ticks they live.
pub const IMAGES: u32 = 8;
pub const SPIN: f32 = 0.03;
pub const LIFE: u32 = 100;

/// One of the images, as straight RGBA: a shaded ring that touches all four sides, with 40% of its texels clear and soft edges.
pub fn image(number: u32) -> Vec<u8> {
    (0..SIDE * SIDE).flat_map(|at| texel(number, at % SIDE, at / SIDE)).collect()
}

/// All of them side by side, for a peer that is fastest with an atlas that is made by hand.
pub fn sheet() -> Vec<u8> {
    let width = SIDE * IMAGES;
    (0..width * SIDE).flat_map(|at| texel(at % width / SIDE, at % SIDE, at / width)).collect()
}

fn texel(image: u32, x: u32, y: u32) -> [u8; 4] {
    let distance = vec2(x as f32 - 15.5, y as f32 - 15.5).length();
    let opacity = (16.0 - distance).min(distance - 7.75).clamp(0.0, 1.0);
    [90 + x * 5 - image * 10, 60 + y * 6, 200 - x * 4 + image * 7, (opacity * 255.0).round() as u32]
        .map(|part| part as u8)
}

/// One sprite of a scene.
#[derive(Clone, Copy)]
pub struct Placed {
    /// Of its middle, on a whole pixel.
    pub position: Vec2,
    pub velocity: Vec2,
    pub angle: f32,
    pub scale: f32,
    pub image: u32,
    pub tint: [u8; 3],
    /// Ticks until it is respawned.
    pub life: u32,
}

pub fn scatter(count: usize) -> Vec<Placed> {
    let mut random = fastrand::Rng::with_seed(7);
    let place = |at| Placed {
        position: vec2(random.u32(..WIDTH) as f32, random.u32(..HEIGHT) as f32),
        velocity: Vec2::from_angle(random.f32() * std::f32::consts::TAU) * (1.0 + 3.0 * random.f32()),
        angle: random.f32() * std::f32::consts::TAU,
        scale: 0.5 + random.f32(),
        image: random.u32(..IMAGES),
        tint: [(); 3].map(|()| random.u8(128..)),
        life: 1 + at as u32 % LIFE,
    };
    (0..count).map(place).collect()
}

/// Moves a sprite, and bounces it off the screen's edges.
#[inline]
pub fn bounce(position: &mut Vec2, velocity: &mut Vec2) {
    *position += *velocity;
    if position.x < 0.0 || position.x > WIDTH as f32 {
        velocity.x = -velocity.x;
    }
    if position.y < 0.0 || position.y > HEIGHT as f32 {
        velocity.y = -velocity.y;
    }
}

/// Where the one that takes a sprite's place appears.
#[inline]
pub fn opposite(position: Vec2) -> Vec2 {
    vec2(WIDTH as f32 - position.x, position.y)
}

/// A tick of the mixed scene for a peer that has no sprites of its own, and so respawns one by writing over it. It leaves
/// them in the order to draw them in.
pub fn mix(sprites: &mut [Placed]) {
    for sprite in sprites.iter_mut() {
        bounce(&mut sprite.position, &mut sprite.velocity);
        (sprite.angle, sprite.life) = (sprite.angle + SPIN, sprite.life - 1);
        if sprite.life == 0 {
            (sprite.position, sprite.life) = (opposite(sprite.position), LIFE);
        }
    }
    sprites.sort_unstable_by_key(|sprite| (sprite.position.y + 8.0).to_bits());
}

/// What a program in a window is to draw.
#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    /// One image, moving.
    Plain,
    /// Eight images, turning, tinted and sorted by y, with 1% respawned on each tick.
    Mixed,
    /// They fly out from the middle, shrink and fade, and outlast the timing.
    Particles,
}

/// The scene, and its sprites.
pub fn orders() -> (Scene, Vec<Placed>) {
    let scene = match std::env::var("SCENE").as_deref() {
        Ok("sprites_mixed") => Scene::Mixed,
        Ok("particles") => Scene::Particles,
        _ => Scene::Plain,
    };
    (scene, scatter(number("SPRITES").expect("SPRITES holds a number")))
}

/// The PNG file that a peer is to write its first frame to, instead of being timed.
pub fn shot() -> Option<String> {
    std::env::var("SHOT").ok()
}

pub fn number(variable: &str) -> Option<usize> {
    std::env::var(variable).ok()?.parse().ok()
}

/// The frames after which the timing starts and ends.
pub fn timed() -> [u64; 2] {
    let frames = number("FRAMES").unwrap_or(130) as u64;
    [frames / 4, frames / 4 + frames]
}

/// Prints a frame's milliseconds: of the calling thread's CPU time, which leaves out a software driver's threads, and of the clock.
#[derive(Default)]
pub struct Stopwatch(Option<(ThreadTime, Instant)>);

impl Stopwatch {
    /// Call it after the warm-up, and again after the timed frames.
    pub fn click(&mut self) {
        let frames = (timed()[1] - timed()[0]) as f64;
        match self.0.take() {
            None => self.0 = Some((ThreadTime::now(), Instant::now())),
            Some((cpu, clock)) => {
                println!("{} {}", milliseconds(cpu.elapsed()) / frames, milliseconds(clock.elapsed()) / frames)
            }
        }
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
