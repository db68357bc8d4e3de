//! The bot. It sees what a player does, and works the same controls.

use dacapo::prelude::*;

use crate::JUMP;
use crate::foes::{Foe, Hisser, Strike, Thumper};
use crate::hero::Hero;
use crate::notes::{Note, Worth};
use crate::planet::Planet;
use crate::void::{Drifter, Orb};

pub fn play(world: &World, _: usize) -> Controls {
    match (world.the::<Hero>(), world.find::<Drifter>()) {
        (Some(hero), _) => run(world, hero),
        (_, Some(drifter)) => {
            let ahead = world.each::<Orb>().find(|(at, orb)| orb.golden && at.position.x > drifter.position.x);
            let rise = ahead.map_or(0.0, |(orb, _)| orb.position.y - drifter.position.y);
            // A few pushes in place of every one keep the replay small.
            Controls::NONE.with_stick([0.0, (rise / 20.0).round() / 2.0])
        }
        _ => Controls::NONE,
    }
}

fn run(world: &World, hero: &Hero) -> Controls {
    let height = hero.radius - Planet::of(world).ground(hero.angle);
    // How far clockwise something is, from where the hero could stop.
    let to = |angle: f32| angle_between(hero.angle, angle) * hero.radius - hero.run * 4.0;
    let cost = |note: &Note| to(note.angle).abs() + note.height - if note.worth == Worth::Note { 0.0 } else { 120.0 };
    let goal = world.each::<Note>().map(|(_, note)| note).min_by(|a, b| cost(a).total_cmp(&cost(b)));
    let mut way = goal.map_or(0.0, |note| to(note.angle));
    let mut climb = goal.is_some_and(|note| to(note.angle).abs() < 60.0 && note.height - height > 52.0);
    let hissers = world.each::<Hisser>().map(|(hisser, _)| (to(hisser.position.to_angle()), hisser.flip_x));
    if hissers.into_iter().any(|(gap, leftward)| gap.abs() < 50.0 || (gap.abs() < 220.0 && (gap > 0.0) == leftward)) {
        climb = false;
    }

    let drums = world
        .each::<Thumper>()
        .filter(|(drum, _)| world.get::<Foe>(drum.id()).is_some_and(|foe| foe.armed) || drum.scale.x > 0.5);
    if let Some(gap) =
        drums.map(|(_, drum)| to(drum.angle)).filter(|gap| gap.abs() < 100.0).min_by(|a, b| a.abs().total_cmp(&b.abs()))
    {
        // It goes for the drum only from above.
        (way, climb) = (
            if height > 52.0 {
                gap
            } else if gap.abs() < 60.0 {
                -gap.signum() * 20.0
            } else {
                0.0
            },
            height < 64.0,
        );
    }
    for gap in world.each::<Strike>().map(|(_, strike)| to(strike.angle)) {
        if gap.abs() < 46.0 {
            way = -gap.signum() * 20.0;
        } else if gap.abs() < 66.0 && way * gap > 0.0 {
            way = 0.0;
        }
    }

    let held = world.input().held(JUMP);
    let jumps = if held { hero.rise > 0.0 } else { climb && (hero.grounded || (hero.can_flip && hero.rise < 0.5)) };
    let steers = [(Button::LEFT, way < -8.0), (Button::RIGHT, way > 8.0), (JUMP, jumps)];
    steers.into_iter().filter(|(_, down)| *down).fold(Controls::NONE, |controls, (button, _)| controls.with(button))
}
