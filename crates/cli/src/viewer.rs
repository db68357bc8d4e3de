//! `dacapo preview FILE`: a small game that shows one file, and follows it as any game in development does.

use dacapo::prelude::*;
use dacapo_core::facts::Facts;

use crate::export::{Options, spawn_whole_map};
use crate::import;

pub const DIM: Color = Color::hex(0xb8b2d0);

/// The part of the window that the asset may fill.
const STAGE: Vec2 = vec2(880.0, 480.0);

pub fn run(options: &Options) -> dacapo::Result {
    let library = (!options.file.is_dir()).then(|| import::whole(&options.file)).transpose()?;
    let library = library.filter(|library| import::describe(&library.facts).is_some());
    let library = library.ok_or_else(|| import::not_an_asset(&options.file))?;
    if library.sounds.is_empty() && !library.facts.maps.sorted().is_empty() && items(&library.facts).is_empty() {
        return Err(dacapo::Error::about(options.file.display(), "it has no picture, only outlines"));
    }
    let title = options.file.display().to_string();
    let game = Game::new("Dacapo preview").size(960, 600).fit(Fit::Expand).assets(Assets::file(&options.file));
    let game = game.setup(move |world| {
        world.request(Request::Title(title.clone()));
        world.set_background(Color::hex(0x3a3650));
    });
    if !library.sounds.is_empty() {
        #[expect(unexpected_cfgs, reason = "the repository's Cargo settings give it")]
        if cfg!(all(target_os = "linux", not(any(alsa_is_linked, feature = "speakers")))) {
            eprintln!(
                "this plays silently; to hear it, install ALSA's -dev package, and this command with --features speakers"
            );
        }
        return crate::player::run(game, library);
    }
    let largest = library.facts.images.sorted().iter().fold(Vec2::ONE, |largest, (_, image)| largest.max(image.size));
    drop(library);
    game.detail(fit(largest)).option("text", &options.text).state("show", show).run_with(["dacapo"])
}

/// The lines at the top and the bottom of the window, with their places and colours.
pub fn captions(caption: &str, hint: &str) -> [(Text, Vec2, Color); 2] {
    [(caption, 24.0, 22.0, Color::WHITE), (hint, 580.0, 16.0, DIM)]
        .map(|(line, y, size, tint)| (Text::new(line).size(size).outline(2.0, Color::BLACK), vec2(480.0, y), tint))
}

/// The zoom at which something fills the stage. It enlarges by whole numbers, which keeps pixels square.
fn fit(size: Vec2) -> f32 {
    let fit = (STAGE / size.max(Vec2::ONE)).min_element();
    if fit > 1.0 { fit.floor() } else { fit }
}

/// Which of the file's assets is shown, and how.
#[data]
#[derive(Copy, Default)]
struct Choice {
    index: usize,
    /// The player's own zoom, as a power of two, and their panning.
    zoom: f32,
    pan: Vec2,
}

/// What there is to page through: each kind, and its name.
fn items(facts: &Facts) -> Vec<(&'static str, String)> {
    fn named<T>(kind: &'static str, all: Vec<(&str, T)>) -> Vec<(&'static str, String)> {
        all.into_iter().map(|(name, _)| (kind, name.into())).collect()
    }
    let maps = named("map", crate::import::maps(facts));
    if !maps.is_empty() {
        return maps;
    }
    let mut images = named("image", facts.images.sorted());
    images.sort_by_key(|(_, name)| name.len());
    [
        named("font", facts.fonts.sorted()),
        named("data", facts.data.sorted()),
        named("animation", facts.animations.sorted()),
        images,
    ]
    .concat()
}

fn show(world: &mut World) {
    let facts = world.rules().facts.clone();
    let items = items(&facts);
    let index = world.value_mut::<Choice>().index % items.len().max(1);
    let (kind, name) = items.get(index).cloned().unwrap_or_default();
    let sample = Text::new(world.option("text").unwrap_or_default()).font(&name);
    let mut caption = format!("{kind} {name:?}");
    let bounds = match kind {
        "map" => spawn_whole_map(world, &name),
        "font" => {
            world.spawn(sample.clone().wrap(STAGE.x)).pivot([0.5, 1.1]);
            world.spawn(sample.size(48.0).wrap(STAGE.x)).pivot([0.5, -0.1]);
            Rect::around(Vec2::ZERO, STAGE)
        }
        "image" | "animation" => {
            let mut sprite = world.spawn(());
            if kind == "image" {
                sprite.show(&name)
            } else {
                sprite.repeat([Step::animate(&name)]).animate(&name)
            };
            let bounds = sprite.filtered(Filter::Nearest).with(Marks).area().bounds();
            caption += &format!(", {} x {}", bounds.size().x, bounds.size().y);
            bounds
        }
        _ => {
            world.spawn(Text::new("This file reads correctly."));
            Rect::around(Vec2::ZERO, STAGE)
        }
    };
    let paging = if items.len() > 1 {
        format!("{} of {}: left and right for the others. ", index + 1, items.len())
    } else {
        String::new()
    };
    for (text, place, tint) in captions(&caption, &format!("{paging}Drag to move, and turn the wheel to zoom.")) {
        world.spawn(text).on("ui").at(place).tinted(tint);
    }
    let viewer = Viewer {
        center: bounds.center(),
        fit: fit(bounds.size()),
        count: items.len().max(1),
        facts: facts.fingerprint(),
        held: Vec2::ZERO,
    };
    viewer.aim(world);
    world.add(viewer);
}

#[behavior]
struct Viewer {
    center: Vec2,
    fit: f32,
    count: usize,
    facts: u64,
    held: Vec2,
}

impl Viewer {
    fn aim(&self, world: &mut World) {
        let choice = *world.value_mut::<Choice>();
        world.camera().teleport(self.center + choice.pan).zoom = self.fit * dacapo::libm::exp2f(choice.zoom);
    }
}

impl Behavior for Viewer {
    fn tick(&mut self, world: &mut World) {
        let (input, wheel) = (world.input(), world.wheel().y);
        let step =
            usize::from(input.pressed(Button::RIGHT)) + usize::from(input.pressed(Button::LEFT)) * (self.count - 1);
        let choice = world.value_mut::<Choice>();
        (choice.index, choice.zoom) =
            ((choice.index + step) % self.count, (choice.zoom - wheel / 4.0).clamp(-3.0, 8.0));
        self.aim(world);
        if step > 0 || (world.ticks().is_multiple_of(4) && world.rules().facts.fingerprint() != self.facts) {
            world.restart("show");
        }
        if input.pressed(Button::BACK) {
            world.request(Request::Quit);
        }
    }

    fn pointer(&mut self, world: &mut World, pointer: PointerEvent) {
        let (from, zoom) = (std::mem::replace(&mut self.held, pointer.on_screen), world.camera().zoom);
        if pointer.kind == PointerKind::Move {
            world.value_mut::<Choice>().pan += (from - pointer.on_screen) / zoom;
        }
    }
}

/// Shows an image's untrimmed box and its pivot.
#[behavior]
struct Marks;

impl SpriteBehavior for Marks {
    fn draw(&self, me: SpriteRef, pen: &mut Pen) {
        let (bounds, pixel) = (me.area().bounds(), me.world().view().size().x / 960.0);
        pen.shape(&Shape::rect(bounds.size()).outline(pixel), bounds.center(), DIM.with_alpha(0.5));
        for arm in [Vec2::X, Vec2::Y].map(|axis| axis * 7.0 * pixel) {
            pen.line(-arm, arm, 2.0 * pixel, Color::RED);
        }
    }
}
