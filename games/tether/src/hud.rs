//! The score, fuel and ships; the countdown; the way to the orb; hints and announcements.

use std::f32::consts::FRAC_PI_2;
use std::fmt::Display;

use dacapo::prelude::*;

use crate::menus::THEME;
use crate::mission::{Mission, PLANETS};
use crate::orb::{Orb, ROD};
use crate::reactor::Reactor;
use crate::ship::{Field, LOW_FUEL, Ship};
use crate::tanks::Tank;
use crate::{AMBER, CYAN, INK, PINK, RED, SCREEN};

pub fn announce(world: &mut World, heading: impl Display, detail: impl Display, color: Color) {
    let mut banner = world.spawn(THEME.banner(heading, 44.0));
    banner
        .on("ui")
        .at([SCREEN.x / 2.0, 130.0])
        .tinted(color)
        .scaled(0.0)
        .child(THEME.banner(detail, 22.0))
        .at([0.0, 44.0]);
    banner.sequence(Step::announcement(Ticks(16), Ticks(130)));
}

#[behavior]
pub struct Hud;

impl Behavior for Hud {
    const LAYER: &str = "ui";

    fn draw(&self, world: &World, pen: &mut Pen) {
        let mission = Mission::of(world);
        pen.shape(&Shape::rounded([800.0, 64.0], 10.0), [SCREEN.x / 2.0 - 20.0, 12.0], INK.with_alpha(0.7));
        pen.text(&THEME.banner(world.score(), 26.0).align(Align::Left), [78.0, 22.0], Color::WHITE);
        draw_fuel(pen, mission.fuel);
        pen.images("ship", [(vec2(610.0, 22.0), -FRAC_PI_2, 0.7, Color::WHITE)]);
        pen.text(
            &THEME.banner(format_args!("× {}", mission.ships), 20.0).align(Align::Left),
            [628.0, 22.0],
            Color::WHITE,
        );
        pen.text(
            &THEME.banner(format_args!("{} · {}", mission.number, PLANETS[mission.planet()]), 20.0).align(Align::Right),
            [842.0, 22.0],
            CYAN,
        );

        if let Some(left) = Reactor::countdown(world) {
            pen.rect(pen.visible(), RED.with_alpha(0.16 * (left % 60) as f32 / 60.0));
            pen.text(
                &THEME.banner(format_args!("Meltdown in {}", left.div_ceil(60)), 40.0),
                [SCREEN.x / 2.0, 84.0],
                RED,
            );
        }
        if let Some((sprite, ship)) = world.each::<Ship>().next() {
            point_to_orb(world, pen);
            hint(world, sprite, ship)
                .into_iter()
                .for_each(|hint| pen.text(&THEME.banner(hint, 20.0), [SCREEN.x / 2.0, SCREEN.y - 34.0], Color::WHITE));
        }
    }
}

fn draw_fuel(pen: &mut Pen, fuel: f32) {
    let color = if fuel < LOW_FUEL && pen.time() % 30.0 < 18.0 { RED } else { AMBER };
    let bar = |share: f32| Rect { min: vec2(300.0, 16.0), max: vec2(300.0 + 200.0 * share.clamp(0.0, 1.0), 28.0) };
    pen.text(&THEME.banner("Fuel", 18.0).align(Align::Right), [290.0, 22.0], color);
    pen.rect(bar(1.0).grown(2.0), Color::hex(0x2d3558));
    pen.rect(bar(fuel / 1000.0), color);
    pen.rect(bar(fuel / 1000.0 - 1.0), Color::hex(0xfff3cf));
    pen.text(&THEME.banner(fuel.ceil(), 20.0).align(Align::Left), [512.0, 22.0], color);
}

/// An arrow at the screen's edge, while the orb is off it.
fn point_to_orb(world: &World, pen: &mut Pen) {
    let Some(orb) = world.find::<Orb>().filter(|orb| !world.view().contains(orb.position)) else { return };
    let way = orb.position - world.view().center();
    let reach = ((SCREEN / 2.0 - 70.0) / way.abs()).min_element();
    pen.images("arrow", [(SCREEN / 2.0 + way * reach, way.to_angle(), 1.1 + 0.15 * sin(pen.time() * 0.12), PINK)]);
}

fn hint(world: &World, sprite: SpriteRef, ship: &Ship) -> Option<&'static str> {
    let near_orb = world.find::<Orb>().is_some_and(|orb| orb.position.distance(sprite.position) < ROD * 2.5);
    Some(match ship.field {
        _ if Mission::of(world).fuel == 0.0 => "Out of fuel",
        _ if Mission::of(world).number > 1 => return None,
        _ if !ship.flying => "Turn with Left and Right, and hold Thrust (Up). Fly gently",
        _ if Orb::carried(world).is_some() => "Haul it up into space",
        Field::Beam(_) if near_orb => "Keep holding, and pull away",
        _ if near_orb => "Come inside the ring, and hold Shield (Down)",
        _ if sprite.nearest::<Tank>(220.0).is_some() => "Hold Shield (Down) near a tank to refuel",
        _ => return None,
    })
}
