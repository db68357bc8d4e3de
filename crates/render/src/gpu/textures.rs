//! The GPU's copies of the atlas and the canvas.

use dacapo_core::draw::{Contents, DrawList, Page, Target};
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
    canvas: Texture,
    canvas_target: TextureView,
    sampler: wgpu::Sampler,
    /// The screen's size when they were made; and for the atlas on the screen, the atlas on the canvas, and the
    /// canvas on the screen.
    bindings: Option<(UVec2, [BindGroup; 3])>,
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
        let (atlas, canvas) = (create(device, UVec2::ONE, Some(1), ATLAS), create(device, UVec2::ONE, Some(1), CANVAS));
        Self {
            atlas,
            uploaded: Vec::new(),
            canvas_target: view(&canvas, TextureViewDimension::D2),
            canvas,
            sampler,
            bindings: None,
        }
    }

    pub fn canvas(&self) -> &TextureView {
        &self.canvas_target
    }

    pub fn bindings(&self, target: Target, contents: Contents) -> Option<&BindGroup> {
        let which = if contents == Contents::CanvasQuads { 2 } else { usize::from(target == Target::Canvas) };
        self.bindings.as_ref().map(|(_, groups)| &groups[which])
    }

    /// Brings everything up to date for drawing `list`.
    pub fn update(&mut self, device: &Device, queue: &Queue, pipelines: &Pipelines, list: &DrawList, pages: &[Page]) {
        let (size, layers) = (pages.iter().map(Page::size).fold(UVec2::ONE, UVec2::max), pages.len().max(1) as u32);
        if size.cmpgt(size_of(&self.atlas)).any() || layers > self.atlas.depth_or_array_layers() {
            self.atlas = create(device, size, Some(layers), ATLAS);
            self.uploaded.clear();
            self.bindings = None;
        }
        if list.canvas_size != UVec2::ZERO && list.canvas_size != size_of(&self.canvas) {
            self.canvas = create(device, list.canvas_size, Some(1), CANVAS);
            self.canvas_target = view(&self.canvas, TextureViewDimension::D2);
            self.bindings = None;
        }
        self.uploaded.resize_with(pages.len(), Vec::new);
        for (layer, page) in pages.iter().enumerate() {
            self.upload(queue, layer, page);
        }
        if self.bindings.as_ref().is_none_or(|(size, _)| *size != list.size) {
            let groups = [(&self.atlas, list.size), (&self.atlas, size_of(&self.canvas)), (&self.canvas, list.size)];
            self.bindings =
                Some((list.size, groups.map(|(texture, target)| self.bind(device, pipelines, texture, target))));
        }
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

    fn bind(&self, device: &Device, pipelines: &Pipelines, texture: &Texture, target: UVec2) -> BindGroup {
        let (to_clip, to_uv) = (2.0 / target.as_vec2(), 1.0 / size_of(texture).as_vec2());
        let sizes = [to_clip.x, -to_clip.y, to_uv.x, to_uv.y, crate::NUDGE, crate::NUDGE, 0.0, 0.0];
        let contents = bytemuck::cast_slice(&sizes);
        let sizes = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage: wgpu::BufferUsages::UNIFORM,
        });
        let layers = view(texture, TextureViewDimension::D2Array);
        let entries = &[
            wgpu::BindGroupEntry { binding: 0, resource: sizes.as_entire_binding() },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::TextureView(&layers) },
            wgpu::BindGroupEntry { binding: 2, resource: wgpu::BindingResource::Sampler(&self.sampler) },
        ];
        device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &pipelines.bindings, entries })
    }
}
