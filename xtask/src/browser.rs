//! The games in Chromium.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Result, command, dacapo, root, run, target};

/// Builds a game for the web, and gives its folder.
pub fn build(dacapo: &Path, package: &str, name: &str, quick: bool) -> Result<PathBuf> {
    let out = target().join("pages").join(name);
    run(command(dacapo, "build --web --package").arg(package).arg("--out").arg(&out).args(quick.then_some("--quick")))
        .map(|()| out)
}

/// A command in the folder of the browser's tests, once what they need is there.
pub fn script(program: &str, arguments: &str) -> Result<Command> {
    let folder = root().join("tests/browser");
    if !folder.join("node_modules").is_dir() {
        run(command("npm", "install --no-package-lock --no-audit --no-fund --silent").current_dir(&folder))?;
    }
    let mut script = command(program, arguments);
    script.current_dir(folder);
    Ok(script)
}

pub fn test() -> Result {
    for settings in ["tsconfig.json", "tsconfig.offline.json", "tsconfig.worklet.json"] {
        run(script("npx", "--no-install tsc --project")?.arg(settings))?;
    }
    let dacapo = dacapo()?;
    build(&dacapo, "jumper", "jumper", false)?;
    for (package, name) in [("jumper", "jumper-quick"), ("dacapo-trials", "trial"), ("blockdash", "blockdash-quick")] {
        build(&dacapo, package, name, true)?;
    }
    run(script("node", "--test --test-reporter=spec games.test.js")?.env("GAMES", target().join("pages")))
}
