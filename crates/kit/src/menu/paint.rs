//! Drawing a menu.

use dacapo_core::prelude::*;

use super::layout::{MARGIN, PROSE};
use super::{Frame, Item, Kind, List, Menu};
use crate::Theme;
use crate::theme::{fill, fit};

impl Menu {
    /// Draws it as the last tick left it, with a pen on a layer that is fixed to the screen.
    pub fn draw(&self, world: &World, pen: &mut Pen) {
        if self.frame.card {
            Theme::of(world).dim(pen, 1.0);
        }
        self.draw_leaving(world, pen, 0.0);
    }

    pub(crate) fn has_card(&self) -> bool {
        self.frame.card
    }

    /// Draws it `gone` of the way through its exit.
    pub(crate) fn draw_leaving(&self, world: &World, pen: &mut Pen, gone: f32) {
        let (theme, frame) = (Theme::of(world), self.frame);
        let age = self.opened.map_or(0.0, |opened| pen.time() - opened.0 as f32);
        let drop = (1.0 - Ease::OutBack.at(age / 16.0)) * 36.0 - Ease::In.at(gone) * 20.0;
        pen.faded((age / 6.0).min(1.0 - gone), |pen| {
            pen.placed(frame.to_screen(vec2(0.0, drop)), 0.0, frame.scale, |pen| {
                if frame.card {
                    let card = Rect::new(-frame.size.x / 2.0, 0.0, frame.size.x, frame.size.y).grown(MARGIN);
                    fill(pen, moved(card.grown(3.0), 8.0), theme.corner + 13.0, theme.ink.with_alpha(0.4));
                    theme.plate(pen, card, theme.corner + 10.0, theme.card);
                }
                for (index, item) in self.items.iter().enumerate() {
                    let pressed = self.steering.press.is_some_and(|press| press.item == index);
                    let brush = Brush { theme, world, item, pressed, frame };
                    let arrived = Ease::OutCubic.at((age - f32::from(item.line)) / 9.0);
                    pen.faded(arrived, |pen| {
                        pen.placed([0.0, (1.0 - arrived) * 12.0], 0.0, 1.0, |pen| brush.draw(pen))
                    });
                }
            });
        });
    }
}

fn moved(area: Rect, down: f32) -> Rect {
    Rect::around(area.center() + vec2(0.0, down), area.size())
}

fn narrowed(area: Rect, by: f32) -> Rect {
    Rect::around(area.center(), area.size() - vec2(by * 2.0, 0.0))
}

/// The part of an area between two fractions of its width.
fn part(area: Rect, from: f32, to: f32) -> Rect {
    Rect::new(lerp(area.min.x, area.max.x, from), area.min.y, area.size().x * (to - from), area.size().y)
}

struct Brush<'a> {
    theme: Theme,
    world: &'a World,
    item: &'a Item,
    pressed: bool,
    frame: Frame,
}

