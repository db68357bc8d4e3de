//! Pointer events: who hears of the mouse and of each finger.

use std::cmp::Ordering;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::behavior::{At, Call, Hook};
use crate::{BehaviorId, Controls, Input, Me, Pointer, PointerButton, SpriteId, World};

/// What a pointer did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerKind {
    /// It came over the sprite.
    Enter,
    /// It is over the sprite. Sent on every tick, from the one on which it enters.
    Within,
    /// It left the sprite, or the screen.
    Leave,
    /// A button went down. A sprite hears of it only if the pointer is over it.
    Down,
    /// A button came up. A sprite hears of it only if the pointer is over it.
    Up,
    /// A button that went down on the sprite came up somewhere else.
    UpOutside,
    /// It moved with a button held. A sprite hears of it only if the pointer is over it, or it has grabbed it.
    Move,
}

/// Something that the mouse or a finger did. Free behaviors get only `Down`, `Up` and `Move`.
///
/// Sprites hear first, from the topmost down, and then the free behaviors.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointerEvent {
    /// What it did.
    pub kind: PointerKind,
    /// The button of a `Down`, `Up` or `UpOutside`; `Left` for the others.
    pub button: PointerButton,
    /// Where it is in the sprite's layer, or for a free behavior in the world.
    pub position: Vec2,
    /// Where it is on the screen.
    pub on_screen: Vec2,
    /// 0 for the mouse, and 1 to 7 for fingers.
    pub index: u8,
    /// Whose pointer it is, from 0.
    pub player: u8,
    /// Whether no other sprite that listens for pointers is over this one here. For a free behavior: whether none is here.
    pub topmost: bool,
    /// Whether this is the `Up` of a button that also went down on this sprite.
    pub click: bool,
}

/// A player and one of their pointers.
type PointerId = (u8, u8);

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Pointers {
    contacts: Vec<Contact>,
    grabs: Vec<Grab>,
    #[serde(skip)]
    listeners: Vec<Listener>,
}

/// A behavior that a pointer is over, or was pressed on.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Contact {
    pointer: PointerId,
    behavior: BehaviorId,
    inside: bool,
    pressed: u8,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Grab {
    pointer: PointerId,
    sprite: SpriteId,
    /// From the pointer to the sprite's position, if the sprite is being dragged.
    drag: Option<Vec2>,
}

/// A behavior that may hear of a pointer on this tick.
#[derive(Clone, Copy)]
struct Listener {
    /// Whether its code has had an event from this pointer. Only then can it be known to have a use for them.
    heard: bool,
    at: At,
    /// `None` for a free behavior.
    sprite: Option<(SpriteId, usize)>,
    position: Vec2,
    inside: bool,
    was: Contact,
}

impl Pointers {
    fn grab(&self, pointer: PointerId) -> Option<Grab> {
        self.grabs.iter().find(|grab| grab.pointer == pointer).copied()
    }
}

impl Me<'_> {
    /// Takes a pressed pointer for this sprite until its buttons are up.
    ///
    /// Nothing under the sprite, and no free behavior, hears of it from now on. The sprite gets `Move` wherever it goes.
    pub fn grab(&mut self, pointer: &PointerEvent) {
        self.take_pointer(pointer, None);
    }

    /// Grabs a pressed pointer, and moves with it.
    pub fn drag(&mut self, pointer: &PointerEvent) {
        self.take_pointer(pointer, Some(self.world_position() - pointer.position));
    }

    fn take_pointer(&mut self, event: &PointerEvent, drag: Option<Vec2>) {
        let pointer = (event.player, event.index);
        self.world.pointers.grabs.retain(|grab| grab.pointer != pointer);
        self.world.pointers.grabs.push(Grab { pointer, sprite: self.id, drag });
    }
}

impl World {
    pub(crate) fn send_pointer_events(&mut self, before: &[[Pointer; Controls::POINTERS]; Input::PLAYERS]) {
        for (player, before) in before.iter().enumerate().take(self.start.players.into()) {
            for (index, &was) in before.iter().enumerate() {
                let now = self.players[player].controls.pointers[index];
                let pointer = (player as u8, index as u8);
                if was.is_present()
                    || now.is_present()
                    || self.pointers.contacts.iter().any(|contact| contact.pointer == pointer)
                {
                    self.send_events_of(pointer, was, now);
                }
            }
        }
    }

