//! What a material's shader is given: its values, and the blur of its glow.

use std::collections::BTreeMap;

use dacapo_core::draw::{DrawList, Shading, Values};
use wgpu::{BindGroup, BindGroupLayout, Buffer, BufferUsages, Device, Queue};

use super::textures::Textures;

pub(super) struct Materials {
    values: Buffer,
    /// By the blurred canvas, if there is one.
    bindings: BTreeMap<Option<u16>, BindGroup>,
}

impl Materials {
    const USAGE: BufferUsages = BufferUsages::UNIFORM.union(BufferUsages::COPY_DST);

    pub fn new(device: &Device) -> Self {
        Self { values: super::buffer(device, size_of::<Values>() as u64, Self::USAGE), bindings: BTreeMap::new() }
    }

    /// Uploads a frame's values. `remade` says that some texture has been.
    pub fn update(&mut self, device: &Device, queue: &Queue, list: &DrawList, remade: bool) {
        let bytes: &[u8] = bytemuck::cast_slice(list.values.as_flattened());
        let grows = bytes.len() as u64 > self.values.size();
        if grows {
            self.values = super::buffer(device, bytes.len() as u64 * 2, Self::USAGE);
        }
        if grows || remade {
            self.bindings.clear();
        }
        if !bytes.is_empty() {
            queue.write_buffer(&self.values, 0, bytes);
        }
    }

    /// A shading's bindings, and the offset of its values.
    pub fn bind(
        &mut self,
        device: &Device,
        layout: &BindGroupLayout,
        textures: &Textures,
        shading: &Shading,
    ) -> (&BindGroup, u32) {
        let group = self.bindings.entry(shading.blurred).or_insert_with(|| {
            let values = wgpu::BufferBinding {
                buffer: &self.values,
                offset: 0,
                size: wgpu::BufferSize::new(size_of::<Values>() as u64),
            };
            let entries = &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::Buffer(values) },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::TextureView(&textures.source(shading.blurred)),
                },
            ];
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
        });
        (group, (shading.values * size_of::<Values>()) as u32)
    }
}
