//! The scenes as Dacapo has them.

pub mod games;

use dacapo::prelude::*;
use dacapo::{Picture, uvec2};
pub use scene::*;

/// The images' names.
pub const RINGS: [&str; IMAGES as usize] =
    ["ring", "ring_b", "ring_c", "ring_d", "ring_e", "ring_f", "ring_g", "ring_h"];

pub fn picture(number: u32) -> Picture {
    let mut picture = Picture::new(uvec2(SIDE, SIDE)).expect("the size is small");
    for (pixel, &[r, g, b, a]) in picture.pixels_mut().iter_mut().zip(image(number).as_chunks().0) {
        *pixel = Color::rgba(r, g, b, a).to_pixel();
    }
    picture
}

pub fn rings() -> Assets {
    (0..)
        .zip(RINGS)
        .fold(Assets::default(), |assets, (number, name)| assets.with(&format!("{name}.png"), picture(number).to_png()))
}

/// A game with those images, on a black screen.
pub fn game(setup: impl Fn(&mut World) + Send + Sync + 'static) -> Game {
    Game::new("Dacapo benchmark").size(WIDTH, HEIGHT).assets(rings()).setup(move |world| {
        world.set_background(Color::BLACK);
        setup(world);
    })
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

/// A sprite of the mixed scene.
#[behavior]
pub struct Mixed {
    velocity: Vec2,
    image: u32,
    life: u32,
}

impl SpriteBehavior for Mixed {
    #[inline]
    fn tick(&mut self, me: &mut Me) {
        bounce(&mut me.position, &mut self.velocity);
        me.angle += SPIN;
        self.life -= 1;
        if self.life == 0 {
            let (at, angle, tint) = (opposite(me.position), me.angle, me.tint);
            me.spawn(RINGS[self.image as usize]).at(at).rotated(angle).tinted(tint).with(Self { life: LIFE, ..*self });
            me.die();
        }
    }
}

/// Fills a world with a scene, as a game would write it.
pub fn fill(world: &mut World, scene: Scene, sprites: &[Placed]) {
    match scene {
        Scene::Plain => {
            sprites.iter().for_each(|sprite| _ = world.spawn("ring").at(sprite.position).with(Bounce(sprite.velocity)))
        }
        Scene::Mixed => {
            world.layer("world").sort_by_y = true;
            for &Placed { position, velocity, angle, image, tint: [r, g, b], life, .. } in sprites {
                let mut sprite = world.spawn(RINGS[image as usize]);
                sprite.at(position).rotated(angle).tinted(Color::rgba(r, g, b, 255)).with(Mixed {
                    velocity,
                    image,
                    life,
                });
            }
        }
        Scene::Particles => {
            let (count, color) = (sprites.len() as u32, [Color::WHITE, Color::CLEAR]);
            let particles =
                Particles { count, life: Ticks(3600), speed: 0.1..2.0, drag: 0.0, color, ..Particles::of("ring") };
            world.burst([WIDTH as f32 / 2.0, HEIGHT as f32 / 2.0], particles);
        }
    }
}

/// Plays a game in a window, with the stopwatch on it.
pub fn run_timed(game: Game) -> dacapo::Result {
    let mut stopwatch = Stopwatch::default();
    let click = move |_: &Message| {
        stopwatch.click();
        None
    };
    game.setup(|world| _ = world.add(Timekeeper(timed()))).on_request(click).run()
}

/// Makes a request on each of two ticks.
#[behavior]
struct Timekeeper([u64; 2]);

#[data]
struct Click;

impl Behavior for Timekeeper {
    fn tick(&mut self, world: &mut World) {
        if self.0.contains(&world.ticks()) {
            world.request(Click);
        }
    }
}

/// Runs the contenders in turns, so that a noisy moment hurts them alike, and gives each one's median.
pub fn take_turns<const N: usize>(rounds: usize, mut contenders: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let times: Vec<[f64; N]> = (0..rounds).map(|_| contenders.each_mut().map(|run| run())).collect();
    std::array::from_fn(|contender| {
        let mut times: Vec<f64> = times.iter().map(|round| round[contender]).collect();
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
}

pub fn time(work: impl FnOnce()) -> f64 {
    let start = std::time::Instant::now();
    work();
    milliseconds(start.elapsed())
}
