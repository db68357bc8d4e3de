//! The GPU renderer: instanced quads over a texture array, within WebGL2's limits.

mod materials;
mod pipelines;
mod textures;
mod window;

use std::sync::{Arc, Mutex, PoisonError};

use dacapo_core::draw::{Contents, DrawList, Page, Quad, Surface, Vertex};
use dacapo_core::{Error, Result};
use wgpu::util::StagingBelt;
use wgpu::{Buffer, BufferUsages, CommandEncoder, Device, Queue, TextureFormat, TextureUsages, TextureView};

use self::materials::Materials;
use self::pipelines::Pipelines;
use self::textures::Textures;
pub use self::window::WindowRenderer;

/// The format of offscreen pictures. Blending is done on sRGB values as they are, like the CPU renderer's.
const OFFSCREEN: TextureFormat = TextureFormat::Rgba8Unorm;

/// Which GPUs will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adapters {
    /// Only real ones. The CPU renderer is faster than a GPU that is emulated.
    Hardware,
    /// Software drivers too.
    Any,
}

/// Draws with wgpu.
pub struct GpuRenderer {
    device: Device,
    queue: Queue,
    pipelines: Pipelines,
    textures: Textures,
    materials: Materials,
    belt: StagingBelt,
    /// The quads, then the triangles' vertices.
    geometry: Buffer,
    /// The first thing to go wrong on the device, which wgpu would otherwise panic over.
    fault: Arc<Mutex<Option<Error>>>,
}

