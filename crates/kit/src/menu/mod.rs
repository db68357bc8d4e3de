//! Menus: widgets in a column, which a game lists on every tick, and which pads, keys, mice and fingers all work.

mod keyboard;
mod layout;
mod paint;
mod steering;
mod ui;

use dacapo_core::prelude::*;

pub(crate) use self::keyboard::finishes_typing;
use self::steering::{Action, Steering};
pub use self::ui::{Entry, Ui};

/// A menu. Keep one in a behavior: [`run`](Self::run) it in `tick`, and [`draw`](Self::draw) it on the `"ui"` layer.
///
/// It holds the focus and what was last listed. The values that its widgets change are the game's own.
#[data(name = "kit.Menu")]
#[derive(Default)]
pub struct Menu {
    items: Vec<Item>,
    frame: Frame,
    focus: Option<usize>,
    steering: Steering,
    /// A keyboard has just come or gone, so the items aren't those that the next tick will list.
    stale: bool,
    /// When it appeared.
    opened: Option<Tick>,
    /// The text entry whose keyboard is showing, counting from 0, and the focus to go back to.
    typing: Option<(usize, Option<usize>)>,
}

/// Where the whole menu is.
#[data(name = "kit.Frame")]
#[derive(Copy, Default)]
struct Frame {
    /// The middle of its top on the screen, which is (0, 0) for its items.
    origin: Vec2,
    scale: f32,
    size: Vec2,
    card: bool,
}

#[data(name = "kit.Item")]
struct Item {
    kind: Kind,
    text: String,
    area: Rect,
    /// Items on one line share its width.
    line: u16,
    enabled: bool,
    /// How far it has lit up since it got the focus, from 0 to 1.
    glow: f32,
}

#[data(name = "kit.Kind")]
#[derive(PartialEq)]
enum Kind {
    Title,
    Heading,
    Figure,
    Label,
    Note,
    Paragraph,
    /// Its text is the image's name.
    Image,
    /// A name and this value.
    Pair(String),
    Progress(f32),
    /// This page of so many.
    Dots(usize, usize),
    Button,
    /// A small button that doesn't chime, as on the keyboard.
    Key,
    /// Whether it is on, and how far its knob has got.
    Toggle(bool, f32),
    Slider(f32),
    Choice(String),
    List(List),
    /// What has been entered, and whether it is being typed in.
    Entry(String, bool),
}

#[data(name = "kit.List")]
#[derive(Default, PartialEq)]
struct List {
    /// Those from `top` on that fit.
    shown: Vec<Entry>,
    count: usize,
    top: usize,
    chosen: usize,
}

impl Kind {
    fn takes_focus(&self) -> bool {
        use Kind::*;
        matches!(self, Button | Key | Toggle(..) | Slider(_) | Choice(_) | List(_) | Entry(_, false))
    }
}

impl Item {
    fn takes_focus(&self) -> bool {
        self.enabled && self.kind.takes_focus()
    }
}

/// Something that a menu shows, for a test or a bot to find.
#[derive(Clone, Debug, PartialEq)]
pub struct Widget {
    /// What it says. An entry of a list gives its main text.
    pub text: String,
    /// What it is set to, or the value beside it.
    pub value: String,
    /// The part of the screen that works it.
    pub area: Rect,
    /// Whether it has the focus.
    pub focused: bool,
    /// Whether it can be worked.
    pub enabled: bool,
}

impl Menu {
    /// Takes this tick's input from every player, and has `widgets` list what the menu holds now.
    pub fn run<R>(&mut self, world: &mut World, widgets: impl FnOnce(&mut Ui) -> R) -> R {
        self.run_if(world, true, widgets)
    }

    pub(crate) fn run_if<R>(&mut self, world: &mut World, listens: bool, widgets: impl FnOnce(&mut Ui) -> R) -> R {
        self.opened.get_or_insert(world.now());
        let action = if !std::mem::take(&mut self.stale) && listens { self.steer(world) } else { Action::None };
        let mut ui = Ui::new(self, world, action);
        let made = widgets(&mut ui);
        ui.finish();
        made
    }

    /// Has it make its entrance again, with the focus where it was.
    pub fn reopen(&mut self) {
        (self.opened, self.steering) = (None, Steering::default());
    }

    /// What it shows, from the top.
    pub fn widgets(&self) -> Vec<Widget> {
        let mut widgets = Vec::new();
        for (index, item) in self.items.iter().enumerate() {
            let (focused, enabled) = (self.focus == Some(index), item.takes_focus());
            let mut add = |text: &str, value, area: Rect, focused| {
                let area = Rect { min: self.frame.to_screen(area.min), max: self.frame.to_screen(area.max) };
                widgets.push(Widget { text: text.into(), value, area, focused, enabled });
            };
            match &item.kind {
                Kind::List(list) => {
                    for (row, entry) in list.shown.iter().enumerate() {
                        add(&entry.text, entry.value.clone(), item.row(row), focused && list.chosen == list.top + row);
                    }
                }
                Kind::Slider(amount) => add(&item.text, amount.to_string(), item.control(), focused),
                Kind::Choice(value) => add(&item.text, value.clone(), item.control(), focused),
                Kind::Toggle(on, _) => add(&item.text, on.to_string(), item.area, focused),
                Kind::Pair(value) | Kind::Entry(value, _) => add(&item.text, value.clone(), item.area, focused),
                _ => add(&item.text, String::new(), item.area, focused),
            }
        }
        widgets
    }
}
