//! From buttons and pointers to what is done to which item.

use dacapo_core::prelude::*;

use super::layout::ROW;
use super::{Kind, List, Menu};
use crate::theme::Feedback;

/// What a tick's input does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    None,
    Back,
    Choose(usize),
    /// Left or right, on a toggle, a slider or a choice.
    Step(usize, i32),
    /// A slider has been dragged this far along.
    Slide(usize, f32),
}

#[data(name = "kit.Steering")]
#[derive(Default)]
pub(super) struct Steering {
    /// The direction that is held, and when it next repeats.
    repeat: Option<(IVec2, Tick)>,
    pub press: Option<Press>,
    mouse: Option<Vec2>,
    /// The last key was the keyboard's. While that is typing, its letters don't also steer.
    keyboard: bool,
    /// Until then, only pointers count.
    pub hushed: Tick,
    /// Until then, typing doesn't count either.
    pub deaf: Tick,
    /// Part of a turn of the wheel.
    wheel: f32,
}

/// A pointer that is down on an item.
#[data(name = "kit.Press")]
#[derive(Copy)]
pub(super) struct Press {
    pointer: usize,
    pub item: usize,
    /// Where it went down, or for a list where it last scrolled.
    at: Vec2,
    scrolled: bool,
}

/// A held direction repeats after this long, and then this often.
const REPEAT: [Ticks; 2] = [Ticks(20), Ticks(5)];

impl Menu {
    pub(super) fn steer(&mut self, world: &mut World) -> Action {
        for event in world.events() {
            match event {
                Event::KeyDown(key) => self.steering.keyboard = !key.is_pad(),
                Event::Text(_) => self.steering.keyboard = true,
                _ => {}
            }
        }
        self.steering.keyboard &=
            (0..world.players()).all(|player| world.player(player).controls().sticks[0] == [0, 0]);
        if self.typing.is_some() && self.steering.keyboard {
            // A key's button can come a little after its letter.
            self.steering.hushed = world.now() + Ticks(4);
        }
        match self.follow_pointer(world) {
            Action::None if world.now() >= self.steering.hushed => self.follow_buttons(world),
            action => action,
        }
    }

    fn follow_buttons(&mut self, world: &mut World) -> Action {
        let players = [0, 1, 2, 3].map(|player| world.player(player));
        let pressed = |button| players.iter().any(|player| player.pressed(button));
        let ways = [
            (Button::UP, IVec2::NEG_Y),
            (Button::DOWN, IVec2::Y),
            (Button::LEFT, IVec2::NEG_X),
            (Button::RIGHT, IVec2::X),
        ];
        let held =
            |way| ways.iter().any(|&(button, own)| own == way && players.iter().any(|player| player.held(button)));

        let (now, repeat) = (world.now(), self.steering.repeat.filter(|&(way, _)| held(way)));
        let new = ways.iter().find(|(button, _)| pressed(*button)).map(|&(_, way)| (way, now + REPEAT[0]));
        let step = new.or(repeat.filter(|&(_, due)| now >= due).map(|(way, _)| (way, now + REPEAT[1])));
        self.steering.repeat = step.or(repeat);
        match (self.focus.filter(|&focus| focus < self.items.len()), step) {
            _ if pressed(Button::B) || pressed(Button::BACK) => Action::Back,
            (Some(focus), _) if pressed(Button::A) || pressed(Button::START) => Action::Choose(focus),
            (Some(focus), Some((way, _))) => self.step(world, focus, way),
            _ => Action::None,
        }
    }

    fn step(&mut self, world: &mut World, focus: usize, way: IVec2) -> Action {
        match &mut self.items[focus].kind {
            Kind::Toggle(..) | Kind::Slider(_) | Kind::Choice(_) if way.x != 0 => return Action::Step(focus, way.x),
            Kind::List(list) if way.y != 0 && list.chosen.wrapping_add_signed(way.y as isize) < list.count => {
                list.choose(list.chosen.wrapping_add_signed(way.y as isize));
                Feedback::Move.play(world);
            }
            _ => {
                let next = self.neighbour(focus, way).unwrap_or(focus);
                if let Kind::List(list) = &mut self.items[next].kind
                    && way.y != 0
                {
                    list.choose(if way.y > 0 { 0 } else { list.count - 1 });
                }
                self.focus_on(world, next);
            }
        }
        Action::None
    }

    /// The next item along its line, or the nearest on the next line that has any. Both wrap round.
    fn neighbour(&self, from: usize, way: IVec2) -> Option<usize> {
        let (own, count) = (&self.items[from], self.items.len() as i32);
        let others = self.items.iter().enumerate().filter(|(index, item)| *index != from && item.takes_focus());
        let others = others.filter(|(_, item)| (item.line == own.line) == (way.x != 0));
        let distances = others.map(|(index, item)| {
            let along = (index as i32 - from as i32) * way.x + (i32::from(item.line) - i32::from(own.line)) * way.y;
            (along.rem_euclid(count), (item.area.center().x - own.area.center().x).abs() as i32, index)
        });
        distances.min().map(|(.., index)| index)
    }

