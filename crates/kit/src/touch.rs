//! Sticks and buttons on a touch screen.

use dacapo_core::prelude::*;

use crate::Theme;
use crate::theme::{fit, unit};

/// What a game has asked for.
#[derive(Clone, Default)]
pub(crate) struct TouchLayout {
    /// The left, and the right.
    pub sticks: [bool; 2],
    pub buttons: Vec<(Button, String)>,
}

/// The radius of a stick's travel and of a button, in a menu's units.
const STICK: f32 = 58.0;
const BUTTON: f32 = 44.0;

/// What each finger is doing.
#[data(name = "kit.Thumbs")]
#[derive(Default)]
pub(crate) struct Thumbs {
    fingers: [Option<Finger>; Controls::POINTERS],
    /// The last controls that it made.
    made: Controls,
}

#[data(name = "kit.Finger")]
#[derive(Copy, PartialEq)]
enum Finger {
    /// It works a stick, whose middle is where it landed; and whether it has pushed that yet.
    Stick(usize, Vec2, bool),
    /// It works whichever button it is on.
    Buttons,
    /// It is the game's.
    Free,
}

impl TouchLayout {
    /// Where a stick rests.
    fn stick(world: &World, side: usize) -> Vec2 {
        let (area, inset) = (world.visible(), 104.0 * unit(world));
        vec2([area.min.x + inset, area.max.x - inset][side], area.max.y - inset)
    }

    /// The buttons go in pairs up the right edge, over the stick if there is one there.
    fn button(&self, world: &World, index: usize) -> Vec2 {
        let lift = (index / 2) as f32 * 104.0 + if self.sticks[1] { 150.0 } else { 0.0 };
        world.visible().max - ([vec2(74.0, 110.0), vec2(172.0, 70.0)][index % 2] + vec2(0.0, lift)) * unit(world)
    }

    fn button_at(&self, world: &World, at: Vec2) -> Option<Button> {
        let distances = self
            .buttons
            .iter()
            .enumerate()
            .map(|(index, (button, _))| (self.button(world, index).distance(at), *button));
        let nearest = distances.min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.filter(|(distance, _)| *distance < BUTTON * 1.4 * unit(world)).map(|(_, button)| button)
    }

    fn claim(&self, world: &World, at: Vec2) -> Finger {
        let area = world.visible();
        let side = usize::from(at.x > area.center().x);
        match self.button_at(world, at) {
            Some(_) => Finger::Buttons,
            None if self.sticks[side] && at.y > lerp(area.min.y, area.max.y, 0.35) => Finger::Stick(side, at, false),
            None => Finger::Free,
        }
    }
}

impl Thumbs {
    /// Turns the fingers that are on the controls into what they work, and leaves the others to the game.
    pub fn apply(&mut self, layout: &TouchLayout, world: &World, mut controls: Controls) -> Controls {
        for index in 1..Controls::POINTERS {
            let (at, down) = (controls.pointers[index].on_screen(), controls.pointers[index].held(PointerButton::Left));
            let claimed = self.fingers[index].or(down.then(|| layout.claim(world, at)));
            self.fingers[index] = claimed.filter(|_| down);
            controls.pointers[index] = match claimed {
                Some(Finger::Free) => controls.pointers[index],
                // One that lifts without having pushed was a tap, on something that the game shows there.
                Some(Finger::Stick(.., false)) if !down && !controls.pointers[index].is_cancelled() => {
                    Pointer::at(at).holding(PointerButton::Left, true)
                }
                None if self.made.pointers[index].is_present() => self.made.pointers[index].gone(),
                _ => Pointer::ABSENT,
            };
            match &mut self.fingers[index] {
                Some(Finger::Stick(side, middle, pushed)) => {
                    // The stick follows a thumb that slides past its edge, so that turning back is always quick.
                    let push = ((at - *middle) / (STICK * unit(world))).clamp_length_max(1.0);
                    *middle = at - push * STICK * unit(world);
                    let push = if push.length() < 0.15 { Vec2::ZERO } else { push };
                    *pushed |= push != Vec2::ZERO;
                    controls = if *side == 0 { steered(controls, push) } else { controls.with_aim(push) };
                }
                Some(Finger::Buttons) => {
                    controls = layout.button_at(world, at).into_iter().fold(controls, Controls::with)
                }
                Some(Finger::Free) | None => {}
            }
        }
        self.made = controls;
        controls
    }

    pub fn draw(&self, layout: &TouchLayout, world: &World, pen: &mut Pen) {
        let (theme, scale) = (Theme::of(world), unit(world));
        let disc = |pen: &mut Pen, radius: f32, color: Color| {
            pen.circle(Vec2::ZERO, radius, color);
            pen.shape(&Shape::circle(radius).outline(3.0), Vec2::ZERO, Color::WHITE.with_alpha(0.6));
        };
        for side in (0..2).filter(|&side| layout.sticks[side]) {
            let held = self.fingers.iter().flatten().find_map(|finger| match *finger {
                Finger::Stick(own, middle, _) if own == side => Some(middle),
                _ => None,
            });
            pen.placed(held.unwrap_or(TouchLayout::stick(world, side)), 0.0, scale, |pen| {
                disc(pen, STICK + 8.0, theme.ink.with_alpha(0.3));
                let push = Vec2::from(self.made.sticks[side].map(f32::from)) / 127.0;
                let color = if held.is_some() { theme.accent } else { Color::WHITE };
                pen.circle(push * STICK, 30.0, color.with_alpha(0.6));
            });
        }
        for (index, (button, label)) in layout.buttons.iter().enumerate() {
            let held = self.made.buttons & button.mask() != 0;
            pen.placed(layout.button(world, index), 0.0, scale * if held { 0.93 } else { 1.0 }, |pen| {
                disc(pen, BUTTON, if held { theme.accent.with_alpha(0.7) } else { theme.ink.with_alpha(0.35) });
                fit(pen, &theme.text(label, 20.0), Rect::around(Vec2::ZERO, [BUTTON * 1.6; 2]), Color::WHITE);
            });
        }
    }
}

fn steered(controls: Controls, push: Vec2) -> Controls {
    let ways = [(Button::LEFT, -push.x), (Button::RIGHT, push.x), (Button::UP, -push.y), (Button::DOWN, push.y)];
    ways.into_iter()
        .filter(|(_, amount)| *amount > 0.5)
        .map(|(button, _)| button)
        .fold(controls.with_stick(push), Controls::with)
}
