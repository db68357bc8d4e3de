//! The scenes that every engine draws, and how a windowed one is timed.

use std::time::Duration;

use cpu_time::ThreadTime;
use dacapo::prelude::*;
use dacapo::{Picture, uvec2};

pub const WIDTH: u32 = 1280;
pub const HEIGHT: u32 = 720;

/// A sprite's side.
pub const SIDE: u32 = 32;

/// Frames that a windowed engine draws before its timing starts, and then during it.
pub const WARM_UP: u64 = 30;
pub const TIMED: u64 = 130;

/// A shaded ring that touches all four sides, with 40% of its texels clear and soft edges.
pub fn image() -> Picture {
    let mut picture = Picture::new(uvec2(SIDE, SIDE)).expect("the size is small");
    for (at, pixel) in (0..).zip(picture.pixels_mut()) {
        let (x, y) = (at % SIDE, at / SIDE);
        let distance = vec2(x as f32 - 15.5, y as f32 - 15.5).length();
        let opacity = (16.0 - distance).min(distance - 7.75).clamp(0.0, 1.0);
        *pixel = Color::rgba(90 + x as u8 * 5, 60 + y as u8 * 6, 200 - x as u8 * 4, 255).with_alpha(opacity).to_pixel();
    }
    picture
}

/// A game with that image, called `"ring"`, on a black screen.
pub fn game(setup: impl Fn(&mut World) + Send + Sync + 'static) -> Game {
    Game::new("Dacapo benchmark")
        .size(WIDTH, HEIGHT)
        .assets(Assets::default().with("ring.png", image().to_png()))
        .setup(move |world| {
            world.set_background(Color::BLACK);
            setup(world);
        })
}

/// One sprite of a scene.
#[derive(Clone, Copy)]
pub struct Placed {
    /// Of its middle, on a whole pixel.
    pub position: Vec2,
    pub velocity: Vec2,
    pub angle: f32,
    pub scale: f32,
}

pub fn scatter(count: usize) -> Vec<Placed> {
    let mut random = Random::new(7);
    let place = |_| Placed {
        position: random.inside(Rect::new(0.0, 0.0, WIDTH as f32, HEIGHT as f32)).floor(),
        velocity: random.direction() * random.range(1.0..4.0),
        angle: random.range(0.0..std::f32::consts::TAU),
        scale: random.range(0.5..1.5),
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

/// How many sprites a windowed engine is to draw.
pub fn sprite_count() -> usize {
    std::env::var("SPRITES").ok().and_then(|count| count.parse().ok()).expect("SPRITES holds a number")
}

/// Prints the calling thread's CPU time a frame, in milliseconds. A software driver's own threads are left out.
#[derive(Default)]
pub struct Stopwatch(Option<ThreadTime>);

impl Stopwatch {
    /// Call it after the warm-up, and again after the timed frames.
    pub fn click(&mut self) {
        match self.0.take() {
            None => self.0 = Some(ThreadTime::now()),
            Some(start) => println!("{}", milliseconds(start.elapsed()) / TIMED as f64),
        }
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// Whether the sprites are to be particles, which fly out from the middle, shrink and fade, and outlast the timing.
pub fn wants_particles() -> bool {
    std::env::var_os("PARTICLES").is_some()
}

/// Bounces its sprite about at this velocity.
#[behavior]
pub struct Bounce(pub Vec2);

impl SpriteBehavior for Bounce {
    #[inline]
    fn tick(&mut self, me: &mut Me) {
        bounce(&mut me.position, &mut self.0);
    }
}

/// Makes a request after the warm-up, and another after the timed frames.
#[behavior]
pub struct Timekeeper;

#[data]
struct Click;

impl Behavior for Timekeeper {
    fn tick(&mut self, world: &mut World) {
        if [WARM_UP, WARM_UP + TIMED].contains(&world.ticks()) {
            world.request(Click);
        }
    }
}
