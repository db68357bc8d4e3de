//! The bar that pauses, steps, slows, scrubs and films the game.

use std::path::PathBuf;
use std::time::Duration;

use dacapo_core::{Input, Result, Ticks};
use egui::{Button, Ui};
use web_time::Instant;

use crate::film::Film;
use crate::session::{Driver, Session};
use crate::studio::Studio;
use crate::{Shot, storage};

const SPEEDS: [(f64, &str); 5] = [(0.1, "0.1x"), (0.25, "0.25x"), (0.5, "0.5x"), (1.0, "1x"), (4.0, "4x")];

pub(super) struct Timeline {
    /// Ticks to run at once, while it is paused.
    pub steps: u32,
    /// A file that has been dropped on the window.
    pub dropped: Option<PathBuf>,
    paused: bool,
    speed: f64,
    /// The buttons that were held on the last tick.
    held: u32,
    /// The stretch to film. Without them, it is the last five seconds.
    marks: [Option<u64>; 2],
    film: Option<Film>,
    news: String,
}

impl Default for Timeline {
    fn default() -> Self {
        Self {
            steps: 0,
            dropped: None,
            paused: false,
            speed: 1.0,
            held: 0,
            marks: [None; 2],
            film: None,

            news: String::new(),
        }
    }
}

fn clock(tick: u64) -> String {
    let seconds = tick / u64::from(Ticks::PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl Timeline {
    pub fn speed(&self) -> f64 {
        if self.paused { 0.0 } else { self.speed }
    }

    /// Returns whether to run the tick. After a rewind, pressing one of the game's buttons plays on.
    pub fn before_tick(&mut self, session: &mut Session, live: &Input, open: bool) -> Result<bool> {
        let (pressed, (at, end)) = (self.is_pressing(live), session.position());
        if matches!(session.driver, Driver::Rewound(..)) && (pressed || at == end) {
            if open && !pressed && !self.paused {
                self.paused = true;
                return Ok(false);
            }
            session.play_on()?;
        }
        Ok(true)
    }

    fn is_pressing(&mut self, live: &Input) -> bool {
        let held = live.players.iter().fold(0, |held, player| held | player.buttons);
        held & !std::mem::replace(&mut self.held, held) != 0
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, studio: &mut Studio) -> Result {
        if let Some(path) = self.dropped.take() {
            let opened = session.open_tape(&path).map(|()| self.marks = [None; 2]);
            self.news = opened.err().map_or(String::new(), |problem| problem.to_string());
        }
        let (at, end) = session.position();
        // A replay doesn't close the window while it is being looked into.
        let mut goal = matches!(session.driver, Driver::Replay(..)).then_some(at);
        let (rewound, mut plays_on) = (matches!(session.driver, Driver::Rewound(..)), false);

        if rewound && self.paused {
            // What is pressed meanwhile mustn't wait in the queue, to play on by surprise.
            let mut live = Input::NONE;
            session.devices.next_input(&mut live);
            self.is_pressing(&live);
        }
        // These go above, in a scope of their own, so that the controls keep their places and their ids.
        ui.vertical(|ui| {
            let worked = self.work(ui, session, studio);
            self.tell(worked);
            session.departure.iter().for_each(|departure| _ = ui.label(departure.to_string()));
            if !self.news.is_empty() {
                ui.label(&self.news);
            }
        });
        ui.spacing_mut().slider_width = ui.available_width();
        let mut tick = at;
        let bar = ui.add(egui::Slider::new(&mut tick, 0..=end).show_value(false).smart_aim(false));
        if bar.changed() {
            (goal, self.paused) = (Some(tick), true);
        }
        for mark in self.marks.into_iter().flatten() {
            let x = egui::lerp(bar.rect.shrink(7.0).x_range(), mark.min(end) as f32 / end.max(1) as f32);
            ui.painter().vline(x, bar.rect.y_range(), (2.0, egui::Color32::GOLD));
        }
        ui.horizontal_wrapped(|ui| {
            let label = if self.paused { "Play" } else { "Pause" };
            if ui.add(Button::new(label).min_size([48.0, 0.0].into())).clicked() {
                (plays_on, self.paused) = (at == end, !self.paused);
            }
            if ui.add_enabled(at > 0, Button::new("Back")).clicked() {
                (goal, self.paused) = (Some(at - 1), true);
            }
            if ui.button("Step").clicked() {
                (self.steps, self.paused) = (1, true);
            }
            if ui
                .add_enabled(rewound, Button::new("Play on"))
                .on_hover_text("Take over here, and forget the rest")
                .clicked()
            {
                (plays_on, self.paused) = (true, false);
            }
            ui.separator();
            SPEEDS.into_iter().for_each(|(speed, label)| _ = ui.selectable_value(&mut self.speed, speed, label));
            ui.separator();
            for (mark, label) in self.marks.iter_mut().zip(["From here", "To here"]) {
                if ui.selectable_label(mark.is_some(), label).clicked() {
                    *mark = mark.xor(Some(at));
                }
            }
            if ui.add_enabled(self.film.is_none() && end > 0, Button::new("GIF")).clicked() {
                let started = self.start_film(session);
                self.tell(started);
            }
            ui.separator();
            ui.monospace(format!("{} of {}, tick {at}", clock(at), clock(end)))
                .on_hover_text(format!("The snapshots take about {} MB", session.snapshots_weight() >> 20));
        });
        goal.map_or(Ok(()), |tick| session.seek(tick))?;
        if plays_on { session.play_on() } else { Ok(()) }
    }

    fn tell(&mut self, outcome: Result) {
        if let Err(problem) = outcome {
            self.news = problem.to_string();
        }
    }

    fn start_film(&mut self, session: &mut Session) -> Result {
        let (at, end) = session.position();
        let to = self.marks[1].unwrap_or(if self.marks[0].is_some_and(|from| from >= at) { end } else { at }).min(end);
        let from = self.marks[0].unwrap_or(to.saturating_sub(Ticks::seconds(5.0).0.into())).min(end);
        let from = from.min(to).min(end - 1);
        let ticks = from..to.max(self.marks[0].unwrap_or(0).min(end)).max(from + 1);
        let name = storage::file_name(&session.world.rules().name);
        let mut paths = (1..).map(|number| PathBuf::from(format!("{name}-{number}.gif")));
        let path = paths.find(|path| !path.exists()).unwrap_or_default();
        (self.film, self.paused) = (Some(Film::new(&path, session, ticks, Shot::default())?), true);
        Ok(())
    }

    /// Spends some of the frame on the film, or on finding the way through a replay.
    fn work(&mut self, ui: &mut Ui, session: &mut Session, studio: &mut Studio) -> Result {
        let (started, mut progress) = (Instant::now(), None);
        if let Some(mut film) = self.film.take() {
            while !film.is_done() && started.elapsed() < Duration::from_millis(400) {
                progress = Some((film.advance(studio)?, "Filming"));
            }
            match film.is_done() {
                true => {
                    self.news = film
                        .finish()
                        .map(|path| format!("Saved as {}", std::path::absolute(&path).unwrap_or(path).display()))?
                }
                false => self.film = Some(film),
            }
        }
        while started.elapsed() < Duration::from_millis(8) {
            let Some(reached) = session.survey()? else { break };
            progress = Some((reached as f32 / session.position().1.max(1) as f32, "Going through the replay"));
        }
        progress.into_iter().for_each(|(done, text)| _ = ui.add(egui::ProgressBar::new(done).text(text)));
        Ok(())
    }
}
