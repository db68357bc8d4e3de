//! The state machine.

use compact_str::CompactString;
use dacapo_macros::verbs;
use serde::{Deserialize, Serialize};

use crate::behavior::{Call, Order};
use crate::error::ensure;
use crate::rules::Rules;
use crate::tick::MOST_ROUNDS;
use crate::{Camera, Ending, Error, Result, Tick, Ticks, World};

/// A state's place among the world's states, from 1.
pub(crate) type StateId = u8;

/// The "state" of what is always there.
pub(crate) const NO_STATE: StateId = 0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct States {
    defined: Vec<State>,
    pub current: StateId,
    previous: StateId,
    /// The states under a pushed one, from the bottom. They are drawn but frozen.
    covered: Vec<StateId>,
    next: Vec<Change>,
    /// The clock of what belongs to no state.
    now: Tick,
    /// The cameras as the setup left them, which each new state starts with.
    pub first_cameras: Vec<Camera>,
    /// The state that anything made now will belong to.
    #[serde(skip)]
    pub scope: StateId,
}

#[derive(Clone, Serialize, Deserialize)]
struct State {
    name: CompactString,
    built: bool,
    now: Tick,
    /// Its cameras as it left them, while it is neither current nor covered.
    cameras: Vec<Camera>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Change {
    Goto(StateId),
    Restart(StateId),
    Push(StateId),
    Pop,
}

impl States {
    pub fn new(rules: &Rules) -> Self {
        let mut states = Self::default();
        states.define(rules);
        states.next.extend((!states.defined.is_empty()).then_some(Change::Goto(1)));
        states
    }

    /// Adds the states of `rules` that aren't known yet: all of them, or those that are newer than a save.
    pub fn define(&mut self, rules: &Rules) {
        for (name, _) in &rules.states {
            if self.id(name).is_none() && self.last() < StateId::MAX {
                self.defined.push(State { name: name.into(), built: false, now: Tick(0), cameras: Vec::new() });
            }
        }
    }

    pub fn last(&self) -> StateId {
        self.defined.len() as StateId
    }

    /// Whether what belongs to `state` ticks and gets events.
    #[inline(always)]
    pub fn is_active(&self, state: StateId) -> bool {
        (state == NO_STATE) | (state == self.current)
    }

    pub fn is_shown(&self, state: StateId) -> bool {
        self.is_active(state) || self.covered.contains(&state)
    }

    /// How many states lie under `state` on the screen.
    pub fn level(&self, state: StateId) -> u8 {
        let place = || self.covered.iter().position(|&other| other == state).unwrap_or(self.covered.len());
        if state == NO_STATE { 0 } else { place() as u8 }
    }

    pub fn now(&self, state: StateId) -> Tick {
        self.defined.get(usize::from(state).wrapping_sub(1)).map_or(self.now, |state| state.now)
    }

    pub fn count_tick(&mut self) {
        let current = self.defined.get_mut(usize::from(self.current).wrapping_sub(1));
        current.map(|state| &mut state.now).into_iter().chain([&mut self.now]).for_each(|now| *now = *now + Ticks(1));
    }

    /// Asking twice for the same change, as two hazards on one tick may, makes it once.
    fn ask(&mut self, change: Option<Change>) {
        if self.now == Tick(0) && self.current == NO_STATE && change.is_some() {
            // The setup is choosing where to start.
            self.next.retain(|queued| *queued != Change::Goto(1) || matches!(change, Some(Change::Push(_))));
        }
        self.next.extend(change.filter(|change| !self.next.contains(change)));
    }

    fn id(&self, name: &str) -> Option<StateId> {
        self.defined.iter().position(|state| state.name == name).map(|index| index as StateId + 1)
    }

    pub fn name(&self, state: StateId) -> &str {
        usize::from(state).checked_sub(1).map_or("", |index| &self.defined[index].name)
    }

    pub fn check(&self) -> Result {
        ensure(self.defined.len() <= StateId::MAX.into(), "it has too many states")?;
        let known = |state: &StateId| *state <= self.last();
        let sound = |change: &Change| match change {
            Change::Goto(state) | Change::Restart(state) | Change::Push(state) => known(state) && *state != NO_STATE,
            Change::Pop => true,
        };
        let mut used = self.covered.iter().chain([&self.current, &self.previous]);
        ensure(used.all(known) && self.next.iter().all(sound), "it is in a state that it doesn't define")?;
        ensure(!self.first_cameras.is_empty() && self.covered.len() < 255, "its states are malformed")
    }
}

#[verbs(world)]
impl World {
    /// The current state's name, or `""` in a game without states.
    pub fn state(&self) -> &str {
        self.states.name(self.states.current)
    }

    /// The name of the state before this one, or `""`.
    pub fn previous_state(&self) -> &str {
        self.states.name(self.states.previous)
    }

    /// Goes to a state at the end of this tick, and finds it as it was left. Several changes happen in order.
    pub fn goto(&mut self, state: &str) {
        self.states.ask(self.state_id(state).map(Change::Goto));
    }

    /// Goes to a state afresh: all that belongs to it is removed, and its function fills it again.
    pub fn restart(&mut self, state: &str) {
        self.states.ask(self.state_id(state).map(Change::Restart));
    }

    /// Enters a state over this one, which stays drawn but frozen. Leaving a pushed state empties it.
    ///
    /// A pushed state shares the cameras of the one under it, and on each layer is drawn over it.
    pub fn push_state(&mut self, state: &str) {
        self.states.ask(self.state_id(state).map(Change::Push));
    }

