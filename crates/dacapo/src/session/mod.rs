//! A game in progress: its world, who is playing it, and its recording.

mod dev;
mod requests;
#[cfg(feature = "analysis")]
mod songs;
mod timeline;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use dacapo_audio::Bank;
use dacapo_core::facts::Facts;
use dacapo_core::replay::{Origin, Playback, Recorder, Replay};
use dacapo_core::rules::Rules;
use dacapo_core::stored::Kept;
use dacapo_core::verify::Verifier;
use dacapo_core::{Error, Event, Input, Message, Request, Result, Start, World};
use web_time::{SystemTime, UNIX_EPOCH};

use self::timeline::Snapshots;
use crate::controls::Devices;
use crate::flags::Flags;
use crate::monkey::Monkey;
use crate::soundtrack::Soundtrack;
use crate::storage::{self, Folder, Memory, Storage};
use crate::{crash, platform};

pub(crate) type Handler = Box<dyn FnMut(&Message) -> Option<Message>>;

/// What a session takes from the game.
pub(crate) struct Parts {
    pub rules: Arc<Rules>,
    pub start: Start,
    pub sounds: Arc<Bank>,

    pub handler: Option<Handler>,
}

/// Who works the controls.
pub(crate) enum Driver {
    Person,
    Bot,
    Monkey(Box<Monkey>),
    Replay(Box<Playback>, PathBuf),
    /// Input that was given to other code, with no checks; and whether it is being rushed through unheard.
    Again(Box<Playback>, bool),
    /// The recording itself, after a seek; and the kept values as they have been stored.
    Rewound(Box<Playback>, Kept),
}

impl Driver {
    fn from(flags: &Flags, seed: u64) -> Self {
        match flags {
            Flags { bot: true, .. } => Self::Bot,
            Flags { monkey: true, .. } => Self::Monkey(Monkey::new(seed).into()),
            _ => Self::Person,
        }
    }

    /// Whether the input holds the answers to the game's requests already.
    pub fn is_recorded(&self) -> bool {
        matches!(self, Self::Replay(..) | Self::Again(..) | Self::Rewound(..))
    }
}

pub(crate) struct Session {
    pub world: World,
    pub driver: Driver,
    pub devices: Devices,
    pub soundtrack: Soundtrack,
    /// The requests that only a window can serve.
    pub for_window: Vec<Request>,
    /// The language that the game has asked for.
    pub language: Option<String>,
    /// How the game has departed from its recording, as found while seeking in that.
    pub departure: Option<Error>,

    handler: Option<Handler>,
    recorder: Recorder,
    /// Under `dacapo dev`, all the input since the first build started.
    history: Option<Recorder>,
    verifier: Option<Verifier>,
    /// For seeking in the recording, where that may be asked for.
    snapshots: Option<Snapshots>,
    /// The game's rules or its shell's, whichever the world is of.
    #[cfg(overlay)]
    rules: Arc<Rules>,
    #[cfg(feature = "analysis")]
    songs: songs::Songs,
    storage: Storage,
    /// The kept values that have yet to be stored.
    unkept: BTreeMap<&'static str, Message>,
    flags: Flags,
    input: Input,
    /// The results of requests, for the next tick.
    answers: Vec<Event>,
    ticks: u64,
    quit: bool,
    /// A tick was cut short, so the world is of no use.
    torn: bool,
}

