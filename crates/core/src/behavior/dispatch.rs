//! Sending events: who gets each, and in what order.

use std::cmp::Reverse;

use super::column::{Life, Meta};
use super::{At, BehaviorId, Behaviors, Call, Ending};
use crate::probe::Probe;
use crate::sprite::Tag;
use crate::state::StateId;
use crate::tick::MOST_ROUNDS;
use crate::{Error, SpriteId, World};

/// Who goes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Oldest,
    Newest,
}

type Roll = Vec<(BehaviorId, At)>;

impl World {
    /// Gives every type its turn at `tick`.
    pub(crate) fn tick_behaviors(&mut self) {
        for index in 0..self.behaviors.columns.len() {
            let tick = self.behaviors.columns[index].code.tick;
            self.run(index, Call::Tick, |world| tick(world, index));
        }
    }

    fn call(&mut self, at: At, call: Call) {
        let code = self.behaviors.column(at).code;
        self.run(at.column, call, |world| {
            (code.call)(world, at, call);
            true
        });
    }

    /// Runs a game's code, unless its type ignores the event. `code` returns whether it called anyone.
    fn run(&mut self, column: usize, call: Call, code: impl FnOnce(&mut World) -> bool) {
        let registration = self.behaviors.columns[column].registration;
        if registration.ignores(call.hook()) {
            return;
        }
        let outside = (self.states.scope, self.behaviors.running);
        self.lap(|| outside.1.map_or(Probe::ENGINE, |at| self.behaviors.column(at).registration.name));
        let called = code(self);
        self.lap(|| registration.name);
        (self.states.scope, self.behaviors.running) = outside;
        if self.trace.is_some() && called && !registration.ignores(call.hook()) {
            self.checkpoint_behavior(registration.name, call.method());
        }
    }

    /// Calls a behavior if it has begun, hasn't been removed, and isn't frozen. Returns whether it did.
    pub(crate) fn call_if_active(&mut self, at: At, call: Call) -> bool {
        let meta = self.behaviors.meta(at);
        let active = meta.life == Life::Live && self.states.is_active(meta.state);
        if active {
            self.call(at, call);
        }
        active
    }

    pub(crate) fn call_by_id(&mut self, id: BehaviorId, call: Call) {
        if let Some(at) = self.behaviors.locate(id) {
            self.call_if_active(at, call);
        }
    }

    pub(crate) fn call_on_sprite(&mut self, sprite: SpriteId, call: Call) {
        if sprite != SpriteId::NONE {
            self.call_up_to(sprite, BehaviorId(u64::MAX), call);
        }
    }

    /// Calls a sprite's behaviors, or for no sprite the free ones, but for those that are newer than `newest`.
    pub(crate) fn call_up_to(&mut self, sprite: SpriteId, newest: BehaviorId, call: Call) {
        self.call_roll(call, Order::Oldest, |behaviors, roll| {
            let columns = behaviors.columns.iter().enumerate();
            for (index, column) in columns.filter(|(_, column)| !column.registration.ignores(call.hook())) {
                let entry = |row: usize| (column.metas[row].id, At { column: index, row });
                match column.free_layer {
                    Some(_) if sprite == SpriteId::NONE => roll.extend((0..column.metas.len()).map(entry)),
                    None if sprite != SpriteId::NONE => roll.extend(column.rows_of(sprite).map(entry)),
                    _ => {}
                }
            }
            roll.retain(|(id, _)| *id <= newest);
        });
    }

    /// Calls the behaviors of the current state, and those with none.
    pub(crate) fn call_active(&mut self, call: Call, order: Order) {
        self.call_where(call, order, |_| true);
    }

    pub(crate) fn call_in_state(&mut self, call: Call, state: StateId, order: Order) {
        self.call_where(call, order, |meta| meta.state == state);
    }

    fn call_where(&mut self, call: Call, order: Order, wanted: impl Fn(&Meta) -> bool) {
        self.call_roll(call, order, |behaviors, roll| {
            roll.extend(
                behaviors.listening(call.hook()).filter(|(_, meta)| wanted(meta)).map(|(at, meta)| (meta.id, at)),
            );
        });
    }

