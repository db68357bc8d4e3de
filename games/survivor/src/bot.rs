//! A player who looks about ten times a second, and goes the way that seems best.

use std::f32::consts::TAU;

use dacapo::prelude::*;

use crate::arena::Scent;
use crate::choice::Offers;
use crate::foe::{Foe, Spit};
use crate::gear::Gear;
use crate::hero::Hero;
use crate::pickups::{Find, Pickup};

const BEAT: u64 = 6;

pub fn play(world: &World, player: usize) -> Controls {
    let held = world.player(player).controls();
    if !world.ticks().is_multiple_of(BEAT) {
        return Controls { buttons: 0, ..held };
    }
    if world.state() == "choice" {
        return choose(world, player);
    }
    let Some((sprite, hero)) = world.each::<Hero>().find(|(_, hero)| hero.player == player) else {
        return Controls::NONE;
    };
    let (here, scent) = (sprite.position, Scent::of(world));
    let near = Area::circle(75.0).at(here);
    let foes = world.overlapping::<Foe>(near).into_iter().filter_map(|id| {
        let foe = world.get::<Foe>(id)?;
        Some((world.position_of(id)?, foe.disc.radius.max(5.0)))
    });
    let spit = world.each::<Spit>().map(|(spit, _)| (spit.position + spit.velocity() * 14.0, 6.0));
    let threats: Vec<_> = foes.chain(spit).collect();
    let danger = |at: Vec2| {
        let closeness = threats.iter().map(|(foe, radius)| (1.0 - (foe.distance(at) - radius) / 30.0).max(0.0));
        closeness.map(|closeness| closeness * closeness * closeness).sum::<f32>()
    };
    let goal = (goal(world, hero, here) - here).clamp_length_max(16.0) / 16.0;
    let worth = |way: &Vec2| {
        let is_open = |reach: f32| {
            [-6.0, 6.0].iter().all(|side| scent.is_open(here + vec2(0.0, 4.0) + *way * reach + way.perp() * *side))
        };
        let walls =
            [(9.0, 50.0), (26.0, 1.2)].iter().filter(|(reach, _)| !is_open(*reach)).map(|(_, cost)| cost).sum::<f32>();
        way.dot(goal) + 0.3 * way.dot(hero.facing) - 9.0 * danger(here + *way * 16.0) - walls
    };
    let ways = (0..16u8).map(|way| Vec2::from_angle(f32::from(way) * TAU / 16.0)).chain([Vec2::ZERO]);
    let (_, way) = ways.map(|way| (worth(&way), way)).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    let escapes = danger(here) > 0.8 && danger(here + way * 60.0) < danger(here);
    if escapes { Controls::NONE.with(Button::A) } else { Controls::NONE }.with_stick(way)
}

/// A friend who is down or far off, or else the best find in sight, or else the middle of the garden.
fn goal(world: &World, hero: &Hero, here: Vec2) -> Vec2 {
    let mut friends = world.each::<Hero>().filter(|(_, other)| other.player != hero.player);
    if let Some((friend, _)) = friends.find(|(sprite, other)| !other.is_up() || sprite.position.distance(here) > 130.0)
    {
        return friend.position;
    }
    let finds =
        world.each::<Pickup>().filter(|(sprite, _)| world.view().contains(sprite.position)).map(|(sprite, pickup)| {
            let want = match pickup.find {
                Find::Gem(worth) => 1.0 + (worth as f32).sqrt().min(6.0) / 3.0,
                Find::Heart if hero.health > 80 => 0.1,
                _ => 8.0,
            };
            (want / (10.0 + sprite.position.distance(here)), sprite.position)
        });
    finds.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(world.map("arena").bounds.center(), |(_, at)| at)
}

/// Takes the card that it likes best: a weapon that it lacks, and then those that clear a space.
fn choose(world: &World, player: usize) -> Controls {
    use Gear::*;
    const LIKED: [Gear; 12] = [Halo, Wisp, Lens, Hourglass, Sickle, Oil, Pot, Magnet, Storm, Spark, Heart, Boots];
    let Some(offer) = world.value::<Offers>().and_then(|offers| offers.0.get(player)) else { return Controls::NONE };
    let rank = |&(gear, level): &(Gear, u8)| {
        (level > 1 || gear as usize >= Gear::WEAPONS, LIKED.iter().position(|&liked| liked == gear))
    };
    let best = (0..offer.cards.len()).min_by_key(|&index| rank(&offer.cards[index]));
    Controls::NONE.with(if best == Some(offer.focus) { Button::A } else { Button::DOWN })
}
