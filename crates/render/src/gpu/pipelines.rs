//! Render pipelines, each made when it is first needed.

use dacapo_core::draw::{Contents, Manner, Quad, SHADER, Shading, Stage, Vertex};
use wgpu::{
    BindGroupLayout, BindingType, BlendComponent, BlendFactor, BlendState, Device, RenderPipeline, TextureFormat,
};

/// The surface's format, what is drawn, whether it multiplies, and a material's hash and stage.
type Key = (TextureFormat, Contents, bool, Option<(u64, Stage)>);

pub(super) struct Pipelines {
    pub bindings: BindGroupLayout,
    /// What a material has besides.
    pub material: BindGroupLayout,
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
        let uniform = |has_dynamic_offset| BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset,
            min_binding_size: None,
        };
        let texture = entry(
            1,
            BindingType::Texture {
                sample_type,
                view_dimension: wgpu::TextureViewDimension::D2Array,
                multisampled: false,
            },
        );
        let sampler = entry(2, BindingType::Sampler(wgpu::SamplerBindingType::Filtering));
        let layout =
            |entries: &[_]| device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
        Self {
            bindings: layout(&[entry(0, uniform(false)), texture, sampler]),
            material: layout(&[entry(0, uniform(true)), texture]),
            shader: module(device, SHADER),
            made: Vec::new(),
        }
    }

    pub fn get(
        &mut self,
        device: &Device,
        format: TextureFormat,
        manner: Manner,
        shading: Option<&Shading>,
    ) -> &RenderPipeline {
        /// Each saving of a material's file makes more. Past this many, all are made afresh.
        const MOST: usize = 256;
        let contents = if let Contents::CanvasQuads(_) = manner.contents { Contents::Quads } else { manner.contents };
        let key = (format, contents, manner.multiply, shading.map(|shading| (shading.program.hash, shading.stage)));
        let at = self.made.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
            self.made.truncate(self.made.len() % MOST);
            let own = shading.map(|shading| module(device, &shading.program.source));
            self.made.push((key, self.make(device, key, own.as_ref().unwrap_or(&self.shader))));
            self.made.len() - 1
        });
        &self.made[at].1
    }

    fn make(
        &self,
        device: &Device,
        (format, contents, multiply, shading): Key,
        module: &wgpu::ShaderModule,
    ) -> RenderPipeline {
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
        let (buffer, name, topology) = match contents {
            Contents::Triangles => (VERTEX, "triangle", wgpu::PrimitiveTopology::TriangleList),
            Contents::Lights => (QUAD, "light", wgpu::PrimitiveTopology::TriangleStrip),
            _ => (QUAD, "quad", wgpu::PrimitiveTopology::TriangleStrip),
        };
        let vertex = &format!("dacapo_{name}_vertex");
        let fragment = match shading {
            Some((_, Stage::Glow)) => "dacapo_glow",
            Some((_, Stage::Blur)) => "dacapo_blur",
            Some((_, Stage::Shade)) => "dacapo_shade",
            None => &format!("dacapo_{name}_fragment"),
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
            bind_group_layouts: &[Some(&self.bindings), Some(&self.material)][..1 + usize::from(shading.is_some())],
            immediate_size: 0,
        };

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

fn module(device: &Device, source: &str) -> wgpu::ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
}
