//! Messages, timers and sequences. All three are tasks: a step, its recipient, and when it is due.

use std::collections::VecDeque;

use compact_str::CompactString;
use dacapo_macros::verbs;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::behavior::{Call, Order};
use crate::error::ensure;
use crate::facts::{AssetId, Facts};
use crate::state::{NO_STATE, StateId};
use crate::{Animate, BehaviorId, Data, Ease, Me, Message, Result, SpriteId, Ticks, To, World};

/// Who gets a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Recipient {
    /// Every behavior on a sprite.
    Sprite(SpriteId),
    /// One free behavior.
    Behavior(BehaviorId),
    /// Every behavior of the current state, and those with no state.
    Everyone,
}

impl From<SpriteId> for Recipient {
    fn from(sprite: SpriteId) -> Self {
        Self::Sprite(sprite)
    }
}

impl From<BehaviorId> for Recipient {
    fn from(behavior: BehaviorId) -> Self {
        Self::Behavior(behavior)
    }
}

/// One step of a sprite's [`sequence`](Me::sequence).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Step {
    /// Does nothing for a while.
    Wait(Ticks),
    /// Runs a tween to its end.
    Tween(To, Ticks, Ease),
    /// Sets a property at once.
    Set(To),
    /// Shows an image, or loops an animation; see [`Step::show`].
    Show(CompactString),
    /// Plays an animation once, to its end; see [`Step::animate`].
    Animate(CompactString),
    /// Shows or hides the sprite.
    Visible(bool),
    /// Starts or stops its flicker.
    Flicker(bool),
    /// Sends it a message; see [`Step::send`].
    Send(Message),
    /// Despawns it.
    Despawn,
}

impl Step {
    /// It stays, fades to nothing, and is despawned.
    pub fn fade(stay: Ticks, time: Ticks) -> [Self; 3] {
        [Self::Wait(stay), Self::Tween(To::Alpha(0.0), time, Ease::In), Self::Despawn]
    }

    /// For a banner that starts with no scale: it springs up, stays, fades, and is despawned.
    pub fn announcement(spring: Ticks, stay: Ticks) -> [Self; 4] {
        let [wait, fade, despawn] = Self::fade(stay, Ticks(24));
        [Self::Tween(To::Scale(glam::Vec2::ONE), spring, Ease::OutBack), wait, fade, despawn]
    }
}

impl Step {
    /// A step that sends `message` to the sprite's behaviors.
    pub fn send(message: impl Data) -> Self {
        Self::Send(Message::new(message))
    }

    /// A step that shows an image, or loops an animation.
    pub fn show(name: &str) -> Self {
        Self::Show(name.into())
    }

    /// A step that plays an animation once, to its end.
    pub fn animate(name: &str) -> Self {
        Self::Animate(name.into())
    }

