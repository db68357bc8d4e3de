//! A player with one mouse, who taps and drags a few times a second and sees only what is on the screen.

use dacapo::prelude::*;
use pathfinding::prelude::dijkstra;

use crate::board::{Board, WAYS};
use crate::bolt::Bolt;
use crate::bug::{Bug, Doing, Kind};
use crate::floor::{self, SIZE};
use crate::hero::{self, Hero, REACH, STEP};
use crate::stage::Stage;

/// It moves the mouse or its button once in so many ticks.
const BEAT: u64 = 3;
/// How many steps ahead it guesses where the bugs will be.
const FORESIGHT: u32 = 4;

pub fn play(world: &World, player: usize) -> Controls {
    let (stage, mouse) = (Stage::of(world), world.player(player).controls().pointers[0]);
    let hero = world.each::<Hero>().map(|(_, hero)| hero).find(|hero| usize::from(hero.player) == player);
    let Some(hero) = hero.filter(|_| world.ticks().is_multiple_of(BEAT)) else {
        return Controls::NONE.with_pointer(0, mouse);
    };
    let (board, held) = (stage.board(world), mouse.held(PointerButton::Left));
    let ready = stage.is_playing(world.now()) && hero.is_present();

    let armed = world.sprite(hero.comet).is_none() && (held || hero.targets.is_empty());
    let bugs = world
        .each::<Bug>()
        .filter(|(sprite, bug)| armed && !hero.targets.contains(&sprite.id()) && hero.can_target(&board, bug));
    let nearest = bugs.min_by(|a, b| a.1.place.distance(hero.place).total_cmp(&b.1.place.distance(hero.place)));
    // A drag mustn't keep the comet waiting while a bug is close.
    let pressed = world
        .each::<Bug>()
        .any(|(sprite, bug)| hero.targets.contains(&sprite.id()) && bug.place.distance(hero.place) < 1.6);
    let at = match nearest {
        _ if !ready || (held && pressed) => None,
        Some((sprite, bug)) => Some(sprite.position + bug.waist()),
        None if held => None,
        None => next_block(world, &board, hero).map(|block| stage.iso().to_world(board.place(block))),
    };
    Controls::NONE.with_pointer(
        0,
        at.map_or(mouse, |at| mouse.moved_to(world.to_screen(at))).holding(PointerButton::Left, at.is_some()),
    )
}

/// The block to tap, for the quickest safe way to a stunned bug or else to the platform of one that is awake.
fn next_block(world: &World, board: &Board, hero: &Hero) -> Option<IVec2> {
    let bugs = || world.each::<Bug>().map(|(_, bug)| bug);
    let lying: Vec<_> = bugs().filter(|bug| !bug.is_awake()).filter_map(|bug| bug.block(board)).collect();
    let walking = bugs()
        .filter(|bug| bug.kind != Kind::Bat || bugs().all(|bug| bug.kind == Kind::Bat))
        .filter_map(|bug| bug.block(board));
    let haunts = Paths::new(SIZE, |cell| board.at(cell).is_some()).field(walking.map(|block| board.cell(block)));
    let anywhere = floor::cells().all(|cell| haunts.distance(cell).is_none());
    let is_haunted = |block| lying.is_empty() && (anywhere || haunts.distance(board.cell(block)).is_some());
    let is_goal = |&(block, steps): &(IVec2, u32)| match lying.is_empty() {
        true => steps >= FORESIGHT && is_haunted(block),
        false => steps > 0 && lying.contains(&block),
    };

    // Past its foresight, time matters only where there are movers.
    let horizon = if board.floor.movers.is_empty() { FORESIGHT + 1 } else { 200 };
    let moves = |&(block, steps): &(IVec2, u32)| {
        let [now, soon] =
            [0, STEP.0 + 6].map(|more| Board::new(board.floor.clone(), board.time + steps * STEP.0 + more));
        let walks = WAYS
            .into_iter()
            .filter_map(|way| now.neighbour(block, way).filter(|&to| soon.neighbour(block, way) == Some(to)));
        let dashes =
            now.dashes(block).map(|to| (to, hero::dash_time(now.cell(to) - now.cell(block)).0.div_ceil(STEP.0)));
        let all = [block].into_iter().chain(walks).map(|to| (to, 1)).chain(dashes);
        all.map(|(to, more)| {
            (
                (to, (steps + more).min(horizon)),
                more * if is_haunted(to) { 6 } else { 12 }
                    + u32::from(to != block)
                    + danger(world, board, hero, to, steps + more),
            )
        })
        .collect::<Vec<_>>()
    };
    let (way, _) = dijkstra(&(hero.walker.block, 0), moves, is_goal)?;
    way.get(1).map(|&(block, _)| block).filter(|&block| block != hero.goal.unwrap_or(hero.walker.block))
}

/// How much it would give not to be on a block so many steps from now.
fn danger(world: &World, board: &Board, hero: &Hero, block: IVec2, steps: u32) -> u32 {
    let ticks = steps * STEP.0;
    if steps > FORESIGHT || world.now() + Ticks(ticks + 10) < hero.safe_until {
        return 0;
    }
    let (place, time) = (board.place(block), ticks as f32);
    let fear = |gap: f32| ((1.0 - gap).max(0.0) * (1.0 - gap).max(0.0) * 260.0) as u32;
    let bugs = world.each::<Bug>().map(|(_, bug)| {
        let stride = bug.speed(board) * time;
        match bug.doing {
            Doing::Walking => {
                fear(place.distance(bug.place + bug.walker.way.as_vec2() * stride * 0.6) - REACH[0] - stride * 0.4)
            }
            Doing::Readying(_) => {
                let ahead = bug.place + bug.walker.way.as_vec2() * if bug.kind == Kind::Spider { 2.0 } else { 1.0 };
                fear(place.distance(bug.place).min(place.distance(ahead)) - REACH[0])
            }
            Doing::Leaping(flight) => fear(place.distance(board.place(flight.to)) - REACH[0]),
            Doing::Thrown(_) | Doing::Stunned(_) => 0,
        }
    });
    let bolts = world.each::<Bolt>().map(|(_, bolt)| {
        let nearest = [-8.0, 0.0, 8.0].map(|slack| place.distance(bolt.place + bolt.velocity * (time + slack)));
        fear((nearest.into_iter().fold(f32::MAX, f32::min) - REACH[1]) * 2.0)
    });
    bugs.chain(bolts).sum::<u32>() * 2 / (steps + 1)
}
