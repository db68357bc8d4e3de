//! What stands in for matches in a build that has no network.

use dacapo_core::online::Online;
use dacapo_core::replay::Replay;
use dacapo_core::shell::Errand;
use dacapo_core::{Event, Request, Result, World};

use super::Session;

#[derive(Default)]
pub(super) struct Network {}

impl Network {
    pub fn is_in_use(&self) -> bool {
        false
    }

    pub fn showing<T>(&mut self, world: &mut World, look: impl FnOnce(&World, bool) -> T) -> T {
        look(world, true)
    }

    pub fn is_playing(&self) -> bool {
        false
    }

    pub fn allowed(&self, request: Request) -> Option<Request> {
        Some(request)
    }
}

impl Session {
    pub(super) fn offer_matches(&mut self, _: bool) -> Result {
        Ok(())
    }

    pub(super) fn serve_match(&mut self, _: Errand) -> Result {
        self.tell(Event::Online(Online::Ended("This build has no network".into())));
        Ok(())
    }

    pub(super) fn tick_online(&mut self) -> Result {
        self.step(true)
    }

    pub(super) fn crashed_guess(&self) -> Option<Replay> {
        None
    }

    pub(super) fn hang_up(&mut self) {}
}
