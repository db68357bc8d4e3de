//! Making a game into a folder for the web.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use dacapo_core::{Error, Result};
use wasm_bindgen_cli_support::Bindgen;

use super::pack::pack;
use super::{Project, fill, folder, read, title_of, write_with_folder};
use crate::export;

const TARGET: &str = "wasm32-unknown-unknown";
/// The version that `wasm-bindgen-cli-support` is pinned to.
const BINDGEN: &str = "0.2.132";
const ICON: u32 = 192;
/// The engine's files that go in as they are.
const SCRIPTS: [&str; 5] = ["page.js", "host.js", "sound.js", "storage.js", "worklet.js"];
/// A game and the engine's own loops are built for speed, as far as that pays. The rest is as small as can be.
const LEVELS: [(&str, &str); 5] = [
    ("dacapo-audio", "'s'"),
    ("dacapo-render", "'s'"),
    ("tiny-skia", "'s'"),
    ("lzma-rust2", "3"),
    ("dacapo-unpack", "3"),
];

/// Returns the size of what it wrote.
pub(super) fn build(project: &Project, out: &Path, quick: bool) -> Result<usize> {
    check_tools(project)?;
    let mut files = BTreeMap::new();
    let built = project.build(&mut cargo(project, quick))?;
    let (program, bindings) = bind(&built.program)?;
    let program = pack(&program, quick).map_err(|cause| Error::about("can't compress the game", cause))?;
    let is_unpacker = |file: &&PathBuf| {
        file.extension() == Some("wasm".as_ref())
            && file.file_name().is_some_and(|name| name.to_string_lossy().starts_with("dacapo_unpack"))
    };
    let unpacker = read(
        built
            .files
            .iter()
            .find(is_unpacker)
            .ok_or_else(|| Error::new("this command is of another version than the game's engine"))?,
    )?;

    let engine = |name: &str| read(&project.engine.join("web").join(name));
    let template = |name, values: &[(&str, &str)]| {
        Ok::<_, Error>(fill(&String::from_utf8_lossy(&engine(name)?), values).into_bytes())
    };
    let title =
        project.package.metadata["dacapo"]["title"].as_str().map_or(title_of(&project.package.name), String::from);
    files.insert(
        "index.html",
        template(
            "index.html",
            &[
                ("title", &html_escape::encode_quoted_attribute(&title)),
                ("size", &(program.len() + unpacker.len()).to_string()),
            ],
        )?,
    );
    files.extend([
        ("game.bin", program),
        ("unpack.wasm", unpacker),
        ("game.js", bindings),
        ("manifest.json", manifest(&title)),
    ]);
    for script in SCRIPTS {
        files.insert(script, engine(script)?);
    }
    let own = ["svg", "png", "aseprite", "ase", "jpg"]
        .map(|kind| folder(&project.package).join("assets/icon").with_extension(kind));
    let icon = own.into_iter().find(|icon| icon.is_file()).unwrap_or(project.engine.join("web/icon.svg"));
    files.insert("icon.png", export::icon(&icon, ICON)?.to_png());
    let (names, all): (Vec<_>, Vec<_>) = files.iter().map(|(name, bytes)| (*name, &bytes[..])).unzip();
    let version = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&all.concat()));
    files.insert("offline.js", template("offline.js", &[("files", &names.join(" ")), ("version", &version)])?);

    files.iter().try_for_each(|(name, bytes)| write_with_folder(&out.join(name), bytes))?;
    Ok(files.values().map(Vec::len).sum())
}

fn check_tools(project: &Project) -> Result {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let asked = rustc
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .map_err(|cause| Error::about("can't run rustc", cause))?;
    if !Path::new(String::from_utf8_lossy(&asked.stdout).trim()).is_dir() {
        return Err(Error::new(format!(
            "a web build needs Rust's library for the web. Install it with:\n\n    rustup target add {TARGET}"
        )));
    }
    match project.bindgen.iter().find(|version| *version != BINDGEN) {
        Some(version) => Err(Error::new(format!(
            "the game has wasm-bindgen {version}, and this command is for {BINDGEN}. Install the command that goes with its engine:\n\n    cargo install --locked --path {}",
            project.engine.with_file_name("cli").display()
        ))),
        None => Ok(()),
    }
}

fn cargo(project: &Project, quick: bool) -> Command {
    let mut cargo = project.cargo("rustc");
    cargo.args(["--target", TARGET, "--profile", "web"]);
    let profile = [
        "inherits='release'",
        "opt-level='z'",
        "lto=false",
        "codegen-units=1",
        "panic='abort'",
        "strip=true",
        "debug=false",
    ];
    let levels = LEVELS.into_iter().chain([(project.package.name.as_str(), "'s'")]);
    let fast: Vec<_> = levels.map(|(name, level)| format!("package.{name}.opt-level={level}")).collect();
    for setting in profile.into_iter().chain(fast.iter().map(String::as_str)) {
        cargo.args(["--config", &format!("profile.web.{setting}")]);
    }
    cargo.env_remove(dacapo_files::PACKS);
    // The libraries keep their bitcode, so that the two kinds of build can share them.
    let flags = std::env::var("RUSTFLAGS").unwrap_or_default();
    cargo.env("RUSTFLAGS", flags + " -Ctarget-feature=+simd128 -Cembed-bitcode=yes");
    // The bindings are made from sections that stripping would take, and they drop the names themselves.
    cargo.args(["--", "-Cstrip=debuginfo"]).args((!quick).then_some("-Clto=fat"));
    cargo
}

/// The program as a page can load it, and the script that does so.
fn bind(program: &Path) -> Result<(Vec<u8>, Vec<u8>)> {
    let mut bindgen = Bindgen::new();
    let bindgen =
        bindgen.input_path(program).out_name("game").remove_name_section(true).remove_producers_section(true).web(true);
    let mut made = bindgen
        .and_then(Bindgen::generate_output)
        .map_err(|cause| Error::about(program.display(), format!("{cause:#}")))?;
    Ok((made.wasm_mut().emit_wasm(), made.js().into()))
}

fn manifest(title: &str) -> Vec<u8> {
    let manifest = serde_json::json!({
        "name": title,
        "start_url": ".",
        "display": "fullscreen",
        "background_color": "#12102b",
        "theme_color": "#12102b",
        "icons": [{ "src": "icon.png", "sizes": format!("{ICON}x{ICON}"), "type": "image/png" }],
    });
    manifest.to_string().into()
}
