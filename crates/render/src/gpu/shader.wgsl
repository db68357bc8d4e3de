// Colours and the atlas arrive as blue, green, red, alpha. Colours are put in order in the vertex stage, since
// llvmpipe 22 ignores a fragment shader's swizzle of its input on some tiles.

struct Sizes {
    // Takes pixels to clip space, and texels to texture coordinates.
    to_clip: vec2<f32>,
    to_uv: vec2<f32>,
    nudge: vec4<f32>,
}

@group(0) @binding(0) var<uniform> sizes: Sizes;
@group(0) @binding(1) var pages: texture_2d_array<f32>;
@group(0) @binding(2) var linear: sampler;

const NEAREST: u32 = 0u;
const SHAPE: u32 = 2u;
const CANVAS: u32 = 0xffffu;

fn clip(pixel: vec2<f32>) -> vec4<f32> {
    return vec4(pixel * sizes.to_clip + vec2(-1.0, 1.0), 0.0, 1.0);
}

struct QuadFragment {
    @builtin(position) position: vec4<f32>,
    // In texels on the page, or for a shape in pixels from its centre.
    @location(0) place: vec2<f32>,
    // The source's corners; or a shape's half size, radius and stroke.
    @location(1) @interpolate(flat, either) bounds: vec4<f32>,
    @location(2) @interpolate(flat, either) color: vec4<f32>,
    @location(3) @interpolate(flat, either) page_and_kind: vec2<u32>,
}

@vertex
fn quad_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) origin: vec2<f32>,
    @location(1) sides: vec4<f32>,
    @location(2) source: vec2<u32>,
    @location(3) color: vec4<f32>,
    @location(4) page_and_kind: vec2<u32>,
) -> QuadFragment {
    var corner = vec2(f32(index & 1u), f32(index >> 1u));
    var out: QuadFragment;
    var shift = vec2(0.0);
    if page_and_kind.y == SHAPE {
        let size = vec2(length(sides.xy), length(sides.zw));
        corner += (corner - 0.5) / size;
        out.place = (corner - 0.5) * size;
        out.bounds = vec4(size * 0.5, bitcast<vec2<f32>>(source));
    } else {
        out.bounds = vec4<f32>(vec4(source.x & 0xffffu, source.x >> 16u, source.y & 0xffffu, source.y >> 16u)) * 0.5;
        out.place = mix(out.bounds.xy, out.bounds.zw, corner);
        shift = sizes.nudge.xy;
        if page_and_kind.y != NEAREST {
            // Only the coverage is nudged, so that a texel that lands on a pixel isn't blurred.
            let area = sides.x * sides.w - sides.y * sides.z;
            out.place -= (out.bounds.zw - out.bounds.xy) * vec2(sides.w - sides.z, sides.x - sides.y) * shift / area;
        }
    }
    out.position = clip(origin + sides.xy * corner.x + sides.zw * corner.y - shift);
    out.color = color.bgra;
    out.page_and_kind = page_and_kind;
    return out;
}

@fragment
fn quad_fragment(in: QuadFragment) -> @location(0) vec4<f32> {
    if in.page_and_kind.y == SHAPE {
        let past = abs(in.place) - in.bounds.xy + in.bounds.z;
        let distance = length(max(past, vec2(0.0))) + min(max(past.x, past.y), 0.0) - in.bounds.z;
        let inside = select(-distance, min(-distance, distance + in.bounds.w), in.bounds.w > 0.0);
        return in.color * clamp(inside + 0.5, 0.0, 1.0);
    }
    var place = clamp(in.place, in.bounds.xy, in.bounds.zw - 1.0 / 256.0);
    if in.page_and_kind.y == NEAREST {
        place = floor(place) + 0.5;
    }
    let canvas = in.page_and_kind.x == CANVAS;
    let texel = textureSampleLevel(pages, linear, place * sizes.to_uv, select(in.page_and_kind.x, 0u, canvas), 0.0);
    // The canvas was written by this shader, so it has red first.
    return select(texel.bgra, texel, canvas) * in.color;
}

struct TriangleFragment {
    @builtin(position) position: vec4<f32>,
    @location(0) color: vec4<f32>,
}

@vertex
fn triangle_vertex(@location(0) position: vec2<f32>, @location(1) color: vec4<f32>) -> TriangleFragment {
    return TriangleFragment(clip(position), color.bgra);
}

@fragment
fn triangle_fragment(in: TriangleFragment) -> @location(0) vec4<f32> {
    return in.color;
}
