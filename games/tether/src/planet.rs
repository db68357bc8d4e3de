//! A planet, from its SVG. Elements are known by their ids; see `assets/planets/README.md`.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use dacapo::prelude::*;

use crate::mission::Mission;
use crate::orb::Orb;
use crate::ship::Ship;
use crate::shots::Shot;
use crate::{CYAN, doors, guns, reactor, tanks};

/// The outlines of this mission's planet.
pub fn chart(world: &World) -> Arc<Map> {
    world.map(&format!("planets/{}", Mission::of(world).planet() + 1))
}

/// A marker's first point, and the way from there to its last.
pub(crate) fn arrow(marker: &MapObject) -> (Vec2, Vec2) {
    let foot = marker.points().next().unwrap_or_default();
    (foot, marker.points().last().unwrap_or_default() - foot)
}

pub(crate) fn restart_points(world: &World) -> Vec<Vec2> {
    chart(world).objects_of("start").map(MapObject::center).collect()
}

/// The cradle that the orb starts on.
#[behavior]
pub struct Pedestal;

impl SpriteBehavior for Pedestal {}

/// Spawns all but the ship and the orb, and returns where the ship starts.
pub(crate) fn build(world: &mut World) -> Vec2 {
    let chart = chart(world);
    let width = chart.bounds.size().x;
    for rock in chart.objects_of("rock") {
        // The ground goes on past both edges.
        let copies: &[f32] = if rock.size.x < width { &[0.0] } else { &[-width, 0.0, width] };
        for &x in copies {
            world.spawn(()).at([x, 0.0]).body(Body::FIXED.shaped(Collider::polygon(rock.points())));
        }
    }
    for marker in &chart.objects {
        let fit: fn(&mut Me) = match marker.class.as_str() {
            "gun" => guns::fit,
            "tank" => tanks::fit,
            "reactor" => reactor::fit,
            "switch" => doors::fit_switch,
            "pedestal" => |me| {
                let stand = Collider::Box(Rect { min: vec2(-18.0, -24.0), max: vec2(18.0, 0.0) }, 0.0);
                me.show("pedestal").with(Pedestal).body(Body::FIXED.shaped(stand));
            },
            _ => continue,
        };
        let (foot, up) = arrow(marker);
        fit(world.spawn(()).at(foot).rotated(up.to_angle() + FRAC_PI_2));
    }
    for (door, slide) in chart.objects_of("door").zip(chart.objects_of("slide")) {
        doors::spawn(world, door, arrow(slide).1);
    }
    let points = restart_points(world);
    for &point in points.iter().skip(1) {
        world.spawn("beacon").at(point).depth(-2).tinted(CYAN.with_alpha(0.45)).motion().spin = 0.02;
    }
    let bounds = Rect { min: vec2(-width, -160.0), max: vec2(2.0 * width, chart.bounds.max.y) };
    world.camera().bounds = Some(bounds);
    points.first().copied().unwrap_or_default()
}

/// Takes a ship that has left by one side, and all that flies with it, to the other.
pub(crate) fn wrap(world: &mut World, ship: Vec2) {
    let width = chart(world).bounds.size().x;
    let shift = vec2(-width * (ship.x / width).floor(), 0.0);
    if shift.x.abs() > 0.0 {
        let flying =
            world.all::<Ship>().into_iter().chain(Orb::carried(world).map(|orb| orb.id())).chain(world.all::<Shot>());
        for id in flying {
            if let Some(mut sprite) = world.sprite_mut(id) {
                sprite.teleport(sprite.position + shift);
            }
        }
        let camera = world.camera();
        camera.teleport(camera.position + shift);
    }
}
