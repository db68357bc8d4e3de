//! Listing a menu's widgets.

use std::fmt::Display;
use std::ops::{Deref, DerefMut, RangeInclusive};

use dacapo_core::prelude::*;

use super::layout::{ROW, prose_height};
use super::steering::Action;
use super::{Frame, Item, Kind, List, Menu};
use crate::theme::Feedback;

/// Lists a menu's widgets for this tick, from the top. Each says whether it was worked. It derefs to the [`World`].
///
/// A widget is known by its place in the list, so keep the order steady from tick to tick.
pub struct Ui<'a> {
    pub(super) menu: &'a mut Menu,
    pub(super) world: &'a mut World,
    pub(super) action: Action,
    /// Those of the tick before.
    old: Vec<Item>,
    line: u16,
    in_row: bool,
    enabled: bool,
    wanted_focus: Option<usize>,
    width: f32,
    card: bool,
    level: f32,
    /// The text entries so far.
    pub(super) entries: usize,
    /// A keyboard has the place of everything but the headings and figures.
    pub(super) covered: bool,
    /// A keyboard has come or gone, so the next tick's items aren't these.
    pub(super) refocus: Option<Option<usize>>,
}

/// A row of a list. A string converts to one.
#[data(name = "kit.Entry")]
#[derive(Default, PartialEq)]
pub struct Entry {
    /// Something short at the left, such as a rank.
    pub lead: String,
    /// What it is.
    pub text: String,
    /// Something that matters less, after that.
    pub note: String,
    /// What is at the right.
    pub value: String,
}

impl From<&str> for Entry {
    fn from(text: &str) -> Self {
        text.to_string().into()
    }
}

impl From<String> for Entry {
    fn from(text: String) -> Self {
        Self { text, ..default() }
    }
}

impl Deref for Ui<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        self.world
    }
}

impl DerefMut for Ui<'_> {
    fn deref_mut(&mut self) -> &mut World {
        self.world
    }
}

impl<'a> Ui<'a> {
    pub(super) fn new(menu: &'a mut Menu, world: &'a mut World, action: Action) -> Self {
        Self {
            old: std::mem::take(&mut menu.items),
            covered: menu.typing.is_some(),
            menu,
            world,
            action,
            line: 0,
            in_row: false,
            enabled: true,
            wanted_focus: None,
            width: 400.0,
            card: true,
            level: 0.5,
            entries: 0,
            refocus: None,
        }
    }

    pub(super) fn finish(self) {
        let Menu { items, focus, frame, typing, .. } = self.menu;
        *frame = Frame::lay_out(self.world, items, self.width, self.card, self.level);
        typing.take_if(|(entry, _)| *entry >= self.entries);
        let can = |index: &usize| items.get(*index).is_some_and(Item::takes_focus);
        // When widgets come or go, the focus stays on the one that says the same.
        let old = focus.and_then(|focus| self.old.get(focus)).filter(|_| items.len() != self.old.len());
        let moved = old.and_then(|old| (0..items.len()).filter(can).find(|&index| items[index].text == old.text));
        *focus = moved.or(*focus).filter(can).or(self.wanted_focus.filter(can)).or((0..items.len()).find(can));
        for (index, item) in items.iter_mut().enumerate() {
            item.glow = (item.glow + if *focus == Some(index) { 0.25 } else { -0.25 }).clamp(0.0, 1.0);
        }
        if let Some(next) = self.refocus {
            self.menu.stale = true;
            (*focus, self.menu.steering.hushed) = (next, self.menu.steering.hushed.max(self.world.now() + Ticks(4)));
        }
    }

    /// Adds an item, and gives what this tick's input does to it.
    pub(super) fn add(&mut self, kind: Kind, text: impl Display, height: f32) -> Action {
        if self.covered && !matches!(kind, Kind::Heading | Kind::Figure) {
            return Action::None;
        }
        let index = self.menu.items.len();
        let (area, glow) = (Rect::new(0.0, 0.0, 0.0, height), self.old.get(index).map_or(0.0, |old| old.glow));
        self.menu.items.push(Item { kind, text: text.to_string(), area, line: self.line, enabled: self.enabled, glow });
        self.line += u16::from(!self.in_row);
        match self.action {
            Action::Choose(item) | Action::Step(item, _) | Action::Slide(item, _) if item == index && self.enabled => {
                self.action
            }
            _ => Action::None,
        }
    }

