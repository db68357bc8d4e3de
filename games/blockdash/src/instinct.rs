//! How bugs choose. They see only the blocks beside them and where the nearer player is, as the crow flies.

use dacapo::prelude::*;

use crate::board::WAYS;

/// Where the player is, for a bug that faces along x. Positive y is to its right.
type Bearing = fn(IVec2) -> bool;

const ANYWHERE: Bearing = |_| true;
const LEFT: Bearing = |at| at.y < 0;
const RIGHT: Bearing = |at| at.y > 0;
const DUE_LEFT: Bearing = |at| at.x == 0 && at.y < 0;
const DUE_RIGHT: Bearing = |at| at.x == 0 && at.y > 0;
const DUE_AHEAD: Bearing = |at| at.y == 0 && at.x > 0;
const DUE_BEHIND: Bearing = |at| at.y == 0 && at.x < 0;
const ASIDE_BEHIND: Bearing = |at| at.x < 0 && at.y != 0;
const WIDE_BEHIND: Bearing = |at| at.x < 0 && at.y.abs() >= -at.x;
const NARROWLY_AHEAD: Bearing = |at| at.x > 0 && at.y.abs() <= at.x;

/// Whether there are blocks ahead, left, right and behind (`?` for either); where the player is; and the chances in 24 of
/// going each of those ways. The first row that fits is used, and what its chances leave over goes on down the table.
#[rustfmt::skip]
const TABLE: [(&[u8; 4], Bearing, [u8; 4]); 24] = [
    (b"#?#?", DUE_RIGHT,      [ 0,  0, 12,  0]),
    (b"##??", DUE_LEFT,       [ 0, 12,  0,  0]),
    (b"###?", LEFT,           [18,  4,  2,  0]),
    (b"###?", RIGHT,          [18,  2,  4,  0]),
    (b"###?", DUE_BEHIND,     [18,  3,  3,  0]),
    (b"##.?", ASIDE_BEHIND,   [18,  6,  0,  0]),
    (b"#.#?", ASIDE_BEHIND,   [18,  0,  6,  0]),
    (b".##?", LEFT,           [ 0, 16,  8,  0]),
    (b".##?", RIGHT,          [ 0,  8, 16,  0]),
    (b".###", DUE_BEHIND,     [ 0,  8,  8,  8]),
    (b".##.", DUE_BEHIND,     [ 0, 12, 12,  0]),
    (b".##?", DUE_AHEAD,      [ 0, 12, 12,  0]),
    (b"...#", ANYWHERE,       [ 0,  0,  0, 24]),
    (b"..#.", ANYWHERE,       [ 0,  0, 24,  0]),
    (b".#..", ANYWHERE,       [ 0, 24,  0,  0]),
    (b".#.?", WIDE_BEHIND,    [ 0, 12,  0, 12]),
    (b"..#?", WIDE_BEHIND,    [ 0,  0, 12, 12]),
    (b".#.?", NARROWLY_AHEAD, [ 0, 18,  0,  6]),
    (b"..#?", NARROWLY_AHEAD, [ 0,  0, 18,  6]),
    (b"....", ANYWHERE,       [ 6,  6,  6,  6]),
    (b"#???", ANYWHERE,       [24,  0,  0,  0]),
    (b".##?", ANYWHERE,       [ 0, 12, 12,  0]),
    (b".#.?", ANYWHERE,       [ 0, 24,  0,  0]),
    (b"..#?", ANYWHERE,       [ 0,  0, 24,  0]),
];

/// The way that a bug goes from the middle of a block. `open` tells whether there is a block one step that way, and
/// `player` is in cells from the bug.
pub fn turn(facing: IVec2, open: impl Fn(IVec2) -> bool, player: IVec2, random: &mut Random) -> IVec2 {
    let ways = [facing, -facing.perp(), facing.perp(), -facing];
    let (blocks, bearing) =
        (ways.map(|way| if open(way) { b'#' } else { b'.' }), ivec2(player.dot(facing), player.dot(facing.perp())));
    let fits = |pattern: &[u8; 4]| pattern.iter().zip(blocks).all(|(&wanted, found)| wanted == b'?' || wanted == found);
    let mut rows = TABLE.iter().filter(|(pattern, at, _)| fits(pattern) && at(bearing));
    let chosen = rows.find_map(|(.., chances)| {
        let mut draw = random.range(0..24i32);
        ways.into_iter().zip(chances).find_map(|(way, &chance)| {
            draw -= i32::from(chance);
            (draw < 0).then_some(way)
        })
    });
    chosen.unwrap_or(-facing)
}

/// The way that a spider jumps from the middle of a block, if it does. `across` tells whether that way is a gap with a
/// block just beyond it.
pub fn leap(across: impl Fn(IVec2) -> bool, player: IVec2, random: &mut Random) -> Option<IVec2> {
    let closer = |way: IVec2| (player - way * 2).length_squared() < player.length_squared();
    let mut ways = WAYS;
    random.shuffle(&mut ways);
    ways.into_iter().find(|&way| across(way) && random.chance(if closer(way) { 1.0 / 3.0 } else { 1.0 / 16.0 }))
}

/// The way that a snout fires from the middle of a block, if it does. It can't aim at a player who is `elusive`.
pub fn shot(player: IVec2, elusive: bool, random: &mut Random) -> Option<IVec2> {
    let chance = (1.0 / (player.abs().min_element() + 1) as f32).clamp(1.0 / 16.0, 1.0 / 4.0);
    random.chance(chance).then(|| if elusive { *random.pick(&WAYS) } else { most_toward(&WAYS, player) })
}

/// The way that a bug sets off after a jump or a shot.
pub fn set_off(open: impl Fn(IVec2) -> bool, player: IVec2, random: &mut Random) -> IVec2 {
    let mut ways: Vec<_> = WAYS.into_iter().filter(|&way| open(way)).collect();
    let best = most_toward(&ways, player);
    match ways.len() {
        0 => *random.pick(&WAYS),
        1 => best,
        _ if random.chance(2.0 / 3.0) => best,
        _ => {
            ways.retain(|&way| way != best);
            *random.pick(&ways)
        }
    }
}

fn most_toward(ways: &[IVec2], player: IVec2) -> IVec2 {
    ways.iter().copied().max_by_key(|way| way.dot(player)).unwrap_or(IVec2::X)
}
