//! The fifty floors.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use blockdash::board::{Board, WAYS};
use blockdash::floor::{Floor, Layout};
use blockdash::stage::FLOORS;
use dacapo::prelude::*;

fn floors() -> Vec<Arc<Floor>> {
    let test = blockdash::game().test();
    (1..=FLOORS).map(|number| test.data(&format!("floors/{number:02}"))).collect()
}

type Cell = [i32; 2];

/// Every step and dash that is allowed at some time. A player can wait on any block for that time to come round.
fn moves(floor: &Arc<Floor>) -> BTreeMap<Cell, BTreeSet<Cell>> {
    let mut moves = BTreeMap::<_, BTreeSet<_>>::new();
    // Half a minute is as long as anyone should have to wait.
    for time in (0..if floor.movers.is_empty() { 1 } else { 1800 }).step_by(10) {
        let board = Board::new(floor.clone(), time);
        for block in floor.blocks() {
            let next = WAYS.into_iter().filter_map(|way| board.neighbour(block, way)).chain(board.dashes(block));
            moves.entry(block.into()).or_default().extend(next.map(Cell::from));
        }
    }
    moves
}

/// A bug can be stunned on any block and can land on any, so each must be reachable from each.
#[test]
fn every_bug_on_every_floor_can_be_reached_and_no_move_strands_the_player() {
    for floor in floors() {
        let moves = moves(&floor);
        for &start in moves.keys() {
            let reached = pathfinding::prelude::bfs_reach(start, |block| moves[block].iter().copied()).count();
            assert_eq!(reached, floor.blocks().count(), "{} strands a player at {start:?}", floor.name);
        }
        assert!(floor.starts.iter().all(|start| moves.contains_key(&Cell::from(*start))));
        let is_grounded =
            |(kind, at): &(_, IVec2)| *kind == blockdash::bug::Kind::Bat || moves.contains_key(&Cell::from(*at));
        assert!(floor.bugs.iter().all(is_grounded));
    }
}

#[test]
fn the_floors_differ_keep_to_two_kinds_of_bug_and_get_harder() {
    let floors = floors();
    assert_eq!(
        floors.iter().map(|floor| floor.blocks().map(Cell::from).collect::<Vec<_>>()).collect::<BTreeSet<_>>().len(),
        50
    );
    assert!(
        floors.iter().all(|floor| floor.bugs.iter().map(|(kind, _)| *kind as u8).collect::<BTreeSet<_>>().len() <= 2)
    );
    for layout in [Layout::Open, Layout::Loop, Layout::Linear] {
        assert!(floors.iter().filter(|floor| floor.layout == layout).count() >= 12);
    }
    let threats =
        floors.chunks(5).map(|five| five.iter().map(|floor| floor.bugs.len() as f32 * floor.pace).sum::<f32>());
    assert!(threats.is_sorted());
}

#[test]
fn there_are_fifteen_tunes_and_one_is_kept_for_the_last_floor() {
    let (floors, test) = (floors(), blockdash::game().test());
    let tunes: BTreeSet<_> = floors.iter().map(|floor| &floor.tune).collect();
    assert!(
        tunes.len() == 15 && tunes.iter().all(|tune| test.rules().facts.sounds.named(&format!("music/{tune}")).is_ok())
    );
    assert_eq!(floors.iter().filter(|floor| floor.tune == floors[49].tune).count(), 1);
}

#[test]
fn a_mistake_in_a_floor_names_the_file_and_the_place() {
    let good =
        include_str!("../../assets/floors/11.toml").replace(".  #b #  #  #  #  #  #  .", "#  #b #  #  #  #  #  #  .");
    let mistakes = [
        ("#1 #  #2", "#1 #  X ", "the map's row 12, column 6 is \"X\""),
        ("#1 #  #2", "#1 #2", "the map's row 12 has 8 cells, and needs 9"),
        ("#1 #  #2", "#1 #  # ", "the map needs one 1, one 2"),
        ("by = [0, -3]", "by = [0, -4]", "mover 1 runs into something at row 4, column 4"),
        ("by = [0, -3]", "by = [9, 0]", "mover 1 leaves the field"),
        ("#  #1 #  #2 #", "#1 #  #  #  #2", "on a linear floor, 1 and 2 start within two blocks"),
        ("\"linear\"", "\"open\"", "an open or looped floor is symmetrical"),
        ("pace = 0.81", "pace = nan", "`pace` is from 0.1 to 5"),
    ];
    for (right, wrong, cause) in mistakes {
        let assets = Assets::default().with("floors/01.toml", good.replace(right, wrong).into_bytes());
        let error = Game::new("Floors").assets(assets).data::<Floor>("floors/*").try_test().err().unwrap().to_string();
        assert!(error.starts_with("floors/01.toml: ") && error.contains(cause), "{error}");
    }
}
