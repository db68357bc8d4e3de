//! Random input for a long time. Each game must get through it, and its memory is watched.

use std::process::Stdio;
use std::time::Duration;

use crate::Table;
use crate::games::GAMES;
use crate::programs::{memory, output, program};

pub fn run(table: &mut Table) {
    let home = tempfile::tempdir().expect("there is a folder for temporary files");
    for game in GAMES.into_iter().filter(|_| table.wants("soak")).collect::<Vec<_>>() {
        let monkey =
            |flags: String| program(&format!("{game}_timed"), home.path(), &format!("--headless --monkey {flags}"));
        (1..=20).for_each(|seed| _ = output(&mut monkey(format!("--seed {seed} --ticks 50000"))));
        output(&mut monkey("--seed 21 --ticks 3000 --verify".into()));

        let mut long = monkey("--ticks 1000000 --record run".into());
        let mut long = long.current_dir(home.path()).stdout(Stdio::null()).spawn().expect("it is built");
        let mut held = Vec::new();
        while long.try_wait().expect("it can be waited for").is_none() {
            held.extend(memory(long.id()));
            std::thread::sleep(Duration::from_millis(10));
        }
        assert!(long.wait().is_ok_and(|status| status.success()), "{game} failed");
        let log = home.path().join("run").metadata().expect("it was written").len() as f64 / f64::from(1 << 20);
        for (case, megabytes) in [
            ("a tenth of the way through a million ticks", held[held.len() / 10]),
            ("nine tenths", held[held.len() * 9 / 10]),
            ("its whole replay", log),
        ] {
            table.row("soak", &format!("{game}, in MB: {case}"), megabytes, &[], false);
        }
    }
}