impl Session {
    pub fn new(Parts { rules, mut start, sounds, handler }: Parts, flags: &Flags) -> Result<Self> {
        let mut storage = Storage::new(Box::<Memory>::default());
        match &flags.data_dir {
            Some(folder) if flags.replay.is_none() => storage.place = Box::new(Folder::at(folder)),
            _ if flags.headless || flags.bot || flags.monkey || flags.replay.is_some() => {}
            _ => match platform::usual_place(&rules.name) {
                Ok(place) => storage.place = place,
                Err(cause) => storage.notices.push(format!("Nothing will be saved: {cause}")),
            },
        }
        storage.place.claim()?;
        #[cfg_attr(not(feature = "analysis"), expect(unused_mut))]
        let mut soundtrack = Soundtrack::new(sounds, flags)?;
        #[cfg(feature = "analysis")]
        if let Some(path) = &flags.song {
            let option = start
                .options
                .get_mut(dacapo_core::analysis::SONG)
                .ok_or_else(|| Error::new("this game doesn't take songs"))?;
            *option = songs::admit(path, None, &mut soundtrack, &mut storage)?;
        }
        let (origin, world, driver) = if let Some(path) = &flags.replay {
            let named = |cause| Error::about(path.display(), cause);
            let replay = Replay::from_bytes(&storage::read(path)?).map_err(named)?;
            let origin = replay.origin().clone();
            let (playback, world) = Playback::new(replay, rules.clone()).map_err(named)?;
            (origin, world, Driver::Replay(playback.into(), path.clone()))
        } else {
            let driver = Driver::from(flags, start.seed);
            start.kept = requests::load_kept(&mut storage, &rules);
            let origin = Origin::Start(start);
            (origin.clone(), origin.world(rules.clone())?, driver)
        };
        let mut session = Self {
            verifier: flags.verify.then(|| Verifier::new(origin.clone(), &world)).transpose()?,
            recorder: Recorder::new(origin, &world),
            soundtrack,
            // An uncapped run is one that is being measured.
            snapshots: rules.probe.as_ref().filter(|_| !flags.uncapped).map(|_| Snapshots::default()),
            #[cfg(overlay)]
            rules,
            #[cfg(feature = "analysis")]
            songs: songs::Songs::default(),
            devices: Devices::new(&world.rules().bindings, world.players()),
            world,
            driver,
            for_window: Vec::new(),
            departure: None,
            language: None,
            history: None,
            unkept: BTreeMap::new(),
            handler,
            storage,
            flags: flags.clone(),
            input: Input::NONE,
            answers: Vec::new(),
            ticks: 0,
            quit: false,
            torn: false,
        };
        session.serve(session.world.requests().to_vec())?;
        flags.dev.iter().try_for_each(|folder| session.take_over(&Folder::at(folder)))?;
        session.soundtrack.start_file(&session.world)?;
        flags.open.iter().try_for_each(|path| session.open_replay(path, None))?;
        Ok(session)
    }

    pub fn is_over(&self) -> bool {
        let played = matches!(&self.driver, Driver::Replay(playback, _) if playback.is_over());
        self.quit || played || self.flags.ticks.is_some_and(|ticks| self.ticks >= ticks)
    }

