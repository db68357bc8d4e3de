//! The state machine.

use compact_str::CompactString;
use dacapo_macros::verbs;
use serde::{Deserialize, Serialize};

use crate::behavior::{Call, Order};
use crate::error::ensure;
use crate::rules::Rules;
use crate::tick::MOST_ROUNDS;
use crate::{Error, Result, World};

/// A state's place among the world's states, from 1.
pub(crate) type StateId = u8;

/// The "state" of what is always there.
pub(crate) const NO_STATE: StateId = 0;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct States {
    defined: Vec<State>,
    pub current: StateId,
    previous: StateId,
    /// The states under a pushed one, from the bottom. They are drawn but frozen.
    covered: Vec<StateId>,
    next: Option<Change>,
    /// The state that anything made now will belong to.
    #[serde(skip)]
    pub scope: StateId,
}

#[derive(Clone, Serialize, Deserialize)]
struct State {
    name: CompactString,
    built: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Change {
    Goto(StateId),
    Restart(StateId),
    Push(StateId),
    Pop,
}

impl States {
    pub fn new(rules: &Rules) -> Self {
        let mut states = Self {
            defined: Vec::new(),
            current: NO_STATE,
            previous: NO_STATE,
            covered: Vec::new(),
            next: None,
            scope: NO_STATE,
        };
        states.define(rules);
        states.next = (!states.defined.is_empty()).then_some(Change::Goto(1));
        states
    }

    /// Adds the states of `rules` that aren't known yet: all of them, or those that are newer than a save.
    pub fn define(&mut self, rules: &Rules) {
        for (name, _) in &rules.states {
            if self.id(name).is_none() && self.last() < StateId::MAX {
                self.defined.push(State { name: name.into(), built: false });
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

    fn id(&self, name: &str) -> Option<StateId> {
        self.defined.iter().position(|state| state.name == name).map(|index| index as StateId + 1)
    }

    pub fn name(&self, state: StateId) -> &str {
        usize::from(state).checked_sub(1).map_or("", |index| &self.defined[index].name)
    }

    pub fn check(&self) -> Result {
        ensure(self.defined.len() <= StateId::MAX.into(), "it has too many states")?;
        let next = match self.next {
            Some(Change::Goto(state) | Change::Restart(state) | Change::Push(state)) => Some(state),
            Some(Change::Pop) | None => None,
        };
        let mut used = self.covered.iter().copied().chain([self.current, self.previous]).chain(next);
        ensure(
            used.all(|state| state <= self.last()) && next != Some(NO_STATE),
            "it is in a state that it doesn't define",
        )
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

    /// Goes to a state at the end of this tick, and finds it as it was left. Of several changes, the last counts.
    pub fn goto(&mut self, state: &str) {
        self.states.next = self.state_id(state).map(Change::Goto).or(self.states.next);
    }

    /// Goes to a state afresh: all that belongs to it is removed, and its function fills it again.
    pub fn restart(&mut self, state: &str) {
        self.states.next = self.state_id(state).map(Change::Restart).or(self.states.next);
    }

    /// Enters a state over this one, which stays drawn but frozen. Leaving a pushed state empties it.
    pub fn push(&mut self, state: &str) {
        self.states.next = self.state_id(state).map(Change::Push).or(self.states.next);
    }

    /// Leaves a pushed state for the one under it.
    pub fn pop(&mut self) {
        self.states.next = Some(Change::Pop);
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
            let Some(change) = self.states.next.take() else { return };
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
            self.leave_state(target, keep);
            if matches!(change, Change::Restart(_)) {
                self.empty_state(target);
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
            self.settle();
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

    fn enter_state(&mut self, state: StateId) {
        self.states.current = state;
        if state == NO_STATE {
            return;
        }
        self.cut_cameras();
        let entry = &mut self.states.defined[usize::from(state) - 1];
        if !std::mem::replace(&mut entry.built, true) {
            let build = self.rules.states.iter().find(|(name, _)| *name == entry.name).map(|(_, build)| build.clone());
            self.scoped(state, |world| build.map(|build| build(world)));
            self.checkpoint("the function that fills a state");
        }
        self.behaviors.queue_unbegun(state);
        self.announce(Call::EnterState, state);
        self.settle();
    }

    fn empty_state(&mut self, state: StateId) {
        if state == NO_STATE {
            return;
        }
        // An `end` may make more in the state, such as an explosion. That goes too, before it begins.
        for _ in 0..MOST_ROUNDS {
            self.despawn_state(state);
            self.behaviors.remove_state(state);
            if !self.end_removed_behaviors() {
                break;
            }
        }
        self.schedule.remove_state(state);
        self.states.defined[usize::from(state) - 1].built = false;
    }
}
