//! The creatures of the night.

use dacapo::prelude::*;

use crate::arena::Scent;
use crate::hero::Hero;
use crate::night::Night;
use crate::{effects, pickups};

/// A row of `foes.csv`. Its name is that of its art.
#[data]
pub struct Breed {
    /// What `waves.csv` calls it.
    pub name: String,
    pub(crate) gait: Gait,
    health: f32,
    speed: f32,
    /// With none, it passes through the crowd.
    radius: f32,
    weight: f32,
    /// What its touch costs.
    pub(crate) bite: i32,
    /// What its gem is worth.
    pub(crate) gem: u32,
    points: i64,
}

/// How a foe gets about.
#[data]
#[derive(Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Gait {
    /// It finds its way round the walls.
    Walk,
    /// It weaves over them.
    Fly,
    /// It crouches when it is near, and leaps.
    Leap,
    /// It keeps its distance, and spits.
    Spit,
    /// It flies, and spits every way at once.
    Reign,
}

/// One of them.
#[behavior]
pub struct Foe {
    /// Its row in the table.
    pub breed: u8,
    /// What it has left, and what it began with.
    pub health: [i32; 2],
    pub(crate) gait: Gait,
    speed: f32,
    pub(crate) disc: Disc,
    pub(crate) jostle: Jostle,
    /// A leap or a blow that is still carrying it.
    rush: Vec2,
    /// Counts its ticks, from a number of its own.
    beat: u16,
}

/// Puts a foe on the field, with its health multiplied by `toughness`.
pub fn spawn(world: &mut World, row: usize, at: Vec2, toughness: f32) -> SpriteId {
    let Breed { ref name, gait, health, speed, radius, weight, .. } = world.data::<Vec<Breed>>("foes")[row];
    // They are quicker as the night goes on.
    let haste = 1.0 + 0.7 * Night::of(world).time.0 as f32 / crate::night::LENGTH.0 as f32;
    let (pace, beat) = (haste * world.random().range(0.88..1.12), world.random().range(0..600));
    let (health, disc) = ([(health * toughness) as i32; 2], Disc { radius, weight });
    let foe =
        Foe { breed: row as u8, health, gait, speed: speed * pace, disc, jostle: default(), rush: Vec2::ZERO, beat };
    world.value_mut::<Night>().boss[0] |= gait == Gait::Reign;
    let (art, mut sprite) = (format!("foes/{name}"), world.spawn(()));
    sprite.animate_with(&art, Animate { speed: pace, ..default() }).on("actors").at(at).with(foe);
    if gait == Gait::Reign {
        sprite.depth(1).light(Light { shadows: false, ..Light::point(130.0, Color::hex(0xff80e0)) });
        sprite.hitbox(Area::circle(radius));
    }
    sprite.id()
}

impl SpriteBehavior for Foe {
    fn tick(&mut self, me: &mut Me) {
        self.beat = self.beat.wrapping_add(1);
        let (at, scent) = (me.position, Scent::of(me.world()));
        let gap = scent.toward(at).unwrap_or(Vec2::ZERO);
        let (straight, far) = (gap.normalize_or_zero(), gap.length());
        let flies = matches!(self.gait, Gait::Fly | Gait::Reign);
        let step = match self.gait {
            Gait::Fly => straight + straight.perp() * sin(f32::from(self.beat) / 14.0) * 0.7,
            Gait::Reign => straight,
            Gait::Spit if far < 140.0 => Vec2::ZERO,
            Gait::Leap if far < 110.0 && self.beat % 150 > 120 => Vec2::ZERO,
            _ => scent.way(at, straight),
        };
        let jostle = Jostle { push: self.jostle.push + self.rush, ..self.jostle };
        me.position = jostle.walk(at, step * self.speed, |place| flies || scent.is_open(place));
        me.flip_x = if gap.x.abs() > 4.0 { gap.x < 0.0 } else { me.flip_x };
        self.rush = if self.rush.length_squared() > 0.001 { self.rush * 0.9 } else { Vec2::ZERO };

        match self.gait {
            Gait::Leap if far < 110.0 && self.beat % 150 == 121 => _ = me.flash(Color::hex(0xff5030), Ticks(30)),
            Gait::Leap if far < 110.0 && self.beat.is_multiple_of(150) => self.rush = straight * 7.0,
            Gait::Spit if far < 190.0 && self.beat.is_multiple_of(240) => spit(me, [straight * 1.5]),
            Gait::Reign if far < 320.0 && self.beat.is_multiple_of(130) => {
                let turn = f32::from(self.beat);
                spit(me, std::array::from_fn::<_, 14, _>(|at| Vec2::from_angle(turn + at as f32 * 0.449) * 1.3));
            }
            _ => {}
        }
        // The sun takes them a few at a time.
        if self.beat.is_multiple_of(120) && Night::of(me.world()).time >= crate::night::LENGTH {
            let at = me.position;
            effects::puff(me.world(), at, 1);
            me.die();
        }
    }
}

