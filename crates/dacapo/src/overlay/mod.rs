//! The developer's overlay, on F1: sliders, a timeline, an inspector and graphs.

#![allow(clippy::disallowed_methods, reason = "it times frames, and no tick depends on it")]

mod atlas;
mod graphs;
mod input;
mod inspector;
mod mesh;
mod sliders;
mod timeline;
mod timing;

use std::sync::Arc;

use dacapo_core::draw::{DrawList, Page};
use dacapo_core::probe::Probe;
use dacapo_core::{Input, Result, uvec2};
use web_time::Instant;
use winit::event::WindowEvent;
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::Window;

use self::input::Inbox;
use self::inspector::Inspector;
use self::mesh::Meshes;
use self::sliders::Sliders;
use self::timeline::Timeline;
use self::timing::{Stage, Timing};
use crate::session::Session;
use crate::studio::Studio;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tab {
    Tune,
    Inspect,
    Graphs,
    Atlas,
}

pub(crate) struct Overlay {
    open: bool,
    tab: Tab,
    /// It is made when the overlay is first opened.
    context: Option<egui::Context>,
    inbox: Inbox,
    meshes: Meshes,
    probe: Arc<Probe>,
    sliders: Sliders,
    timeline: Timeline,
    inspector: Inspector,
    timing: Timing,
    born: Instant,
}

impl Overlay {
    pub fn new() -> Self {
        let timing = Timing::default();
        Self {
            open: false,
            tab: Tab::Tune,
            context: None,
            inbox: Inbox::default(),
            meshes: Meshes::default(),
            probe: Arc::new(timing.probe()),
            sliders: Sliders::default(),
            timeline: Timeline::default(),
            inspector: Inspector::default(),
            timing,
            born: Instant::now(),
        }
    }

    pub fn probe(&self) -> Option<Arc<Probe>> {
        Some(self.probe.clone())
    }

    /// Takes one of the window's events, and returns whether the game must not have it.
    pub fn takes(&mut self, event: &WindowEvent, session: &mut Session) -> bool {
        if let WindowEvent::KeyboardInput { event: key, is_synthetic, .. } = event
            && key.physical_key == PhysicalKey::Code(KeyCode::F1)
        {
            self.open ^= key.state.is_pressed() && !key.repeat && !is_synthetic;
            return true;
        }
        let Some(context) = self.context.as_ref().filter(|_| self.open) else { return false };
        if let WindowEvent::DroppedFile(path) = event
            && !session.would_be_song(path)
        {
            self.timeline.dropped = Some(path.clone());
            return true;
        }
        self.inbox.take(event, context, self.tab == Tab::Inspect)
    }

    /// How fast the game's time passes.
    pub fn speed(&self) -> f64 {
        if self.open { self.timeline.speed() } else { 1.0 }
    }

    pub fn tick(&mut self, session: &mut Session, input: &Input) -> Result {
        if !self.timeline.before_tick(session, input, self.open)? {
            return Ok(());
        }
        self.sliders.send(session);
        self.timing.tick(self.open, || session.tick(input))
    }

    /// Lays out a frame of the overlay, and does what was asked in it.
    pub fn update(&mut self, session: &mut Session, studio: &mut Studio, window: &Window) -> Result {
        session.soundtrack.set_hushed(self.speed() != 1.0);
        self.timing.start();
        if !self.open {
            return Ok(());
        }
        let context = self.context.get_or_insert_with(context).clone();
        let (size, scale) = (window.inner_size(), window.scale_factor() as f32);
        let (input, mut outcome) = (self.inbox.frame(size, scale, self.born.elapsed()), Ok(()));
        let screen = studio.screen(&session.world, uvec2(size.width, size.height));
        let output = context.run_ui(input, |ui| {
            outcome = egui::Panel::bottom("timeline").show(ui, |ui| self.timeline.show(ui, session, studio)).inner;
            self.inbox.timeline_top = ui.available_rect_before_wrap().bottom();
            let room = ui.available_rect_before_wrap().shrink(8.0);
            let panel = egui::Window::new("Dacapo").default_pos(room.min).default_width(320.0).constrain_to(room);
            panel.resizable([true, false]).show(&context, |ui| {
                ui.horizontal(|ui| {
                    for tab in [Tab::Tune, Tab::Inspect, Tab::Graphs, Tab::Atlas] {
                        ui.selectable_value(&mut self.tab, tab, format!("{tab:?}"));
                    }
                });
                ui.separator();
                let height = (room.height() - 90.0).max(40.0);
                let area = egui::ScrollArea::vertical().auto_shrink([false, true]);
                area.max_height(height).min_scrolled_height(height).show(ui, |ui| match self.tab {
                    Tab::Tune => self.sliders.show(ui, &self.probe, session, studio),
                    Tab::Inspect => self.inspector.show(ui, &session.world, &screen),
                    Tab::Graphs => graphs::show(ui, &self.timing, &session.world),
                    Tab::Atlas => atlas::show(ui, studio.library.gallery.pages()),
                });
            });
        });
        self.meshes.take(&context, output);
        for _ in 0..std::mem::take(&mut self.timeline.steps) {
            let mut input = Input::NONE;
            session.devices.next_input(&mut input);
            self.tick(session, &input)?;
        }
        self.timing.end(Stage::Overlay);
        outcome
    }

    /// Presents the frame that the studio has painted, with the overlay over it.
    pub fn present(&mut self, studio: &mut Studio, present: impl FnOnce(&DrawList, &[Page]) -> Result) -> Result {
        let (list, gallery) = (studio.painter.list(), &mut studio.library.gallery);
        if !self.open {
            return present(list, gallery.pages());
        }
        self.timing.end(Stage::Drawing);
        self.timing.count(list);
        self.meshes.add_to(list, gallery.pages());
        self.timing.end(Stage::Overlay);
        let presented = gallery.with_page(&mut self.meshes.font, |pages| present(list, pages));
        self.timing.end(Stage::Rendering);
        self.timing.end_frame();
        presented
    }
}

fn context() -> egui::Context {
    let context = egui::Context::default();
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    // Then all that has a texture is an upright rectangle.
    context.tessellation_options_mut(|options| options.prerasterized_discs = false);
    context.global_style_mut(|style| {
        style.visuals.window_shadow = egui::Shadow::NONE;
        style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(200);
        style.visuals.slider_trailing_fill = true;
        style.interaction.selectable_labels = false;
    });
    context
}
