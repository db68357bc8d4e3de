//! The window and all that goes with it: running the ticks that are due, and drawing frames.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use dacapo_core::draw::View;
use dacapo_core::{Event, Input, Request, Result, Ticks, UVec2, uvec2};
use web_time::Instant;
use winit::event_loop::ActiveEventLoop;

use super::pacer::Pacer;
use super::presenter::Presenter;
use super::workshop::Workshop;
use super::{Window, settings};
use crate::flags::Flags;
use crate::overlay::Overlay;
use crate::platform;
use crate::session::Session;
use crate::studio::Studio;

/// The drawings are rasterised again once the window's size has held still for this long.
const SETTLED: Duration = Duration::from_millis(150);

/// A hidden window may get no frames. The game then ticks this often without them.
pub(super) const UNDRAWN: Duration = Duration::from_millis(50);

pub(super) struct Host {
    pub studio: Studio,
    pub overlay: Overlay,
    pub flags: Flags,
    settings: Window,
    #[cfg(feature = "gamepad")]
    gamepads: Option<super::gamepads::Gamepads>,
    #[cfg(all(feature = "hot-reload", not(target_arch = "wasm32")))]
    watcher: Option<super::watcher::Watcher>,
    pub workshop: Option<Workshop>,
    pub window: Option<Arc<winit::window::Window>>,
    pub presenter: Option<Presenter>,
    pub clipboard: platform::Clipboard,
    pub size: UVec2,
    input: Input,
    pacer: Pacer,
    /// The display's time for a frame.
    period: Duration,
    pub frames: u64,
    /// When ticks were last run, unless the game has been put away.
    pub ticked: Option<Instant>,
    resized: Instant,
    pub next_frame: Instant,
}

impl Host {
    pub fn new(studio: Studio, overlay: Overlay, flags: Flags, settings: Window) -> Self {
        Self {
            // A replay is of the assets as they are.
            #[cfg(all(feature = "hot-reload", not(target_arch = "wasm32")))]
            watcher: studio
                .library
                .assets()
                .source()
                .filter(|_| flags.replay.is_none())
                .and_then(|folder| super::watcher::Watcher::new(folder).inspect_err(crate::platform::warn).ok()),
            workshop: flags.dev.as_deref().map(Workshop::new),
            studio,
            overlay,
            flags,
            settings,
            #[cfg(feature = "gamepad")]
            gamepads: None,
            window: None,
            presenter: None,
            clipboard: platform::Clipboard::default(),
            size: UVec2::ONE,
            input: Input::NONE,
            pacer: Pacer::default(),
            period: Duration::from_secs(1) / 60,
            frames: 0,
            ticked: None,
            resized: Instant::now(),
            next_frame: Instant::now(),
        }
    }

    /// Opens the window, or gives it a new surface after the game has been put away.
    pub fn open(&mut self, events: &ActiveEventLoop, session: &mut Session) -> Result {
        let window = match self.window.clone() {
            Some(window) => window,
            None => {
                let attributes = self.settings.attributes(events, &session.world, self.flags.size);
                let attributes =
                    self.workshop.iter().fold(attributes, |attributes, workshop| workshop.place(attributes));
                if !platform::CAN_QUIT && session.world.rules().runs.is_some() {
                    session.tell(Event::CannotQuit);
                }
                Arc::new(events.create_window(attributes).map_err(super::cant_open)?)
            }
        };
        self.window = Some(window.clone());
        self.measure();
        if platform::HAS_DESKTOP {
            self.studio.library.gallery.prepare(self.studio.screen(&session.world, self.size).density())?;
            window.set_window_icon(self.settings.icon(&session.world, &mut self.studio)?);
        }
        self.presenter = Some(Presenter::new(window, self.flags.renderer, !self.flags.uncapped));
        self.find_period();
        session.soundtrack.start_speakers(&session.world);
        Ok(())
    }

    /// Finds the window's size, and how much of it is safe to use.
    pub fn measure(&mut self) {
        let Some(window) = &self.window else { return };
        let size = platform::surface_size(window);
        (self.size, self.studio.insets, self.resized) =
            (uvec2(size.width, size.height), platform::insets(window), Instant::now());
    }