    /// Runs one tick. `live` is what the person did, which counts if a person is playing.
    pub fn tick(&mut self, live: &Input) -> Result {
        self.input.events.clear();
        if let Driver::Again(playback, _) = &mut self.driver {
            let pressed = live.players.iter().any(|player| player.buttons != 0);
            match playback.next_input().ok().flatten().filter(|_| !pressed) {
                Some(input) => self.input.clone_from(input),
                None => {
                    self.stop_playing_again();
                    return Ok(());
                }
            }
        }
        if matches!(&self.driver, Driver::Rewound(playback, _) if playback.is_over()) {
            self.play_on()?;
        }
        if !self.driver.is_recorded() {
            self.serve_songs();
        }
        match &mut self.driver {
            Driver::Again(..) => {}
            Driver::Rewound(playback, _) => {
                playback.next_input()?.into_iter().for_each(|input| self.input.clone_from(input))
            }
            Driver::Person => {
                self.input.players = live.players;
                self.input.events.extend_from_slice(&live.events);
            }
            Driver::Bot => {
                let bot = self
                    .world
                    .rules()
                    .bot
                    .as_ref()
                    .ok_or_else(|| Error::new("this game has no bot; give it one with Game::bot"))?;
                for player in 0..self.world.players() {
                    self.input.players[player] = bot(&self.world, player);
                }
            }
            Driver::Monkey(monkey) => monkey.play(&self.world, &mut self.input),
            Driver::Replay(playback, path) => {
                let Some(input) = playback.next_input().map_err(|cause| Error::about(path.display(), cause))? else {
                    return Ok(());
                };
                self.input.players = input.players;
                self.input.events.extend_from_slice(&input.events);
            }
        }
        if !matches!(self.driver, Driver::Rewound(..)) {
            self.input.events.append(&mut self.answers);
        }

        if let Some(history) = self.history.as_mut().filter(|_| !self.driver.is_recorded()) {
            history.record(&mut self.world, &self.input, |_| Ok(()))?;
        }
        self.torn = true;
        let began = self.snapshots.as_ref().map(|_| Snapshots::now());
        let ticked = self.recorder.record(&mut self.world, &self.input, |world| match &mut self.verifier {
            Some(verifier) => verifier.tick(world, &self.input),
            None => {
                world.tick(&self.input);
                Ok(())
            }
        });
        (self.torn, self.ticks) = (false, self.ticks + 1);
        ticked?;
        if let Some((snapshots, began)) = self.snapshots.as_mut().zip(began) {
            snapshots.offer(self.recorder.ticks(), &self.world, began);
        }
        if let Driver::Replay(playback, path) = &self.driver {
            playback.check(&self.world).map_err(|cause| Error::about(path.display(), cause))?;
        }
        if let Driver::Rewound(playback, _) = &self.driver {
            self.departure = self.departure.take().or(playback.check(&self.world).err());
        }
        if !matches!(self.driver, Driver::Again(_, true)) {
            self.soundtrack.hear(&self.world)?;
        }
        self.serve(self.world.requests().to_vec())
    }

    /// The game is going out of sight, and may be ended without another tick. This gives it one, to pause and save in.
    pub fn put_away(&mut self) -> Result {
        if self.is_over() || !matches!(self.driver, Driver::Person) {
            return Ok(());
        }
        let mut input = Input::NONE;
        self.devices.focus(false);
        self.devices.next_input(&mut input);
        self.tick(&input)
    }

    /// Goes on from a save, with a new recording. A bad save changes nothing.
    pub fn load(&mut self, save: Vec<u8>) -> Result {
        let kept = self.world.kept_for(self.world.rules());
        self.begin(Origin::Save(save), self.world.rules().clone())?;
        self.answers.push(Event::Loaded);
        self.answers.extend((!kept.is_empty()).then_some(Event::Kept(kept)));
        Ok(())
    }

    /// Goes on with other assets. If a tick could tell them from the old, that starts a new recording.
    pub fn set_facts(&mut self, facts: Arc<Facts>) -> Result {
        let mut world = self.world.clone();
        let same = facts.fingerprint() == world.rules().facts.fingerprint();
        world.set_facts(facts.clone());
        #[cfg(overlay)]
        Rules::set_facts(&mut self.rules, facts);
        if same && world.hash() == self.world.hash() {
            self.snapshots.iter_mut().for_each(|snapshots| snapshots.set_facts(&world.rules().facts));
            self.world = world;
            return Ok(());
        }
        if matches!(self.driver, Driver::Rewound(..)) {
            return self.catch_up().and_then(|()| self.set_facts(world.rules().facts.clone()));
        }
        self.begin(Origin::Save(world.save()?), world.rules().clone())
    }

    /// Starts a new recording.
    fn begin(&mut self, origin: Origin, rules: Arc<Rules>) -> Result {
        let world = origin.world(rules)?;
        self.play_on()?;
        self.snapshots.iter_mut().for_each(|snapshots| *snapshots = Snapshots::default());
        self.verifier = self.flags.verify.then(|| Verifier::new(origin.clone(), &world)).transpose()?;
        (self.recorder, self.world) = (Recorder::new(origin, &world), world);
        Ok(())
    }

    pub fn replay(&self) -> Replay {
        self.recorder.replay(Some(&self.world).filter(|_| !self.torn))
    }