    fn send_events_of(&mut self, pointer: PointerId, was: Pointer, now: Pointer) {
        use PointerKind::*;
        let (pressed, released) = (now.buttons & !was.buttons, was.buttons & !now.buttons);
        self.follow_grab(pointer, now.on_screen());
        let mut listeners = std::mem::take(&mut self.pointers.listeners);
        // A finger that lifts is still at its last place for the `Up`.
        self.find_listeners(
            pointer,
            now.on_screen(),
            now.is_present() || (released != 0 && !now.cancelled),
            &mut listeners,
        );

        let mut send = |world: &mut World, kind, button: PointerButton, hears: &dyn Fn(&Listener) -> bool| {
            // The highest sprite under the pointer that has turned out to listen.
            let mut top = None;
            for listener in &mut listeners {
                let sprite = listener.sprite.map(|(id, _)| id);
                // An earlier listener may have just taken the pointer.
                let taken = world.pointers.grab(pointer).is_some_and(|grab| sprite != Some(grab.sprite));
                if hears(listener) && (!taken || matches!(kind, Leave | UpOutside)) {
                    let ((player, index), position, on_screen) = (pointer, listener.position, now.on_screen());
                    let (topmost, click) =
                        (top.is_none() || top == sprite, kind == Up && listener.was.pressed & button.mask() != 0);
                    let event = PointerEvent { kind, button, position, on_screen, index, player, topmost, click };
                    let called = world.call_if_active(listener.at, Call::Pointer(event));
                    listener.heard |=
                        called && !world.behaviors.column(listener.at).registration.ignores(Hook::Pointer);
                }
                top = top.or(sprite.filter(|_| listener.inside && listener.heard));
            }
        };
        let over = |listener: &Listener| listener.inside;
        let over_or_free = |listener: &Listener| listener.inside || listener.sprite.is_none();
        let left = PointerButton::Left;
        send(self, Leave, left, &|listener| listener.was.inside && !listener.inside);
        send(self, Enter, left, &|listener| listener.inside && !listener.was.inside);
        send(self, Within, left, &over);
        if was.buttons != 0 && now.on_screen() != was.on_screen() {
            let grabber = self.pointers.grab(pointer).map(|grab| grab.sprite);
            send(self, Move, left, &|listener| over_or_free(listener) || listener.sprite.map(|(id, _)| id) == grabber);
        }
        for button in PointerButton::ALL {
            let (went_down, came_up) = (pressed & button.mask() != 0, released & button.mask() != 0);
            send(self, Down, button, &|listener| went_down && over_or_free(listener));
            send(self, Up, button, &|listener| came_up && over_or_free(listener));
            // It may also have come up while the sprite's state was frozen.
            let owed = |listener: &Listener| listener.was.pressed & !now.buttons & button.mask() != 0;
            send(self, UpOutside, button, &|listener| owed(listener) && !(came_up && listener.inside));
        }
        send(self, Leave, left, &|listener| listener.inside && !now.is_present());

        // A frozen behavior keeps its contact, and so gets its `Leave` when its state resumes.
        let Self { pointers, behaviors, states, .. } = self;
        let frozen = |id| behaviors.locate(id).is_some_and(|at| !states.is_active(behaviors.meta(at).state));
        pointers.contacts.retain(|contact| contact.pointer != pointer || frozen(contact.behavior));
        let grabber = pointers.grab(pointer).map(|grab| grab.sprite);
        for listener in listeners.iter().filter(|listener| listener.heard) {
            let Some((sprite, _)) = listener.sprite else { continue };
            let heard_down = listener.inside && grabber.is_none_or(|grabber| grabber == sprite);
            let pressed = (listener.was.pressed | if heard_down { pressed } else { 0 }) & now.buttons;
            let inside = listener.inside && now.is_present();
            if inside || pressed != 0 {
                pointers.contacts.push(Contact { inside, pressed, ..listener.was });
            }
        }
        if now.buttons == 0 {
            pointers.grabs.retain(|grab| grab.pointer != pointer);
        }
        pointers.listeners = listeners;
    }

    /// Moves a dragged sprite, and lets go of one that is gone or frozen.
    fn follow_grab(&mut self, pointer: PointerId, on_screen: Vec2) {
        let Some(grab) = self.pointers.grab(pointer) else { return };
        let index =
            self.sprites.index(grab.sprite).filter(|&index| self.states.is_active(self.sprites.tags[index].state));
        let Some(index) = index else { return self.pointers.grabs.retain(|grab| grab.pointer != pointer) };
        if let Some(offset) = grab.drag {
            let goal = self.to_layer(on_screen, self.layers.get(self.sprites.tags[index].layer)) + offset;
            self.sprites.set_world_position(index, goal);
        }
    }

    fn find_listeners(&self, pointer: PointerId, on_screen: Vec2, reaches: bool, listeners: &mut Vec<Listener>) {
        listeners.clear();
        let grabber = self.pointers.grab(pointer).map(|grab| grab.sprite);
        // Most sprites share a layer with the one before.
        let mut seen = (0, self.to_layer(on_screen, self.layers.get(0)));
        for (at, meta) in self.behaviors.listening(Hook::Pointer).filter(|(_, meta)| self.states.is_active(meta.state))
        {
            let contact =
                self.pointers.contacts.iter().find(|contact| contact.behavior == meta.id && contact.pointer == pointer);
            let was = contact.copied().unwrap_or(Contact { pointer, behavior: meta.id, inside: false, pressed: 0 });
            let Some(index) = self.sprites.index(meta.sprite) else {
                listeners.push(Listener {
                    heard: contact.is_some(),
                    at,
                    sprite: None,
                    position: self.to_world(on_screen),
                    inside: false,
                    was,
                });
                continue;
            };
            let layer = self.sprites.tags[index].layer;
            if seen.0 != layer {
                seen = (layer, self.to_layer(on_screen, self.layers.get(layer)));
            }
            let inside = reaches
                && grabber.is_none_or(|grabber| grabber == meta.sprite)
                && self.area_of(index, self.sprites.world_pose(index)).contains(seen.1)
                && self.layers.get(layer).visible
                && self.sprites.lineage(index).all(|index| self.sprites.records[index].visible);
            if inside || contact.is_some() || grabber == Some(meta.sprite) {
                listeners.push(Listener {
                    heard: contact.is_some(),
                    at,
                    sprite: Some((meta.sprite, index)),
                    position: seen.1,
                    inside,
                    was,
                });
            }
        }
        listeners.sort_unstable_by(|a, b| {
            let height = match (a.sprite, b.sprite) {
                (Some((_, a)), Some((_, b))) => self.compare_height(b, a),
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
                (None, None) => Ordering::Equal,
            };
            height.then(a.was.behavior.cmp(&b.was.behavior))
        });
    }
}
