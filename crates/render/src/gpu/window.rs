//! Presenting the GPU's frames in a window.

use std::fmt::Debug;
use std::sync::Arc;

use dacapo_core::draw::{DrawList, Page};
use dacapo_core::{Error, Result};
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};
use wgpu::{CurrentSurfaceTexture, PresentMode, Surface, SurfaceConfiguration, TextureFormat};

use super::{Adapters, GpuRenderer, find_adapter};

/// A GPU renderer and a window's surface.
pub struct WindowRenderer {
    renderer: GpuRenderer,
    surface: Surface<'static>,
    settings: SurfaceConfiguration,
    configured: bool,
}

impl WindowRenderer {
    /// Finds a GPU that can draw to `window`. With `vsync`, presenting waits for the display.
    pub async fn new<W>(window: Arc<W>, adapters: Adapters, vsync: bool) -> Result<Self>
    where
        W: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static,
    {
        let wanted = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(window.clone()));
        // In a browser that has no WebGPU to offer, this is WebGL2.
        let instance = wgpu::util::new_instance_with_webgpu_detection(wanted).await;
        let surface =
            instance.create_surface(window).map_err(|cause| Error::about("no GPU can draw to the window", cause))?;
        let adapter = find_adapter(&instance, Some(&surface), adapters).await?;
        let mut settings =
            surface.get_default_config(&adapter, 1, 1).ok_or_else(|| Error::new("the GPU can't draw to the window"))?;

        // Colours are written as they are on every surface: a plain format if there is one, or else a plain view.
        let formats = surface.get_capabilities(&adapter).formats;
        let plain =
            formats.into_iter().find(|format| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm));
        settings.format = plain.unwrap_or(settings.format);
        settings.view_formats.extend(settings.format.has_srgb_suffix().then(|| settings.format.remove_srgb_suffix()));
        settings.present_mode = if vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
        Ok(Self { renderer: GpuRenderer::new(&adapter).await?, surface, settings, configured: false })
    }

    /// Draws `list` and shows it. A hidden window's frame is skipped. After an error the renderer is of no more use.
    pub fn present(&mut self, list: &DrawList, pages: &[Page], about_to_show: impl FnOnce()) -> Result {
        // A browser gives frames for a device that is lost, and the belt panics over its buffers.
        self.renderer.check()?;
        if !self.configured || (self.settings.width, self.settings.height) != list.size.into() {
            (self.settings.width, self.settings.height) = list.size.into();
            self.surface.configure(&self.renderer.device, &self.settings);
            self.renderer.check()?;
        }
        let acquired = self.surface.get_current_texture();
        self.configured = !matches!(acquired, CurrentSurfaceTexture::Suboptimal(_) | CurrentSurfaceTexture::Outdated);
        let frame = match acquired {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => frame,
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded | CurrentSurfaceTexture::Outdated => {
                return Ok(());
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                return self.renderer.check().and(Err(Error::new("the window's surface was lost")));
            }
        };
        let format = self.settings.format.remove_srgb_suffix();
        let view =
            frame.texture.create_view(&wgpu::TextureViewDescriptor { format: Some(format), ..Default::default() });
        let encoder = self.renderer.encode(list, pages, &view, format);
        self.renderer.submit(encoder)?;
        about_to_show();
        self.renderer.queue.present(frame);
        Ok(())
    }
}
