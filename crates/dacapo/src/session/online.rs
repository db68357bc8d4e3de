//! Playing a match. The session's world gets only the ticks that both sides have agreed on, so that it is recorded, verified
//! and served as any other. The link's guess, which is ahead, is what is seen and heard.

use std::time::Duration;

use dacapo_core::online::{Online, Role};
use dacapo_core::replay::{Origin, Recorder, Replay};
use dacapo_core::shell::Errand;
use dacapo_core::{Controls, Error, Event, Request, Result, Start, World};
use dacapo_net::{End, Link, News, Terms};

use super::{Driver, Session};
use crate::platform::warn;
use crate::{crash, platform};

/// How many ticks a person's controls wait. A bot's don't, since it goes by what it held on the last tick.
const DELAY: usize = 2;
/// How long a host with no window waits for a guest.
const PATIENCE: Duration = Duration::from_secs(60);
/// How long a program with nothing else to do waits for packets.
const NAP: Duration = Duration::from_micros(500);

#[derive(Default)]
pub(super) struct Network {
    link: Option<Link>,
    /// In a match with no menus, this side's player.
    bare_seat: Option<usize>,
    /// The world has the match, so the guess can stand in for it.
    is_seated: bool,
    /// What the shell has said that this side holds, and what it has been told that both do.
    steering: Controls,
    told: [Controls; 2],
    /// The tick after which the worlds differed.
    desync: Option<u64>,
}

impl Network {
    pub fn is_in_use(&self) -> bool {
        self.link.is_some()
    }

    /// Gives `look` the world with the guess in its match's place, and whether that has just ticked.
    pub fn showing<T>(&mut self, world: &mut World, look: impl FnOnce(&World, bool) -> T) -> T {
        /// It changes back even after a panic, so that the crash's replay is of the agreed ticks.
        struct Swapped<'a>(&'a mut World, &'a mut World, bool);
        impl Drop for Swapped<'_> {
            fn drop(&mut self) {
                self.0.swap_game(self.1, &mut self.2);
            }
        }
        let Some((guess, ticked)) = self.link.as_mut().and_then(Link::ahead).filter(|_| self.is_seated) else {
            return look(world, true);
        };
        let mut swapped = Swapped(world, guess, ticked);
        swapped.0.swap_game(swapped.1, &mut swapped.2);
        look(swapped.0, ticked)
    }

    pub fn is_playing(&self) -> bool {
        self.is_seated
    }

    /// What becomes of a request. A shell sees to its own match's.
    pub fn allowed(&self, request: Request) -> Option<Request> {
        if let Some(seat) = self.bare_seat { request.in_match(seat) } else { Some(request) }
    }
}

impl Session {
    /// Starts the match that the flags ask for, or tells a shell that there can be one.
    pub(super) fn offer_matches(&mut self, is_for_two: bool) -> Result {
        let role = self.flags.role();
        if !is_for_two {
            return role.map_or(Ok(()), |_| Err(Error::new("--host and --join are for a game that two can play")));
        }
        if self.world.rules().runs.is_some() {
            // A monkey would open ports, and look up whatever it had typed.
            let possible = (!self.flags.monkey).then_some(Online::Possible);
            possible.into_iter().chain(role.map(Online::Asked)).for_each(|news| self.tell(Event::Online(news)));
        } else if let Some(role) = role {
            self.devices.bind(&self.world.rules().bindings, 1, &[]);
            let seat = role.seat();
            self.connect(role, self.world.start().clone());
            self.network.bare_seat = Some(seat);
        }
        Ok(())
    }

    fn connect(&mut self, role: Role, start: Start) {
        self.hang_up();
        self.network = Network::default();
        let delay = if matches!(self.driver, Driver::Person) { DELAY } else { 0 };
        let (rules, patience) = (self.world.rules().of_game().clone(), self.flags.headless.then_some(PATIENCE));
        self.network.link = Some(Link::open(Terms { role, rules, start, delay, patience }));
    }

