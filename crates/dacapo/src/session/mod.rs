//! A game in progress: its world, who is playing it, and its recording.

mod dev;
mod driver;
mod ending;
mod files;
#[cfg_attr(not(network), path = "offline.rs")]
mod online;
mod requests;
#[cfg(feature = "analysis")]
mod songs;
mod stored;
mod timeline;

use std::collections::BTreeMap;
use std::sync::Arc;

use dacapo_audio::Bank;
use dacapo_core::facts::Facts;
use dacapo_core::replay::{Origin, Playback, Recorder, Replay};
use dacapo_core::rules::Rules;
use dacapo_core::verify::Verifier;
use dacapo_core::{Error, Event, Input, Message, Request, Result, Start, World};

pub(crate) use self::driver::Driver;
use self::online::Network;
use self::timeline::Snapshots;
use crate::controls::Devices;
use crate::flags::Flags;
use crate::platform;
use crate::soundtrack::Soundtrack;
use crate::storage::{self, Folder, Memory, Storage};

pub(crate) type Handler = Box<dyn FnMut(&Message) -> Option<Message>>;

/// What a session takes from the game.
pub(crate) struct Parts {
    pub rules: Arc<Rules>,
    pub start: Start,
    pub is_for_two: bool,
    pub sounds: Arc<Bank>,
    pub handler: Option<Handler>,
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
    network: Network,
    pub storage: Storage,
    /// A suspended game that another thread is making a file of.
    suspending: Option<std::thread::JoinHandle<Result<Vec<u8>>>>,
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
    pub fn new(Parts { rules, mut start, is_for_two, sounds, handler }: Parts, flags: &Flags) -> Result<Self> {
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
        let mut soundtrack = Soundtrack::new(sounds);
        #[cfg(feature = "analysis")]
        if let Some(path) = &flags.song {
            if flags.audio.iter().any(|audio| storage::is_same(audio, path)) {
                return Err(Error::about(path.display(), "it is the song; name another file for --audio"));
            }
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
            start.kept = stored::load_kept(&mut storage, &rules);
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
            suspending: None,
            unkept: BTreeMap::new(),
            handler,
            network: Network::default(),
            storage,
            flags: flags.clone(),
            input: Input::NONE,
            answers: Vec::new(),
            ticks: 0,
            quit: false,
            torn: false,
        };
        session.offer_matches(is_for_two)?;
        session.serve(session.world.requests().to_vec())?;
        flags.dev.iter().try_for_each(|folder| session.take_over(&Folder::at(folder)))?;
        session.soundtrack.start_file(&session.world, flags.audio.as_deref())?;
        flags.open.iter().try_for_each(|path| session.open_file(path, None))?;
        Ok(session)
    }

    pub fn is_over(&self) -> bool {
        let played = matches!(&self.driver, Driver::Replay(playback, _) if playback.is_over());
        self.quit || played || self.flags.ticks.is_some_and(|ticks| self.ticks >= ticks)
    }

    /// Runs one tick. `live` is what the person did, which counts if a person is playing.
    pub fn tick(&mut self, live: &Input) -> Result {
        if matches!(&self.driver, Driver::Rewound(playback, _) if playback.is_over()) {
            self.play_on()?;
        }
        if !self.driver.is_recorded() {
            self.serve_songs();
        }
        self.input.events.clear();
        if !self.network.showing(&mut self.world, |world, _| self.driver.steer(world, live, &mut self.input))? {
            if matches!(self.driver, Driver::Again(..)) {
                self.stop_playing_again();
            }
            return Ok(());
        }
        if !matches!(self.driver, Driver::Rewound(..)) {
            self.input.events.append(&mut self.answers);
        }
        if self.network.is_in_use() { self.tick_online() } else { self.step(true) }
    }

    /// Gives the world the input, records it, has it `heard` or not, and does what it asks.
    fn step(&mut self, heard: bool) -> Result {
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
        if heard && !matches!(self.driver, Driver::Again(_, true)) {
            self.soundtrack.hear(&self.world)?;
        }
        self.serve(self.world.requests().to_vec())
    }

    /// Gives `look` the world as it is to be seen, and whether that is moving: in a match, a guess that is ahead.
    pub fn shown<T>(&mut self, look: impl FnOnce(&World, bool) -> T) -> T {
        self.network.showing(&mut self.world, look)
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
        self.hang_up();
        self.record_from(origin, world)
    }

    fn record_from(&mut self, origin: Origin, world: World) -> Result {
        self.play_on()?;
        self.snapshots.iter_mut().for_each(|snapshots| *snapshots = Snapshots::default());
        self.verifier = self.flags.verify.then(|| Verifier::new(origin.clone(), &world)).transpose()?;
        (self.recorder, self.world) = (Recorder::new(origin, &world), world);
        Ok(())
    }

    pub fn replay(&self) -> Replay {
        self.recorder.replay(Some(&self.world).filter(|_| !self.torn))
    }
}
