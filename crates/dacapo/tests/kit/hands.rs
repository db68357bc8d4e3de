//! Working a menu with each kind of device, and nothing but that device.

use dacapo::kit::Widget;
use dacapo::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hand {
    Keys,
    Pad,
    Mouse,
    Touch,
}

pub const HANDS: [Hand; 4] = [Hand::Keys, Hand::Pad, Hand::Mouse, Hand::Touch];

/// Those of the game's own menu if it has one, and else the kit's.
fn widgets(test: &Test) -> Vec<Widget> {
    let Some(shop) = test.the::<crate::widgets::Shop>() else { return test.widgets() };
    shop.menu.widgets().into_iter().map(|widget| Widget { text: test.translate(&widget.text), ..widget }).collect()
}

#[track_caller]
pub fn find(test: &Test, text: &str) -> Widget {
    let all = widgets(test);
    let found = all.iter().find(|widget| widget.text == text && widget.enabled);
    found.unwrap_or_else(|| panic!("{:?} has no {text:?} to work: {all:#?}", test.state())).clone()
}

impl Hand {
    fn points(self) -> bool {
        matches!(self, Self::Mouse | Self::Touch)
    }

    /// Presses this key, or this button of the pad.
    pub fn press(self, test: &mut Test, key: Key, pad: Key) {
        test.press_key(if self == Self::Pad { pad } else { key });
    }

    pub fn point(self, test: &mut Test, at: Vec2) {
        _ = if self == Self::Mouse { test.click(at) } else { test.tap(at) };
    }

    /// Moves the focus to a widget, by its line and then along it.
    #[track_caller]
    fn reach(self, test: &mut Test, text: &str) {
        for _ in 0..40 {
            let (goal, all) = (find(test, text), widgets(test));
            let at = all.iter().find(|widget| widget.focused).unwrap();
            match goal.area.center() - at.area.center() {
                _ if goal.focused => return,
                Vec2 { y: ..-1.0, .. } => self.press(test, Key::Up, Key::PadUp),
                Vec2 { y: 1.0.., .. } => self.press(test, Key::Down, Key::PadDown),
                _ => self.press(test, Key::Right, Key::PadRight),
            }
        }
        panic!("{self:?} can't reach {text:?}");
    }

    /// Works a widget, and waits for whatever that sets off.
    #[track_caller]
    pub fn choose(self, test: &mut Test, text: &str) {
        if self.points() {
            self.point(test, find(test, text).area.center());
        } else {
            self.reach(test, text);
            self.press(test, Key::Enter, Key::PadSouth);
        }
        test.run(45);
    }

    /// Takes a slider from its top to its middle.
    pub fn halve(self, test: &mut Test, text: &str) {
        let area = find(test, text).area;
        let (from, to) = (vec2(area.max.x - 8.0, area.center().y), area.center());
        match self {
            Self::Mouse => {
                _ = test
                    .point(from)
                    .mouse(PointerButton::Left, true)
                    .run(1)
                    .point(to)
                    .run(1)
                    .mouse(PointerButton::Left, false)
            }
            Self::Touch => _ = test.touch(1, from).run(1).touch(1, to).run(1).lift(1),
            _ => {
                self.reach(test, text);
                (0..10).for_each(|_| self.press(test, Key::Left, Key::PadLeft));
            }
        }
        test.run(2);
    }

    /// Types on an open keyboard, with a slip on the way, and closes it.
    pub fn write(self, test: &mut Test, text: &str) {
        if self != Self::Keys {
            let letters = text.chars().map(String::from).chain(["Q", "Delete", "Done"].map(String::from));
            return letters.for_each(|key| self.choose(test, &key));
        }
        // Each of these keys also works a button, which must not count.
        for (letter, key) in text.chars().chain(['Q']).zip([Key::Z, Key::X, Key::W, Key::Space].into_iter().cycle()) {
            test.event(Event::Text(letter.to_string().into())).press_key(key);
        }
        test.press_key(Key::Backspace).press_key(Key::Enter).run(45);
    }

    pub fn pause(self, test: &mut Test) {
        if self.points() {
            self.point(test, vec2(616.0, 24.0))
        } else {
            self.press(test, Key::Escape, Key::PadStart)
        }
        test.run(20);
    }

    /// Presses anything.
    pub fn stir(self, test: &mut Test) {
        if self.points() {
            self.point(test, vec2(20.0, 20.0))
        } else {
            self.press(test, Key::Space, Key::PadSouth)
        }
        test.run(45);
    }
}
