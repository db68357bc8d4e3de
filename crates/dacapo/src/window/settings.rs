//! The window's title, icon, size and place.

use dacapo_core::{Error, Request, Result, UVec2, Vec2, World, vec2};
use winit::dpi::{LogicalPosition, LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Icon, WindowAttributes};

use crate::platform;
use crate::studio::Studio;

/// How the window opens. A [`Request`] changes it later, and F11 or Alt+Enter switches full screen.
#[derive(Clone, Debug)]
pub struct Window {
    /// The default is the game's name.
    pub title: Option<&'static str>,
    /// The name of an image. The default is the one called `"icon"`, if there is one.
    pub icon: Option<&'static str>,
    /// In the desktop's units. The default is a multiple of the game's size that suits the display.
    pub size: Option<(u32, u32)>,
    /// Of its top left corner, in the desktop's units. By default the desktop chooses.
    pub position: Option<(i32, i32)>,
    /// Whether it fills the display.
    pub fullscreen: bool,
    /// Whether the player can change its size.
    pub resizable: bool,
}

impl Default for Window {
    fn default() -> Self {
        Self { title: None, icon: None, size: None, position: None, fullscreen: false, resizable: true }
    }
}

impl Window {
    /// `pixels` is a size from the command line, which overrides the game's.
    pub(super) fn attributes(
        &self,
        events: &ActiveEventLoop,
        world: &World,
        pixels: Option<UVec2>,
    ) -> WindowAttributes {
        let mut window = WindowAttributes::default()
            .with_title(self.title.unwrap_or(&world.rules().name))
            .with_resizable(self.resizable)
            .with_fullscreen(borderless(self.fullscreen && pixels.is_none()));
        if !platform::HAS_DESKTOP {
            return platform::attach(window);
        }
        window.position = self.position.map(|(x, y)| LogicalPosition::new(x, y).into());
        window.inner_size = Some(match (pixels, self.size) {
            (Some(pixels), _) => PhysicalSize::new(pixels.x, pixels.y).into(),
            (None, Some((width, height))) => LogicalSize::new(width.max(1), height.max(1)).into(),
            (None, None) => {
                let display = events.primary_monitor().or_else(|| events.available_monitors().next());
                let room = display.map(|display| display.size().to_logical::<f32>(display.scale_factor()));
                let room = room.map(|room| vec2(room.width, room.height)).filter(|room| room.min_element() >= 200.0);
                let size = world.screen().size();
                let most = (room.unwrap_or(Vec2::INFINITY) * 0.9 / size).min_element();
                let scale = (vec2(1280.0, 800.0) / size).min_element().max(1.0).min(most);
                let size = size * if scale >= 1.0 { scale.floor() } else { scale };
                LogicalSize::new(size.x, size.y).into()
            }
        });
        platform::attach(window)
    }

    pub(super) fn icon(&self, world: &World, studio: &mut Studio) -> Result<Option<Icon>> {
        const SIDE: u32 = 64;
        if let Some(name) = self.icon {
            world.rules().facts.images.named(name).map_err(|unknown| Error::about("the window's icon", unknown))?;
        }
        let picture = studio.portrait(self.icon.unwrap_or("icon"), UVec2::splat(SIDE));
        picture.map(|picture| Icon::from_rgba(picture.to_rgba(), SIDE, SIDE).map_err(Error::new)).transpose()
    }
}

pub(super) fn serve(window: &winit::window::Window, request: &Request) {
    match *request {
        Request::Fullscreen(on) => window.set_fullscreen(borderless(on)),
        Request::Title(ref title) => platform::set_title(window, title),
        _ if !platform::HAS_DESKTOP => {}
        Request::WindowSize(width, height) => {
            _ = window.request_inner_size(LogicalSize::new(width.clamp(1, 8192), height.clamp(1, 8192)))
        }
        Request::WindowPosition(x, y) => window.set_outer_position(LogicalPosition::new(x, y)),
        _ => {}
    }
}

fn borderless(on: bool) -> Option<Fullscreen> {
    on.then_some(Fullscreen::Borderless(None))
}
