//! Getting a draw list onto the window, by either renderer.

use std::num::NonZeroU32;
use std::sync::Arc;

use dacapo_core::draw::{DrawList, Page};
use dacapo_core::{Error, Result};
use dacapo_render::CpuRenderer;
use winit::window::Window;

use crate::Renderer;

pub(super) enum Presenter {
    Cpu(CpuRenderer, softbuffer::Surface<Arc<Window>, Arc<Window>>),
    #[cfg(feature = "gpu")]
    Gpu(Box<dacapo_render::WindowRenderer>),
}

impl Presenter {
    /// With no `choice`, a real GPU if there is one, and else the CPU.
    pub fn new(window: &Arc<Window>, choice: Option<Renderer>, vsync: bool) -> Result<Self> {
        match choice {
            Some(Renderer::Cpu) => Self::cpu(window),
            Some(Renderer::Gpu) => Self::gpu(window, true, vsync),
            None => Self::gpu(window, false, vsync).or_else(|_| Self::cpu(window)),
        }
    }

    fn cpu(window: &Arc<Window>) -> Result<Self> {
        let context = softbuffer::Context::new(window.clone()).map_err(cant_draw)?;
        Ok(Self::Cpu(CpuRenderer::new(), softbuffer::Surface::new(&context, window.clone()).map_err(cant_draw)?))
    }

    #[cfg(feature = "gpu")]
    fn gpu(window: &Arc<Window>, emulated_too: bool, vsync: bool) -> Result<Self> {
        use dacapo_render::{Adapters, WindowRenderer};
        let adapters = if emulated_too { Adapters::Any } else { Adapters::Hardware };
        Ok(Self::Gpu(pollster::block_on(WindowRenderer::new(window.clone(), adapters, vsync))?.into()))
    }

    #[cfg(not(feature = "gpu"))]
    fn gpu(_: &Arc<Window>, _: bool, _: bool) -> Result<Self> {
        Err(crate::studio::no_gpu_feature())
    }

    pub fn kind(&self) -> Renderer {
        if matches!(self, Self::Cpu(..)) { Renderer::Cpu } else { Renderer::Gpu }
    }

    pub fn present(&mut self, list: &DrawList, pages: &[Page]) -> Result {
        match self {
            Self::Cpu(renderer, surface) => {
                let [width, height] = list.size.to_array().map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
                surface.resize(width, height).map_err(cant_draw)?;
                let mut frame = surface.buffer_mut().map_err(cant_draw)?;
                renderer.render(list, pages, &mut frame);
                frame.present().map_err(cant_draw)
            }
            #[cfg(feature = "gpu")]
            Self::Gpu(renderer) => renderer.present(list, pages),
        }
    }
}

fn cant_draw(cause: softbuffer::SoftBufferError) -> Error {
    Error::about("can't draw to the window", cause)
}
