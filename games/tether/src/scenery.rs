//! The sky, and a planet's outlines drawn as triangles.

use dacapo::map::ObjectShape;
use dacapo::prelude::*;

use crate::mission::Mission;
use crate::ship::{Field, Ship};
use crate::{INK, PINK, SCREEN, orb, planet};

const STAR_PARALLAX: f32 = 0.25;

pub fn add_layers(world: &mut World) {
    world.add_layer("stars", Layer { order: -4, parallax: Vec2::splat(STAR_PARALLAX), ..default() });
    for (order, name) in (-3..).zip(["caves", "doors", "rock"]) {
        world.add_layer(name, Layer { order, ..default() });
    }
    world.set_background(INK);
}

pub fn add(world: &mut World) {
    world.add(Stars);
    world.add(Caves);
    world.add(Rock { opacity: 1.0 });
}

/// What is behind the menus: a ship bringing its orb over the first planet.
pub fn vista(world: &mut World) {
    add(world);
    world.camera().position = vec2(1200.0, 820.0);
    world.set_gravity([0.0, 0.02]);
    let mut ship = world.spawn("ship");
    ship.at([1540.0, 600.0]).rotated(-1.45).body(Body::KINEMATIC).child("flame").at([-15.0, 0.0]).depth(-1);
    let drift = |to| Step::Tween(To::Position(to), Ticks(260), Ease::InOut);
    let ship = ship.repeat([drift(vec2(1590.0, 560.0)), drift(vec2(1540.0, 600.0))]).id();
    let mut orb = world.spawn("orb");
    orb.at([1510.0, 687.0])
        .depth(-1)
        .body(Body { upright: true, ..Body::DYNAMIC })
        .join(ship, Joint::rod(orb::ROD))
        .motion()
        .drag = 0.003;
    orb.child("glow").depth(-1).scaled(1.5).blended(Blend::Add).tinted(PINK.with_alpha(0.6));
    orb.with(Hanging(ship));
}

#[behavior]
struct Hanging(SpriteId);

impl SpriteBehavior for Hanging {
    fn draw(&self, _: SpriteRef, pen: &mut Pen) {
        pen.position_of(self.0).into_iter().for_each(|ship| orb::draw_rod(pen, ship));
    }
}

#[behavior]
struct Stars;

impl Behavior for Stars {
    const LAYER: &str = "stars";

    fn draw(&self, world: &World, pen: &mut Pen) {
        // They repeat as often as going round the planet moves them, so that wrapping doesn't show.
        let period = planet::chart(world).bounds.size().x * STAR_PARALLAX;
        let (mut random, time) = (Random::new(Mission::of(world).planet() as u64), pen.time());
        for _ in 0..110 {
            let at = random.inside(Rect { min: vec2(0.0, -200.0), max: vec2(period, 1200.0) });
            let (scale, phase) = (random.range(0.35..1.0), random.range(0.0..6.3));
            let tint = Color::hex(0xcfe0ff).with_alpha(scale * (0.7 + 0.3 * sin(phase + time * 0.03)));
            pen.images("star", (-1i8..4).map(|copy| (at + Vec2::X * period * f32::from(copy), 0.0, scale, tint)));
        }
    }
}

/// Runs `draw` for the planet and for any copy of it past an edge, with the part of that which is in view.
fn round_the_planet(world: &World, pen: &mut Pen, draw: impl Fn(&mut Pen, &Map, Rect)) {
    let (chart, view) = (planet::chart(world), world.view().grown(60.0));
    pen.faded(world.the::<Rock>().map_or(1.0, |rock| rock.opacity), |pen| {
        // The copies overlap a little, to leave no seam.
        for shift in [-1.0, 0.0, 1.0].map(|copy| Vec2::X * copy * (chart.bounds.size().x - 1.5)) {
            pen.placed(shift, 0.0, 1.0, |pen| draw(pen, &chart, Rect::around(view.center() - shift, view.size())));
        }
    });
}

fn fill<'a>(pen: &mut Pen, objects: impl Iterator<Item = &'a MapObject>, view: Rect) {
    for object in objects.filter(|object| view.meets(Rect::around(object.center(), object.size))) {
        if let (ObjectShape::Polygon(points), Some(color)) = (&object.shape, object.properties.color("fill"))
            && !matches!(object.class.as_str(), "door" | "start")
        {
            pen.placed(object.position, 0.0, 1.0, |pen| {
                pen.polygon(points, color.with_alpha(color.alpha() * object.opacity))
            });
        }
    }
}

/// All that comes before the rock in the file. The doors slide between this and that.
#[behavior]
struct Caves;

impl Behavior for Caves {
    const LAYER: &str = "caves";

    fn draw(&self, world: &World, pen: &mut Pen) {
        let (view, haze) = (world.view().grown(SCREEN.y), Color::hex(0x2a3470));
        if view.min.y < 500.0 && !Mission::of(world).is_hidden() {
            pen.gradient(
                Rect { min: vec2(view.min.x, 250.0), max: vec2(view.max.x, 1050.0) },
                haze.with_alpha(0.0),
                haze.with_alpha(0.5),
            );
        }
        round_the_planet(world, pen, |pen, chart, view| {
            fill(pen, chart.objects.iter().take_while(|object| object.class != "rock"), view)
        });
    }
}

#[behavior]
struct Rock {
    opacity: f32,
}

impl Behavior for Rock {
    const LAYER: &str = "rock";

    fn tick(&mut self, world: &mut World) {
        // Hidden rock shows before a flight and after it too, so that the player knows where they are, and what they hit.
        let lit = !Mission::of(world).is_hidden()
            || world.the::<Ship>().is_none_or(|ship| !ship.flying || ship.field != Field::Off);
        self.opacity = (self.opacity + if lit { 0.25 } else { -0.04 }).clamp(0.0, 1.0);
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        round_the_planet(world, pen, |pen, chart, view| {
            fill(pen, chart.objects.iter().skip_while(|object| object.class != "rock"), view);
            for rock in chart.objects_of("rock") {
                let color = rock.properties.color("stroke").unwrap_or(Color::WHITE);
                let edges = rock.points().zip(rock.points().skip(1).chain(rock.points().take(1)));
                let exposed = edges.filter(|(from, to)| chart.bounds.grown(-1.0).contains((from + to) / 2.0));
                exposed.for_each(|(from, to)| pen.line(from, to, 2.5, color));
            }
        });
    }
}
