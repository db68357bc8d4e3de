// Colours and the atlas arrive as blue, green, red, alpha. Colours are put in order in the vertex stage, since
// llvmpipe 22 ignores a fragment shader's swizzle of its input on some tiles. A material is joined to this, so each name
// here has a prefix.

struct DacapoSizes {
    // Takes pixels to clip space, and texels to texture coordinates.
    to_clip: vec2<f32>,
    to_uv: vec2<f32>,
    nudge: vec4<f32>,
}

@group(0) @binding(0) var<uniform> dacapo_sizes: DacapoSizes;
@group(0) @binding(1) var dacapo_pages: texture_2d_array<f32>;
@group(0) @binding(2) var dacapo_linear: sampler;

const DACAPO_NEAREST: u32 = 0u;
const DACAPO_SHAPE: u32 = 2u;
const DACAPO_CANVAS: u32 = 0xffffu;

fn dacapo_clip(pixel: vec2<f32>) -> vec4<f32> {
    return vec4(pixel * dacapo_sizes.to_clip + vec2(-1.0, 1.0), 0.0, 1.0);
}

struct DacapoQuad {
    @builtin(position) position: vec4<f32>,
    // In texels on the page, or for a shape in pixels from its centre.
    @location(0) place: vec2<f32>,
    // The source's corners; or a shape's half size, radius and stroke.
    @location(1) @interpolate(flat, either) bounds: vec4<f32>,
    @location(2) @interpolate(flat, either) color: vec4<f32>,
    @location(3) @interpolate(flat, either) page_and_kind: vec2<u32>,
}

@vertex
fn dacapo_quad_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) origin: vec2<f32>,
    @location(1) sides: vec4<f32>,
    @location(2) source: vec2<u32>,
    @location(3) color: vec4<f32>,
    @location(4) page_and_kind: vec2<u32>,
) -> DacapoQuad {
    var corner = vec2(f32(index & 1u), f32(index >> 1u));
    var out: DacapoQuad;
    var shift = vec2(0.0);
    if page_and_kind.y == DACAPO_SHAPE {
        let size = vec2(length(sides.xy), length(sides.zw));
        corner += (corner - 0.5) / size;
        out.place = (corner - 0.5) * size;
        out.bounds = vec4(size * 0.5, bitcast<vec2<f32>>(source));
    } else {
        out.bounds = vec4<f32>(vec4(source.x & 0xffffu, source.x >> 16u, source.y & 0xffffu, source.y >> 16u)) * 0.5;
        out.place = mix(out.bounds.xy, out.bounds.zw, corner);
        shift = dacapo_sizes.nudge.xy;
        if (page_and_kind.y & 0xffu) != DACAPO_NEAREST {
            // Only the coverage is nudged, so that a texel that lands on a pixel isn't blurred.
            let area = sides.x * sides.w - sides.y * sides.z;
            out.place -= (out.bounds.zw - out.bounds.xy) * vec2(sides.w - sides.z, sides.x - sides.y) * shift / area;
        }
    }
    out.position = dacapo_clip(origin + sides.xy * corner.x + sides.zw * corner.y - shift);
    out.color = color.bgra;
    out.page_and_kind = page_and_kind;
    return out;
}

@fragment
fn dacapo_quad_fragment(in: DacapoQuad) -> @location(0) vec4<f32> {
    return dacapo_color(in, in.place);
}

fn dacapo_color(in: DacapoQuad, at: vec2<f32>) -> vec4<f32> {
    if in.page_and_kind.y == DACAPO_SHAPE {
        let past = abs(at) - in.bounds.xy + in.bounds.z;
        let distance = length(max(past, vec2(0.0))) + min(max(past.x, past.y), 0.0) - in.bounds.z;
        let inside = select(-distance, min(-distance, distance + in.bounds.w), in.bounds.w > 0.0);
        return in.color * clamp(inside + 0.5, 0.0, 1.0);
    }
    var place = clamp(at, in.bounds.xy, in.bounds.zw - 1.0 / 256.0);
    if (in.page_and_kind.y & 0xffu) == DACAPO_NEAREST {
        place = floor(place) + 0.5;
    }
    let canvas = in.page_and_kind.x == DACAPO_CANVAS;
    let texel = textureSampleLevel(dacapo_pages, dacapo_linear, place * dacapo_sizes.to_uv, select(in.page_and_kind.x, 0u, canvas), 0.0);
    // A canvas was written by this shader, so it has red first. A silhouette takes only the alpha.
    return select(select(texel.bgra, texel, canvas), texel.aaaa, in.page_and_kind.y > 0xffu) * in.color;
}

