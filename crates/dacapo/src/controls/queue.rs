//! Handing changes to ticks, so that each press and each release reaches exactly one.

use std::collections::VecDeque;

use dacapo_core::{Controls, Input, Pointer, PointerButton};

type Hands = [Controls; Input::PLAYERS];

/// What the coming ticks will see. Changes share a tick unless one would hide another.
pub(super) struct Queue {
    /// What the last tick saw, and then what each of the next ones will.
    states: VecDeque<Hands>,
}

impl Queue {
    /// After a long stall, presses past this many ticks' worth are merged rather than played out late.
    const LONGEST: usize = 64;

    pub fn new() -> Self {
        let mut states = VecDeque::with_capacity(Self::LONGEST);
        states.push_back(Hands::default());
        Self { states }
    }

    pub fn push(&mut self, now: Hands) {
        let last = self.states.len() - 1;
        if now == self.states[last] {
            return;
        }
        let hidden =
            |player: usize| would_hide(&self.states[last - 1][player], &self.states[last][player], &now[player]);
        if last == 0 || (self.states.len() < Self::LONGEST && (0..Input::PLAYERS).any(hidden)) {
            self.states.push_back(now);
        } else {
            self.states[last] = now;
        }
    }

    pub fn next(&mut self) -> Hands {
        if self.states.len() > 1 {
            self.states.pop_front();
        }
        self.states[0]
    }
}

/// Whether replacing `pending` by `now` would undo a press or release since `before`, or move a click.
fn would_hide(before: &Controls, pending: &Controls, now: &Controls) -> bool {
    let buttons = |pointer: &Pointer| {
        [PointerButton::Left, PointerButton::Right, PointerButton::Middle].map(|button| pointer.held(button))
    };
    let mut pointers = before.pointers.iter().zip(&pending.pointers).zip(&now.pointers);
    (before.buttons ^ pending.buttons) & (pending.buttons ^ now.buttons) != 0
        || pointers.any(|((before, pending), now)| buttons(before) != buttons(pending) && pending != now)
}
