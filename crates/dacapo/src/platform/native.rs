//! Desktops and phones.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use dacapo_core::{Error, Result, Vec2, World, vec2};
use winit::dpi::PhysicalSize;
use winit::event_loop::EventLoop;
use winit::window::{Window, WindowAttributes};

use super::File;
use crate::storage::{Folder, Place, file_name};
use crate::window::App;

/// Whether a game may close itself. On iOS it may not.
pub(crate) const CAN_QUIT: bool = cfg!(not(target_os = "ios"));
/// Whether work can go on beside the game's.
pub(crate) const HAS_THREADS: bool = true;
/// Whether a game chooses its window's size.
pub(crate) const HAS_DESKTOP: bool = cfg!(not(any(target_os = "ios", target_os = "android")));

#[cfg(target_os = "android")]
pub use winit::platform::android::activity::AndroidApp;

#[cfg(target_os = "android")]
static ANDROID: std::sync::Mutex<Option<AndroidApp>> = std::sync::Mutex::new(None);

/// Says which activity the game is in.
#[cfg(target_os = "android")]
pub fn set_android_app(app: AndroidApp) {
    *ANDROID.lock().unwrap_or_else(std::sync::PoisonError::into_inner) = Some(app);
}

#[cfg(target_os = "android")]
fn android() -> Result<AndroidApp> {
    ANDROID
        .lock()
        .ok()
        .and_then(|app| app.clone())
        .ok_or_else(|| Error::new("start the game with dacapo::android_main!"))
}

pub(crate) fn arguments(_: &clap::Command) -> Vec<OsString> {
    std::env::args_os().collect()
}

/// Plays the game with this name, once the platform is ready for it.
pub(crate) fn start(_: &str, play: impl FnOnce() -> Result + 'static) -> Result {
    play()
}

/// The tags of the player's languages, from the most wanted.
pub(crate) fn languages() -> Vec<String> {
    sys_locale::get_locales().collect()
}

/// Where this game's data usually goes.
pub(crate) fn usual_place(game: &str) -> Result<Box<dyn Place>> {
    #[cfg(target_os = "android")]
    if let Some((own, shared)) = android().map(|app| app.internal_data_path().zip(app.external_data_path()))? {
        return Ok(Box::new(Folder::new(own, shared)));
    }
    let folders = directories::ProjectDirs::from("", "", &file_name(game)).zip(directories::UserDirs::new());
    let (own, user) = folders.ok_or_else(|| Error::new("there is no home folder; name another with --data-dir"))?;
    Ok(Box::new(Folder::new(own.data_dir().into(), user.download_dir().unwrap_or(user.home_dir()).into())))
}

pub(crate) fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    const MOST: u64 = 256 << 20;
    let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
    // A pipe has no length.
    if file.metadata()?.len() > MOST || file.take(MOST + 1).read_to_end(&mut bytes)? as u64 > MOST {
        return Err(std::io::Error::other("it is over 256 MB"));
    }
    Ok(bytes)
}

/// A file that is being written. Whatever happens meanwhile, it is afterwards either the old one or the new.
pub(crate) enum Sink {
    File(AtomicWriteFile),
    /// A pipe or a device, such as /dev/stdout, must be written to and not replaced.
    Device(std::fs::File),
}

impl Sink {
    pub fn create(path: &Path) -> std::io::Result<Self> {
        match std::fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            true => std::fs::File::create(path).map(Self::Device),
            false => AtomicWriteFile::open(path).map(Self::File),
        }
    }

    pub fn commit(self) -> std::io::Result<()> {
        if let Self::File(file) = self { file.commit() } else { Ok(()) }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        match self {
            Self::File(file) => file.write(bytes),
            Self::Device(device) => device.write(bytes),
        }
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let mut file = Sink::create(path)?;
    file.write_all(bytes).and_then(|()| file.commit())
}

pub(crate) fn print(line: &str) -> std::io::Result<()> {
    writeln!(std::io::stdout(), "{line}")
}

pub(crate) fn complain(line: &str) {
    // With nowhere to say it, the game still goes on.
    let _ = writeln!(std::io::stderr(), "{line}");
}

