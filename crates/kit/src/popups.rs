//! Score popups that never overlap.

use dacapo_core::prelude::*;

use crate::Theme;
use crate::theme::{figure, fill, fit, unit};

/// Points that were won, with any badges.
#[data(name = "kit.Popup")]
#[derive(Copy, Default)]
pub struct Popup {
    /// The number to show.
    pub points: i64,
    /// From 2 up, it has a badge for a chain this long.
    pub chain: u32,
    /// From 2 up, it has a badge for a combo this large.
    pub combo: u32,
    /// It has a badge for each extra life, up to five.
    pub lives: u32,
    /// The way that the player is going on the screen, which it keeps out of.
    pub facing: Vec2,
}

impl Popup {
    /// Points alone.
    pub fn points(points: i64) -> Self {
        Self { points, ..default() }
    }

    /// The badges under the points, each with its colour.
    fn badges(&self) -> impl Iterator<Item = (String, Color)> {
        let counts = [("kit-chain", self.chain, 0x1f8fd6), ("kit-combo", self.combo, 0xe0457b)];
        let counts = counts.into_iter().filter(|(_, count, _)| *count > 1);
        let lives = (0..self.lives.min(5)).map(|_| (tr("kit-extra-life").into(), Color::hex(0x23a455)));
        counts.map(|(name, count, color)| (tr(name).with("count", count).into(), Color::hex(color))).chain(lives)
    }

    /// In a menu's units. It goes by the number of letters, since a tick can't measure text.
    fn size(&self) -> Vec2 {
        let digits = self.points.unsigned_abs().checked_ilog10().unwrap_or(0) + 1;
        let points = vec2((digits + (digits - 1) / 3 + u32::from(self.points < 0) + 1) as f32 * 14.0 + 6.0, POINTS);
        self.badges().fold(points, |size, _| vec2(size.x.max(BADGE_WIDTH), size.y + BADGE))
    }
}

/// The heights of the points, and of each badge.
const POINTS: f32 = 32.0;
const BADGE: f32 = 23.0;
const LIFE: Ticks = Ticks(66);

/// It is the same in every language, and text that doesn't fit is shrunk.
const BADGE_WIDTH: f32 = 88.0;

/// The popups that are showing: `world.the::<Popups>()`.
#[behavior(name = "kit.Popups")]
#[derive(Default)]
pub struct Popups {
    shown: Vec<(Popup, Rect, Tick)>,
}

pub(crate) fn add(world: &mut World, at: Vec2, popup: Popup) {
    if world.the::<Popups>().is_none() {
        // Just under the "ui" layer, and so over any lighting.
        world.add_layer("popups", Layer { order: 99, ..default() });
        world.in_state("", |world| _ = world.spawn(()).on("popups").with(Popups::default()));
    }
    // A popup keeps its size on the screen, however the camera is zoomed.
    let (view, now, scale) = (world.view(), Tick(world.ticks()), unit(world) / world.camera().zoom.abs());
    // And it stays upright, so its place is sought with the world turned as the camera sees it.
    let (angle, size) = (world.view_angle(), popup.size() * scale);
    let shift = |point: Vec2, by: f32| (Vec2::from_angle(by) - Vec2::X).rotate(point - view.center());
    let turn = |popups: &mut Popups, by: f32| {
        for (_, area, _) in &mut popups.shown {
            let shift = shift(area.center(), by);
            *area = Rect { min: area.min + shift, max: area.max + shift };
        }
    };
    let Some(popups) = world.the_mut::<Popups>() else { return };
    let spots = spots(at + shift(at, -angle), popup.facing, size, scale);
    turn(popups, -angle);
    loop {
        let area = Rect::around(popups.search(view, size, spots), size);
        if !popups.covers(area) {
            popups.shown.push((popup, area, now));
            return turn(popups, angle);
        }
        // The screen is full, so the oldest gives way.
        popups.shown.remove(0);
    }
}

/// The best place and two alternates, each with what it costs to settle for it. None is where the player is going.
fn spots(at: Vec2, facing: Vec2, size: Vec2, scale: f32) -> [(Vec2, f32); 3] {
    let ways = [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X];
    let ahead = if facing == Vec2::ZERO {
        Vec2::Y
    } else {
        ways.into_iter().fold(Vec2::NEG_Y, |best, way| if way.dot(facing) > best.dot(facing) { way } else { best })
    };
    let mut others = ways.into_iter().filter(|&way| way != ahead);
    [0.0, 24.0, 24.0].map(|cost| (at + others.next().unwrap_or_default() * (size / 2.0 + 26.0 * scale), cost * scale))
}

impl Popups {
    /// Where each is in the world, oldest first.
    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        self.shown.iter().map(|(_, area, _)| *area)
    }

    fn covers(&self, area: Rect) -> bool {
        self.areas().any(|other| other.meets(area))
    }

    /// Tries every place in view on a grid, and gives the cheapest: near a spot, and above all not over another popup.
    fn search(&self, view: Rect, size: Vec2, spots: [(Vec2, f32); 3]) -> Vec2 {
        const OVERLAP: f32 = 100_000.0;
        // Eight units, unless the camera is zoomed far out.
        let step = (view.size().max_element() / 256.0).max(8.0);
        let room = ((view.size() - size) / step).floor().max(Vec2::ZERO);
        let first = view.center() - room * step / 2.0;
        let mut best = (f32::INFINITY, view.center());
        for row in 0..=room.y as u16 {
            for column in 0..=room.x as u16 {
                let place = first + vec2(column.into(), row.into()) * step;
                let far = spots.iter().map(|(spot, cost)| spot.distance(place) + cost).fold(f32::INFINITY, f32::min);
                if far < best.0 {
                    let cost = far + if self.covers(Rect::around(place, size)) { OVERLAP } else { 0.0 };
                    best = if cost < best.0 { (cost, place) } else { best };
                }
            }
        }
        best.1
    }
}

impl SpriteBehavior for Popups {
    fn tick(&mut self, me: &mut Me) {
        self.shown.retain(|(.., born)| Tick(me.ticks()) - *born < LIFE);
    }

    fn draw(&self, me: SpriteRef, pen: &mut Pen) {
        let theme = Theme::of(me.world());
        for (popup, area, born) in &self.shown {
            let (age, size) = ((Tick(me.world().ticks()) - *born).0 as f32, popup.size());
            let scale = area.size().y / size.y * lerp(0.5, 1.0, Ease::OutCubic.at(age / 8.0));
            pen.faded((LIFE.0 as f32 - age) / 12.0, |pen| {
                pen.placed(area.center(), me.world().view_angle(), scale, |pen| {
                    let top = -size.y / 2.0;
                    let points = format_args!("{}{}", if popup.points < 0 { "" } else { "+" }, figure(popup.points));
                    fit(
                        pen,
                        &theme.banner(points, 23.0),
                        Rect::new(3.0 - size.x / 2.0, top, size.x - 6.0, POINTS),
                        theme.accent,
                    );
                    for (row, (text, color)) in (0u8..).zip(popup.badges()) {
                        let badge = Rect::around(
                            [0.0, top + POINTS + (f32::from(row) + 0.5) * BADGE],
                            [BADGE_WIDTH, BADGE - 1.0],
                        );
                        fill(pen, badge, 11.0, theme.ink);
                        fill(pen, badge.grown(-2.0), 9.0, color);
                        fit(pen, &theme.text(text, 14.0), badge.grown(-1.0), Color::WHITE);
                    }
                });
            });
        }
    }
}
