//! The kit's paths, popups, menus and saves.

use std::hint::black_box;

use dacapo::prelude::*;

use crate::{Table, take_turns, time};

pub fn run(table: &mut Table) {
    if table.wants("paths") {
        [32, 512].into_iter().for_each(|side| paths(table, side));
    }
    if table.wants("kit") {
        popups(table);
        shell(table);
    }
}

/// Corner to corner through a quarter of the cells blocked, beside the crate that it is built on, used as its docs show.
fn paths(table: &mut Table, side: i32) {
    let mut random = Random::new(3);
    let walls: Vec<_> =
        (0..side * side).map(|at| at % side > 1 && at % side < side - 2 && random.chance(0.25)).collect();
    let (paths, goal) = (Paths::new([side; 2], |cell| !walls[(cell.y * side + cell.x) as usize]), (side - 1, side - 1));
    let bare = || {
        let open = |&((x, y), _): &((i32, i32), i32)| {
            x >= 0 && y >= 0 && x < side && y < side && !walls[(y * side + x) as usize]
        };
        let steps = |&(x, y): &(i32, i32)| {
            [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].map(|cell| (cell, 1)).into_iter().filter(open)
        };
        pathfinding::prelude::astar(&(0, 0), steps, |&(x, y)| goal.0 - x + goal.1 - y, |&cell| cell == goal)
    };
    assert_eq!(paths.find([0, 0], goal).map(|way| way.len() as i32), bare().map(|(_, length)| length));
    let [ours, theirs, field] = take_turns(
        15,
        [&mut || time(|| _ = black_box(paths.find([0, 0], goal))), &mut || time(|| _ = black_box(bare())), &mut || {
            time(|| _ = black_box(paths.field([goal])))
        }],
    );
    table.row("paths", &format!("a way across {side} x {side}"), ours, &[("pathfinding", theirs)], false);
    table.row("paths", &format!("a field over {side} x {side}"), field, &[], false);
}

fn popups(table: &mut Table) {
    for count in [1, 100] {
        let place = &mut || {
            let (mut test, mut random) = (dacapo_bench::game(|_| {}).test(), Random::new(1));
            time(|| {
                (0..count)
                    .for_each(|_| test.popup(random.inside(Rect::new(500.0, 300.0, 280.0, 120.0)), Popup::points(250)))
            })
        };
        table.row("kit", &format!("placing {count} popups in a crowd"), take_turns(15, [place])[0], &[], false);
    }
}

/// What the shell adds to a tick of a small run, and what a pause takes to reach the disk.
fn shell(table: &mut Table) {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let fill = |world: &mut World| (0..200).for_each(|_| _ = world.spawn("ring").moving([1.0, 0.0]));
    let game = || dacapo_bench::game(fill).kit(Kit::new()).bot(|_, _| Controls::NONE);
    let (mut bare, mut wrapped) = (game().test(), game().test_menus(Some(folder.path())));
    wrapped.bot(true).run_until(600, |shell| shell.game().ticks() > 0 && shell.state() == "play").bot(false);
    let [alone, within] = take_turns(15, [&mut || time(|| _ = bare.run(1000)), &mut || time(|| _ = wrapped.run(1000))]);
    table.row("kit", "1,000 ticks of 200 sprites, with no menus", alone, &[], false);
    table.row("kit", "the same, within the shell", within, &[], false);
    let pause = &mut || {
        let taken = time(|| _ = wrapped.press(Button::START));
        wrapped.run(20).press(Button::A).run(60);
        taken
    };
    table.row("kit", "pausing and saving that", take_turns(15, [pause])[0], &[], false);
}
