//! egui's meshes, as part of a draw list.

use dacapo_core::draw::{Contents, DrawList, Manner, Page, PixelRect, Quad, QuadKind, Surface, Vertex};
use dacapo_core::{Rect, UVec2, Vec2, uvec2, vec2};
use egui::epaint::{ClippedPrimitive, Primitive, WHITE_UV};
use egui::{Color32, ImageData, Pos2, TextureId};

pub(super) struct Meshes {
    /// egui's own texture. `TextureId::User` names a page of the atlas.
    pub font: Page,
    primitives: Vec<ClippedPrimitive>,
    scale: f32,
}

impl Default for Meshes {
    fn default() -> Self {
        Self { font: Page::new(UVec2::ZERO), primitives: Vec::new(), scale: 1.0 }
    }
}

fn pixel(color: Color32) -> u32 {
    u32::from_be_bytes(color.to_array()).rotate_right(8)
}

impl Meshes {
    pub fn take(&mut self, context: &egui::Context, mut output: egui::FullOutput) {
        for change in output.textures_delta.set.remove(&TextureId::default()).into_iter().flatten() {
            let (ImageData::Color(image), whole) = (&change.image, |[x, y]: [usize; 2]| uvec2(x as u32, y as u32));
            let size = whole(image.resolution());
            if change.pos.is_none() {
                self.font = Page::new(size);
            }
            let rows = self.font.rows_mut(change.pos.map_or(UVec2::ZERO, whole), size);
            rows.flatten().zip(image.pixels()).for_each(|(texel, color)| *texel = pixel(*color));
        }
        output.textures_delta.clear();
        (self.primitives, self.scale) =
            (context.tessellate(output.shapes, output.pixels_per_point), output.pixels_per_point);
    }

    /// Draws over the frame. The font must be the page after `pages`.
    pub fn add_to(&self, list: &mut DrawList, pages: &[Page]) {
        let place = |point: Pos2| (vec2(point.x, point.y) * self.scale * 16.0).round() / 16.0;
        list.begin_pass(Surface::Screen, None);
        for ClippedPrimitive { clip_rect, primitive } in &self.primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let clip = PixelRect::rounded(Rect { min: place(clip_rect.min), max: place(clip_rect.max) }, list.size);
            let (page, kind) = match mesh.texture_id {
                TextureId::User(page) if page < pages.len() as u64 => (page as usize, QuadKind::Smooth),
                TextureId::User(_) => continue,
                TextureId::Managed(_) => (pages.len(), QuadKind::Nearest),
            };
            let halves = pages.get(page).unwrap_or(&self.font).size().as_vec2() * 2.0;
            let mut triangles =
                mesh.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|at| mesh.vertices[at as usize]));
            while let Some(corners) = triangles.next() {
                if corners.iter().all(|corner| corner.uv == WHITE_UV) {
                    list.select(Manner::plain(Contents::Triangles, clip));
                    list.vertices.extend(
                        corners.map(|corner| Vertex { position: place(corner.pos), color: pixel(corner.color) }),
                    );
                    continue;
                }
                // A glyph or an image is two triangles, the first from its top left to its top right and bottom left.
                let ([first, right, below], _) = (corners, triangles.next());
                let source = (Vec2::new(first.uv.x, first.uv.y) * halves, Vec2::new(right.uv.x, below.uv.y) * halves);
                let origin = place(first.pos);
                list.select(Manner::plain(Contents::Quads, clip));
                list.quads.push(Quad {
                    origin,
                    across: place(right.pos) - origin,
                    down: place(below.pos) - origin,
                    source: [source.0.x, source.0.y, source.1.x, source.1.y].map(|halves| halves.round() as u16),
                    color: pixel(first.color),
                    page: page as u16,
                    kind: kind as u16,
                });
            }
        }
        list.close();
    }
}
