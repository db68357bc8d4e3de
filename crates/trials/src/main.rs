//! The game that the tests run. `--option fault=NAME` gives it a fault for the engine to catch.

#![expect(clippy::disallowed_methods, reason = "one of the faults is to read the clock")]

use std::time::{SystemTime, UNIX_EPOCH};

use dacapo::prelude::*;

/// A whole number of cycles of 500 Hz, at half of full scale.
const HUM: &str = "loop = true\n[[layer]]\nhz = 500\nlength = 1";

fn main() -> dacapo::Result {
    let report = |request: &Message| {
        println!("{}", request.get::<Say>()?.0);
        None
    };
    let window = Window { title: Some("Trial <1>"), size: Some((400, 240)), position: Some((30, 20)), ..default() };
    let icon = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><circle cx="4" cy="4" r="4" fill="red"/></svg>"#;
    let game = Game::new("Trial").size(200, 120).window(window).assets(
        std::env::var_os("TRIAL_ASSETS")
            .map_or(Assets::default(), Assets::folder)
            .with("icon.svg", icon.as_bytes())
            .with("hum.sound.toml", HUM.as_bytes()),
    );
    let game = if std::env::var_os("TRIAL_KIT").is_some() {
        game.kit(Kit::new()).keep::<Diary>().bot(|_, _| Controls::NONE)
    } else {
        game
    };
    let game = match std::env::var("TRIAL_FOR_TWO") {
        Ok(version) => game.players(2).version(&version),
        Err(_) => game,
    };
    game.option("diary", "")
        .option("crowd", "0")
        .option("fault", "")
        .option("talk", "")
        .option("music", "")
        .option("shade", "")
        .option("groups", "")
        .on_request(report)
        .state("play", play)
        .run()
}

/// A line for the test to read on standard output.
#[data]
struct Say(String);

fn say(world: &mut World, line: std::fmt::Arguments) {
    if world.option("talk") == Some("yes") {
        world.request(Say(line.to_string()));
    }
}

fn play(world: &mut World) {
    world.spawn(Shape::polygon([[-9.0, -9.0], [999.0, -9.0], [-9.0, 999.0]])).tinted(Color::BLUE);
    world.add(Console);
    if world.option("diary") == Some("yes") {
        world.add(Diarist);
    }
    if world.option("shade") == Some("yes") {
        world.shade_screen([
            Material::bloom().with("strength", 0.0),
            Material::palette_swap(&[[Color::RED, Color::YELLOW]]),
        ]);
        world.set_lighting(Lighting::ambient(Color::BLACK));
        world.spawn(()).at([150.0, 30.0]).light(Light { falloff: 0.0, ..Light::point(60.0, Color::WHITE) });
    }
    if world.option("groups") == Some("yes") {
        world.add(Tourist);
    }
    if world.option("music") == Some("yes") {
        world.music("hum");
    }
    if world.rules().facts.images.named("badge").is_ok() {
        world.spawn("badge").at([100.0, 100.0]);
    }
    for _ in 0..world.option("crowd").and_then(|count| count.parse().ok()).unwrap_or(0) {
        let (screen, random) = (world.screen(), world.random());
        let (at, velocity) = (random.inside(screen), random.direction() * 0.02);
        world.spawn("icon").at(at).moving(velocity);
    }
    world.spawn(Shape::rect([40.0, 20.0])).at([150.0, 30.0]).tinted(Color::RED).with(Lamp);
    world.spawn(Shape::circle(8.0)).at([50.0, 90.0]).with(Walker).with(Saboteur { unsaved: 0 });
}

/// Turns green when it is clicked.
#[behavior]
struct Lamp;

impl SpriteBehavior for Lamp {
    fn pointer(&mut self, me: &mut Me, pointer: PointerEvent) {
        if pointer.click {
            me.tinted(Color::GREEN).add_score(1);
            say(me.world(), format_args!("clicked {}", pointer.position.round()));
        }
    }
}

#[behavior]
struct Walker;

impl SpriteBehavior for Walker {
    fn tick(&mut self, me: &mut Me) {
        let stride = me.tune("stride", 20.0, 0.0..=60.0);
        if me.input().pressed(Button::RIGHT) {
            let x = me.move_by([stride, 0.0]).position.x;
            say(me.world(), format_args!("walked to {x}"));
        }
    }
}

/// Repeats what it hears, and makes requests on the function keys.
#[behavior]
struct Console;

impl Behavior for Console {
    fn tick(&mut self, world: &mut World) {
        if world.ticks() == 3 {
            say(world, format_args!("ready"));
        }
        for event in world.events().to_vec() {
            match event {
                Event::Text(_) | Event::Wheel(_) | Event::Saved(_) | Event::Loaded => {
                    say(world, format_args!("{event:?}"))
                }
                Event::KeyDown(Key::F5) => world.request(Request::Save),
                Event::KeyDown(Key::F2) => world.request(Request::Load),
                Event::KeyDown(Key::F3) => world.request(Request::Title("Renamed".into())),
                Event::KeyDown(Key::F6) => world.request(Request::Copy("AB-12\n".into())),
                Event::KeyDown(Key::F4) => world.request(Request::Quit),
                _ => {}
            }
        }
    }

    fn end(&mut self, world: &mut World, why: Ending) {
        say(world, format_args!("{why:?}"));
    }
}

#[behavior]
struct Saboteur {
    #[serde(skip)]
    unsaved: u8,
}

impl SpriteBehavior for Saboteur {
    fn tick(&mut self, me: &mut Me) {
        let clock = || SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        match me.option("fault") {
            Some("unsaved") => me.angle = std::mem::replace(&mut self.unsaved, 1).into(),
            _ if me.ticks() != 100 => {}
            Some("clock") => me.angle = clock().subsec_nanos() as f32,
            Some("seconds") => me.angle = (clock().as_secs() % 1000) as f32,
            Some("panic") => panic!("on purpose"),
            Some("name") => _ = me.show("icno"),
            _ => {}
        }
    }
}

/// A line for each tick that has ever been played, so that it takes a while to write.
#[data]
#[derive(Default)]
struct Diary {
    lines: Vec<u64>,
}

/// Has the diary and the whole game stored on every tick, and says how far each has got.
#[behavior]
struct Diarist;

impl Behavior for Diarist {
    fn tick(&mut self, world: &mut World) {
        let tick = world.ticks();
        world.keep(|diary: &mut Diary| diary.lines.push(tick));
        world.reach_level(tick % 2);
        let lines = world.value_mut::<Diary>().lines.len();
        world.request(Say(format!("{tick} {lines}")));
    }
}

/// Goes back and forth between two groups, one to a tick, and says each tenth time that it is back.
#[behavior]
struct Tourist;

impl Behavior for Tourist {
    fn tick(&mut self, world: &mut World) {
        let (tick, groups) = (world.ticks(), ["east", "west"]);
        world.await_group(groups[tick as usize % 2]);
        world.unload_group(groups[1 - tick as usize % 2]);
        if tick.is_multiple_of(20) {
            say(world, format_args!("round {}", tick / 2));
        }
    }
}