    fn focus_on(&mut self, world: &mut World, item: usize) {
        if self.focus.replace(item) != Some(item) {
            Feedback::Move.play(world);
        }
    }

    /// Gives the focus to what is under a point, and returns that.
    fn point_at(&mut self, world: &mut World, at: Vec2) -> Option<usize> {
        let index = self.items.iter().position(|item| item.takes_focus() && item.area.grown(4.0).contains(at))?;
        let row = ((at.y - self.items[index].area.min.y) / ROW) as usize;
        if let Kind::List(list) = &mut self.items[index].kind {
            let was = list.chosen;
            if list.choose(list.top + row.min(list.shown.len().saturating_sub(1)))
                && list.chosen != was
                && self.focus == Some(index)
            {
                Feedback::Move.play(world);
            }
        }
        self.focus_on(world, index);
        Some(index)
    }

    fn follow_pointer(&mut self, world: &mut World) -> Action {
        let (input, frame) = (world.input(), self.frame);
        let pointers = input.controls().pointers;
        let mouse = pointers[0].is_present().then(|| pointers[0].on_screen());
        // A mouse that only happens to rest on something as the menu opens doesn't take the focus.
        let before = std::mem::replace(&mut self.steering.mouse, mouse);
        if let Some(at) = mouse.filter(|_| before.is_some() && before != mouse && self.steering.press.is_none()) {
            self.point_at(world, frame.to_menu(at));
        }

        self.steering.wheel += world.wheel().y;
        let notches = self.steering.wheel.trunc();
        self.steering.wheel -= notches;
        let mut lists = self.items.iter_mut().enumerate().filter(|(_, item)| matches!(item.kind, Kind::List(_)));
        let first = lists.next();
        if let Some((_, item)) = lists.find(|(index, _)| self.focus == Some(*index)).or(first)
            && let Kind::List(list) = &mut item.kind
        {
            list.scroll(notches as isize);
        }

        if let Some(tap) = input.tap() {
            let at = frame.to_menu(tap);
            let pointer =
                pointers.iter().position(|pointer| pointer.held(PointerButton::Left) && pointer.on_screen() == tap);
            self.steering.press = self.point_at(world, at).zip(pointer).map(|(item, pointer)| Press {
                pointer,
                item,
                at,
                scrolled: false,
            });
            if self.items.iter().any(|item| !item.enabled && item.kind.takes_focus() && item.area.contains(at)) {
                Feedback::Refuse.play(world);
            }
        }
        let Some(press) = self.steering.press.take() else { return Action::None };
        pointers.get(press.pointer).map_or(Action::None, |&pointer| self.follow_press(press, pointer))
    }

    fn follow_press(&mut self, mut press: Press, pointer: Pointer) -> Action {
        let (at, down) = (self.frame.to_menu(pointer.on_screen()), pointer.held(PointerButton::Left));
        let Some(item) = self.items.get_mut(press.item) else { return Action::None };
        let (control, track) = (item.control(), item.track());
        let clicked = !down && !pointer.is_cancelled() && !press.scrolled && item.area.grown(8.0).contains(at);
        let action = match &mut item.kind {
            Kind::Slider(_) if press.at.x >= control.min.x => {
                Action::Slide(press.item, ((at.x - track.min.x) / track.size().x).clamp(0.0, 1.0))
            }
            Kind::Slider(_) => Action::None,
            Kind::Choice(_) if clicked && (control.min.x..control.min.x + 44.0).contains(&at.x) => {
                Action::Step(press.item, -1)
            }
            Kind::List(list) if down => {
                let rows = ((press.at.y - at.y) / ROW).round();
                list.scroll(rows as isize);
                (press.at.y, press.scrolled) = (press.at.y - rows * ROW, press.scrolled || rows != 0.0);
                Action::None
            }
            _ if clicked => Action::Choose(press.item),
            _ => Action::None,
        };
        self.steering.press = down.then_some(press);
        action
    }
}

impl List {
    /// Moves to an entry and brings it into view, if there is such a one.
    fn choose(&mut self, entry: usize) -> bool {
        if entry < self.count {
            (self.chosen, self.top) =
                (entry, self.top.min(entry).max((entry + 1).saturating_sub(self.shown.len().max(1))));
        }
        entry < self.count
    }

    fn scroll(&mut self, rows: isize) {
        self.top = self.top.saturating_add_signed(rows).min(self.count.saturating_sub(self.shown.len()));
        self.chosen = self.chosen.max(self.top).min(self.top + self.shown.len().saturating_sub(1));
    }
}
