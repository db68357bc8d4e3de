//! A slider for each number that the game tunes, and keeping their values.

use std::collections::BTreeMap;
use std::path::Path;

use dacapo_assets::TUNING;
use dacapo_core::probe::{Knob, Probe};
use dacapo_core::{Error, Event, Result, World};
use egui::{Button, Ui};

use crate::session::Session;
use crate::storage;
use crate::studio::Studio;

#[derive(Default)]
pub(super) struct Sliders {
    /// Changes that wait for the next tick that takes input.
    waiting: BTreeMap<String, Option<f32>>,
    /// How the last Keep went.
    news: String,
}

/// The value that the shipped game would have.
fn settled(knob: &Knob, world: &World) -> f32 {
    world.rules().facts.tuning.named(&knob.name).map_or(knob.usual, |kept| *kept)
}

impl Sliders {
    pub fn send(&mut self, session: &mut Session) {
        if !session.driver.is_recorded() {
            std::mem::take(&mut self.waiting)
                .into_iter()
                .for_each(|(name, value)| session.tell(Event::Tune(name, value)));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, probe: &Probe, session: &mut Session, studio: &mut Studio) {
        let (knobs, world, mut changed) = (probe.knobs(), &session.world, Vec::new());
        if knobs.is_empty() {
            ui.label("A slider appears here once the game has run a line such as");
            ui.code("me.tune(\"jump height\", 12.0, 0.0..=30.0)");
        }
        egui::Grid::new("sliders").min_col_width(0.0).show(ui, |ui| {
            for knob in &knobs {
                let tuned = world.tuned().iter().find(|(name, _)| *name == knob.name).map(|(_, value)| *value);
                let (tuned, settled) = (self.waiting.get(&knob.name).copied().unwrap_or(tuned), settled(knob, world));
                let mut value = tuned.unwrap_or(settled);
                if ui
                    .add(egui::Slider::new(&mut value, knob.range.clone()).clamping(egui::SliderClamping::Edits))
                    .changed()
                {
                    self.waiting.insert(knob.name.clone(), Some(value));
                }
                ui.label(&knob.name);
                if ui
                    .add_visible(value != settled, Button::new("Reset").small())
                    .on_hover_text(format!("to {settled}"))
                    .clicked()
                {
                    self.waiting.insert(knob.name.clone(), None);
                }
                changed.extend((value != settled).then(|| (knob.name.clone(), value)));
                ui.end_row();
            }
        });
        let kept = world.rules().facts.tuning.sorted().into_iter().map(|(name, _)| name);
        let unused: Vec<_> = kept.filter(|name| knobs.iter().all(|knob| knob.name != *name)).collect();
        if !unused.is_empty() {
            ui.weak(format!("In {TUNING}, and not asked for yet: {}", unused.join(", ")));
        }
        if !knobs.is_empty() && ui.add_enabled(!changed.is_empty(), Button::new("Keep")).clicked() {
            self.news = self.keep(&changed, session, studio).unwrap_or_else(|problem| problem.to_string());
        }
        if session.driver.is_recorded() && !self.waiting.is_empty() {
            ui.label("The changes take effect when you play on.");
        } else if !self.news.is_empty() {
            ui.label(&self.news);
        }
    }

    fn keep(&mut self, values: &[(String, f32)], session: &mut Session, studio: &mut Studio) -> Result<String> {
        let folder = studio.library.assets().source();
        let path = folder
            .ok_or_else(|| Error::new("To keep these, give the game a folder with Game::assets(assets!())"))?
            .join(TUNING);
        write(&path, values)?;
        studio.reload(session)?;
        self.waiting.extend(values.iter().map(|(name, _)| (name.clone(), None)));
        Ok(format!("Kept in {TUNING}"))
    }
}

/// Sets values in the file, and leaves all else in it as it is.
fn write(path: &Path, values: &[(String, f32)]) -> Result {
    let named = |cause: &dyn std::fmt::Display| Error::about(path.display(), cause);
    let old = String::from_utf8(if path.exists() { storage::read(path)? } else { Vec::new() })
        .map_err(|cause| named(&cause))?;
    let mut file: toml_edit::DocumentMut = old.parse().map_err(|cause| named(&cause))?;
    for (name, value) in values {
        // By way of its text, 0.1 doesn't become 0.10000000149011612.
        let mut new: toml_edit::Value = format!("{value:?}").parse().map_err(|cause| named(&cause))?;
        if let Some(old) = file.get(name).and_then(toml_edit::Item::as_value) {
            *new.decor_mut() = old.decor().clone();
        }
        file[name] = new.into();
    }
    storage::write(path, file.to_string().as_bytes())
}

#[cfg(test)]
mod tests {
    #[test]
    fn keeping_changes_only_its_own_values_and_leaves_a_broken_file_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tuning.toml");
        std::fs::write(&path, "# Feel\n\"jump height\" = 3 # floaty\nspeed = 2\n").unwrap();
        super::write(&path, &[("jump height".into(), 0.1), ("a.b \"c\"".into(), 4.0)]).unwrap();
        let text = std::fs::read_to_string(&path).unwrap();
        assert_eq!(text, "# Feel\n\"jump height\" = 0.1 # floaty\nspeed = 2\n'a.b \"c\"' = 4.0\n");

        std::fs::write(&path, "speed = = 2").unwrap();
        assert!(super::write(&path, &[("speed".into(), 1.0)]).unwrap_err().to_string().contains("tuning.toml"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "speed = = 2");
    }
}
