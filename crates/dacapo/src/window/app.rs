//! The loop: events in, ticks run, frames out.

use std::sync::Arc;
use std::time::Duration;

use dacapo_core::draw::View;
use dacapo_core::{Event, Input, Request, Result, UVec2, uvec2};
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::WindowId;

use super::pacer::Pacer;
use super::presenter::Presenter;
use super::{Window, events, settings};

use crate::flags::Flags;
use crate::session::{Session, warn};
use crate::studio::Studio;
use crate::{Renderer, Shot, headless};

/// The drawings are rasterised again once the window's size has held still for this long.
const SETTLED: Duration = Duration::from_millis(150);

/// A hidden window may get no frames. The game then ticks this often without them.
const UNDRAWN: Duration = Duration::from_millis(50);

pub(super) struct App {
    session: Session,
    host: Host,
    outcome: Result,
}

/// All that isn't the session, so that the two can be borrowed apart.
struct Host {
    studio: Studio,
    flags: Flags,
    settings: Window,

    #[cfg(feature = "gamepad")]
    gamepads: Option<super::gamepads::Gamepads>,
    #[cfg(all(feature = "hot-reload", not(target_arch = "wasm32")))]
    watcher: Option<super::watcher::Watcher>,
    window: Option<Arc<winit::window::Window>>,
    presenter: Option<Presenter>,
    size: UVec2,
    input: Input,
    pacer: Pacer,
    /// The display's time for a frame.
    period: Duration,
    frames: u64,
    ticked: Option<Instant>,
    resized: Instant,
    next_frame: Instant,
    alt: bool,
}

impl App {
    pub fn new(session: Session, studio: Studio, flags: Flags, settings: Window) -> Self {
        let host = Host {
            // A replay is of the assets as they are.
            #[cfg(all(feature = "hot-reload", not(target_arch = "wasm32")))]
            watcher: studio
                .library
                .assets()
                .source()
                .filter(|_| flags.replay.is_none())
                .and_then(|folder| super::watcher::Watcher::new(folder).inspect_err(warn).ok()),
            studio,
            flags,
            settings,
            #[cfg(feature = "gamepad")]
            gamepads: None,
            window: None,
            presenter: None,
            size: UVec2::ONE,
            input: Input::NONE,
            pacer: Pacer::default(),
            period: Duration::from_secs(1) / 60,
            frames: 0,
            ticked: None,
            resized: Instant::now(),
            next_frame: Instant::now(),
            alt: false,
        };
        Self { session, host, outcome: Ok(()) }
    }

    /// Ends the run once the loop has.
    pub fn finish(self, ran: Result) -> Result {
        let Self { mut session, mut host, outcome } = self;
        let renderer = host.flags.renderer.unwrap_or(Renderer::Cpu);
        let shot = Shot { size: Some(host.size.max(UVec2::ONE).into()), renderer, ..Shot::default() };
        let played = outcome
            .and(ran)
            .and_then(|()| session.guard(|session| headless::screenshot(session, &mut host.studio, &host.flags, shot)));
        session.finish(played)?;
        if host.flags.ticks.is_none() && host.flags.replay.is_none() {
            return Ok(());
        }
        let mut summary = session.summary();
        summary["frames"] = host.frames.into();
        headless::print(&summary)
    }

    /// Does a piece of work, and leaves the loop if it fails or the run is over.
    fn attempt(&mut self, events: &ActiveEventLoop, work: impl FnOnce(&mut Host, &mut Session) -> Result) {
        if self.outcome.is_ok() && !events.exiting() {
            self.outcome = self.session.guard(|session| work(&mut self.host, session));
            self.session.world.rules().problems.check().unwrap_or_else(|problems| warn(&problems));
        }
        if self.outcome.is_err() || self.session.is_over() {
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.attempt(events, |host, session| host.open(events, session));
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        (self.host.presenter, self.host.ticked) = (None, None);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let host = &mut self.host;
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => self.attempt(events, Host::frame),
            WindowEvent::Resized(size) => (host.size, host.resized) = (uvec2(size.width, size.height), Instant::now()),
            WindowEvent::DroppedFile(path) => {
                if let Err(problem) = self.session.open_file(&path) {
                    self.session.tell(Event::Notice(problem.to_string()));
                }
            }
            WindowEvent::Moved(_) => host.find_period(),
            WindowEvent::ModifiersChanged(keys) => host.alt = keys.state().alt_key(),
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat, .. },
                is_synthetic,
                ..
            } if state.is_pressed() && (key == KeyCode::F11 || (key == KeyCode::Enter && host.alt)) => {
                if let Some(window) = host.window.as_ref().filter(|_| !repeat && !is_synthetic) {
                    let full = window.fullscreen().is_none();
                    settings::serve(window, &Request::Fullscreen(full));
                    self.session.tell(Event::Fullscreen(full));
                }
            }
            event => {
                events::forward(event, &host.studio.screen(&self.session.world, host.size), &mut self.session.devices)
            }
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let now = Instant::now();
        if self.host.ticked.is_some_and(|ticked| now - ticked > UNDRAWN) && !self.host.in_lockstep() {
            self.attempt(events, Host::run_ticks);
        }
        let due = self.host.flags.uncapped || now >= self.host.next_frame;
        if let Some(window) = self.host.window.as_ref().filter(|_| due) {
            window.request_redraw();
        }
        events.set_control_flow(ControlFlow::WaitUntil(if due { now + UNDRAWN } else { self.host.next_frame }));
    }

    /// Surfaces must go while the connection to the display is still there.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        (self.host.presenter, self.host.window) = (None, None);
    }
}