    fn ticks(&self, facts: &Facts, image: AssetId) -> u32 {
        match self {
            Self::Wait(time) | Self::Tween(_, time, _) => time.0,
            Self::Animate(name) => facts
                .animation_for(image, name)
                .ok()
                .and_then(|id| facts.animations.get(id))
                .map_or(0, |facts| facts.length().0),
            _ => 0,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Task {
    to: Recipient,
    step: Step,
    /// The task stands still unless this state is active.
    state: StateId,
    wait: u32,
    /// Ticks between repeats, or 0 for none.
    period: u32,
    source: Source,
    serial: u64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Source {
    Message,
    Timer,
    Sequence,
}

/// The tasks that one call can cancel: a recipient's timers with one type of message, or (`None`) its sequences.
type Group = (Recipient, Option<&'static str>);

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Schedule {
    waiting: Vec<Task>,
    due: VecDeque<Task>,
    serial: u64,
    /// Each group's tasks up to a serial are void. They are dropped in one pass at the end of the tick.
    #[serde(skip)]
    cancelled: FxHashMap<Group, u64>,
}

impl Task {
    fn is_cancelled(&self, cancelled: &FxHashMap<Group, u64>) -> bool {
        let kind = match (self.source, &self.step) {
            (Source::Timer, Step::Send(message)) => Some(message.registration().name),
            (Source::Sequence, _) => None,
            _ => return false,
        };
        !cancelled.is_empty() && cancelled.get(&(self.to, kind)).is_some_and(|&serial| self.serial <= serial)
    }
}

impl Schedule {
    /// Adds a task. If it is `late`, all but an immediate first run come a tick later.
    fn add(&mut self, mut task: Task, late: bool) {
        self.serial = self.serial.wrapping_add(1);
        task.serial = self.serial;
        let next = if task.wait > 0 { task.wait } else { task.period };
        if task.wait == 0 {
            self.due.push_back(task.clone());
        }
        if next > 0 {
            self.waiting.push(Task { wait: next.saturating_add(late.into()), ..task });
        }
    }

    /// Makes due what arrived for `state` while it was frozen.
    pub fn release_held(&mut self, state: StateId) {
        self.due.extend(self.waiting.extract_if(.., |task| task.wait == 0 && task.state == state));
    }

    fn retain(&mut self, keep: impl Fn(&Task) -> bool) {
        self.waiting.retain(&keep);
        self.due.retain(&keep);
    }

    pub fn remove_state(&mut self, state: StateId) {
        self.retain(|task| task.state != state);
    }

    pub fn check(&self, last_state: StateId) -> Result {
        ensure(
            self.waiting.iter().chain(&self.due).all(|task| task.state <= last_state),
            "a timer is in an unknown state",
        )
    }
}

#[verbs(world)]
impl World {
    /// Sends a message to a sprite's behaviors or to a free behavior.
    ///
    /// It arrives on this tick, once the behaviors have all had their turn, or when the recipient's state is
    /// next current. Messages arrive in the order sent. One for something that is gone is dropped.
    pub fn send(&mut self, to: impl Into<Recipient>, message: impl Data) {
        self.post(to.into(), Message::new(message));
    }

    /// Sends a message to every behavior of the current state, and to those with no state.
    pub fn broadcast(&mut self, message: impl Data) {
        self.post(Recipient::Everyone, Message::new(message));
    }
}

impl World {
    /// Sends `message` to the running behavior after `delay`. Outside a behavior, it is broadcast.
    pub fn after(&mut self, delay: Ticks, message: impl Data) {
        self.set_timer(self.running_recipient(), self.states.scope, delay.0, 0, Message::new(message));
    }

    /// Like [`after`](Self::after), again and again.
    pub fn every(&mut self, period: Ticks, message: impl Data) {
        let period = period.0.max(1);
        self.set_timer(self.running_recipient(), self.states.scope, period, period, Message::new(message));
    }

    /// Stops the running behavior's timers that would send a `T`.
    pub fn cancel<T: Data>(&mut self) {
        self.cancel_group((self.running_recipient(), Some(T::registration().name)));
    }

    pub(crate) fn post(&mut self, to: Recipient, message: Message) {
        let state = match to {
            Recipient::Sprite(id) => self.sprites.index(id).map(|index| self.sprites.tags[index].state),
            Recipient::Behavior(id) => self.behaviors.locate(id).map(|at| self.behaviors.meta(at).state),
            Recipient::Everyone => Some(NO_STATE),
        };
        if let Some(state) = state {
            let step = Step::Send(self.checked(message));
            self.schedule.add(Task { to, step, state, wait: 0, period: 0, source: Source::Message, serial: 0 }, false);
        }
    }

    fn set_timer(&mut self, to: Recipient, state: StateId, wait: u32, period: u32, message: Message) {
        let step = Step::Send(self.checked(message));
        self.schedule.add(Task { to, step, state, wait, period, source: Source::Timer, serial: 0 }, false);
    }

    fn running_recipient(&self) -> Recipient {
        self.behaviors.running.map_or(Recipient::Everyone, |at| self.behaviors.meta(at).id.into())
    }

    fn cancel_group(&mut self, group: Group) {
        self.schedule.cancelled.insert(group, self.schedule.serial);
        if !self.clock.in_tick {
            self.drop_cancelled_tasks();
        }
    }

    pub(crate) fn drop_cancelled_tasks(&mut self) {
        if !self.schedule.cancelled.is_empty() {
            let mut cancelled = std::mem::take(&mut self.schedule.cancelled);
            self.schedule.retain(|task| !task.is_cancelled(&cancelled));
            cancelled.clear();
            self.schedule.cancelled = cancelled;
        }
    }

    /// Counts a tick off every task of an active state.
    pub(crate) fn advance_schedule(&mut self) {
        let Self { schedule: Schedule { waiting, due, .. }, states, sprites, behaviors, .. } = self;
        waiting.retain_mut(|task| {
            if matches!(task.to, Recipient::Sprite(id) if sprites.index(id).is_none()) {
                return false;
            }
            let active = states.is_active(task.state);
            task.wait = task.wait.saturating_sub(active.into());
            if task.wait > 0 || !active {
                return true;
            }
            if matches!(task.to, Recipient::Behavior(id) if behaviors.locate(id).is_none()) {
                return false;
            }
            due.push_back(task.clone());
            task.wait = task.period;
            task.period > 0
        });
    }

    /// Runs the tasks that are due now, but not those that they add. Returns whether there were any.
    pub(crate) fn run_due_tasks(&mut self) -> bool {
        let count = self.schedule.due.len();
        for _ in 0..count {
            // Messages that each cause several would otherwise fill the memory.
            if self.schedule.due.len() > 2_000_000 {
                self.schedule.due.clear();
                self.report(crate::Error::new(
                    "over two million messages are waiting: they must be causing each other",
                ));
            }
            let Some(task) = self.schedule.due.pop_front() else { break };
            if task.is_cancelled(&self.schedule.cancelled) {
                continue;
            }
            if !self.states.is_active(task.state) {
                self.schedule.waiting.push(Task { wait: 0, period: 0, ..task });
                continue;
            }
            match (task.to, task.step) {
                (Recipient::Sprite(id), step) => self.run_step(id, step),
                (Recipient::Behavior(id), Step::Send(message)) => self.call_by_id(id, Call::Message(&message)),
                (Recipient::Everyone, Step::Send(message)) => self.call_active(Call::Message(&message), Order::Oldest),
                _ => {}
            }
        }
        count > 0
    }

    fn run_step(&mut self, id: SpriteId, step: Step) {
        let Some(mut sprite) = self.sprite_mut(id) else { return };
        match step {
            Step::Wait(_) => {}
            Step::Tween(to, time, ease) => _ = sprite.tween(to, time, ease),
            Step::Set(to) => _ = sprite.tween(to, Ticks(0), Ease::Linear),
            Step::Show(name) => _ = sprite.show(name.as_str()),
            Step::Animate(name) => {
                _ = sprite.animate_with(&name, Animate { once: true, restart: true, ..Animate::default() })
            }
            Step::Visible(visible) => sprite.visible = visible,
            Step::Flicker(flicker) => sprite.flicker = flicker,
            Step::Send(message) => self.call_on_sprite(id, Call::Message(&message)),
            Step::Despawn => sprite.die(),
        }
    }
}

impl Me<'_> {
    /// Grows to `scale` while it fades, and is then despawned: a ring, a ripple or a shockwave.
    pub fn swell(&mut self, scale: f32, time: Ticks) -> &mut Self {
        self.tween(To::Scale(glam::Vec2::splat(scale)), time, Ease::Out).sequence(Step::fade(Ticks(0), time))
    }

    /// Sends `message` to this sprite's behaviors after `delay`.
    pub fn after(&mut self, delay: Ticks, message: impl Data) -> &mut Self {
        self.world.set_timer(self.id.into(), self.task_state(), delay.0, 0, Message::new(message));
        self
    }

    /// Sends `message` to this sprite's behaviors every `period`.
    pub fn every(&mut self, period: Ticks, message: impl Data) -> &mut Self {
        let period = period.0.max(1);
        self.world.set_timer(self.id.into(), self.task_state(), period, period, Message::new(message));
        self
    }

    /// Stops this sprite's timers that would send a `T`.
    pub fn cancel<T: Data>(&mut self) -> &mut Self {
        self.world.cancel_group((self.id.into(), Some(T::registration().name)));
        self
    }

    /// Takes the steps one after another. Several sequences can run side by side.
    pub fn sequence(&mut self, steps: impl AsRef<[Step]>) -> &mut Self {
        self.add_steps(steps.as_ref(), 0)
    }

    /// Takes the steps one after another, for ever.
    pub fn repeat(&mut self, steps: impl AsRef<[Step]>) -> &mut Self {
        let period = steps
            .as_ref()
            .iter()
            .map(|step| step.ticks(&self.world.rules.facts, self.image))
            .fold(0, u32::saturating_add);
        self.add_steps(steps.as_ref(), period.max(1))
    }

    /// Stops this sprite's sequences and tweens where they are.
    pub fn stop_tweens(&mut self) -> &mut Self {
        self.world.cancel_group((self.id.into(), None));
        self.world.sprites.stop_tweens(self.id);
        self
    }

    fn add_steps(&mut self, steps: &[Step], period: u32) -> &mut Self {
        // A tween that starts after this tick's motion takes its first step on the next, and so ends a tick later.
        let (facts, image, late) = (self.world.rules.facts.clone(), self.image, !self.world.clock.motion_ahead);
        let timed = steps.iter().scan(0u32, |time, step| {
            Some((std::mem::replace(time, time.saturating_add(step.ticks(&facts, image))), step))
        });
        // The last steps of one round fall on the same tick as the first of the next, and must come before them.
        let closes_round = |(wait, _): &(u32, &Step)| period > 0 && *wait == period;
        for (wait, step) in timed.clone().filter(closes_round).chain(timed.filter(|timed| !closes_round(timed))) {
            let step = match step {
                Step::Wait(_) => continue,
                Step::Send(message) => Step::Send(self.world.checked(message.clone())),
                _ => step.clone(),
            };
            let state = self.task_state();
            self.world
                .schedule
                .add(Task { to: self.id.into(), step, state, wait, period, source: Source::Sequence, serial: 0 }, late);
        }
        self
    }

    /// That of the running behavior if it is on this sprite, and else the sprite's own.
    fn task_state(&self) -> StateId {
        let running = self.world.behaviors.running.map(|at| self.world.behaviors.meta(at));
        running.filter(|meta| meta.sprite == self.id).map_or(self.tag().state, |meta| meta.state)
    }
}