    pub(super) fn serve_match(&mut self, errand: Errand) -> Result {
        match (errand, &mut self.network.link) {
            (Errand::Connect(role, start), _) => self.connect(role, *start),
            (Errand::Steer(controls), Some(_)) => (self.network.steering, self.network.is_seated) = (*controls, true),
            (Errand::Steer(_), None) => self.tell(Event::Online(Online::Ended("The match is over".into()))),
            (_, link) => {
                link.iter_mut().for_each(Link::leave);
                if let Some(replay) = self.world.played_replay().filter(|_| self.network.is_seated) {
                    self.network.is_seated = false;
                    self.storage.place.put("match.replay", &replay.to_bytes())?;
                    if self.network.desync.take().is_some() {
                        let path = self.write_evidence("desync", &replay, None)?;
                        self.storage.notices.push(format!("This side's replay is {path}"));
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn tick_online(&mut self) -> Result {
        match self.network.bare_seat {
            Some(seat) => self.tick_bare(seat)?,
            None => self.tick_shell()?,
        }
        self.network.link.take_if(|link| link.is_over());
        Ok(())
    }

    fn advance(&mut self, controls: Controls) -> Vec<News> {
        let link = self.network.link.as_mut();
        link.map_or(Vec::new(), |link| link.advance(controls, &mut |world| self.soundtrack.hear_again(world)))
    }

    /// Ticks the menus, which pass the agreed ticks on to their run.
    fn tick_shell(&mut self) -> Result {
        self.step(false)?;
        for news in self.advance(self.network.steering) {
            let news = match news {
                News::Notice(text) => {
                    self.tell(Event::Notice(text));
                    continue;
                }
                News::Listening(addresses) => Online::Listening(addresses),
                News::Began(start) => Online::Began(start.into()),
                News::Tick(held) => {
                    let told = std::mem::replace(&mut self.network.told, held);
                    Online::Tick([0, 1].map(|seat| (held[seat] != told[seat]).then(|| held[seat].into())))
                }
                News::Ended(End::Other(cause)) => Online::Ended(sentence(&cause.to_string())),
                News::Ended(End::Desync(tick)) => Online::Ended(sentence(&desync(*self.network.desync.insert(tick)))),
            };
            self.tell(Event::Online(news));
        }
        let hear = |world: &World, ticked| if ticked { self.soundtrack.hear(world) } else { Ok(()) };
        self.network.showing(&mut self.world, hear)
    }

    /// With no menus, runs as many ticks as have been agreed on.
    fn tick_bare(&mut self, seat: usize) -> Result {
        let own = if matches!(self.driver, Driver::Bot) { seat } else { 0 };
        for news in self.advance(self.input.players[own]) {
            match news {
                _ if self.is_over() => {}
                News::Listening(addresses) => platform::complain(&format!("waiting for a player on {addresses}")),
                News::Notice(text) => warn(&Error::new(text)),
                News::Began(start) => {
                    let origin = Origin::Start(start);
                    self.record_from(origin.clone(), origin.world(self.world.rules().clone())?)?;
                    self.network.is_seated = true;
                }
                News::Tick(held) => {
                    self.input = held.into();
                    self.step(false)?;
                    self.soundtrack.record(&self.world)?;
                }
                News::Ended(End::Other(cause)) => return Err(cause),
                News::Ended(End::Desync(tick)) => {
                    let path = self.write_evidence("desync", &self.replay(), self.flags.record.clone())?;
                    return Err(Error::new(format!("{}\nThis side's replay is {path}", desync(tick))));
                }
            }
        }
        match self.network.link.as_mut().and_then(Link::ahead) {
            Some((guess, true)) => self.soundtrack.play_aloud(guess),
            _ if self.flags.headless => std::thread::sleep(NAP),
            _ => {}
        }
        Ok(())
    }

    /// After a panic, the match's replay with the guessed ticks too, if one of those panics.
    pub(super) fn crashed_guess(&self) -> Option<Replay> {
        let link = self.network.link.as_ref().filter(|_| self.network.is_seated && !self.torn)?;
        let (mut world, agreed) =
            (self.world.game().clone(), self.world.played_replay().unwrap_or_else(|| self.replay()));
        let mut recorder = Recorder::after(agreed, u64::MAX).ok()?;
        let tick = |held: [Controls; 2]| {
            let input = held.into();
            recorder.record(&mut world, &input, |world| crash::guard(|| world.tick(&input)))
        };
        link.guesses().into_iter().try_for_each(tick).is_err().then(|| recorder.replay(None))
    }

    /// Leaves any match, and waits a moment for the other side to have heard.
    pub(super) fn hang_up(&mut self) {
        let Some(mut link) = self.network.link.take() else { return };
        link.leave();
        while !link.is_over() {
            link.advance(Controls::NONE, &mut |_| {});
            std::thread::sleep(NAP);
        }
        // What a match's last tick asks for, on the way out, is still a match's.
        self.network = Network { bare_seat: self.network.bare_seat, ..Network::default() };
    }
}

fn desync(tick: u64) -> String {
    format!(
        "the two games differ by tick {tick}: either their builds do, or a behavior reads something outside the world"
    )
}

fn sentence(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}
