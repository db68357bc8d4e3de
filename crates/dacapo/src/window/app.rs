//! The loop: what each of the window's events leads to.

use dacapo_core::{Event, Request, Result, UVec2};
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, Modifiers, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::WindowId;

use super::host::{Host, UNDRAWN};
use super::{events, settings};
use crate::platform::warn;
use crate::session::Session;
use crate::{Renderer, Shot, headless, platform};

pub(crate) struct App {
    session: Session,
    host: Host,
    outcome: Result,
    modifiers: Modifiers,
    focused: bool,
    fullscreen: bool,
    /// Windows is moving or resizing the window, in a loop of its own that has no `about_to_wait`.
    dragged: bool,
    finished: Option<Result>,
}

impl App {
    pub(super) fn new(session: Session, host: Host) -> Self {
        let (modifiers, [focused, fullscreen, dragged]) = Default::default();
        Self { session, host, outcome: Ok(()), modifiers, focused, fullscreen, dragged, finished: None }
    }

    /// Ends the game, once.
    pub fn finish(&mut self, ran: Result) -> Result {
        let finished = self.finished.take().unwrap_or_else(|| self.end(ran));
        self.finished.insert(finished).clone()
    }

    fn end(&mut self, ran: Result) -> Result {
        let Self { session, host, outcome, .. } = self;
        let renderer = host.flags.renderer.unwrap_or(Renderer::Cpu);
        let shot = Shot { size: Some(host.size.max(UVec2::ONE).into()), renderer, ..Shot::default() };
        let played = outcome.clone().and(ran);
        let played = played
            .and_then(|()| session.guard(|session| headless::photograph(session, &mut host.studio, &host.flags, shot)));
        session.finish(played)?;
        if host.flags.ticks.is_none() && host.flags.replay.is_none() {
            return Ok(());
        }
        let mut summary = session.summary();
        summary["frames"] = host.frames.into();
        headless::print(&summary)
    }

    /// Does a piece of work, and leaves the loop if it fails or the game is over.
    fn attempt(&mut self, events: &ActiveEventLoop, work: impl FnOnce(&mut Host, &mut Session) -> Result) {
        if self.outcome.is_ok() && !events.exiting() {
            self.outcome = self.session.guard(|session| work(&mut self.host, session));
            self.session.world.rules().problems.check().unwrap_or_else(|problems| warn(&problems));
        }
        if self.outcome.is_err() || self.session.is_over() {
            events.exit();
        }
    }

    /// A phone or a browser may end the game at any time from now on, and until it is back its time stands still.
    fn put_away(&mut self, events: &ActiveEventLoop) {
        self.attempt(events, |_, session| session.put_away());
        self.host.ticked = None;
    }

    /// There is no event for the system's own ways in and out of full screen, such as Esc in a browser.
    fn resized(&mut self) {
        self.host.measure();
        let full = self.host.window.as_ref().is_some_and(|window| window.fullscreen().is_some());
        if std::mem::replace(&mut self.fullscreen, full) != full {
            self.session.tell(Event::Fullscreen(full));
        }
    }

    /// Acts on one of the engine's own keys, and returns whether this is one.
    fn shortcut(&mut self, events: &ActiveEventLoop, key: KeyCode, fresh: bool) -> bool {
        let switches = key == KeyCode::F11 || (key == KeyCode::Enter && self.modifiers.state().alt_key());
        let replays = matches!(key, KeyCode::F7 | KeyCode::F8) && self.host.workshop.is_some();
        match self.host.window.as_ref().filter(|_| fresh) {
            Some(window) if switches => {
                self.fullscreen = window.fullscreen().is_none();
                settings::serve(window, &Request::Fullscreen(self.fullscreen));
                self.session.tell(Event::Fullscreen(self.fullscreen));
            }
            Some(_) if replays => self.attempt(events, |_, session| session.play_again(key == KeyCode::F7)),
            _ => {}
        }
        switches || replays
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.attempt(events, |host, session| host.open(events, session));
    }

    fn user_event(&mut self, events: &ActiveEventLoop, (): ()) {
        events.exit();
    }

    fn suspended(&mut self, events: &ActiveEventLoop) {
        self.put_away(events);
        self.session.soundtrack.stop_speakers();
        self.host.presenter = None;
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, mut event: WindowEvent) {
        if self.host.overlay.takes(&event, &mut self.session) {
            return;
        }
        if let WindowEvent::KeyboardInput {
            event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat, .. },
            is_synthetic,
            ..
        } = event
            && state.is_pressed()
            && self.shortcut(events, key, !repeat && !is_synthetic)
        {
            return;
        }
        if let WindowEvent::KeyboardInput { event: key, .. } = &mut event {
            let held = self.modifiers.state();
            let commands = held.super_key() || (held.control_key() && !held.alt_key());
            if commands && key.state.is_pressed() {
                if key.physical_key == KeyCode::KeyV || key.logical_key == "v" {
                    self.host.clipboard.paste();
                }
                key.text = None;
            }
        }
        let moved = matches!(event, WindowEvent::Moved(_) | WindowEvent::Resized(_));
        self.dragged |= moved && cfg!(windows);
        let asks_again = self.dragged && (moved || event == WindowEvent::RedrawRequested);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => self.attempt(events, Host::frame),
            WindowEvent::Resized(_) => self.resized(),
            WindowEvent::Occluded(true) if !platform::HAS_DESKTOP => self.put_away(events),
            // A canvas that is scrolled back into view has had the focus all along.
            WindowEvent::Occluded(false) if !platform::HAS_DESKTOP && self.focused => self.session.devices.focus(true),
            WindowEvent::DroppedFile(path) => {
                if let Err(problem) = self.session.take_file(&path, None) {
                    self.session.tell(Event::Notice(problem.to_string()));
                }
            }
            // A new window is told that it lacks the focus, which isn't the player looking away.
            WindowEvent::Focused(focused) if std::mem::replace(&mut self.focused, focused) == focused => {}
            WindowEvent::Moved(_) => self.host.find_period(),
            WindowEvent::ModifiersChanged(keys) => self.modifiers = keys,
            event => {
                let screen = self.host.studio.screen(&self.session.world, self.host.size);
                events::forward(event, &screen, &mut self.session.devices);
            }
        }
        self.host.window.iter().filter(|_| asks_again).for_each(|window| window.request_redraw());
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.dragged = false;
        match self.host.workshop.as_ref().map_or(Ok(None), |workshop| workshop.news()) {
            Ok(None) => {}
            Ok(Some(notice)) => self.host.studio.painter.notice = notice,
            Err(()) => events.exit(),
        }
        let now = Instant::now();
        if self.host.ticked.is_some_and(|ticked| now - ticked > UNDRAWN)
            && !self.host.in_lockstep()
            && platform::HAS_DESKTOP
        {
            self.attempt(events, Host::run_ticks);
        }
        // A browser draws when it is ready to, however soon it is asked.
        let due = self.host.flags.uncapped || cfg!(target_arch = "wasm32") || now >= self.host.next_frame;
        if let Some(window) = self.host.window.as_ref().filter(|_| due) {
            window.request_redraw();
        }
        events.set_control_flow(match due {
            _ if cfg!(target_arch = "wasm32") => ControlFlow::Wait,
            true => ControlFlow::WaitUntil(now + UNDRAWN),
            false => ControlFlow::WaitUntil(self.host.next_frame),
        });
    }

    /// Surfaces must go while the connection to the display is still there.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.host.presenter = None;
        if let (Some(window), Some(workshop)) = (self.host.window.take(), &mut self.host.workshop) {
            workshop.remember(&window);
        }
        platform::leave_window(self);
    }
}