    /// What the item that is about to be added was on the tick before.
    fn before(&self) -> Option<&Kind> {
        self.old.get(self.menu.items.len()).map(|item| &item.kind)
    }

    fn chime(&mut self, feedback: Feedback, worked: bool) -> bool {
        if worked {
            feedback.play(self.world);
        }
        worked
    }

    /// Whether this is the menu's first tick, which is the time to spawn any sprites that go with it.
    pub fn is_new(&self) -> bool {
        self.old.is_empty()
    }

    /// How long ago the menu appeared.
    pub fn age(&self) -> Ticks {
        self.now() - self.menu.opened.unwrap_or_default()
    }

    /// Sets the column's width. It starts at 400, on a screen whose shorter side counts as 540.
    pub fn width(&mut self, width: f32) {
        self.width = width.max(100.0);
    }

    /// Leaves out the card, and the dimming of what is behind it. `level` is from 0 for the top to 1 for the bottom.
    pub fn bare(&mut self, level: f32) {
        (self.card, self.level) = (false, level);
    }

    /// Ignores buttons and typing for a while, as when presses that were meant for the game may still be coming.
    pub fn hush(&mut self, time: Ticks) {
        (self.menu.steering.hushed, self.menu.steering.deaf) = (self.now() + time, self.now() + time);
    }

    /// Puts widgets side by side, with equal widths.
    pub fn row<R>(&mut self, widgets: impl FnOnce(&mut Self) -> R) -> R {
        let (outer, count) = (std::mem::replace(&mut self.in_row, true), self.menu.items.len());
        let made = widgets(self);
        self.in_row = outer;
        self.line += u16::from(!outer && self.menu.items.len() > count);
        made
    }

    /// Greys widgets out unless `enabled`.
    pub fn enabled<R>(&mut self, enabled: bool, widgets: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.enabled;
        self.enabled &= enabled;
        let made = widgets(self);
        self.enabled = outer;
        made
    }

    /// Has the focus start on the next widget, rather than on the first.
    pub fn focus_next(&mut self) {
        if !self.covered {
            self.wanted_focus = Some(self.menu.items.len());
        }
    }

    /// Very large, outlined text, such as a game's name.
    pub fn title(&mut self, text: impl Display) {
        self.add(Kind::Title, text, 130.0);
    }

    /// Large text.
    pub fn heading(&mut self, text: impl Display) {
        self.add(Kind::Heading, text, 52.0);
    }

    /// A large number, such as a score.
    pub fn figure(&mut self, text: impl Display) {
        self.add(Kind::Figure, text, 72.0);
    }

    /// A line of text.
    pub fn label(&mut self, text: impl Display) {
        self.add(Kind::Label, text, 30.0);
    }

    /// A line of small text.
    pub fn note(&mut self, text: impl Display) {
        self.add(Kind::Note, text, 24.0);
    }

    /// Text that wraps.
    pub fn paragraph(&mut self, text: &str) {
        self.paragraph_like(text, text);
    }

    /// A paragraph that takes the room of another, so that pages can be of one size.
    pub(crate) fn paragraph_like(&mut self, text: &str, longest: &str) {
        self.add(Kind::Paragraph, text, prose_height(self.world, longest, self.width));
    }

    /// An image, shrunk if it is taller than this.
    pub fn image(&mut self, name: &str, height: f32) {
        self.image_size(name);
        self.add(Kind::Image, name, height);
    }

    /// Empty space.
    pub fn gap(&mut self, height: f32) {
        self.add(Kind::Note, "", height);
    }

    /// A name on the left and its value on the right.
    pub fn pair(&mut self, name: impl Display, value: impl Display) {
        self.add(Kind::Pair(value.to_string()), name, 28.0);
    }

    /// A bar that is filled from 0 to 1.
    pub fn progress(&mut self, amount: f32) {
        self.add(Kind::Progress(amount), "", 24.0);
    }

