//! A player's input as a tick sees it.

use dacapo_macros::verbs;
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::{Button, Controls, Event, Pointer, PointerButton};
use crate::World;

/// What a player is doing on this tick. It is a copy, so holding one doesn't borrow the world.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct PlayerInput {
    pub(crate) controls: Controls,
    pressed: u32,
    released: u32,
    /// A bit for each pointer whose left button went down.
    tapped: u8,
}

impl PlayerInput {
    /// All that is held, as the tick was given it.
    pub fn controls(&self) -> Controls {
        self.controls
    }

    /// Whether `button` is down.
    pub fn held(&self, button: Button) -> bool {
        self.controls.buttons & button.mask() != 0
    }

    /// Whether `button` went down on this tick.
    pub fn pressed(&self, button: Button) -> bool {
        self.pressed & button.mask() != 0
    }

    /// Whether `button` came up on this tick.
    pub fn released(&self, button: Button) -> bool {
        self.released & button.mask() != 0
    }

    /// Where the player is steering, at most 1 long: the left stick, or else the direction buttons.
    #[inline]
    pub fn stick(&self) -> Vec2 {
        self.axes().clamp_length_max(1.0)
    }

    /// Like [`stick`](Self::stick), but each axis runs from -1 to 1 by itself, so holding up doesn't slow a run.
    #[inline]
    pub fn axes(&self) -> Vec2 {
        if self.controls.sticks[0] != [0, 0] {
            return self.analog(0);
        }
        let axis = |less, more| f32::from(i8::from(self.held(more)) - i8::from(self.held(less)));
        vec2(axis(Button::LEFT, Button::RIGHT), axis(Button::UP, Button::DOWN))
    }

    /// The right stick, at most 1 long.
    pub fn aim(&self) -> Vec2 {
        self.analog(1).clamp_length_max(1.0)
    }

    /// The mouse and the fingers that are present.
    pub fn pointers(&self) -> impl Iterator<Item = Pointer> + use<> {
        self.controls.pointers.into_iter().filter(|pointer| pointer.present)
    }

    /// The first pointer that is pressed, or else the mouse if it is in the window.
    pub fn pointer(&self) -> Option<Pointer> {
        self.pointers().find(|pointer| pointer.buttons != 0).or_else(|| self.pointers().next())
    }

    /// Where on the screen a click or a touch began on this tick.
    pub fn tap(&self) -> Option<Vec2> {
        self.controls.pointers.get(self.tapped.trailing_zeros() as usize).map(|pointer| pointer.on_screen())
    }

    fn analog(&self, stick: usize) -> Vec2 {
        Vec2::from(self.controls.sticks[stick].map(|axis| f32::from(axis.max(-127)))) / 127.0
    }

    /// Moves on to the next tick's controls. With `keep`, presses that no behavior has seen yet are kept.
    pub(crate) fn advance(&mut self, now: &Controls, keep: bool) {
        if !keep {
            (self.pressed, self.released, self.tapped) = (0, 0, 0);
        }
        self.pressed |= now.buttons & !self.controls.buttons;
        self.released |= self.controls.buttons & !now.buttons;
        for (index, (was, is)) in self.controls.pointers.iter().zip(&now.pointers).enumerate() {
            self.tapped |= u8::from(is.held(PointerButton::Left) && !was.held(PointerButton::Left)) << index;
        }
        self.controls = *now;
    }
}

#[verbs(world)]
impl World {
    /// What the first player is doing.
    #[inline]
    pub fn input(&self) -> PlayerInput {
        self.players[0]
    }

    /// What a player is doing, counting from 0. One who isn't playing does nothing.
    #[inline]
    pub fn player(&self, index: usize) -> PlayerInput {
        self.players.get(index).copied().unwrap_or_default()
    }

    /// Where in the world the first player's mouse or finger is, if there is one.
    pub fn mouse(&self) -> Option<Vec2> {
        self.input().pointer().map(|pointer| self.to_world(pointer.on_screen()))
    }

    /// This tick's raw keys, typed text, wheel turns and answers from the host, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How far the wheel turned on this tick, in notches.
    pub fn wheel(&self) -> Vec2 {
        self.events.iter().map(|event| if let Event::Wheel(turn) = event { *turn } else { Vec2::ZERO }).sum()
    }
}
