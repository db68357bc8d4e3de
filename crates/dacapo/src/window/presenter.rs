//! Getting a draw list onto the window, by either renderer.

use std::num::NonZeroU32;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use dacapo_core::draw::{DrawList, Page};
use dacapo_core::{Error, Result};
use dacapo_render::CpuRenderer;
use winit::window::Window;

use crate::Renderer;
use crate::platform::warn;

/// How often the GPU is tried again. A browser's canvas can't go over to the CPU, so there it gets a few seconds.
const RETRIES: u8 = if cfg!(target_arch = "wasm32") { 240 } else { 1 };

/// A renderer on a window, which is made again if it fails.
pub(super) struct Presenter {
    window: Arc<Window>,
    choice: Option<Renderer>,
    vsync: bool,
    state: State,
    /// How many times the GPU has failed since a frame last reached the window.
    failures: u8,
}

enum State {
    /// A browser takes a few frames to find its GPU.
    Opening(Pin<Box<dyn Future<Output = Result<State>>>>),
    Cpu(CpuRenderer, softbuffer::Surface<Arc<Window>, Arc<Window>>),
    #[cfg(feature = "gpu")]
    Gpu(Box<dacapo_render::WindowRenderer>),
}

impl Presenter {
    /// With no `choice`, a real GPU if there is one, and else the CPU.
    pub fn new(window: Arc<Window>, choice: Option<Renderer>, vsync: bool) -> Self {
        Self { state: State::opening(window.clone(), choice, vsync), window, choice, vsync, failures: 0 }
    }

    /// Starts again with a new surface.
    pub fn reopen(&mut self) {
        let choice = if self.failures > RETRIES { Some(Renderer::Cpu) } else { self.choice };
        self.state = State::opening(self.window.clone(), choice, self.vsync);
    }

    /// Whether it can draw yet.
    pub fn is_ready(&mut self) -> Result<bool> {
        let State::Opening(opening) = &mut self.state else { return Ok(true) };
        match opening.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Ok(state)) => self.state = state,
            Poll::Ready(Err(fault)) if (1..=RETRIES).contains(&self.failures) => self.recover(&fault),
            Poll::Ready(Err(fault)) => return Err(fault),
            Poll::Pending => {}
        }
        Ok(!matches!(self.state, State::Opening(_)))
    }

    /// Whether presenting waits for the display by itself.
    pub fn keeps_time(&self) -> bool {
        cfg!(target_arch = "wasm32") || self.is_gpu()
    }

    pub fn is_gpu(&self) -> bool {
        !matches!(self.state, State::Cpu(..))
    }

    /// The game is worth more than the GPU: try it again, and failing that go on without it.
    fn recover(&mut self, fault: &Error) {
        warn(fault);
        self.failures += 1;
        self.reopen();
    }

    pub fn present(&mut self, list: &DrawList, pages: &[Page]) -> Result {
        // After this Wayland asks for no frame until one has been shown, so it is left to the last moment.
        let notify = || _ = self.vsync.then(|| self.window.pre_present_notify());
        match &mut self.state {
            State::Opening(_) => {}
            State::Cpu(renderer, surface) => {
                let [width, height] = list.size.to_array().map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
                surface.resize(width, height).map_err(cant_draw)?;
                let mut frame = surface.buffer_mut().map_err(cant_draw)?;
                renderer.render(list, pages, &mut frame);
                notify();
                frame.present().map_err(cant_draw)?;
            }
            #[cfg(feature = "gpu")]
            State::Gpu(renderer) => match renderer.present(list, pages, notify) {
                Ok(()) => self.failures = 0,
                Err(fault) => self.recover(&fault),
            },
        }
        Ok(())
    }
}

impl State {
    fn opening(window: Arc<Window>, choice: Option<Renderer>, vsync: bool) -> Self {
        Self::Opening(Box::pin(async move {
            match choice {
                Some(Renderer::Cpu) => Self::cpu(window),
                Some(Renderer::Gpu) => Self::gpu(window, true, vsync).await,
                // A canvas serves only the first kind of renderer that tries it, so a browser's GPU is taken as it comes.
                None => {
                    Self::gpu(window.clone(), cfg!(target_arch = "wasm32"), vsync).await.or_else(|_| Self::cpu(window))
                }
            }
        }))
    }

    fn cpu(window: Arc<Window>) -> Result<Self> {
        let context = softbuffer::Context::new(window.clone()).map_err(cant_draw)?;
        Ok(Self::Cpu(CpuRenderer::new(), softbuffer::Surface::new(&context, window).map_err(cant_draw)?))
    }

    #[cfg(feature = "gpu")]
    async fn gpu(window: Arc<Window>, emulated_too: bool, vsync: bool) -> Result<Self> {
        use dacapo_render::{Adapters, WindowRenderer};
        let adapters = if emulated_too { Adapters::Any } else { Adapters::Hardware };
        Ok(Self::Gpu(WindowRenderer::new(window, adapters, vsync).await?.into()))
    }

    #[cfg(not(feature = "gpu"))]
    async fn gpu(_: Arc<Window>, _: bool, _: bool) -> Result<Self> {
        Err(crate::studio::no_gpu_feature())
    }
}

fn cant_draw(cause: softbuffer::SoftBufferError) -> Error {
    Error::about("can't draw to the window", cause)
}