    /// Runs some of the game. If it panics, the error says where the replay that leads to the panic is.
    pub fn guard<T>(&mut self, play: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        crash::guard(|| play(self)).unwrap_or_else(|crash| {
            let tick = self.ticks + u64::from(self.torn);
            let replay = match &self.driver {
                Driver::Replay(_, path) => Ok(path.display().to_string()),
                _ => self.write_crash_replay(),
            };
            Err(Error::new(match replay {
                Ok(path) => format!("on tick {tick} {crash}\nTo see it again, run with --replay {path}"),
                Err(cause) => format!("on tick {tick} {crash}\nIts replay is lost: {cause}"),
            }))
        })
    }

    #[allow(clippy::disallowed_methods, reason = "the time only names the file")]
    fn write_crash_replay(&mut self) -> Result<String> {
        let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let name = format!("{}-crash-{time}.replay", storage::file_name(&self.world.rules().name));
        let replay = self.replay().to_bytes();
        let write = |path: PathBuf| storage::write(&path, &replay).map(|()| path.display().to_string());
        let place = &mut self.storage.place;
        let own = || (place.lasts() && place.put(&name, &replay).is_ok()).then(|| place.describe(&name));
        let written = self.flags.record.clone().and_then(|path| write(path).ok()).or_else(own);
        written.map_or_else(|| write(std::env::temp_dir().join(name)), Ok)
    }

    /// Ends the game, however it went: sends `end`, writes the replay, and if it went well finishes verifying.
    pub fn finish(&mut self, played: Result) -> Result {
        if self.torn {
            return played.and(self.flags.dev.iter().try_for_each(|folder| self.hand_over(&mut Folder::at(folder))));
        }
        let played = played.and(match &self.flags.replay {
            Some(path) => self.departure.take().map_or(Ok(()), |cause| Err(Error::about(path.display(), cause))),
            // Looking back loses nothing.
            None => self.catch_up(),
        });
        played.and(self.wind_up()).and(self.soundtrack.finish())?;
        if let Some(verifier) = &self.verifier {
            #[cfg(not(target_arch = "wasm32"))]
            std::thread::sleep(std::time::Duration::from_millis(1050));
            verifier.finish()?;
        }
        Ok(())
    }

    /// Sends `end`, and stores all that outlives the program.
    fn wind_up(&mut self) -> Result {
        let handed = self.flags.dev.iter().try_for_each(|folder| self.hand_over(&mut Folder::at(folder)));
        // A save that is asked for on the way out must be of the world while it still had its behaviors.
        let mut ending = self.world.clone();
        // And what it keeps then must go on from the values as they have been stored.
        for event in &self.answers {
            if let Event::Kept(kept) = event {
                ending.take_kept(kept);
            }
        }
        let ended = crash::guard(|| ending.shut_down()).and_then(|()| {
            self.serve(ending.requests().iter().filter(|request| !matches!(request, Request::Load)).cloned().collect())
        });

        let replay = self.replay().to_bytes();
        // Playing part of a replay must not cut it short.
        let own = self.flags.record.iter().filter(|&path| self.flags.replay.as_ref() != Some(path));
        let recorded = own.into_iter().try_for_each(|path| storage::write(path, &replay));
        self.keep().unwrap_or_else(|cause| warn(&cause));
        self.storage.place.put("last.replay", &replay).unwrap_or_else(|cause| warn(&cause));
        handed.and(ended).and(recorded)
    }

    /// The line of JSON that ends a run.
    pub fn summary(&self) -> serde_json::Value {
        let world = &self.world;
        serde_json::json!({
            "tick": world.ticks(),
            "hash": format!("{:016x}", world.hash()),
            "state": world.state(),
            "score": world.best_score(),
            "seed": world.start().seed,
            "sprites": world.game().sprite_count(),
            "proof": self.replay().is_proof(),
        })
    }
}

/// Reports something that the game plays on through.
pub(crate) fn warn(problem: &Error) {
    platform::warn(&format!("warning: {problem}"));
}
