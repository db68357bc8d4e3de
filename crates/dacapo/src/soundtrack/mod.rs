//! Where a run's sound goes: to the speakers, to a file, or to a test.

#[cfg(feature = "audio")]
#[cfg_attr(target_arch = "wasm32", path = "worklet.rs")]
mod speakers;

use std::sync::Arc;

use dacapo_audio::{Bank, Conductor, Frame, Tape, Wav};
use dacapo_core::{Output, Result, Ticks, World};

pub(crate) struct Soundtrack {
    bank: Arc<Bank>,
    /// The game's sounds and the songs that the player has brought, which together are the bank.
    games: Arc<Bank>,
    own: Bank,
    /// The game's time is stopped or slowed, so nothing is played aloud.
    hushed: bool,
    /// What the game says that the player is listening on.
    pub output: Option<Output>,
    #[cfg(feature = "audio")]
    speakers: Option<speakers::Speakers>,
    tape: Option<Tape>,
    file: Option<Wav>,
    /// What a test has yet to collect.
    pub kept: Option<Vec<Frame>>,
}

impl Soundtrack {
    pub fn new(bank: Arc<Bank>) -> Self {
        Self {
            games: bank.clone(),
            bank,
            own: Bank::new(),
            hushed: false,
            output: None,
            #[cfg(feature = "audio")]
            speakers: None,
            tape: None,
            file: None,
            kept: None,
        }
    }

    #[cfg(feature = "analysis")]
    pub fn bank(&self) -> &Bank {
        &self.bank
    }

    /// Replaces the game's own sounds.
    pub fn set_sounds(&mut self, sounds: &Arc<Bank>) {
        if !Arc::ptr_eq(&self.games, sounds) {
            self.games = sounds.clone();
            self.merge();
        }
    }

    fn merge(&mut self) {
        self.bank = Arc::new(self.games.iter().chain(&self.own).map(|(id, sound)| (*id, sound.clone())).collect());
    }

    /// Adds one of the player's.
    #[cfg(feature = "analysis")]
    pub fn add(&mut self, id: dacapo_core::facts::AssetId, sound: dacapo_audio::Sound) {
        self.own.insert(id, sound.into());
        self.merge();
    }

    /// Lets go of the device, which a phone would play on behind other apps. A page's is stopped by its script.
    pub fn stop_speakers(&mut self) {
        #[cfg(all(feature = "audio", not(target_arch = "wasm32")))]
        drop(self.speakers.take());
    }

    /// Says that so much time has gone by that gets no ticks.
    pub fn lose(&mut self, time: Ticks) {
        if time.0 > 0 {
            self.conduct(|conductor| conductor.lose(time.as_seconds().into()));
        }
    }

    #[cfg(overlay)]
    pub fn set_hushed(&mut self, hushed: bool) {
        if hushed && !self.hushed {
            self.conduct(Conductor::hush);
        }
        self.hushed = hushed;
    }

    /// Starts the file, if there is to be one, with what the world's setup played.
    pub fn start_file(&mut self, world: &World, path: Option<&std::path::Path>) -> Result {
        self.file = path.map(Wav::create).transpose()?;
        if self.file.is_some() { self.start_tape(world) } else { Ok(()) }
    }

    /// From now on it is played aloud, with any sound that the last tick started.
    pub fn start_speakers(&mut self, _world: &World) {
        #[cfg(feature = "audio")]
        if self.speakers.is_none() {
            self.speakers = Some(speakers::Speakers::default());
            self.play_aloud(_world);
        }
    }

    /// From now on each tick's sound is rendered, with any that the last one started.
    pub fn start_tape(&mut self, world: &World) -> Result {
        if self.tape.is_some() {
            return Ok(());
        }
        let tape = self.tape.insert(Tape::new(self.bank.clone()));
        tune(&mut tape.conductor, &self.bank, self.output).hear(world)
    }

    /// Takes a tick that has just been run.
    pub fn hear(&mut self, world: &World) -> Result {
        self.play_aloud(world);
        self.record(world)
    }

    /// Takes a tick that a rollback has run again.
    #[cfg(network)]
    pub fn hear_again(&mut self, world: &World) {
        if !self.hushed {
            self.conduct(|conductor| conductor.hear_again(world));
        }
    }

    /// Takes a tick for the file or the test alone.
    pub fn record(&mut self, world: &World) -> Result {
        let Some(tape) = &mut self.tape else { return Ok(()) };
        tune(&mut tape.conductor, &self.bank, self.output);
        let frames = tape.record(world)?;
        self.kept.iter_mut().for_each(|kept| kept.extend_from_slice(frames));
        self.file.iter_mut().try_for_each(|wav| wav.write(frames))
    }

    /// Takes a tick for the speakers alone.
    pub fn play_aloud(&mut self, world: &World) {
        if !self.hushed {
            self.conduct(|conductor| conductor.hear(world).unwrap_or_else(|problem| crate::platform::warn(&problem)));
        }
    }

    /// Works the speakers' conductor, if there is one.
    fn conduct(&mut self, _work: impl FnOnce(&mut Conductor)) {
        #[cfg(feature = "audio")]
        if let Some(speakers) = self.speakers.as_mut().filter(|_| !self.bank.is_empty())
            && let Some((conductor, output)) = speakers.conductor()
        {
            _work(tune(conductor, &self.bank, self.output.or(output)));
            #[cfg(target_arch = "wasm32")]
            speakers.flush();
        }
    }

    /// Ends the file, if there is one.
    pub fn finish(&mut self) -> Result {
        self.file.take().map_or(Ok(()), Wav::finish)
    }
}

fn tune<'a>(conductor: &'a mut Conductor, bank: &Arc<Bank>, output: Option<Output>) -> &'a mut Conductor {
    (conductor.bank, conductor.output) = (bank.clone(), output.unwrap_or_default());
    conductor
}
