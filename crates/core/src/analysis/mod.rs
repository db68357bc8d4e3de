//! Music that a tick can know. The host analyses it, and the result comes back as input.

mod table;

use dacapo_macros::{data, verbs};
use serde::{Deserialize, Serialize};

pub use self::table::{Analysis, Moment, Overview};
use crate::facts::AssetId;
use crate::{Event, Ticks, World};

/// The name of a song that the player has brought starts with this.
pub const PLAYERS_OWN: &str = "your songs/";

/// The option that names such a song to a game that takes them.
pub const SONG: &str = "song";

/// How far a sound's analysis has got.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Analysed {
    /// It is under way, and this share of it is done, from 0 to 1.
    Working(f32),
    /// It is ready.
    Done(Analysis),
    /// The sound couldn't be read, for this reason.
    Failed(String),
}

/// The sounds that a world has asked about, from the first.
#[data(name = "dacapo.Analyses")]
#[derive(Default)]
struct Analyses(Vec<(String, Analysed)>);

#[verbs(world)]
impl World {
    /// Has a sound analysed, if it hasn't been, and tells how far that has got. Call it on each tick until it is done.
    pub fn analyse(&mut self, sound: &str) -> Analysed {
        self.sound_id(sound);
        self.ask_about(sound)
    }

    /// What the music will be doing so long from now, or with `Ticks(0)` is doing, if it has been [analysed](Self::analyse).
    pub fn music_in(&self, ahead: Ticks) -> Option<Moment> {
        let music = self.sounds.lasting.iter().find(|lasting| lasting.owner.is_none())?;
        let (step, playing) = (music.seconds_to_a_tick(), ahead.0.checked_sub(music.play.after.0)?);
        Some(self.analysis_of(music.sound)?.reached(music.seconds + step * f64::from(playing), step, !music.once))
    }

    /// Frees a sound's analysis. An hour of music takes 3.5 MB, in each save too.
    pub fn forget_analysis(&mut self, sound: &str) {
        self.value_mut::<Analyses>().0.retain(|(name, _)| name != sound);
    }
}

impl World {
    /// Each sound that has been asked about. The host works on the first that isn't done.
    pub fn analyses(&self) -> &[(String, Analysed)] {
        self.value::<Analyses>().map_or(&[], |analyses| &analyses.0)
    }

    /// A sound's analysis, if it is done.
    #[doc(hidden)]
    pub fn analysis_of(&self, sound: AssetId) -> Option<&Analysis> {
        self.analyses().iter().find_map(|(name, state)| match state {
            Analysed::Done(analysis) if AssetId::sound(name) == sound => Some(analysis),
            _ => None,
        })
    }

    fn ask_about(&mut self, sound: &str) -> Analysed {
        self.analysed(sound).cloned().unwrap_or_else(|| {
            self.value_mut::<Analyses>().0.push((sound.into(), Analysed::Working(0.0)));
            Analysed::Working(0.0)
        })
    }

    fn analysed(&self, sound: &str) -> Option<&Analysed> {
        self.analyses().iter().find(|(name, _)| name == sound).map(|(_, state)| state)
    }

    pub(crate) fn set_analysed(&mut self, sound: &str, state: &Analysed) {
        if self.analysed(sound).is_some() {
            let own = self.value_mut::<Analyses>().0.iter_mut().filter(|(name, _)| name == sound);
            own.for_each(|(_, own)| own.clone_from(state));
        }
    }

    /// Has a shell ask for what `run` is waiting on, and adds the news of that to `events`.
    pub(crate) fn analyse_for(&mut self, run: &Self, events: &mut Vec<Event>) {
        /// How many a shell holds on to, so that a song that is played again isn't analysed or recorded again.
        const REMEMBERED: usize = 8;
        for (sound, state) in run.analyses() {
            let &Analysed::Working(known) = state else { continue };
            match self.ask_about(sound) {
                Analysed::Working(done) if done == known => {}
                news => {
                    if matches!(news, Analysed::Failed(_)) {
                        self.forget_analysis(sound);
                    }
                    events.push(Event::Analysed(sound.clone(), news));
                }
            }
        }
        if let [(oldest, Analysed::Done(_) | Analysed::Failed(_)), rest @ ..] = self.analyses()
            && rest.len() >= REMEMBERED
        {
            self.forget_analysis(&oldest.clone());
        }
    }
}