    pub fn find_period(&mut self) {
        let millihertz = self.window.as_ref().and_then(|window| window.current_monitor()?.refresh_rate_millihertz());
        self.period = Duration::from_secs(1000) / millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000);
    }

    /// A timed run, where every frame has one tick.
    pub fn in_lockstep(&self) -> bool {
        self.flags.uncapped && self.flags.ticks.is_some()
    }

    pub fn run_ticks(&mut self, session: &mut Session) -> Result {
        let now = Instant::now();
        let elapsed = self.ticked.replace(now).map_or(Duration::ZERO, |ticked| now - ticked);
        #[cfg(feature = "gamepad")]
        if let Some(gamepads) = &mut self.gamepads {
            gamepads.poll(&mut session.devices);
        }
        if let Some(Err(problem)) =
            platform::next_file().map(|(name, bytes)| session.take_file(Path::new(&name), Some(bytes)))
        {
            session.tell(Event::Notice(problem.to_string()));
        }
        if let Some(text) = self.clipboard.take_pasted() {
            session.devices.event(Event::Text(text.chars().filter(|letter| !letter.is_control()).take(1000).collect()));
        }
        let (due, lost) = if self.in_lockstep() {
            (1, Ticks(0))
        } else {
            self.pacer.ticks_due(elapsed.mul_f64(self.overlay.speed()))
        };
        session.soundtrack.lose(lost);
        for _ in 0..due {
            if !self.is_ready(session) {
                session.soundtrack.lose(Ticks(1));
            } else if !session.is_over() && self.overlay.speed() > 0.0 {
                let visible = self.studio.screen(&session.world, self.size).safe_area();
                if session.world.rules().runs.is_some() && session.world.visible() != visible {
                    session.tell(Event::Visible(visible));
                }
                session.devices.next_input(&mut self.input);
                self.overlay.tick(session, &self.input)?;
            }
        }
        for request in std::mem::take(&mut session.for_window) {
            if let Request::Copy(text) = &request {
                self.clipboard.copy(text).unwrap_or_else(|problem| session.tell(Event::Notice(problem.to_string())));
            }
            self.window.iter().for_each(|window| settings::serve(window, &request));
            // Wayland resizes at once, and sends no event.
            if let Request::WindowSize(..) = request {
                self.measure();
            }
            #[cfg(feature = "gamepad")]
            self.gamepads.iter_mut().for_each(|gamepads| gamepads.serve(&request, &session.devices));
        }
        Ok(())
    }

    /// Whether the groups that the next tick waits for are there.
    fn is_ready(&mut self, session: &mut Session) -> bool {
        self.studio.serve(session, false).inspect_err(crate::platform::warn).unwrap_or(false)
    }

    pub fn frame(&mut self, session: &mut Session) -> Result {
        let started = Instant::now();
        let Some(presenter) = self.presenter.as_mut().filter(|_| !platform::surface_is_lost()) else {
            self.next_frame = started + UNDRAWN;
            return Ok(());
        };
        if platform::surface_was_replaced() {
            presenter.reopen();
        }
        if !presenter.is_ready()? {
            return Ok(());
        }
        // The limit on one that keeps time by itself is for when it doesn't, as when the window is hidden.
        self.next_frame = if presenter.keeps_time() {
            started + self.period / 2
        } else {
            (self.next_frame + self.period).max(started)
        };
        #[cfg(all(feature = "hot-reload", not(target_arch = "wasm32")))]
        if self.watcher.as_mut().is_some_and(super::watcher::Watcher::is_due) {
            self.studio.reload(session).unwrap_or_else(|broken| crate::platform::warn(&broken));
        }
        self.run_ticks(session)?;
        if self.size.min_element() > 0 {
            self.draw(session, started)?;
        }
        // Finding the pads takes a moment, which the first picture needn't wait for.
        #[cfg(feature = "gamepad")]
        if self.frames == 1 && self.gamepads.is_none() {
            self.gamepads = super::gamepads::Gamepads::new(&mut session.devices);
        }
        Ok(())
    }

    fn draw(&mut self, session: &mut Session, now: Instant) -> Result {
        let still = !self.is_ready(session) || self.in_lockstep();
        let (Some(window), Some(presenter)) = (&self.window, &mut self.presenter) else { return Ok(()) };
        self.overlay.update(session, &mut self.studio, window)?;
        let screen = self.studio.screen(&session.world, self.size);
        let resizing = now.saturating_duration_since(self.resized) < SETTLED;
        let density = self.studio.library.gallery.density().filter(|_| resizing).unwrap_or(screen.density());
        let view = View {
            screen,
            lag: if still || self.overlay.speed() == 0.0 { 0.0 } else { self.pacer.lag() },
            frame: self.frames,
            shaded: presenter.is_gpu(),
        };
        session.shown(|world, moving| {
            // A shell holds its own run still.
            let lag = if moving || world.rules().runs.is_some() { view.lag } else { 0.0 };
            self.studio.paint(world, &View { lag, ..view }, density)
        })?;
        self.frames += 1;
        self.overlay
            .present(&mut self.studio, |list, pages| presenter.present(list, pages))
            .map(|()| platform::report(&session.world))
    }
}
