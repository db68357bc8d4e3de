//! What stands in for the overlay in a game that is built without it.

use std::sync::Arc;

use dacapo_core::draw::{DrawList, Page};
use dacapo_core::probe::Probe;
use dacapo_core::{Input, Result};
use winit::event::WindowEvent;
use winit::window::Window;

use crate::session::Session;
use crate::studio::Studio;

pub(crate) struct Overlay;

impl Overlay {
    pub fn new() -> Self {
        Self
    }

    pub fn probe(&self) -> Option<Arc<Probe>> {
        None
    }

    pub fn takes(&mut self, _: &WindowEvent, _: &mut Session) -> bool {
        false
    }

    pub fn speed(&self) -> f64 {
        1.0
    }

    pub fn tick(&mut self, session: &mut Session, input: &Input) -> Result {
        session.tick(input)
    }

    pub fn update(&mut self, _: &mut Session, _: &mut Studio, _: &Window) -> Result {
        Ok(())
    }

    pub fn present(&mut self, studio: &mut Studio, present: impl FnOnce(&DrawList, &[Page]) -> Result) -> Result {
        present(studio.painter.list(), studio.library.gallery.pages())
    }
}