    /// Leaves a pushed state for the one under it.
    pub fn pop_state(&mut self) {
        self.states.ask(Some(Change::Pop));
    }

    /// Ties what `make` creates to `state`, or with `""` to none.
    ///
    /// Otherwise a new sprite, behavior or timer belongs to the same state as the code that made it.
    pub fn in_state<R>(&mut self, state: &str, make: impl FnOnce(&mut World) -> R) -> R {
        let state = self.state_id_or_none(state);
        self.scoped(state, make)
    }

    pub(crate) fn scoped<R>(&mut self, state: StateId, make: impl FnOnce(&mut World) -> R) -> R {
        let outer = std::mem::replace(&mut self.states.scope, state);
        let made = make(self);
        self.states.scope = outer;
        made
    }

    pub(crate) fn state_id_or_none(&self, name: &str) -> StateId {
        if name.is_empty() { NO_STATE } else { self.state_id(name).unwrap_or(NO_STATE) }
    }

    fn state_id(&self, name: &str) -> Option<StateId> {
        let id = self.states.id(name);
        if id.is_none() {
            self.report(Error::unknown("state", name, self.states.defined.iter().map(|state| state.name.as_str())));
        }
        id
    }

    /// Makes the changes of state that were asked for, and those that they ask for in turn.
    pub(crate) fn change_state(&mut self) {
        for _ in 0..MOST_ROUNDS {
            if self.states.next.is_empty() {
                return;
            }
            let change = self.states.next.remove(0);
            let States { current, ref covered, .. } = self.states;
            let (target, keep) = match change {
                Change::Goto(state) | Change::Push(state) if state == current => continue,
                Change::Push(state) if covered.contains(&state) => {
                    let name = self.states.name(state);
                    self.report(Error::new(format!(
                        "can't push {name:?} over a state that covers it; goto() returns to it"
                    )));
                    continue;
                }
                Change::Pop if covered.is_empty() => {
                    self.report(Error::new(format!("can't pop {:?}: it wasn't pushed", self.state())));
                    continue;
                }
                Change::Pop => (covered[covered.len() - 1], covered.len() - 1),
                Change::Push(state) => (state, covered.len() + 1),
                // Going to a state of the stack keeps those under it.
                Change::Goto(state) | Change::Restart(state) => {
                    (state, covered.iter().chain([&current]).position(|&other| other == state).unwrap_or(0))
                }
            };
            let base = *covered.first().unwrap_or(&current);
            self.sounds.moved_on |= match change {
                Change::Goto(state) => !covered.contains(&state),
                change => matches!(change, Change::Restart(_)),
            };
            self.leave_state(target, keep);
            if matches!(change, Change::Restart(_)) {
                self.empty_state(target);
            }
            if keep == 0 && (target != base || matches!(change, Change::Restart(_))) {
                self.swap_cameras(base, target);
            }
            self.states.previous = current;
            self.enter_state(target);
        }
        self.report(Error::new(format!(
            "the state changed {MOST_ROUNDS} times in one tick, last to {:?}",
            self.state()
        )));
    }

    /// Leaves the current state, with `keep` states of the stack staying under `target`.
    fn leave_state(&mut self, target: StateId, keep: usize) {
        let current = self.states.current;
        if current != NO_STATE {
            self.call_in_state(Call::ExitState, current, Order::Newest);
            self.sweep();
        }
        self.states.covered.push(current);
        while self.states.covered.len() > keep {
            let left = self.states.covered.pop().unwrap_or(NO_STATE);
            let was_pushed = !self.states.covered.is_empty();
            if was_pushed && left != target {
                self.empty_state(left);
            }
        }
    }

    /// Puts away the cameras of the state at the bottom of the stack, and takes out those of the next.
    fn swap_cameras(&mut self, from: StateId, to: StateId) {
        let States { defined, first_cameras, .. } = &mut self.states;
        if let Some(from) = defined.get_mut(usize::from(from).wrapping_sub(1)) {
            from.cameras.clone_from(&self.cameras);
        }
        if let Some(to) = defined.get_mut(usize::from(to).wrapping_sub(1)) {
            self.cameras.clone_from(if to.built && !to.cameras.is_empty() { &to.cameras } else { first_cameras });
            to.cameras.clear();
        }
        self.cut_cameras();
    }

    fn enter_state(&mut self, state: StateId) {
        self.states.current = state;
        if state == NO_STATE {
            return;
        }
        self.sprites.edits.restart(false);
        let entry = &mut self.states.defined[usize::from(state) - 1];
        if !std::mem::replace(&mut entry.built, true) {
            entry.now = self.states.now;
            let build = self.rules.states.iter().find(|(name, _)| *name == entry.name).map(|(_, build)| build.clone());
            self.scoped(state, |world| build.map(|build| build(world)));
            self.checkpoint("the function that fills a state");
        }
        self.behaviors.queue_unbegun(state);
        self.schedule.release_held(state);
        self.announce(Call::EnterState, state);
        self.settle();
    }

    fn empty_state(&mut self, state: StateId) {
        if state == NO_STATE {
            return;
        }
        self.despawn_state(state);
        self.behaviors.remove_state(state);
        self.end_removed_behaviors(Some(Ending::StateEmptied));
        // What those made in the state, such as explosions, goes before it begins.
        self.despawn_state(state);
        self.behaviors.bury_state(state);
        // What they said is heard now, and not by the state's next life.
        self.settle();
        self.schedule.remove_state(state);
        self.states.defined[usize::from(state) - 1].built = false;
    }
}
