//! The GPU's copies of the atlas and the canvases.

use std::collections::BTreeMap;

use dacapo_core::draw::{DrawList, Page};
use dacapo_core::{UVec2, uvec2};
use wgpu::util::DeviceExt;
use wgpu::{BindGroup, Device, Queue, Texture, TextureUsages, TextureView, TextureViewDimension};

use super::OFFSCREEN;
use super::pipelines::Pipelines;

pub(super) struct Textures {
    /// Every page is a layer, as large as the largest.
    atlas: Texture,
    /// The stamp of each strip of each page, as uploaded.
    uploaded: Vec<Vec<u64>>,
    canvases: Vec<Texture>,
    sampler: wgpu::Sampler,
    /// By the canvas that is read, or none for the atlas, and the size of what is drawn on.
    bindings: BTreeMap<(Option<u16>, [u32; 2]), BindGroup>,
}

const ATLAS: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);
const CANVAS: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::RENDER_ATTACHMENT);

/// A texture: an array, if it has `layers`.
pub(super) fn create(device: &Device, size: UVec2, layers: Option<u32>, usage: TextureUsages) -> Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: layers.unwrap_or(1) },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: OFFSCREEN,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: layers.map(|_| TextureViewDimension::D2Array),
    })
}

fn size_of(texture: &Texture) -> UVec2 {
    uvec2(texture.width(), texture.height())
}

fn view(texture: &Texture, dimension: TextureViewDimension) -> TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor { dimension: Some(dimension), ..Default::default() })
}

impl Textures {
    pub fn new(device: &Device) -> Self {
        let linear = wgpu::FilterMode::Linear;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        let atlas = create(device, UVec2::ONE, Some(1), ATLAS);
        Self { atlas, uploaded: Vec::new(), canvases: Vec::new(), sampler, bindings: BTreeMap::new() }
    }

    /// A canvas, to draw on.
    pub fn canvas(&self, place: u16) -> TextureView {
        view(&self.canvases[usize::from(place)], TextureViewDimension::D2)
    }

    fn texture(&self, canvas: Option<u16>) -> &Texture {
        canvas.map_or(&self.atlas, |place| &self.canvases[usize::from(place)])
    }

    /// A canvas or else the atlas, to read.
    pub fn source(&self, canvas: Option<u16>) -> TextureView {
        view(self.texture(canvas), TextureViewDimension::D2Array)
    }

    /// For drawing from a canvas, or else the atlas, on a surface of some size.
    pub fn bindings(
        &mut self,
        device: &Device,
        pipelines: &Pipelines,
        canvas: Option<u16>,
        surface: UVec2,
    ) -> &BindGroup {
        let key = (canvas, surface.to_array());
        if !self.bindings.contains_key(&key) {
            self.bindings.insert(key, self.bind(device, pipelines, canvas, surface));
        }
        &self.bindings[&key]
    }

    /// Brings everything up to date for drawing `list`. Returns whether any texture has been made again.
    pub fn update(&mut self, device: &Device, queue: &Queue, list: &DrawList, pages: &[Page]) -> bool {
        /// A window that is being resized leaves bindings for each size that it has had.
        const MOST_BINDINGS: usize = 256;
        let (size, layers) = (pages.iter().map(Page::size).fold(UVec2::ONE, UVec2::max), pages.len().max(1) as u32);
        let mut remade = size.cmpgt(size_of(&self.atlas)).any() || layers > self.atlas.depth_or_array_layers();
        if remade {
            // A browser frees what is only dropped when it next collects garbage.
            std::mem::replace(&mut self.atlas, create(device, size, Some(layers), ATLAS)).destroy();
            self.uploaded.clear();
        }
        self.canvases.drain(list.canvases.len().min(self.canvases.len())..).for_each(|old| old.destroy());
        for (place, &size) in list.canvases.iter().enumerate() {
            if self.canvases.get(place).is_none_or(|canvas| size_of(canvas) != size) {
                self.canvases
                    .splice(place..self.canvases.len().min(place + 1), [create(device, size, Some(1), CANVAS)])
                    .for_each(|old| old.destroy());
                remade = true;
            }
        }
        self.uploaded.resize_with(pages.len(), Vec::new);
        for (layer, page) in pages.iter().enumerate() {
            self.upload(queue, layer, page);
        }
        if remade || self.bindings.len() > MOST_BINDINGS {
            self.bindings.clear();
        }
        remade
    }

    /// Uploads the rows from the first strip that has changed to the last.
    fn upload(&mut self, queue: &Queue, layer: usize, page: &Page) {
        let uploaded = &mut self.uploaded[layer];
        uploaded.resize(page.stamps().len(), 0);
        let stale = || page.stamps().iter().zip(uploaded.iter()).map(|(now, then)| now != then);
        let (Some(first), Some(last)) = (stale().position(|stale| stale), stale().rposition(|stale| stale)) else {
            return;
        };
        let (width, top, bottom) =
            (page.size().x, first as u32 * Page::STRIP, page.size().y.min((last as u32 + 1) * Page::STRIP));
        queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: top, z: layer as u32 },
                ..self.atlas.as_image_copy()
            },
            bytemuck::cast_slice(&page.pixels()[(top * width) as usize..(bottom * width) as usize]),
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(width * 4), rows_per_image: None },
            wgpu::Extent3d { width, height: bottom - top, depth_or_array_layers: 1 },
        );
        uploaded.copy_from_slice(page.stamps());
    }

    fn bind(&self, device: &Device, pipelines: &Pipelines, canvas: Option<u16>, surface: UVec2) -> BindGroup {
        let (to_clip, to_uv) = (2.0 / surface.as_vec2(), 1.0 / size_of(self.texture(canvas)).as_vec2());
        let sizes = [to_clip.x, -to_clip.y, to_uv.x, to_uv.y, crate::NUDGE, crate::NUDGE, 0.0, 0.0];
        let contents = bytemuck::cast_slice(&sizes);
        let sizes = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage: wgpu::BufferUsages::UNIFORM,
        });
        let layers = self.source(canvas);
        let entries = &[
            wgpu::BindGroupEntry { binding: 0, resource: sizes.as_entire_binding() },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::TextureView(&layers) },
            wgpu::BindGroupEntry { binding: 2, resource: wgpu::BindingResource::Sampler(&self.sampler) },
        ];
        device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &pipelines.bindings, entries })
    }
}
