//! Games for an 8-bit handheld, and what plays one in the big engine.
//!
//! A behavior holds the game, ticks it with [`buttons`] and a [`Console`], and draws it on a [`Display`].

use dacapo_core::{Blend, Button, Color, Music, Pen, PlayerInput, Rect, Vec2, World, data, vec2};
pub use dacapo_micro::*;

/// What a handheld game has stored. Declare it with `Game::keep`.
#[data(name = "micro.Stored")]
#[derive(Copy, Default)]
pub struct Stored(pub u32);

/// A game as it is at power-on, with the run's seed and what has been stored.
pub fn power_on<G: Game>(world: &World) -> G {
    G::new(world.start().seed as u16, world.value().map_or(0, |Stored(value)| *value))
}

/// A player's input as the handheld's six buttons.
pub fn buttons(input: PlayerInput) -> Buttons {
    let pairs = [
        (Button::UP, Buttons::UP),
        (Button::DOWN, Buttons::DOWN),
        (Button::LEFT, Buttons::LEFT),
        (Button::RIGHT, Buttons::RIGHT),
        (Button::A, Buttons::A),
        (Button::B, Buttons::B),
    ];
    Buttons(pairs.into_iter().filter(|(ours, _)| input.held(*ours)).map(|(_, theirs)| theirs.0).sum())
}

/// Serves a handheld game's tick from a world.
pub struct Console<'a> {
    /// The world.
    pub world: &'a mut World,
    /// The folder of the assets that has the songs which were converted. `WAVE_1` is played from `wave_1.song` there.
    pub folder: &'a str,
}

impl Console<'_> {
    fn name(&self, song: Flash) -> String {
        format!("{}/{}", self.folder, song.name().to_lowercase()).trim_start_matches('/').into()
    }
}

impl Host for Console<'_> {
    fn music(&mut self, song: Flash) {
        // As on the handheld, it starts afresh, and loops only if it says so.
        self.world.stop_music(Default::default());
        self.world.music_with(&self.name(song), Music { once: !tracker::loops(song), ..Music::default() });
    }

    fn effect(&mut self, effect: Flash) {
        self.world.play(&self.name(effect));
    }

    fn store(&mut self, value: u32) {
        self.world.keep(|stored: &mut Stored| stored.0 = value);
    }

    /// A tick prints nothing, since it may be run again.
    fn log(&mut self, _: Flash, _: u16) {}
}

/// The handheld's screen, at full resolution and glowing.
pub struct Display<'a, 'p> {
    /// What it draws with.
    pub pen: &'a mut Pen<'p>,
    /// Where the screen goes.
    pub area: Rect,
    /// The colour of the glow. The lines themselves are nearly white.
    pub color: Color,
}

impl Display<'_, '_> {
    fn pixel_size(&self) -> Vec2 {
        self.area.size() / vec2(WIDTH.into(), HEIGHT.into())
    }

    /// Draws a frame's lit pixels as squares: exactly what the handheld shows.
    pub fn pixels(&mut self, frame: &Frame) {
        let (size, color) = (self.pixel_size(), self.color.mix(Color::WHITE, 0.7));
        self.pen.set_blend(Blend::Normal);
        for (x, y) in (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y))).filter(|&(x, y)| frame.is_lit(x, y)) {
            let min = self.area.min + vec2(x.into(), y.into()) * size;
            self.pen.rect(Rect { min, max: min + size }, color);
        }
    }
}

impl Canvas for Display<'_, '_> {
    fn line(&mut self, from: Point, to: Point) {
        let Some((from, to)) = clip(from, to) else { return };
        let size = self.pixel_size();
        let [from, to] = [from, to].map(|at| self.area.min + vec2(at.x.into(), at.y.into()) / f32::from(PIXEL) * size);
        self.pen.set_blend(Blend::Add);
        let strokes = [
            (1.9, self.color.with_alpha(0.05)),
            (1.2, self.color.with_alpha(0.09)),
            (0.65, self.color.with_alpha(0.25)),
            (0.28, self.color.mix(Color::WHITE, 0.65)),
        ];
        strokes.into_iter().for_each(|(width, color)| self.pen.line(from, to, width * size.y, color));
    }

    fn image(&mut self, x: i16, y: i16, image: Flash) {
        let mut frame = Frame::BLANK;
        frame.image(x, y, image);
        self.pixels(&frame);
    }
}

/// Writes down a run as the simulator reads it, to hold a firmware to. `docs/micro.md` has the format.
#[derive(Default)]
pub struct Tracer(pub Vec<u8>);

impl Tracer {
    /// Adds a tick: the game before it, its buttons, and the game after it.
    pub fn add<G: Game>(&mut self, mut before: G, buttons: Buttons, after: &G) {
        before.tick(buttons, self);
        let mut frame = Frame::BLANK;
        after.draw(&mut frame);
        self.record(b'f', [buttons.0].into_iter().chain(checksum(after).to_le_bytes()).chain(frame.0));
    }

    fn record(&mut self, kind: u8, bytes: impl Iterator<Item = u8>) {
        let bytes: Vec<_> = bytes.collect();
        self.0.extend([kind].into_iter().chain((bytes.len() as u16).to_le_bytes()).chain(bytes));
    }
}

impl Host for Tracer {
    fn music(&mut self, song: Flash) {
        self.record(b'm', song);
    }

    fn effect(&mut self, effect: Flash) {
        self.record(b'e', effect);
    }

    fn store(&mut self, value: u32) {
        self.record(b's', value.to_le_bytes().into_iter());
    }

    fn log(&mut self, _: Flash, _: u16) {}
}
