//! A planet's body: how it grows, heaves and is drawn. Its centre is at (0, 0).

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use dacapo::prelude::*;

use crate::looks::Looks;

/// Its radius at first, and when it breaks through.
pub const RADII: [f32; 2] = [150.0, 380.0];

/// The area of its atmosphere, which never changes.
pub const AIR: f32 = 61_600.0 * PI;

/// The angle of its top.
pub const NORTH: f32 = -FRAC_PI_2;

#[data]
#[derive(Default)]
pub struct Planet {
    pub looks: Looks,
    /// The mass that has been gathered: 1 is enough to break through.
    pub mass: f32,
    /// The mean radius, which follows the mass.
    pub radius: f32,
    pub surface: Curve,
    /// What the music is doing.
    pub music: Moment,
    /// Each band's level, as the ground follows it.
    pub swell: [f32; Moment::BANDS],
    /// How far the peaks have thrust through the atmosphere, from 0 to 1.
    pub burst: f32,
}

/// The point at an angle and a distance from the centre.
pub fn polar(angle: f32, radius: f32) -> Vec2 {
    Vec2::from_angle(angle) * radius
}

/// Puts a sprite upright at an angle and a distance from the centre.
pub fn stand(me: &mut Me, angle: f32, radius: f32) {
    me.at(polar(angle, radius)).rotated(angle - NORTH);
}

impl Planet {
    pub fn new(song: &Analysis) -> Self {
        let looks = Looks::of(song);
        let surface = Curve::closed(if looks.roughness < 0.3 { Spline::Near } else { Spline::Through }, []);
        let mut planet = Self { looks, radius: RADII[0], surface, ..default() };
        planet.surface.set_steps((200 / planet.looks.relief.len()) as u8);
        planet.heave(Moment::SILENT, 0.0);
        planet
    }

    pub fn of(world: &World) -> &Self {
        world.value().expect("the void makes the planet that it leads to")
    }

    /// The outer radius of the atmosphere.
    pub fn sky(&self) -> f32 {
        (self.radius * self.radius + AIR / PI).sqrt()
    }

    /// Moves it on by a tick of the music, whose loudest lifts the ground by `height`.
    pub fn heave(&mut self, music: Moment, height: f32) {
        let due = lerp(RADII[0] * RADII[0], RADII[1] * RADII[1], self.mass.min(1.0)).sqrt();
        (self.music, self.radius) = (music, lerp(self.radius, due, 0.04));
        for (swell, level) in self.swell.iter_mut().zip(music.bands) {
            *swell = lerp(*swell, level, if level > *swell { 0.22 } else { 0.07 });
        }
        let (Looks { relief, roughness, .. }, size) = (&self.looks, (self.radius / RADII[0]).sqrt());
        let pulse = (1.0 - music.phase) * (1.0 - music.phase) * music.intensity * 4.0;
        let knots = relief.iter().enumerate().map(|(knot, relief)| {
            // Every other knot is a peak that one band lifts, and those between sink a little.
            let swell = self.swell[(knot / 2 * 3 + 1) % Moment::BANDS];
            let lift = if knot % 2 == 0 { swell * height + self.burst * 110.0 } else { -swell * height * 0.25 };
            let radius = self.radius + (relief * 13.0 + lift * lerp(1.25, 0.55, *roughness)) * size + pulse;
            polar(NORTH + knot as f32 / self.looks.relief.len() as f32 * TAU, radius)
        });
        self.surface.reshape(knots).smooth(1);
    }

    /// The ground's distance from the centre at an angle.
    pub fn ground(&self, angle: f32) -> f32 {
        let up = Vec2::from_angle(angle);
        (0..2).fold(self.radius, |radius, _| {
            let near = self.surface.nearest(up * radius);
            radius + (near.position - up * radius).dot(near.normal()) / up.dot(near.normal()).max(0.5)
        })
    }

