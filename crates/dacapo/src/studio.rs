//! From a world to a draw list, or to a picture.

use dacapo_assets::{Library, Picture};
use dacapo_core::draw::{Art, DrawList, Fit, Painter, Screen, View};
use dacapo_core::facts::AssetId;
use dacapo_core::{Error, Result, UVec2, Vec2, World};
use dacapo_render::CpuRenderer;

use crate::flags::Flags;
use crate::session::Session;
use crate::{Renderer, platform};

pub(crate) struct Studio {
    pub library: Library,
    /// The pixels that the device takes from the window's top left and bottom right.
    pub insets: [Vec2; 2],
    pub painter: Painter,
    fit: Fit,
    pixel_art: bool,
    /// The system's languages, from the most wanted; or the one on the command line, and then `is_forced`.
    languages: Vec<String>,
    is_forced: bool,
    /// The player's setting, as it was last applied.
    setting: Option<String>,
    /// It has been said that materials aren't drawn.
    said_unshaded: bool,
    cpu: CpuRenderer,
    #[cfg(feature = "gpu")]
    gpu: Option<dacapo_render::GpuRenderer>,
}

impl Studio {
    pub fn new(library: Library, fit: Fit, pixel_art: bool) -> Self {
        Self {
            library,
            insets: [Vec2::ZERO; 2],
            painter: Painter::default(),
            fit,
            pixel_art,
            languages: Vec::new(),
            is_forced: false,
            setting: None,
            said_unshaded: false,
            cpu: CpuRenderer::new(),
            #[cfg(feature = "gpu")]
            gpu: None,
        }
    }

    pub fn start_language(&mut self, flags: &Flags) -> Result {
        self.is_forced = flags.language.is_some();
        self.languages = match &flags.language {
            Some(tag) => vec![tag.clone()],
            None if flags.headless => Vec::new(),
            None => platform::languages(),
        };
        let known = self.library.facts.languages.iter().map(|(tag, _)| tag.as_str());
        match (self.library.gallery.choose_language(&self.languages), &flags.language) {
            (false, Some(tag)) => Err(Error::unknown("language", tag, known)),
            _ => Ok(()),
        }
    }

    /// Brings the language and the groups into line with the game. Returns whether its next tick may run, as it always
    /// may after a `wait`.
    pub fn serve(&mut self, session: &mut Session, wait: bool) -> Result<bool> {
        if self.setting != session.language && !self.is_forced {
            self.setting.clone_from(&session.language);
            self.library.gallery.choose_language(&[self.setting.as_slice(), &self.languages].concat());
        }
        let wanted = session.world.wanted_groups();
        let followed = self.library.follow(wanted.clone().map(|(group, _)| group), wait);
        let is_ready = { wanted }.all(|(group, waits)| !waits || self.library.is_loaded(group));
        session.soundtrack.set_sounds(&self.library.sounds);
        followed.map(|()| is_ready)
    }

    /// Imports the files that have changed, and gives them to the game. It fails with those that are broken, which
    /// keep what they last gave, and are shown over the game until they are mended.
    pub fn reload(&mut self, session: &mut Session) -> Result {
        if !self.library.refresh() {
            return Ok(());
        }
        let problems = self.library.errors().chain(self.library.warnings());
        self.painter.notice = problems.take(5).map(|problem| problem.to_string()).collect::<Vec<_>>().join("\n");
        session.soundtrack.set_sounds(&self.library.sounds);
        session.set_facts(self.library.facts.clone())?;
        self.library.check()
    }

    pub fn screen(&self, world: &World, window: UVec2) -> Screen {
        Screen::new(world.start().size, window, self.fit, self.pixel_art).inset(self.insets)
    }

    /// Makes the painter's list of `world`, with its drawings rasterised for `density`.
    pub fn paint(&mut self, world: &World, view: &View, density: f32) -> Result {
        self.library.gallery.prepare(density)?;
        if self.painter.paint(world, view, &mut self.library.gallery).unshaded
            && !std::mem::replace(&mut self.said_unshaded, true)
        {
            platform::complain("note: materials need the GPU renderer, so what has one is drawn without it");
        }
        Ok(())
    }

    /// Draws `world` over all of `picture`.
    pub fn shoot(&mut self, world: &World, shot: Shot, picture: &mut Picture) -> Result {
        let screen = self.screen(world, picture.size());
        let view = View {
            screen,
            lag: shot.lag,
            frame: shot.frame.unwrap_or(world.ticks()),
            shaded: shot.renderer == Renderer::Gpu,
        };
        self.library.follow(world.wanted_groups().map(|(group, _)| group), true)?;
        self.paint(world, &view, screen.density())?;
        let (list, pages) = (self.painter.list(), self.library.gallery.pages());
        match shot.renderer {
            Renderer::Cpu => self.cpu.render(list, pages, picture.pixels_mut()),
            #[cfg(feature = "gpu")]
            Renderer::Gpu => {
                let gpu =
                    self.gpu.take().map_or_else(|| pollster::block_on(dacapo_render::GpuRenderer::offscreen()), Ok)?;
                self.gpu.insert(gpu).capture(list, pages, picture.pixels_mut())?;
            }
            #[cfg(not(feature = "gpu"))]
            Renderer::Gpu => return Err(no_gpu_feature()),
        }
        Ok(())
    }

    pub fn picture(&mut self, world: &World, shot: Shot) -> Result<Picture> {
        let mut picture = Picture::new(shot.size.map_or(world.start().size, UVec2::from))?;
        self.shoot(world, shot, &mut picture).map(|()| picture)
    }

    /// One image, as large as fits in `size`, once the gallery has been prepared.
    pub fn portrait(&mut self, image: &str, size: UVec2) -> Option<Picture> {
        let list = DrawList::of_image(self.library.gallery.regions().images.get(&AssetId::image(image))?, size);
        let mut picture = Picture::new(size).ok()?;
        self.cpu.render(&list, self.library.gallery.pages(), picture.pixels_mut());
        Some(picture)
    }
}

#[cfg(not(feature = "gpu"))]
pub(crate) fn no_gpu_feature() -> Error {
    Error::new("this game was built without dacapo's \"gpu\" feature; use --renderer cpu")
}

/// How to take a picture of a test.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// The size of the window in pixels. The default is the game's logical size.
    pub size: Option<(u32, u32)>,
    /// The default is the CPU, whose pictures are the same on every machine.
    pub renderer: Renderer,
    /// How far back toward the tick before to draw, from 0 to 1, as a frame between two ticks is.
    pub lag: f32,
    /// The frame's number, which flicker follows. The default is the tick.
    pub frame: Option<u64>,
}

impl Default for Shot {
    fn default() -> Self {
        Self { size: None, renderer: Renderer::Cpu, lag: 0.0, frame: None }
    }
}