    /// Draws up the list before the first call, so that the calls can add and remove as they like.
    fn call_roll(&mut self, call: Call, order: Order, fill: impl FnOnce(&Behaviors, &mut Roll)) {
        self.begin_new_behaviors();
        let mut roll = std::mem::take(&mut self.behaviors.roll);
        fill(&self.behaviors, &mut roll);
        self.go_through(roll, order, |world, at| _ = world.call_if_active(at, call));
    }

    fn go_through(&mut self, mut roll: Roll, order: Order, visit: impl Fn(&mut World, At)) {
        roll.sort_unstable_by_key(|(id, _)| *id);
        if order == Order::Newest {
            roll.reverse();
        }
        roll.drain(..).for_each(|(_, at)| visit(self, at));
        self.behaviors.roll = roll;
    }

    /// Sends `init` or `enter_state` to the behaviors of `state`, and then to those that the calls make.
    pub(crate) fn announce(&mut self, call: Call, state: StateId) {
        let mut told = BehaviorId(0);
        for _ in 0..MOST_ROUNDS {
            if !matches!(call, Call::Init) {
                self.begin_new_behaviors();
            }
            if told == self.behaviors.newest() {
                return;
            }
            let mut roll = std::mem::take(&mut self.behaviors.roll);
            let listening = self.behaviors.present(|column| !column.registration.ignores(call.hook()));
            roll.extend(
                listening.filter(|(_, meta)| meta.state == state && meta.id > told).map(|(at, meta)| (meta.id, at)),
            );
            told = self.behaviors.newest();
            self.go_through(roll, Order::Oldest, |world, at| {
                if world.behaviors.meta(at).is_present() {
                    world.call(at, call);
                }
            });
        }
        self.report_runaway(call);
    }

    /// Sends `begin` to the new behaviors of active states, and to those that they make.
    pub(crate) fn begin_new_behaviors(&mut self) {
        for _ in 0..MOST_ROUNDS {
            if self.behaviors.new.is_empty() {
                return;
            }
            let mut roll = std::mem::take(&mut self.behaviors.roll);
            roll.append(&mut self.behaviors.new);
            self.go_through(roll, Order::Oldest, |world, at| {
                let meta = &mut world.behaviors.columns[at.column].metas[at.row];
                if meta.life == Life::New && world.states.is_active(meta.state) {
                    meta.life = Life::Live;
                    world.call(at, Call::Begin);
                }
            });
        }
        self.report_runaway(Call::Begin);
    }

    /// Sends `end` to the behaviors removed so far. Returns whether there were any.
    pub(crate) fn end_removed_behaviors(&mut self, why: Option<Ending>) -> bool {
        if self.behaviors.ending.is_empty() {
            return false;
        }
        let mut roll = std::mem::take(&mut self.behaviors.roll);
        roll.append(&mut self.behaviors.ending);
        self.go_through(roll, Order::Newest, |world, at| world.end(at, why));
        true
    }

    fn end(&mut self, at: At, why: Option<Ending>) {
        let Meta { life, sprite, .. } = *self.behaviors.meta(at);
        if life != Life::Gone {
            let cause = match sprite != SpriteId::NONE && self.sprites.index(sprite).is_none() {
                true if self.sprites.tags[self.sprites.row(sprite)].flags & Tag::RECYCLED != 0 => Ending::Recycled,
                true => Ending::Despawned,
                false => Ending::Removed,
            };
            self.behaviors.columns[at.column].retire(at.row);
            self.call(at, Call::End(why.unwrap_or(cause)));
            self.behaviors.columns[at.column].bury(at.row);
        }
    }

    /// What these calls make never begins, and so doesn't end.
    pub(crate) fn end_everything(&mut self) {
        let mut all: Vec<_> = self.behaviors.present(|_| true).map(|(at, meta)| (at, *meta)).collect();
        all.sort_unstable_by_key(|(_, meta)| Reverse((meta.state, meta.sprite != SpriteId::NONE, meta.id)));
        all.into_iter().for_each(|(at, _)| self.end(at, Some(Ending::Exit)));
    }

    fn report_runaway(&self, call: Call) {
        let method = call.method();
        self.report(Error::new(format!(
            "`{method}` keeps making behaviors whose `{method}` makes more, {MOST_ROUNDS} deep"
        )));
    }
}