impl Host {
    fn open(&mut self, events: &ActiveEventLoop, session: &mut Session) -> Result {
        let window = match self.window.clone() {
            Some(window) => window,
            None => {
                let attributes = self.settings.attributes(events, &session.world, self.flags.size);
                Arc::new(events.create_window(attributes).map_err(super::cant_open)?)
            }
        };
        self.size = uvec2(window.inner_size().width, window.inner_size().height);
        self.studio.library.gallery.prepare(self.studio.screen(&session.world, self.size).density())?;
        window.set_window_icon(self.settings.icon(&session.world, &mut self.studio)?);
        self.presenter = Some(Presenter::new(&window, self.flags.renderer, !self.flags.uncapped)?);
        self.window = Some(window);
        self.find_period();
        session.soundtrack.start_speakers(&session.world);
        Ok(())
    }

    fn find_period(&mut self) {
        let millihertz = self.window.as_ref().and_then(|window| window.current_monitor()?.refresh_rate_millihertz());
        self.period = Duration::from_secs(1000) / millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000);
    }

    /// A timed run, where every frame has one tick.
    fn in_lockstep(&self) -> bool {
        self.flags.uncapped && self.flags.ticks.is_some()
    }

    fn run_ticks(&mut self, session: &mut Session) -> Result {
        let now = Instant::now();
        let elapsed = self.ticked.replace(now).map_or(Duration::ZERO, |ticked| now - ticked);
        #[cfg(feature = "gamepad")]
        if let Some(gamepads) = &mut self.gamepads {
            gamepads.poll(&mut session.devices);
        }
        for _ in 0..if self.in_lockstep() { 1 } else { self.pacer.ticks_due(elapsed) } {
            if !session.is_over() {
                let visible = self.studio.screen(&session.world, self.size).whole();
                if session.world.rules().runs.is_some() && session.world.visible() != visible {
                    session.tell(Event::Visible(visible));
                }
                session.devices.next_input(&mut self.input);
                session.tick(&self.input)?;
            }
        }
        for request in session.for_window.drain(..) {
            self.window.iter().for_each(|window| settings::serve(window, &request));
            #[cfg(feature = "gamepad")]
            self.gamepads.iter_mut().for_each(|gamepads| gamepads.serve(&request, &session.devices));
        }
        Ok(())
    }

    fn frame(&mut self, session: &mut Session) -> Result {
        let started = Instant::now();
        if self.presenter.is_none() {
            self.next_frame = started + UNDRAWN;
            return Ok(());
        }
        #[cfg(all(feature = "hot-reload", not(target_arch = "wasm32")))]
        if self.watcher.as_mut().is_some_and(super::watcher::Watcher::is_due) {
            self.studio.reload(session).unwrap_or_else(|broken| warn(&broken));
        }
        self.run_ticks(session)?;
        // A GPU waits for the display by itself. The limit is for one that doesn't, as when the window is hidden.
        let waits = self.presenter.as_ref().is_some_and(|presenter| presenter.kind() == Renderer::Gpu);
        self.next_frame = if waits { started + self.period / 2 } else { (self.next_frame + self.period).max(started) };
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

    fn draw(&mut self, session: &Session, now: Instant) -> Result {
        let screen = self.studio.screen(&session.world, self.size);
        let resizing = now.saturating_duration_since(self.resized) < SETTLED;
        let density = self.studio.library.gallery.density().filter(|_| resizing).unwrap_or(screen.density());
        let view = View { screen, lag: if self.in_lockstep() { 0.0 } else { self.pacer.lag() }, frame: self.frames };
        let (list, pages) = self.studio.paint(&session.world, &view, density)?;
        let (Some(window), Some(presenter)) = (&self.window, &mut self.presenter) else { return Ok(()) };
        if !self.flags.uncapped {
            window.pre_present_notify();
        }
        self.frames += 1;
        match presenter.present(list, pages) {
            Err(fault) if presenter.kind() == Renderer::Gpu => {
                // The game is worth more than the GPU: try it once more, and failing that go on without it.
                warn(&fault);
                self.presenter = None;
                let vsync = !self.flags.uncapped;
                let again = Presenter::new(window, self.flags.renderer, vsync)
                    .and_then(|mut again| again.present(list, pages).map(|()| again));
                self.presenter = Some(again.or_else(|_| Presenter::new(window, Some(Renderer::Cpu), vsync))?);
                Ok(())
            }
            presented => presented,
        }
    }
}
