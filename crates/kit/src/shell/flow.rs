//! Where the shell is, and where it is going.

use dacapo_core::online::Role;
use dacapo_core::prelude::*;
use dacapo_core::shell::{Errand, Slot};

use super::{Proof, game, kit, online, replays, watch};
use crate::{Outcome, Ui};

#[data(name = "kit.Flow")]
#[derive(Default)]
pub(crate) struct Flow {
    /// The screens that going back leads through, from the first.
    trail: Vec<String>,
    /// What is about to happen, and the tick that asked for it.
    pub(super) change: Option<(Next, u64)>,
    /// The tick of the last change, and of the last that a wipe hid.
    arrived: Option<u64>,
    pub(super) wiped: Option<u64>,
    /// The next game's players and options.
    pub choice: Start,
    /// How many games and demonstrations there have been, which makes their seeds differ.
    pub(super) games: u64,
    pub(super) demonstrations: u64,
    /// The played run isn't over.
    pub live: bool,
    /// The run that is being watched is only there to be behind the menus.
    pub(super) backdrop: bool,
    /// The window has lost the focus, and the game hasn't paused for that yet.
    pub(super) looked_away: bool,
    /// There is nothing to quit to.
    pub cannot_quit: bool,
    /// A finger was used last, and not a key.
    pub(super) touching: bool,
    /// A song that has been dropped on the window, and has yet to start a game.
    #[serde(default)]
    pub(super) song: Option<String>,
    /// One of the game's own files, likewise.
    #[serde(default)]
    pub(super) file: Option<Event>,
    /// What the played run has yet to hear.
    pub(super) mail: Vec<Event>,
    /// The level that the played run could be continued from.
    pub reached: Option<String>,
    /// How the last game ended, and its place among the scores.
    pub ending: (Outcome, Option<usize>),
    /// What waits on the player's leave to end the game in progress.
    asked: Option<Next>,
    /// The keyboard has opened by itself once.
    pub asked_name: bool,
    /// The replay that has been opened: its name, whether it is among the scores, and how far it is trusted.
    pub opened: (String, bool, Proof),
    /// The page of help, whose controls are showing (0 for alone), and the action and device that a key is wanted for.
    pub page: usize,
    pub seat: u8,
    pub rebinding: (usize, bool),
}

/// A change of screen, and of what goes on behind it.
#[data(name = "kit.Next")]
#[derive(PartialEq)]
pub(crate) enum Next {
    /// A screen to come back from.
    Screen(String),
    Back,
    /// A screen with none to go back to.
    Root(String),
    Title,
    NewGame,
    /// A game against the replay in this slot.
    Race(Slot),
    /// The game in progress, from the title or from a pause.
    Resume,
    Unpause,
    GiveUp,
    Demonstration,
    Watch,
    StopWatching,
    /// Waiting for a match.
    Connect(Role),
}

impl Next {
    /// Whether it changes what is behind the menus, which a wipe hides.
    pub(super) fn wipes(&self) -> bool {
        !matches!(self, Self::Screen(_) | Self::Back | Self::Root(_) | Self::Unpause | Self::GiveUp | Self::Connect(_))
    }

    /// How long the screen takes to leave.
    pub(super) fn ticks(&self) -> u64 {
        if self.wipes() { WIPE } else { 7 }
    }
}

/// How long a wipe takes to close, and then to open.
pub(super) const WIPE: u64 = 18;

impl Flow {
    pub(super) fn new(world: &World) -> Self {
        let players = kit(world).players.as_ref().map_or(1, |players| *players.start());
        Self { choice: Start { players, ..world.start().clone() }, ..default() }
    }

    pub fn of(world: &World) -> &Self {
        world.value().expect("this is for the screens of Game::kit")
    }

    pub fn of_mut(world: &mut World) -> &mut Self {
        world.value_mut()
    }
}

/// Starts a change, unless one is under way. One that would end a game in progress is asked about first.
pub(crate) fn go(world: &mut World, next: Next) {
    let next =
        if online::is_engaged(world) && matches!(next, Next::NewGame | Next::Race(_)) { Next::Title } else { next };
    let flow = Flow::of_mut(world);
    if flow.live && matches!(next, Next::NewGame | Next::Race(_) | Next::GiveUp) {
        flow.asked = Some(next);
        return start_change(world, Next::Screen("confirm".into()));
    }
    start_change(world, next);
}

/// Starts the change that was asked about.
pub(crate) fn go_ahead(world: &mut World) {
    let next = Flow::of_mut(world).asked.take();
    if Flow::of(world).live && next.is_some() {
        game::finish(world, Outcome::lost());
    }
    start_change(world, next.unwrap_or(Next::Back));
}

fn start_change(world: &mut World, next: Next) {
    if !is_changing(world) {
        Flow::of_mut(world).change = Some((next, world.ticks()));
    }
}

/// Whether the current state is on its way out. On its last tick, the next one has been asked for already.
pub(super) fn is_changing(world: &World) -> bool {
    Flow::of(world).change.is_some() || Flow::of(world).arrived == Some(world.ticks())
}

