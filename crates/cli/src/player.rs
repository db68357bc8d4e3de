//! `dacapo preview SOUND`: a small game that plays a sound, shows its wave or its channels, and follows its file.

use std::sync::Arc;

use dacapo::prelude::*;
use dacapo_assets::Library;
use dacapo_audio::{RATE, Sound, song};
use dacapo_micro::tracker;

use crate::viewer::{self, DIM};

const COLORS: [Color; 4] = [Color::hex(0x7ff0ff), Color::hex(0xffd23f), Color::hex(0xff8fb3), Color::hex(0x9dff8f)];

/// Columns of the wave.
const COLUMNS: usize = 440;

/// Ticks can't know what a sound holds, so the game asks its host for a [`Chart`] of it.
#[data]
struct Look;

#[data]
#[derive(Default)]
struct Chart {
    name: String,
    caption: String,
    seconds: f64,
    /// The lowest and highest sample of each column.
    wave: Vec<[f32; 2]>,
    /// A song's ticks.
    rows: Vec<Row>,
}

#[data]
struct Row {
    seconds: f64,
    /// Each voice's number, the note that it begins, and its volume.
    voices: Vec<(u8, Option<u8>, u8)>,
}

pub fn run(game: Game, mut library: Library) -> dacapo::Result {
    let mut shown: Option<Arc<Sound>> = None;
    let game = game.on_request(move |_| {
        library.refresh();
        let (name, sound) = crate::sound::only(&library)?;
        let is_new = shown.replace(sound.clone()).is_none_or(|old| !Arc::ptr_eq(&old, sound));
        is_new.then(|| chart(name, sound).ok()).flatten().map(Message::new)
    });
    game.setup(|world| _ = world.add(Player::default())).run_with(["dacapo"])
}

fn chart(name: &str, sound: &Arc<Sound>) -> dacapo::Result<Chart> {
    let (seconds, caption) = (sound.seconds(), format!("sound {name:?}, {:.2} s", sound.seconds()));
    let mut chart = Chart { name: name.into(), caption, seconds, ..default() };
    if let Some(score) = &sound.score {
        chart.caption += &format!(", {} bytes", score.len());
        let mut time = 0.0;
        for row in
            song::rows(score)?.map_while(Result::ok).take_while(|row| row.playing && row.restarts == 0).take(1 << 16)
        {
            // A rest keeps its volume, and stands still.
            let voices = row
                .voices
                .iter()
                .map(|&(voice, note, it)| (voice, note, if it.increment == 0 { 0 } else { it.volume }));
            chart.rows.push(Row { seconds: time, voices: voices.collect() });
            time += f64::from(row.samples) / f64::from(tracker::RATE);
        }
        return Ok(chart);
    }
    let (mut done, to_a_column) = (0, seconds * f64::from(RATE) / COLUMNS as f64);
    chart.wave = vec![[0.0; 2]; COLUMNS];
    dacapo_audio::play_once(sound, |frames| {
        for [left, right] in frames {
            let [low, high] = &mut chart.wave[((f64::from(done) / to_a_column) as usize).min(COLUMNS - 1)];
            (*low, *high, done) = (low.min(left.min(*right)), high.max(left.max(*right)), done + 1u32);
        }
        Ok(())
    })?;
    Ok(chart)
}

#[behavior]
#[derive(Default)]
struct Player {
    chart: Chart,
    /// The tick that it last started on.
    began: u64,
}

impl Player {
    fn seconds(&self, world: &World) -> f64 {
        (world.ticks() - self.began) as f64 / f64::from(Ticks::PER_SECOND)
    }

    fn start(&mut self, world: &mut World) {
        world.stop_music(Ticks(0));
        world.music_with(&self.chart.name, Music { once: true, ..default() });
        self.began = world.ticks();
    }

    /// A long sound goes round and round, and keeps its place when it is edited.
    fn is_long(&self) -> bool {
        self.chart.seconds > 3.0
    }

    fn draw_wave(&self, seconds: f64, pen: &mut Pen) {
        let played = seconds / self.chart.seconds * COLUMNS as f64;
        for (column, [low, high]) in self.chart.wave.iter().enumerate() {
            let (x, color) = (41.0 + column as f32 * 2.0, if (column as f64) < played { COLORS[0] } else { DIM });
            pen.line(vec2(x, 299.5 - high * 220.0), vec2(x, 300.5 - low * 220.0), 2.0, color);
        }
    }

    fn draw_rows(&self, seconds: f64, pen: &mut Pen) {
        let rows = &self.chart.rows;
        let now = rows.partition_point(|row| row.seconds <= seconds).saturating_sub(1);
        pen.shape(&Shape::rect([880.0, 18.0]), vec2(480.0, 318.0), DIM.with_alpha(0.2));
        let left = |voice: u8| 160.0 + f32::from(voice) * 190.0;
        for &(voice, ..) in rows.iter().take(1).flat_map(|row| &row.voices) {
            let name = if voice == tracker::NOISE { "noise".into() } else { format!("pulse{}", voice + 1) };
            pen.text(
                &Text::new(name).size(18.0).align(Align::Left),
                vec2(left(voice), 72.0),
                COLORS[usize::from(voice)],
            );
        }
        for (tick, row) in rows.iter().enumerate().take(now + 14).skip(now.saturating_sub(12)) {
            let y = 318.0 + (tick as f32 - now as f32) * 18.0;
            pen.text(
                &Text::new(tick).size(14.0).align(Align::Right),
                vec2(110.0, y),
                DIM.with_alpha(if tick % 4 == 0 { 1.0 } else { 0.4 }),
            );
            for &(voice, note, volume) in &row.voices {
                let (x, color) = (left(voice), COLORS[usize::from(voice)]);
                pen.text(
                    &Text::new(note.map(song::note_name).unwrap_or_default()).size(15.0).align(Align::Left),
                    vec2(x, y),
                    color,
                );
                let width = f32::from(volume.min(127));
                pen.shape(
                    &Shape::rect([width, 12.0]),
                    vec2(x + 44.0 + width / 2.0, y),
                    color.with_alpha(if tick == now { 1.0 } else { 0.4 }),
                );
            }
        }
    }
}

impl Behavior for Player {
    const LAYER: &str = "ui";

    fn tick(&mut self, world: &mut World) {
        if world.ticks() % 6 == 1 {
            world.request(Look);
        }
        let ended = self.is_long() && self.seconds(world) >= self.chart.seconds;
        if self.chart.seconds > 0.0 && (ended || world.input().pressed(Button::A)) {
            self.start(world);
        }
        if world.input().pressed(Button::BACK) {
            world.request(Request::Quit);
        }
    }

    fn message(&mut self, world: &mut World, message: &Message) {
        if let Some(chart) = message.get::<Chart>() {
            let was_long = self.is_long();
            self.chart = chart.clone();
            if !(was_long && self.is_long()) {
                self.start(world);
            }
        }
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        match self.chart.rows.is_empty() {
            true => self.draw_wave(self.seconds(world), pen),
            false => self.draw_rows(self.seconds(world), pen),
        }
        for (text, place, color) in viewer::captions(&self.chart.caption, "Space plays it from the start.") {
            pen.text(&text, place, color);
        }
    }
}
