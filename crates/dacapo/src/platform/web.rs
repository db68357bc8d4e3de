//! A browser, by way of `web/host.js`.

use std::ffi::OsString;
use std::path::Path;

use dacapo_core::{Error, Result, Vec2, World, vec2};
use wasm_bindgen::prelude::*;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::EventLoop;
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Window, WindowAttributes};

use super::File;
use crate::storage::Place;
use crate::window::App;

pub(crate) const CAN_QUIT: bool = false;
pub(crate) const HAS_THREADS: bool = false;
pub(crate) const HAS_DESKTOP: bool = false;

mod host {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./host.js")]
    extern "C" {
        pub fn parameters() -> Vec<String>;
        pub fn languages() -> Vec<String>;
        pub fn canvas() -> JsValue;
        pub async fn open(game: &str);
        pub fn canStore() -> bool;
        pub fn get(name: &str) -> Option<Vec<u8>>;
        pub fn put(name: &str, bytes: Option<Vec<u8>>);
        pub fn nextFailure() -> Option<String>;
        pub fn fetched(name: &str) -> Option<Vec<u8>>;
        pub fn download(name: &str, bytes: Vec<u8>);
        pub fn askForFile();
        pub fn nextFileName() -> Option<String>;
        pub fn takeFile() -> Vec<u8>;
        pub fn copy(text: &str);
        pub fn takePasted() -> Option<String>;
        pub fn size() -> Vec<f32>;
        pub fn insets() -> Vec<f32>;
        pub fn isLost() -> bool;
        pub fn wasRestored() -> bool;
        pub fn setTitle(title: &str);
        pub fn report(state: &str, score: f64, tick: f64);
        pub fn print(line: &str);
        pub fn warn(line: &str);
        pub fn stop(heading: &str, detail: &str);
    }
}

/// The page's `?seed=1&bot` is `--seed=1 --bot`. Whatever else a site has added to the address is left out.
pub(crate) fn arguments(command: &clap::Command) -> Vec<OsString> {
    let is_flag =
        |parameter: &String| command.get_arguments().any(|flag| flag.get_long() == parameter.split('=').next());
    let flags = host::parameters().into_iter().filter(is_flag).map(|parameter| format!("--{parameter}"));
    std::iter::once("game".into()).chain(flags).map(Into::into).collect()
}

pub(crate) fn start(game: &str, play: impl FnOnce() -> Result + 'static) -> Result {
    std::panic::set_hook(Box::new(|panic| host::stop("The game has crashed", &panic.to_string())));
    let game = game.to_string();
    wasm_bindgen_futures::spawn_local(async move {
        host::open(&game).await;
        play().unwrap_or_else(|error| host::stop("The game can't go on", &error.to_string()));
    });
    Ok(())
}

pub(crate) fn languages() -> Vec<String> {
    host::languages()
}

/// The browser's database for this game.
struct Database;

impl Place for Database {
    fn describe(&self, name: &str) -> String {
        name.into()
    }

    fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(host::get(name))
    }

    fn put(&mut self, name: &str, bytes: &[u8]) -> Result {
        host::put(name, Some(bytes.into()));
        Ok(())
    }

    fn remove(&mut self, name: &str) -> Result {
        host::put(name, None);
        Ok(())
    }

    fn share(&mut self, name: &str, bytes: &[u8]) -> Result<String> {
        host::download(name, bytes.into());
        Ok(name.into())
    }

    fn late_failure(&mut self) -> Option<String> {
        host::nextFailure()
    }
}

pub(crate) fn usual_place(_: &str) -> Result<Box<dyn Place>> {
    if host::canStore() {
        Ok(Box::new(Database))
    } else {
        Err(Error::new("this browser won't let the page store anything"))
    }
}

/// A file that the address names, which the page has fetched.
pub(crate) fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    host::fetched(&path.to_string_lossy()).ok_or_else(|| std::io::Error::other("the site has no such file"))
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    host::download(&path.to_string_lossy(), bytes.into());
    Ok(())
}

pub(crate) fn print(line: &str) -> std::io::Result<()> {
    host::print(line);
    Ok(())
}

pub(crate) fn complain(line: &str) {
    host::warn(line);
}

pub(crate) fn run_window(app: App) -> Result {
    EventLoop::new().map_err(crate::window::cant_open).map(|events| events.spawn_app(app))
}

pub(crate) fn leave_window(app: &mut App) {
    match app.finish(Ok(())) {
        Ok(()) => host::stop("Thanks for playing", ""),
        Err(error) => host::stop("The game can't go on", &error.to_string()),
    }
}

pub(crate) fn attach(window: WindowAttributes) -> WindowAttributes {
    host::setTitle(&window.title);
    window.with_canvas(Some(host::canvas().unchecked_into()))
}

pub(crate) fn set_title(_: &Window, title: &str) {
    host::setTitle(title);
}

/// winit's own answer leaves out the density of a phone that a browser's developer tools emulate, though its pointers have it.
pub(crate) fn surface_size(window: &Window) -> PhysicalSize<u32> {
    let size: [f32; 2] = host::size().try_into().unwrap_or_default();
    LogicalSize::<f32>::from(size).to_physical(window.scale_factor())
}

pub(crate) fn insets(window: &Window) -> [Vec2; 2] {
    let [left, top, right, bottom] = host::insets().try_into().unwrap_or([0.0; 4]);
    [vec2(left, top), vec2(right, bottom)].map(|inset| inset * window.scale_factor() as f32)
}

pub(crate) fn surface_was_replaced() -> bool {
    host::wasRestored()
}

/// wgpu doesn't notice that a WebGL2 context is lost, and can't make a new one until it is back.
pub(crate) fn surface_is_lost() -> bool {
    host::isLost()
}

pub(crate) fn ask_for_file() -> bool {
    host::askForFile();
    true
}

pub(crate) fn next_file() -> Option<File> {
    host::nextFileName().map(|name| (name, host::takeFile()))
}

pub(crate) fn report(world: &World) {
    host::report(world.state(), world.game().score() as f64, world.game().ticks() as f64);
}

/// The page hears of pasting by itself, since only then may it read the clipboard.
#[derive(Default)]
pub(crate) struct Clipboard {}

impl Clipboard {
    pub fn copy(&mut self, text: &str) -> Result {
        host::copy(text);
        Ok(())
    }

    pub fn paste(&mut self) {}

    pub fn take_pasted(&mut self) -> Option<String> {
        host::takePasted()
    }
}