struct DacapoTriangle {
    @builtin(position) position: vec4<f32>,
    @location(0) color: vec4<f32>,
}

@vertex
fn dacapo_triangle_vertex(@location(0) position: vec2<f32>, @location(1) color: vec4<f32>) -> DacapoTriangle {
    return DacapoTriangle(dacapo_clip(position), color.bgra);
}

@fragment
fn dacapo_triangle_fragment(in: DacapoTriangle) -> @location(0) vec4<f32> {
    return in.color;
}

// A wedge of a light. The CPU renderer's `light.rs` has the same sums.
struct DacapoLight {
    @builtin(position) position: vec4<f32>,
    // In pixels from the light.
    @location(0) place: vec2<f32>,
    // Each points into the wedge: from its first side and its second; and from its end, with that one's distance.
    @location(1) @interpolate(flat, either) sides: vec4<f32>,
    @location(2) @interpolate(flat, either) end_and_radius: vec4<f32>,
    // The way that it faces, the cosine of its edge, and how sharp that is.
    @location(3) @interpolate(flat, either) cone: vec4<f32>,
    @location(4) @interpolate(flat, either) weights: vec4<f32>,
    @location(5) @interpolate(flat, either) color: vec4<f32>,
}

fn dacapo_inward(side: vec2<f32>) -> vec2<f32> {
    return vec2(-side.y, side.x) / max(length(side), 1e-20);
}

@vertex
fn dacapo_light_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) origin: vec2<f32>,
    @location(1) sides: vec4<f32>,
    @location(2) source: vec2<u32>,
    @location(3) color: vec4<f32>,
    @location(4) page_and_kind: vec2<u32>,
) -> DacapoLight {
    let turn = 6.2831853 / 65535.0;
    let beam = vec4<f32>(vec4(source.x & 0xffffu, source.x >> 16u, source.y & 0xffffu, source.y >> 16u)) * vec4(0.125, 1.0 / 4096.0, turn, turn);
    let low = min(min(sides.xy, sides.zw), vec2(0.0)) - 1.0;
    let high = max(max(sides.xy, sides.zw), vec2(0.0)) + 1.0;
    let end = dacapo_inward(sides.zw - sides.xy);
    let outer = cos(beam.w / 2.0);
    var out: DacapoLight;
    out.place = mix(low, high, vec2(f32(index & 1u), f32(index >> 1u)));
    out.position = dacapo_clip(origin + out.place);
    out.sides = vec4(dacapo_inward(sides.xy), dacapo_inward(-sides.zw));
    out.end_and_radius = vec4(end, -dot(end, sides.xy), beam.x);
    out.cone = vec4(cos(beam.z), sin(beam.z), select(vec2(outer, 1.0 / max(cos(beam.w * 0.3) - outer, 1e-4)), vec2(-2.0, 1.0), beam.w > 6.28));
    out.weights = max(1.0 - abs(beam.y - vec4(0.0, 1.0, 2.0, 3.0)), vec4(0.0)) * f32(page_and_kind.x) / 256.0;
    out.color = color.bgra;
    return out;
}

@fragment
fn dacapo_light_fragment(in: DacapoLight) -> @location(0) vec4<f32> {
    let away = sqrt(dot(in.place, in.place) + 1e-6);
    let within = vec2(dot(in.place, in.sides.xy), dot(in.place, in.sides.zw)) * max(0.55 / away, 1.0);
    let sides = clamp(within, vec2(-0.5), vec2(0.5));
    let end = saturate(dot(in.place, in.end_and_radius.xy) + in.end_and_radius.z + 0.5);
    let cone = saturate((dot(in.place, in.cone.xy) / away - in.cone.z) * in.cone.w);
    let left = max(1.0 - away / in.end_and_radius.w, 0.0);
    let level = dot(in.weights, vec4(min(left * 8.0, 1.0), left, left * left, left * left * left));
    return in.color * min(level * cone, 1.0) * max(sides.x + sides.y, 0.0) * end;
}