fn spit(me: &mut Me, velocities: impl IntoIterator<Item = Vec2>) {
    me.emit("sounds/spit");
    for velocity in velocities {
        me.spawn("shots/spit")
            .on("glow")
            .depth(1)
            .moving(velocity)
            .with(Spit)
            .sequence([Step::Wait(Ticks(240)), Step::Despawn]);
    }
}

/// What a spitter spits.
#[behavior]
pub(crate) struct Spit;

impl SpriteBehavior for Spit {
    fn tick(&mut self, me: &mut Me) {
        if let Some(hero) = me.nearest::<Hero>(8.0) {
            me.send(hero, crate::hero::Hurt(10));
            me.die();
        }
    }
}

/// What a weapon does to the foes in its reach.
#[derive(Clone, Copy)]
pub struct Blow {
    /// Its middle.
    pub at: Vec2,
    /// How far it reaches.
    pub radius: f32,
    /// The health that it takes.
    pub damage: i32,
    /// How fast it throws the lightest of them back.
    pub force: f32,
    /// How many it can hit.
    pub most: usize,
}

/// Deals a blow, and returns how many it hit.
pub fn strike(world: &mut World, blow: Blow) -> usize {
    /// Only so many of one blow's victims are made a show of.
    const SHOWN: usize = 5;
    let (victims, mut hit) = (world.overlapping::<Foe>(Area::circle(blow.radius).at(blow.at)), 0);
    let stride = victims.len().min(blow.most) / SHOWN + 1;
    for id in victims.into_iter().take(blow.most) {
        let (Some(at), Some(foe)) = (world.position_of(id), world.get_mut::<Foe>(id)) else { continue };
        foe.health[0] -= blow.damage;
        foe.rush += (at - blow.at).normalize_or_zero() * blow.force / foe.disc.weight.max(1.0).sqrt();
        let (dies, breed, is_shown) = (foe.health[0] <= 0, foe.breed, hit % stride == 0);
        hit += 1;
        if is_shown {
            effects::number(world, at, blow.damage);
        }
        if dies {
            world.despawn(id);
            fall(world, breed, at, is_shown);
        } else if let Some(mut sprite) = world.sprite_mut(id) {
            sprite.flash(Color::WHITE, Ticks(8));
        }
    }
    hit
}

fn fall(world: &mut World, breed: u8, at: Vec2, is_shown: bool) {
    let breeds = world.data::<Vec<Breed>>("foes");
    let Some(breed) = breeds.get(usize::from(breed)) else { return };
    world.add_score(breed.points);
    world.value_mut::<Night>().kills += 1;
    if is_shown {
        effects::puff(world, at, 3 + breed.radius as u32 / 2);
    }
    pickups::leave(world, at, breed.gem);
    if breed.gait == Gait::Reign {
        world.value_mut::<Night>().boss[1] = true;
        effects::blaze(world, at);
        crate::hud::announce(world, "The Queen falls");
    }
}
