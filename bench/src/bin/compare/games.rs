//! The seven games with no window: replaying, recording and rolling back.

use crate::Table;
use crate::programs::{output, program};

pub const GAMES: [&str; 7] = ["blockdash", "jumper", "songworlds", "survivor", "tank_army", "tether", "voidrun"];

pub fn run(table: &mut Table) {
    let home = tempfile::tempdir().expect("there is a folder for temporary files");
    for (name, game) in GAMES.map(|game| ("replays", game)).into_iter().chain([("rollback", "survivor")]) {
        if table.wants(name) {
            let printed = output(program(&format!("{game}_timed"), home.path(), "").env(name.to_uppercase(), "1"));
            table.rows(name, game, &printed);
        }
    }
}
