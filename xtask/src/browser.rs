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

/// Installs what the browser's tests need, and gives their folder.
pub fn install() -> Result<PathBuf> {
    let folder = root().join("tests/browser");
    if !folder.join("node_modules").is_dir() {
        run(command("npm", "install --no-package-lock --no-audit --no-fund --silent").current_dir(&folder))?;
    }
    Ok(folder)
}

/// A command in that folder.
pub fn script(program: &str, arguments: &str) -> Result<Command> {
    let mut script = command(program, arguments);
    script.current_dir(install()?);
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