    /// Dots that show which of some pages this is, from 0.
    pub fn dots(&mut self, page: usize, pages: usize) {
        self.add(Kind::Dots(page, pages), "", 14.0);
    }

    /// A button. Returns whether it was chosen.
    pub fn button(&mut self, text: impl Display) -> bool {
        let chosen = self.add(Kind::Button, text, 50.0) != Action::None;
        self.chime(Feedback::Choose, chosen)
    }

    /// A lower button, for grids and tables.
    pub fn small_button(&mut self, text: impl Display) -> bool {
        let chosen = self.add(Kind::Key, text, 42.0) != Action::None;
        self.chime(Feedback::Choose, chosen)
    }

    /// A button that B and Escape work too.
    pub fn back(&mut self, text: impl Display) -> bool {
        let chosen =
            self.add(Kind::Button, text, 50.0) != Action::None || (self.action == Action::Back && !self.covered);
        self.chime(Feedback::Back, chosen)
    }

    /// A switch. Returns whether it changed.
    pub fn toggle(&mut self, text: impl Display, on: &mut bool) -> bool {
        let goal = f32::from(u8::from(*on));
        let knob =
            if let Some(Kind::Toggle(_, knob)) = self.before() { knob + (goal - knob).clamp(-0.2, 0.2) } else { goal };
        let wanted = match self.add(Kind::Toggle(*on, knob), text, 46.0) {
            Action::Choose(_) => !*on,
            Action::Step(_, way) => way > 0,
            _ => *on,
        };
        let changed = std::mem::replace(on, wanted) != wanted;
        self.chime(Feedback::Choose, changed)
    }

    /// A slider, which buttons move in twentieths of its range. Returns whether it changed.
    pub fn slider(&mut self, text: impl Display, value: &mut f32, range: RangeInclusive<f32>) -> bool {
        let (least, most) = range.into_inner();
        let amount = if most == least { 0.0 } else { ((*value - least) / (most - least)).clamp(0.0, 1.0) };
        let wanted = match self.add(Kind::Slider(amount), text, 46.0) {
            Action::Step(_, way) => (((amount * 20.0).round() + way as f32) / 20.0).clamp(0.0, 1.0),
            Action::Slide(_, wanted) => (wanted * 100.0).round() / 100.0,
            _ => return false,
        };
        self.chime(Feedback::Move, (wanted * 20.0).round() != (amount * 20.0).round());
        std::mem::replace(value, lerp(least, most, wanted)) != *value
    }

    /// One of a few values, each with its name. Returns whether it changed.
    pub fn choice<T: PartialEq + Clone>(
        &mut self,
        text: impl Display,
        value: &mut T,
        choices: &[(T, impl Display)],
    ) -> bool {
        let at = choices.iter().position(|(choice, _)| choice == value).unwrap_or(0);
        let name = choices.get(at).map_or(String::new(), |(_, name)| name.to_string());
        let way = match self.add(Kind::Choice(name), text, 46.0) {
            _ if choices.len() < 2 => return false,
            Action::Step(_, ..0) => choices.len() - 1,
            Action::Step(..) | Action::Choose(_) => 1,
            _ => return false,
        };
        *value = choices[(at + way) % choices.len()].0.clone();
        self.chime(Feedback::Move, true)
    }

    /// A list that shows up to so many rows, and scrolls. Returns the entry that was chosen, from 0.
    pub fn list(
        &mut self,
        rows: usize,
        entries: impl IntoIterator<Item: Into<Entry>, IntoIter: ExactSizeIterator>,
    ) -> Option<usize> {
        let entries = entries.into_iter();
        let (count, rows) = (entries.len(), rows.max(1).min(entries.len()));
        let last = count.checked_sub(1)?;
        let (top, chosen) = if let Some(Kind::List(old)) = self.before() { (old.top, old.chosen) } else { (0, 0) };
        let (top, chosen) = (top.min(count - rows), chosen.min(last));
        let list = List { shown: entries.skip(top).take(rows).map(Into::into).collect(), count, top, chosen };
        let worked = self.add(Kind::List(list), "", rows as f32 * ROW) != Action::None;
        self.chime(Feedback::Choose, worked).then_some(chosen)
    }
}
