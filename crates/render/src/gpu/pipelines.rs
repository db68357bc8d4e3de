//! Render pipelines, each made when it is first needed.

use dacapo_core::draw::{Quad, Vertex};
use wgpu::{
    BindGroupLayout, BindingType, BlendComponent, BlendFactor, BlendState, Device, RenderPipeline, TextureFormat,
};

/// The target's format, whether it draws triangles, and whether it multiplies.
type Key = (TextureFormat, bool, bool);

pub(super) struct Pipelines {
    pub bindings: BindGroupLayout,
    shader: wgpu::ShaderModule,
    made: Vec<(Key, RenderPipeline)>,
}

impl Pipelines {
    pub fn new(device: &Device) -> Self {
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        };
        let sample_type = wgpu::TextureSampleType::Float { filterable: true };
        let entries = &[
            entry(
                0,
                BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: false,
                    min_binding_size: None,
                },
            ),
            entry(
                1,
                BindingType::Texture {
                    sample_type,
                    view_dimension: wgpu::TextureViewDimension::D2Array,
                    multisampled: false,
                },
            ),
            entry(2, BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
        ];
        Self {
            bindings: device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries }),
            shader: device.create_shader_module(wgpu::include_wgsl!("shader.wgsl")),
            made: Vec::new(),
        }
    }

    pub fn get(&mut self, device: &Device, format: TextureFormat, triangles: bool, multiply: bool) -> &RenderPipeline {
        let key = (format, triangles, multiply);
        let at = self.made.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
            self.made.push((key, self.make(device, key)));
            self.made.len() - 1
        });
        &self.made[at].1
    }

    fn make(&self, device: &Device, (format, triangles, multiply): Key) -> RenderPipeline {
        const QUAD: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
            array_stride: size_of::<Quad>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Uint32x2, 3 => Unorm8x4, 4 => Uint16x2],
        };
        const VERTEX: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Unorm8x4],
        };
        let (buffer, vertex, fragment, topology) = match triangles {
            true => (VERTEX, "triangle_vertex", "triangle_fragment", wgpu::PrimitiveTopology::TriangleList),
            false => (QUAD, "quad_vertex", "quad_fragment", wgpu::PrimitiveTopology::TriangleStrip),
        };
        let blend = BlendComponent {
            src_factor: if multiply { BlendFactor::Dst } else { BlendFactor::One },
            ..BlendComponent::OVER
        };
        let target = wgpu::ColorTargetState {
            format,
            blend: Some(BlendState { color: blend, alpha: blend }),
            write_mask: Default::default(),
        };
        let layout = wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &[Some(&self.bindings)],
            immediate_size: 0,
        };
        let module = &self.shader;
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(vertex),
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &[Some(buffer)],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}