pub(crate) fn run_window(mut app: App) -> Result {
    let mut events = EventLoop::builder();
    #[cfg(target_os = "android")]
    winit::platform::android::EventLoopBuilderExtAndroid::with_android_app(&mut events, android()?);
    let events = events.build().map_err(crate::window::cant_open)?;
    // Ctrl+C, and on Unix logging out, close the window, so that the game is saved. A second signal ends a game that has hung.
    let (wake, mut asked) = (events.create_proxy(), false);
    let _ = ctrlc::set_handler(move || {
        if std::mem::replace(&mut asked, true) {
            std::process::exit(130);
        }
        let _ = wake.send_event(());
    });
    let ran = events.run_app(&mut app);
    app.finish(ran.map_err(|cause| Error::about("the window failed", cause)))
}

/// The loop is ending. On Apple's systems it may never return, as after Cmd+Q.
pub(crate) fn leave_window(app: &mut App) {
    if cfg!(target_vendor = "apple") {
        _ = app.finish(Ok(()));
    }
}

pub(crate) fn attach(window: WindowAttributes) -> WindowAttributes {
    window
}

pub(crate) fn set_title(window: &Window, title: &str) {
    window.set_title(title);
}

/// The size of all that can be drawn on. On iOS, a window's inner size is only its safe area.
pub(crate) fn surface_size(window: &Window) -> PhysicalSize<u32> {
    if cfg!(target_os = "ios") { window.outer_size() } else { window.inner_size() }
}

/// The pixels that a notch or a system bar takes from the top left, and from the bottom right.
pub(crate) fn insets(window: &Window) -> [Vec2; 2] {
    let size = |size: PhysicalSize<u32>| vec2(size.width as f32, size.height as f32);
    #[cfg(target_os = "android")]
    if let Some(content) = android().ok().map(|app| app.content_rect()).filter(|content| content.right > content.left) {
        let far = vec2(content.right as f32, content.bottom as f32);
        return [vec2(content.left as f32, content.top as f32), size(window.inner_size()) - far];
    }
    let Some(corner) = cfg!(target_os = "ios").then(|| window.inner_position().ok()).flatten() else {
        return [Vec2::ZERO; 2];
    };
    let corner = vec2(corner.x as f32, corner.y as f32);
    [corner, size(window.outer_size()) - size(window.inner_size()) - corner]
}

/// Whether what the renderer drew on is gone for now, without the renderer's knowing.
pub(crate) fn surface_is_lost() -> bool {
    false
}

/// Whether what the renderer drew on has been lost and is back, without the renderer's knowing.
pub(crate) fn surface_was_replaced() -> bool {
    false
}

/// Lets the player choose a file, which then comes from [`next_file`]. Returns whether it can.
pub(crate) fn ask_for_file() -> bool {
    false
}

pub(crate) fn next_file() -> Option<File> {
    None
}

/// Tells whatever holds the game where it has got to.
pub(crate) fn report(_: &World) {}

/// It is opened when first used. On X11 what is copied lasts as long as this does.
#[derive(Default)]
pub(crate) struct Clipboard {
    #[cfg(clipboard)]
    system: Option<arboard::Clipboard>,
    pasted: Option<String>,
}

impl Clipboard {
    #[cfg(clipboard)]
    fn system(&mut self) -> std::result::Result<&mut arboard::Clipboard, arboard::Error> {
        let system = self.system.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.system.insert(system))
    }

    pub fn copy(&mut self, _text: &str) -> Result {
        #[cfg(clipboard)]
        let copied = self.system().and_then(|system| system.set_text(_text));
        #[cfg(not(clipboard))]
        let copied = Err("this build has no clipboard");
        copied.map_err(|cause| Error::about("Can't copy", cause))
    }

    /// The player has pressed the keys for it.
    pub fn paste(&mut self) {
        #[cfg(clipboard)]
        {
            self.pasted = self.system().and_then(arboard::Clipboard::get_text).ok();
        }
    }

    pub fn take_pasted(&mut self) -> Option<String> {
        self.pasted.take()
    }
}
