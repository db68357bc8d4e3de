//! The order of a tick, and the clock that pausing and hit-stop hold.

use dacapo_macros::verbs;
use serde::{Deserialize, Serialize};

use crate::behavior::{Call, Order};
use crate::state::NO_STATE;
use crate::{Error, Event, Input, Recipient, Tick, Ticks, World};

/// Events cause events. After this many generations in one go, the rest wait for the next chance.
pub(crate) const MOST_ROUNDS: usize = 256;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Clock {
    ticks: u64,
    paused: bool,
    wants_pause: bool,
    /// Ticks of hit-stop still to come.
    stop: u32,
    /// The last tick was stopped, so no behavior has seen its presses.
    stopped: bool,
    #[serde(skip)]
    pub in_tick: bool,
    /// Tweens will take a step before this tick ends.
    #[serde(skip)]
    pub motion_ahead: bool,
}

impl World {
    /// Moves the world on by a sixtieth of a second.
    ///
    /// The order is: input and pointer events; timers; each behavior's `tick`; motion, tweens and animation; parts, such as
    /// the physics, and their contacts; cameras; a change of state or pause; and the sweep, which runs `end` for what was removed. Messages and
    /// `begin` are delivered between these steps.
    pub fn tick(&mut self, input: &Input) {
        if self.clock.in_tick {
            return self
                .report(Error::new("a behavior can't tick the world that is running it, or a clone made meanwhile"));
        }
        self.requests.clear();
        self.runs.start_tick();
        self.advance_sounds();
        // What was added from outside since the last tick is there at this one's start.
        self.sprites.start_tick();
        self.sprites.edits.restart(true);
        self.cameras.iter_mut().for_each(crate::Camera::start_tick);
        self.clock.in_tick = true;
        self.clock.ticks = self.clock.ticks.wrapping_add(1);

        let stopped = self.clock.stop > 0 && !self.clock.paused;
        let moving = !stopped && !self.clock.paused;
        self.clock.stop -= u32::from(stopped);
        self.clock.motion_ahead = moving;
        if moving {
            self.states.count_tick();
            self.advance_schedule();
        }
        self.take_input(input, stopped);
        self.settle();

        if moving {
            self.tick_behaviors();
            self.settle();
            self.clock.motion_ahead = false;
            self.step_motion();
            self.step_tweens();
            self.step_animations();
            self.step_sliders();
            self.checkpoint("the engine's motion");
            self.step_parts();
            self.follow_with_cameras();
        } else if self.clock.paused {
            self.call_active(Call::Paused, Order::Oldest);
        }
        self.close_tick();
    }

    /// Sends `end` to every behavior, as when the program exits: state by state from the last defined, then
    /// those with no state; in each, sprite behaviors and then free ones, newest first.
    #[doc(hidden)]
    pub fn shut_down(&mut self) {
        self.requests.clear();
        self.shut_down_runs();
        self.sweep();
        self.end_everything();
    }

    /// Whether time is passing.
    pub(crate) fn is_moving(&self) -> bool {
        !self.clock.paused && !self.clock.stopped
    }

    /// Everything before the first tick.
    pub(crate) fn open(&mut self) {
        if let Some(state) = self.start.state.clone() {
            self.goto(&state);
        }
        for setup in &self.rules.clone().setups {
            setup(self);
            self.checkpoint("the game's setup");
        }
        self.announce(Call::Init, NO_STATE);
        self.settle();
        self.states.first_cameras.clone_from(&self.cameras);
        self.close_tick();
    }

    fn take_input(&mut self, input: &Input, stopped: bool) {
        let unseen = std::mem::replace(&mut self.clock.stopped, stopped);
        if !unseen {
            self.events.clear();
        }
        self.events.extend_from_slice(&input.events);
        if input.events.iter().any(|event| matches!(event, Event::Loaded)) {
            // What is held now was pressed in another world, perhaps to ask for this one.
            self.players.iter_mut().zip(&input.players).for_each(|(player, held)| player.controls = *held);
            self.forget_caches();
        }
        let before = self.players.map(|player| player.controls.pointers);
        for (player, controls) in self.players.iter_mut().zip(&input.players).take(self.start.players.into()) {
            player.advance(controls, unseen);
        }
        for event in &input.events {
            match event {
                Event::Message(message) => self.post(Recipient::Everyone, message.clone()),
                Event::Kept(kept) => self.take_kept(kept),
                Event::Tune(name, value) => self.set_tuned(name, *value),
                Event::Analysed(sound, state) => self.set_analysed(sound, state),
                Event::Visible(area) if self.rules.runs.is_some() => self.visible = *area,
                _ => {}
            }
        }
        self.begin_new_behaviors();
        self.send_pointer_events(&before);
    }

    /// Delivers `begin`, messages and timers until there are none left.
    pub(crate) fn settle(&mut self) {
        for _ in 0..MOST_ROUNDS {
            self.begin_new_behaviors();
            if !self.run_due_tasks() {
                break;
            }
        }
    }

    fn close_tick(&mut self) {
        self.settle();
        self.sprites.edits.restart(false);
        self.change_state();
        if self.clock.wants_pause != self.clock.paused {
            self.clock.paused = self.clock.wants_pause;
            match self.clock.paused {
                true => self.call_active(Call::BeginPause, Order::Oldest),
                false => self.call_active(Call::EndPause, Order::Newest),
            }
        }
        self.sweep();
        self.keep_cameras_in_bounds();
        self.drop_cancelled_tasks();
        self.settle_sounds();
        self.behaviors.compact();
        self.sprites.end_tick();
        self.sprites.edits.restart(false);
        self.clock.in_tick = false;
    }

    /// Runs `end` for all that was removed, and only then frees it.
    pub(crate) fn sweep(&mut self) {
        for _ in 0..MOST_ROUNDS {
            self.settle();
            if !self.end_removed_behaviors(None) {
                // No behavior is waiting for its `end`, so nothing can still look at a despawned sprite.
                return self.sprites.free_despawned();
            }
        }
    }
}

#[verbs(world)]
impl World {
    /// The clock of the running code's state, or outside a behavior that of the current state.
    ///
    /// It stands still during a pause, a hit-stop, and while its state isn't current, so deadlines keep.
    #[inline]
    pub fn now(&self) -> Tick {
        let outside = self.behaviors.running.is_none() && self.states.scope == NO_STATE;
        self.states.now(if outside { self.states.current } else { self.states.scope })
    }

    /// How many ticks have been run, paused or not.
    pub fn ticks(&self) -> u64 {
        self.clock.ticks
    }

    /// Pauses or resumes at the end of this tick. While paused, behaviors get `paused` instead of `tick`.
    pub fn set_paused(&mut self, paused: bool) {
        self.clock.wants_pause = paused;
    }

    /// Whether the game is paused.
    pub fn is_paused(&self) -> bool {
        self.clock.paused
    }

    /// Freezes the game for a moment, to give a blow its weight. Presses made meanwhile arrive when it ends.
    pub fn hit_stop(&mut self, time: Ticks) {
        self.clock.stop = self.clock.stop.max(time.0);
    }
}