/// Goes straight to a screen that leads back to `from`.
pub(super) fn interject(world: &mut World, screen: &str, from: Option<&str>) {
    match from {
        Some(from) => {
            Flow::of_mut(world).trail = vec![from.into()];
            world.restart(screen);
        }
        None => arrive(world, Next::Screen(screen.into())),
    }
}

/// Makes a change now.
pub(super) fn arrive(world: &mut World, next: Next) {
    let (here, tick, is_match) = (world.state().to_string(), world.ticks(), online::is_on(world));
    let flow = Flow::of_mut(world);
    (flow.change, flow.arrived, flow.wiped) = (None, Some(tick), if next.wipes() { Some(tick) } else { flow.wiped });
    match next {
        Next::Screen(name) if name == here => world.restart(&name),
        Next::Screen(name) => {
            // No screen is on the trail twice, since each has one state.
            flow.trail.truncate(flow.trail.iter().position(|other| *other == name).unwrap_or(usize::MAX));
            flow.trail.push(here);
            world.restart(&name);
        }
        Next::Back => match flow.trail.pop() {
            Some(name) => world.goto(&name),
            None => arrive(world, Next::Title),
        },
        Next::Root(name) => {
            flow.trail.clear();
            world.restart(&name);
        }
        Next::Connect(role) => online::connect(world, role),
        Next::Title if is_match => {
            game::finish(world, Outcome::lost());
            arrive(world, Next::Title);
        }
        Next::Title => {
            online::forget(world);
            let start = world.start().clone();
            game::choose_song_of(Flow::of_mut(world), &start);
            show_backdrop(world);
            arrive(world, Next::Root("title".into()));
        }
        Next::NewGame => game::begin(world, None),
        Next::Race(slot) => game::begin(world, world.playback_in(slot).map(|playback| playback.replay().clone())),
        Next::Resume | Next::Unpause => game::enter(world),
        Next::GiveUp => game::show_ending(world),
        Next::Demonstration => watch::demonstrate(world),
        Next::Watch => replays::watch(world),
        Next::StopWatching
            if flow.trail.first().is_some_and(|root| root != "title") && world.run_in(Slot::Played).is_some() =>
        {
            show(world, Slot::Played);
            arrive(world, Next::Back);
        }
        Next::StopWatching => {
            show_backdrop(world);
            arrive(world, Next::Back);
        }
    }
}

/// Puts a run behind the shell, with its own music.
pub(super) fn show(world: &mut World, slot: Slot) {
    Flow::of_mut(world).backdrop = false;
    if slot != Slot::Watched {
        world.end_run(Slot::Watched);
    }
    world.show_run(Some(slot));
    world.stop_music(Ticks(10));
}

fn show_backdrop(world: &mut World) {
    let kit = kit(world);
    world.end_run(Slot::Watched);
    if kit.backdrop.is_some() {
        let start =
            Start { state: kit.backdrop.clone(), players: Flow::of(world).choice.players, ..world.start().clone() };
        let started = world.start_run(Slot::Watched, start);
        super::director::tell_of(world, started);
    }
    Flow::of_mut(world).backdrop = true;
    world.show_run(Some(Slot::Watched));
    world.request(Errand::MenuControls);
    match &kit.music {
        Some(music) => world.music_with(music, Music { fade: Ticks(20), ..default() }),
        None => world.stop_music(Ticks(20)),
    }
}

/// For the kit's screens: those that replace its own, and those that are added.
impl Ui<'_> {
    /// Goes to another screen, which [`go_back`](Self::go_back) returns from.
    pub fn go(&mut self, screen: &str) {
        go(self, Next::Screen(screen.into()));
    }

    /// Returns to the screen before.
    pub fn go_back(&mut self) {
        go(self, Next::Back);
    }

    /// Goes to the title screen. A game in progress can be resumed from there.
    pub fn go_to_title(&mut self) {
        go(self, Next::Title);
    }

    /// The players and options that the next game starts with, to change.
    pub fn next_game(&mut self) -> &mut Start {
        &mut Flow::of_mut(self).choice
    }

    /// Starts a game. If one is in progress, the player is asked first.
    pub fn start_game(&mut self) {
        go(self, Next::NewGame);
    }

    /// The game that is paused or suspended, if there is one.
    pub fn game_in_progress(&self) -> Option<&World> {
        self.run_in(Slot::Played).filter(|_| Flow::of(self).live)
    }

    /// Goes on with the game in progress.
    pub fn resume_game(&mut self) {
        let next = if Flow::of(self).backdrop { Next::Resume } else { Next::Unpause };
        if Flow::of(self).live {
            go(self, next);
        }
    }

    /// Ends the game in progress as lost, once the player has confirmed. Its score counts.
    pub fn give_up(&mut self) {
        if Flow::of(self).live {
            go(self, Next::GiveUp);
        }
    }

    /// Tells the player something, for a few seconds.
    pub fn notice(&mut self, text: impl std::fmt::Display) {
        super::director::tell(self, text);
    }
}