    /// The moons and the atmosphere, which go behind all else.
    pub fn draw_sky(&self, pen: &mut Pen) {
        let (sky, time, air) = (self.sky(), pen.time(), self.looks.air());
        for moon in (0..self.looks.moons).map(f32::from) {
            let at = polar(moon * 2.4 + time * 0.003 / (1.0 + moon * 0.5), sky + 46.0 + moon * 22.0);
            let size = 13.0 - moon * 2.0 + self.swell[6 - moon as usize] * 4.0;
            pen.circle(at, size, self.looks.ground(0.45));
            pen.circle(
                at - at.normalize() * size * 0.18,
                size * 0.78,
                self.looks.glow().mix(self.looks.ground(0.8), 0.5),
            );
        }
        if self.burst >= 1.0 {
            return;
        }
        let (floor, ring) =
            (self.radius - 46.0, |radius| (0..144u8).map(move |step| polar(f32::from(step) / 144.0 * TAU, radius)));
        let haze = Paint::Across(air.with_alpha(0.1), air.with_alpha(0.34 + 0.16 * self.music.intensity));
        pen.stroke(&Curve::closed(Spline::Straight, ring((sky + floor) / 2.0)), sky - floor, haze);
        // Its skin ripples with the treble, and is brighter as it is stretched.
        let ripple = 1.0 + self.swell[7] * 3.5 + self.burst * 8.0;
        let skin = ring(1.0)
            .zip(0u8..)
            .map(|(up, step)| up * (sky + sin(f32::from(step) * TAU / 12.0 + time * 0.12) * ripple * 0.6));
        let skin = Curve::closed(Spline::Straight, skin);
        pen.stroke(&skin, 16.0, Paint::Across(air.with_alpha(0.0), air.with_alpha(0.22)));
        pen.stroke(
            &skin,
            lerp(3.5, 1.5, self.mass.min(1.0)),
            air.mix(Color::WHITE, self.mass.min(1.0) * 0.8).with_alpha(0.85),
        );
    }

    pub fn draw_body(&self, pen: &mut Pen) {
        let looks = &self.looks;
        let heart = looks.glow().mix(looks.ground(0.3), 0.62);
        pen.fill(&self.surface, Paint::Radial(Vec2::ZERO, (0.0, heart), (self.radius * 0.8, looks.ground(0.33))));
        // The strata echo the surface, each lit by a band.
        for (layer, scale) in [0.8, 0.62, 0.46].into_iter().enumerate() {
            let color =
                looks.ground(0.8).mix(looks.glow(), layer as f32 / 2.0).with_alpha(0.14 + 0.45 * self.swell[4 - layer]);
            pen.placed(Vec2::ZERO, 0.0, scale, |pen| pen.stroke(&self.surface, 3.0 / scale, color));
        }
        let crust = 1.0 - 12.0 / self.radius;
        pen.placed(Vec2::ZERO, 0.0, crust, |pen| {
            pen.stroke(
                &self.surface,
                23.0 / crust,
                Paint::Across(looks.ground(0.72), looks.ground(0.5).with_alpha(0.0)),
            );
        });
        pen.stroke(&self.surface, 4.0, looks.ground(1.0));
        let beat = (1.0 - self.music.phase) * (1.0 - self.music.phase);
        let core = self.radius * (0.17 + 0.04 * self.swell[1] + 0.03 * beat);
        pen.circle(
            Vec2::ZERO,
            core * lerp(1.0, 2.6, self.music.phase),
            looks.glow().with_alpha(0.3 * (1.0 - self.music.phase)),
        );
        pen.circle(Vec2::ZERO, core, looks.glow());
        pen.circle(Vec2::ZERO, core * 0.72, looks.glow().mix(Color::WHITE, 0.45 + 0.4 * beat));
    }

    /// All of it, as it is seen from the void.
    pub fn draw_afar(&self, pen: &mut Pen, at: Vec2, scale: f32) {
        let angle = pen.time() * 0.002;
        pen.placed(at, angle, scale, |pen| {
            self.draw_sky(pen);
            crate::scenery::draw_flora(self, pen);
            self.draw_body(pen);
        });
    }
}
