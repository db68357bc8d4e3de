//! How the kit looks and sounds.

use std::fmt::Display;

use dacapo_core::prelude::*;

use crate::Kit;

/// The colours, font and sounds of menus and popups. Start from the default, or from [`Theme::LIGHT`].
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    /// Outlines and shadows, and what dims the game behind a card.
    pub ink: Color,
    /// The card that widgets are on.
    pub card: Color,
    /// Text on the card.
    pub text: Color,
    /// Text that matters less.
    pub muted: Color,
    /// A button.
    pub button: Color,
    /// Text on a button.
    pub on_button: Color,
    /// What has the focus, and scores.
    pub accent: Color,
    /// Text on that.
    pub on_accent: Color,
    /// The top and bottom of the backdrop, in a game that has none of its own.
    pub backdrop: [Color; 2],
    /// The radius of a button's corners, from 0 to 25.
    pub corner: f32,
    /// The font, if not the game's default.
    pub font: Option<&'static str>,
    /// The sounds for moving the focus, choosing, going back and refusing. An empty name is silence.
    pub sounds: [&'static str; 4],
}

/// One of the theme's sounds.
#[derive(Clone, Copy)]
pub(crate) enum Feedback {
    Move,
    Choose,
    Back,
    Refuse,
}

impl Theme {
    /// Gold on midnight blue: the default.
    pub const DARK: Self = Self {
        ink: Color::hex(0x12102b),
        card: Color::hex(0x262350),
        text: Color::hex(0xf4f1ff),
        muted: Color::hex(0xa9a3d9),
        button: Color::hex(0x4a459c),
        on_button: Color::WHITE,
        accent: Color::hex(0xffc940),
        on_accent: Color::hex(0x2a1d4a),
        backdrop: [Color::hex(0x1b1747), Color::hex(0x6a3d8f)],
        corner: 14.0,
        font: None,
        sounds: ["kit/move", "kit/choose", "kit/back", "kit/refuse"],
    };

    /// Teal and gold on cream.
    pub const LIGHT: Self = Self {
        ink: Color::hex(0x33234d),
        card: Color::hex(0xfff6e5),
        text: Color::hex(0x33234d),
        muted: Color::hex(0x7d6a9c),
        button: Color::hex(0x14938a),
        accent: Color::hex(0xffd23f),
        backdrop: [Color::hex(0x5fb8f0), Color::hex(0xffe3c2)],
        corner: 22.0,
        ..Self::DARK
    };

    /// The theme of a world's game. Without the kit there are no sounds to play.
    pub fn of(world: &World) -> Self {
        Kit::of(world).map_or(Self { sounds: [""; 4], ..Self::DARK }, |kit| kit.theme)
    }

    /// Text in the theme's font.
    pub fn text(&self, text: impl Display, size: f32) -> Text {
        let text = Text::new(text).size(size);
        match self.font {
            Some(font) => text.font(font),
            None => text,
        }
    }

    /// Text with an outline, which can be read over anything.
    pub fn banner(&self, text: impl Display, size: f32) -> Text {
        self.text(text, size).outline(1.5 + size / 14.0, self.ink)
    }

    /// Dims all that has been drawn, by an amount from 0 to 1.
    pub(crate) fn dim(&self, pen: &mut Pen, amount: f32) {
        if amount > 0.0 {
            pen.rect(pen.visible().grown(1.0), self.ink.with_alpha(0.55 * amount));
        }
    }

    /// A rounded box with an outline.
    pub fn plate(&self, pen: &mut Pen, area: Rect, corner: f32, color: Color) {
        pen.shape(&Shape::rounded(area.size() + 6.0, corner + 3.0), area.center(), self.ink);
        fill(pen, area, corner, color);
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::DARK
    }
}

impl Feedback {
    pub fn play(self, world: &mut World) {
        let name = Theme::of(world).sounds[self as usize];
        if !name.is_empty() {
            world.play(name);
        }
    }
}

/// What the kit puts things in: the screen, unless that is a small part of the window, as on a phone held the other way.
pub(crate) fn area(world: &World) -> Rect {
    let [screen, visible] = [world.screen(), world.visible()];
    if visible.size().element_product() > 3.0 * screen.size().element_product() { visible } else { screen }
}

/// The size of a menu's unit in a world's units. Menus are designed for an area whose shorter side is 540.
pub(crate) fn unit(world: &World) -> f32 {
    area(world).size().min_element() / 540.0
}

pub(crate) fn fill(pen: &mut Pen, area: Rect, corner: f32, color: Color) {
    pen.shape(&Shape::rounded(area.size(), corner), area.center(), color);
}

/// Draws text in `area`, by its alignment, and smaller if it wouldn't fit. A tick can't measure text, so layouts rely on this.
pub(crate) fn fit(pen: &mut Pen, text: &Text, area: Rect, color: Color) {
    let scale = (area.size() / pen.measure(text)).min_element().min(1.0);
    let at = vec2(lerp(area.min.x, area.max.x, text.align.fraction()), area.center().y);
    pen.placed(at, 0.0, scale, |pen| pen.text(text, Vec2::ZERO, color));
}

/// A score with its thousands parted.
pub(crate) fn figure(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}{}", if number < 0 { "-" } else { "" }, groups.join(&*tr("kit-thousands")))
}