impl Brush<'_> {
    fn draw(&self, pen: &mut Pen) {
        let Self { theme, item: &Item { ref text, area, glow, .. }, .. } = *self;
        let bob = sin(pen.time() * 0.045) * 4.0;
        match &self.item.kind {
            Kind::Title => {
                let (title, area) = (theme.banner(text, 84.0), moved(narrowed(area, -40.0), bob));
                fit(pen, &title, moved(area, 6.0), theme.ink);
                fit(pen, &title, area, theme.accent);
            }
            Kind::Figure => fit(pen, &theme.banner(text, 58.0), area.grown(5.0), theme.accent),
            Kind::Heading => self.write(pen, theme.text(text, 36.0), area, theme.text),
            Kind::Label => self.write(pen, theme.text(text, 21.0), area, theme.text),
            Kind::Note => self.write(pen, theme.text(text, 17.0), area, theme.muted),
            Kind::Paragraph => {
                self.write(pen, theme.text(text, PROSE).wrap(area.size().x), area.grown(2.0), theme.text)
            }
            Kind::Image => {
                // A logo may be wider than the buttons under it.
                let (room, bob) =
                    if self.frame.card { (area.size(), 0.0) } else { (area.size() + vec2(160.0, 0.0), bob) };
                let most = if self.frame.card { 2.0 } else { 1.0 / self.frame.scale };
                let scale = (room / self.world.image_size(text)).min_element().min(most);
                pen.image_in(
                    text,
                    Rect::around(area.center() + vec2(0.0, bob), self.world.image_size(text) * scale),
                    Color::WHITE,
                );
            }
            Kind::Pair(value) => {
                let area = narrowed(area.grown(1.0), 14.0);
                self.write(pen, theme.text(text, 20.0).align(Align::Left), part(area, 0.0, 0.44), theme.muted);
                self.write(pen, theme.text(value, 20.0).align(Align::Right), part(area, 0.46, 1.0), theme.text);
            }
            Kind::Progress(amount) => self.bar(pen, Rect::around(area.center(), [area.size().x - 28.0, 12.0]), *amount),
            &Kind::Dots(page, pages) => {
                for dot in 0..pages.min(40) {
                    let at = area.center() + vec2((dot as f32 - (pages - 1) as f32 / 2.0) * 20.0, 0.0);
                    pen.circle(
                        at,
                        if dot == page { 6.0 } else { 4.0 },
                        if dot == page { theme.text } else { theme.muted },
                    );
                }
            }
            Kind::Button => self.button(pen, 24.0, theme.corner),
            Kind::Key => self.button(pen, 19.0, theme.corner.min(11.0)),
            &Kind::Toggle(_, knob) => {
                let track = Rect::around([area.max.x - 46.0, area.center().y], [58.0, 28.0]);
                self.setting(pen, area.size().x - 100.0);
                theme.plate(pen, track, 14.0, self.well().mix(theme.accent, knob));
                self.knob(pen, track.center() + vec2(lerp(-15.0, 15.0, knob), 0.0), 10.0);
            }
            &Kind::Slider(amount) => {
                let track = self.item.track();
                self.setting(pen, self.label_width());
                self.bar(pen, track, amount);
                self.knob(pen, vec2(lerp(track.min.x, track.max.x, amount), track.center().y), 10.0 + 2.0 * glow);
            }
            Kind::Choice(value) => {
                let control = self.item.control();
                self.setting(pen, self.label_width());
                fit(pen, &theme.text(value, 20.0), narrowed(control, 32.0), theme.text);
                for (x, way) in [(control.min.x + 14.0, -1.0), (control.max.x - 14.0, 1.0)] {
                    let tip = vec2(x + way * (3.0 + 2.0 * glow), control.center().y);
                    for y in [-8.0, 8.0] {
                        pen.line(tip, tip + vec2(-way * 8.0, y), 4.0, theme.muted.mix(theme.text, glow));
                    }
                }
            }
            Kind::List(list) => self.list(pen, list),
            Kind::Entry(value, typing) => {
                let field = Rect::around(self.item.control().center(), self.item.control().size() - vec2(0.0, 12.0));
                self.setting(pen, self.label_width());
                fill(pen, field, 8.0, theme.card.mix(theme.ink, 0.2));
                pen.shape(&Shape::rounded(field.size(), 8.0).outline(2.0), field.center(), theme.muted);
                let (value, room) = (theme.text(value, 21.0), narrowed(field, 10.0));
                fit(pen, &value, room, theme.text);
                if *typing && pen.time() % 40.0 < 26.0 {
                    let caret = field.center() + vec2(pen.measure(&value).x.min(room.size().x) / 2.0 + 3.0, 0.0);
                    pen.line(caret - vec2(0.0, 10.0), caret + vec2(0.0, 10.0), 2.5, theme.text);
                }
            }
        }
    }

    /// Without a card under it, text needs an outline.
    fn write(&self, pen: &mut Pen, text: Text, area: Rect, color: Color) {
        if self.frame.card {
            fit(pen, &text, area, color)
        } else {
            fit(pen, &text.outline(3.0, self.theme.ink), area, Color::WHITE)
        }
    }

    /// The colour of what is sunk into the card.
    fn well(&self) -> Color {
        self.theme.card.mix(self.theme.muted, 0.35)
    }

    fn button(&self, pen: &mut Pen, size: f32, corner: f32) {
        let Self { theme, item, .. } = *self;
        let (face, ink) = match item.enabled {
            true => (theme.button.mix(theme.accent, item.glow), theme.on_button.mix(theme.on_accent, item.glow)),
            false => (theme.card.mix(theme.muted, 0.15), theme.card.mix(theme.muted, 0.6)),
        };
        let area = item.area.grown(2.0 * item.glow - 2.0);
        let lip = if self.pressed || !item.enabled { 1.0 } else { 5.0 };
        let top = Rect { min: area.min + vec2(0.0, 5.0 - lip), max: area.max - vec2(0.0, lip) };
        theme.plate(pen, Rect { max: area.max, ..top }, corner, face.mix(theme.ink, 0.35));
        fill(pen, top, corner, face);
        fit(pen, &theme.text(&item.text, size), narrowed(top, 6.0), ink);
    }

    fn label_width(&self) -> f32 {
        self.item.control().min.x - self.item.area.min.x - 18.0
    }

    /// The strip that a toggle, a slider, a choice or a text entry is on, with its name.
    fn setting(&self, pen: &mut Pen, label_width: f32) {
        let Self { theme, item, .. } = *self;
        let corner = theme.corner.min(14.0);
        fill(pen, item.area, corner, theme.card.mix(theme.muted, 0.14).mix(theme.accent, 0.18 * item.glow));
        pen.shape(
            &Shape::rounded(item.area.size(), corner).outline(3.0),
            item.area.center(),
            theme.accent.with_alpha(item.glow),
        );
        let label = Rect::new(item.area.min.x + 14.0, item.area.min.y, label_width.max(1.0), item.area.size().y);
        fit(
            pen,
            &theme.text(&item.text, 21.0).align(Align::Left),
            label,
            if item.enabled { theme.text } else { theme.muted },
        );
    }

    fn bar(&self, pen: &mut Pen, track: Rect, amount: f32) {
        self.theme.plate(pen, track, 6.0, self.well());
        fill(pen, part(track, 0.0, amount.clamp(0.0, 1.0)), 6.0, self.theme.accent);
    }

    fn knob(&self, pen: &mut Pen, at: Vec2, radius: f32) {
        pen.circle(at, radius + 3.0, self.theme.ink);
        pen.circle(at, radius, Color::WHITE);
    }

    fn list(&self, pen: &mut Pen, list: &List) {
        let Self { theme, item, .. } = *self;
        let scrolls = list.count > list.shown.len();
        let leads = list.shown.iter().any(|entry| !entry.lead.is_empty());
        let notes = list.shown.iter().any(|entry| !entry.note.is_empty());
        for (row, entry) in list.shown.iter().enumerate() {
            let mut area = item.row(row).grown(-1.5);
            area.max.x -= if scrolls { 14.0 } else { 0.0 };
            let lit = if list.top + row == list.chosen { item.glow } else { 0.0 };
            let stripe = theme.card.mix(theme.muted, if (list.top + row).is_multiple_of(2) { 0.18 } else { 0.08 });
            fill(pen, area, theme.corner.min(10.0), stripe.mix(theme.accent, lit));
            let [strong, weak] = [theme.text, theme.muted].map(|color| color.mix(theme.on_accent, lit));
            let (area, start) = (narrowed(area, 12.0), if leads { 0.09 } else { 0.0 });
            let end = if entry.value.is_empty() { 1.0 } else { 0.72 };
            let middle = if notes { end - 0.27 } else { end };
            fit(pen, &theme.text(&entry.lead, 17.0).align(Align::Left), part(area, 0.0, 0.08), weak);
            fit(pen, &theme.text(&entry.text, 20.0).align(Align::Left), part(area, start, middle - 0.01), strong);
            fit(pen, &theme.text(&entry.note, 16.0).align(Align::Right), part(area, middle, end - 0.01), weak);
            fit(pen, &theme.text(&entry.value, 20.0).align(Align::Right), part(area, end, 1.0), strong);
        }
        if scrolls {
            let at = |entry: usize| {
                vec2(
                    item.area.max.x - 4.0,
                    lerp(item.area.min.y + 5.0, item.area.max.y - 5.0, entry as f32 / list.count as f32),
                )
            };
            pen.line(at(0), at(list.count), 7.0, self.well());
            pen.line(at(list.top), at(list.top + list.shown.len()), 7.0, theme.muted);
        }
    }
}