impl GpuRenderer {
    /// A renderer with no window, on any GPU.
    pub async fn offscreen() -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        Self::new(&find_adapter(&instance, None, Adapters::Any).await?).await
    }

    async fn new(adapter: &wgpu::Adapter) -> Result<Self> {
        let limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let wanted = wgpu::DeviceDescriptor {
            required_limits: limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            adapter.request_device(&wanted).await.map_err(|cause| Error::about("the GPU can't be used", cause))?;

        let fault = Arc::new(Mutex::new(None));
        let note = |fault: &Mutex<Option<Error>>, error| {
            _ = fault.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error)
        };
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |cause| note(&on_error, Error::about("the GPU failed", cause))));
        device.set_device_lost_callback(move |_, cause| note(&on_loss, Error::about("the GPU was lost", cause)));

        let pipelines = Pipelines::new(&device);
        let (textures, materials) = (Textures::new(&device), Materials::new(&device));
        let (belt, geometry) = geometry_buffers(&device, 1 << 16);
        Ok(Self { device, queue, pipelines, textures, materials, belt, geometry, fault })
    }

    /// The GPU's name, unless it is only a software driver.
    pub fn hardware(&self) -> Option<String> {
        Some(self.device.adapter_info()).filter(|info| info.device_type != wgpu::DeviceType::Cpu).map(|info| info.name)
    }

    /// Draws `list` and waits for its pixels, which go into `frame` as `0xAARRGGBB`, row by row.
    pub fn capture(&mut self, list: &DrawList, pages: &[Page], frame: &mut [u32]) -> Result {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let picture = textures::create(&self.device, list.size, None, usage);
        let row = (list.size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let copy = buffer(
            &self.device,
            u64::from(row) * u64::from(list.size.y),
            BufferUsages::MAP_READ | BufferUsages::COPY_DST,
        );
        let mut encoder = self.encode(list, pages, &picture.create_view(&Default::default()), OFFSCREEN);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row), rows_per_image: None };
        encoder.copy_texture_to_buffer(
            picture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &copy, layout },
            picture.size(),
        );
        self.submit(encoder)?;

        let unread = |cause: &dyn std::fmt::Display| Error::about("can't read the GPU's picture", cause);
        copy.map_async(wgpu::MapMode::Read, .., |_| {});
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|cause| unread(&cause))?;
        let bytes = copy.get_mapped_range(..).map_err(|cause| unread(&cause))?;
        for (to, from) in frame.chunks_exact_mut(list.size.x as usize).zip(bytes.chunks_exact(row as usize)) {
            to.iter_mut()
                .zip(from.as_chunks().0)
                .for_each(|(pixel, &[r, g, b, a])| *pixel = u32::from_le_bytes([b, g, r, a]));
        }
        Ok(())
    }

    fn encode(
        &mut self,
        list: &DrawList,
        pages: &[Page],
        screen: &TextureView,
        format: TextureFormat,
    ) -> CommandEncoder {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let remade = self.textures.update(&self.device, &self.queue, list, pages);
        self.materials.update(&self.device, &self.queue, list, remade);
        let vertices_at = self.upload(&mut encoder, list);

        // Consecutive passes to one surface, the later without a clear, are one pass to the GPU.
        for passes in list.passes.chunk_by(|a, b| a.surface == b.surface && b.clear.is_none()) {
            let surface = passes[0].surface;
            let (view, format) = match surface {
                Surface::Screen => (screen, format),
                Surface::Canvas(place) => (&self.textures.canvas(place), OFFSCREEN),
            };
            let load = passes[0].clear.map_or(wgpu::LoadOp::Load, |color| {
                let [b, g, r, a] = color.to_le_bytes().map(|channel| f64::from(channel) / 255.0);
                wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
            });
            let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
            let color_attachments =
                &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
            let mut pass =
                encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() });

            for batch in passes.iter().flat_map(|pass| &list.batches[pass.batches.clone()]) {
                let (manner, count) = (batch.manner, batch.range.len() as u32);
                let (corner, size, triangles) =
                    (manner.clip.min, manner.clip.max - manner.clip.min, manner.contents == Contents::Triangles);
                let shading = manner.shading.map(|shading| &list.shadings[shading as usize]);
                let canvas = if let Contents::CanvasQuads(place) = manner.contents { Some(place) } else { None };
                pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
                pass.set_pipeline(self.pipelines.get(&self.device, format, manner, shading));
                pass.set_bind_group(
                    0,
                    self.textures.bindings(&self.device, &self.pipelines, canvas, list.size_of(surface)),
                    &[],
                );
                if let Some(shading) = shading {
                    let (group, offset) =
                        self.materials.bind(&self.device, &self.pipelines.material, &self.textures, shading);
                    pass.set_bind_group(1, group, &[offset]);
                }
                // WebGL2 can't start from any instance but the first, so the buffer is bound from the batch's start.
                if triangles {
                    pass.set_vertex_buffer(
                        0,
                        self.geometry.slice(vertices_at + (batch.range.start * size_of::<Vertex>()) as u64..),
                    );
                    pass.draw(0..count, 0..1);
                } else {
                    pass.set_vertex_buffer(0, self.geometry.slice((batch.range.start * size_of::<Quad>()) as u64..));
                    pass.draw(0..4, 0..count);
                }
            }
        }
        encoder
    }

    /// Copies the quads and vertices to the GPU, and returns where the vertices start.
    fn upload(&mut self, encoder: &mut CommandEncoder, list: &DrawList) -> u64 {
        let (quads, vertices): (&[u8], &[u8]) =
            (bytemuck::cast_slice(&list.quads), bytemuck::cast_slice(&list.vertices));
        if let Some(size) = wgpu::BufferSize::new((quads.len() + vertices.len()) as u64) {
            if size.get() > self.geometry.size() {
                (self.belt, self.geometry) =
                    geometry_buffers(&self.device, (size.get() + size.get() / 4).next_multiple_of(1 << 16));
            }
            let mut staged = self.belt.write_buffer(encoder, &self.geometry, 0, size);
            staged.slice(..quads.len()).copy_from_slice(quads);
            staged.slice(quads.len()..).copy_from_slice(vertices);
        }
        quads.len() as u64
    }

    fn submit(&mut self, encoder: CommandEncoder) -> Result {
        self.check()?;
        self.belt.finish();
        self.queue.submit([encoder.finish()]);
        self.belt.recall();
        self.check()
    }

    fn check(&self) -> Result {
        self.fault.lock().unwrap_or_else(PoisonError::into_inner).clone().map_or(Ok(()), Err)
    }
}

async fn find_adapter(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
    wanted: Adapters,
) -> Result<wgpu::Adapter> {
    let options = wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
    let adapter =
        instance.request_adapter(&options).await.map_err(|cause| Error::about("there is no GPU to use", cause))?;
    if wanted == Adapters::Hardware && adapter.get_info().device_type == wgpu::DeviceType::Cpu {
        return Err(Error::new("the only GPU is emulated in software"));
    }
    Ok(adapter)
}

fn buffer(device: &Device, size: u64, usage: BufferUsages) -> Buffer {
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

/// The belt's chunks each hold a whole frame, so they are reused rather than made and mapped afresh.
fn geometry_buffers(device: &Device, size: u64) -> (StagingBelt, Buffer) {
    (StagingBelt::new(device.clone(), size), buffer(device, size, BufferUsages::VERTEX | BufferUsages::COPY_DST))
}
