//! How often bugs make each choice.

use blockdash::board::WAYS;
use blockdash::instinct::{leap, set_off, shot, turn};
use dacapo::prelude::*;

const DRAWS: u16 = 60_000;

/// Checks each share to within a hundredth, which is about five standard deviations. None and all must be exact.
#[track_caller]
fn assert_shares(
    case: &str,
    outcomes: &[Option<IVec2>],
    expected: &[f32],
    mut draw: impl FnMut(&mut Random) -> Option<IVec2>,
) {
    let mut random = Random::new(5);
    let drawn: Vec<_> = (0..DRAWS).map(|_| draw(&mut random)).collect();
    for (outcome, &expected) in outcomes.iter().zip(expected) {
        let share = drawn.iter().filter(|drawn| *drawn == outcome).count() as f32 / f32::from(DRAWS);
        let slack = if expected == 0.0 || expected == 1.0 { 0.0 } else { 0.01 };
        assert!((share - expected).abs() <= slack, "{case}: {outcome:?} came {share} of the time, not {expected}");
    }
}

#[test]
fn walkers_turn_as_often_as_the_table_says_whichever_way_they_face() {
    const THIRD: f32 = 1.0 / 3.0;
    // Which of front, left, right and behind have blocks; how far ahead and to the right the player is; and the shares of
    // going straight, left, right and back.
    let cases: [(&str, [i32; 2], [f32; 4]); 28] = [
        ("FRB", [0, 3], [0.5, 0.0, 0.5, 0.0]),
        ("FLB", [0, -3], [0.5, 0.5, 0.0, 0.0]),
        ("FLR", [0, 3], [0.375, 1.0 / 24.0, 0.5 + 1.0 / 12.0, 0.0]),
        ("FLR", [0, -3], [0.375, 0.5 + 1.0 / 12.0, 1.0 / 24.0, 0.0]),
        ("FLRB", [2, -1], [0.75, 1.0 / 6.0, 1.0 / 12.0, 0.0]),
        ("FLRB", [-2, 4], [0.75, 1.0 / 12.0, 1.0 / 6.0, 0.0]),
        ("FLRB", [-4, 0], [0.75, 0.125, 0.125, 0.0]),
        ("FLB", [-4, 1], [0.75, 0.25, 0.0, 0.0]),
        ("FRB", [-4, -1], [0.75, 0.0, 0.25, 0.0]),
        ("LRB", [0, -2], [0.0, 2.0 * THIRD, THIRD, 0.0]),
        ("LR", [3, 2], [0.0, THIRD, 2.0 * THIRD, 0.0]),
        ("LRB", [-2, 0], [0.0, THIRD, THIRD, THIRD]),
        ("LR", [-2, 0], [0.0, 0.5, 0.5, 0.0]),
        ("LRB", [2, 0], [0.0, 0.5, 0.5, 0.0]),
        ("B", [2, 0], [0.0, 0.0, 0.0, 1.0]),
        ("R", [-1, -3], [0.0, 0.0, 1.0, 0.0]),
        ("L", [3, 1], [0.0, 1.0, 0.0, 0.0]),
        ("LB", [-2, 2], [0.0, 0.5, 0.0, 0.5]),
        ("RB", [-1, -3], [0.0, 0.0, 0.5, 0.5]),
        ("LB", [3, 3], [0.0, 0.75, 0.0, 0.25]),
        ("RB", [3, 0], [0.0, 0.0, 0.75, 0.25]),
        ("", [1, 1], [0.25; 4]),
        ("FLRB", [5, 0], [1.0, 0.0, 0.0, 0.0]),
        ("FB", [0, 2], [1.0, 0.0, 0.0, 0.0]),
        ("FLB", [-3, 0], [1.0, 0.0, 0.0, 0.0]),
        ("LB", [-3, 1], [0.0, 1.0, 0.0, 0.0]),
        ("RB", [1, 3], [0.0, 0.0, 1.0, 0.0]),
        ("LRB", [0, 0], [0.0, 0.5, 0.5, 0.0]),
    ];
    for (blocks, [ahead, right], expected) in cases {
        for facing in 0..4 {
            let ways = [0, 3, 1, 2].map(|turns| WAYS[(facing + turns) % 4]);
            let open = |way| "FLRB".chars().zip(ways).any(|(mark, own)| own == way && blocks.contains(mark));
            let (case, player) = (format!("{blocks} {ahead} {right}"), ways[0] * ahead + ways[2] * right);
            assert_shares(&case, &ways.map(Some), &expected, |random| Some(turn(ways[0], open, player, random)));
        }
    }
}

#[test]
fn a_spider_jumps_a_third_of_the_time_toward_the_player_and_else_a_sixteenth() {
    for (player, chance) in [([5, 2], 1.0 / 3.0), ([-5, 2], 1.0 / 16.0), ([1, 4], 1.0 / 16.0)] {
        assert_shares("gap", &[Some(IVec2::X), None], &[chance, 1.0 - chance], |random| {
            leap(|way| way == IVec2::X, player.into(), random)
        });
    }
    assert_shares("no gap", &[None], &[1.0], |random| leap(|_| false, ivec2(4, 0), random));
}

#[test]
fn a_snout_fires_by_how_nearly_in_line_the_player_is_and_blindly_at_one_who_is_dashing() {
    for (player, chance) in [([12, 1], 0.25), ([12, -3], 0.25), ([12, 4], 0.2), ([8, 7], 0.125), ([30, 20], 0.0625)] {
        assert_shares("aimed", &WAYS.map(Some), &[chance, 0.0, 0.0, 0.0], |random| shot(player.into(), false, random));
    }
    assert_shares("blind", &WAYS.map(Some), &[0.0625; 4], |random| shot(ivec2(0, 5), true, random));
}

#[test]
fn after_a_jump_or_a_shot_a_bug_sets_off_toward_the_player_two_times_in_three() {
    let cases = [
        (0b1111, [2.0 / 3.0, 1.0 / 9.0, 1.0 / 9.0, 1.0 / 9.0]),
        (0b0110, [0.0, 2.0 / 3.0, 1.0 / 3.0, 0.0]),
        (0b0100, [0.0, 0.0, 1.0, 0.0]),
        (0, [0.25; 4]),
    ];
    for (blocks, expected) in cases {
        let open = |way| WAYS.iter().enumerate().any(|(bit, own)| *own == way && blocks >> bit & 1 == 1);
        assert_shares("setting off", &WAYS.map(Some), &expected, |random| Some(set_off(open, ivec2(5, 2), random)));
    }
}
