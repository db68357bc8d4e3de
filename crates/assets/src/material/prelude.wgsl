// What a material can use.

struct Pixel {
    // Where it is in the thing that is being shaded, from (0, 0) at the top left to (1, 1).
    uv: vec2f,
    // The size of that thing as it is drawn, in the screen's logical units.
    size: vec2f,
    // The colour that it would have, premultiplied.
    color: vec4f,
    // Seconds since the world began.
    time: f32,
}

@group(1) @binding(0) var<uniform> dacapo_values: array<vec4f, 80>;
@group(1) @binding(1) var dacapo_blurred: texture_2d_array<f32>;
var<private> dacapo_quad: DacapoQuad;

// The thing's colour at another place. Outside it, that is clear.
fn picture(uv: vec2f) -> vec4f {
    let inside = all(uv >= vec2f(0.0)) && all(uv <= vec2f(1.0));
    return select(vec4f(0.0), dacapo_nearby(uv), inside);
}

// The blur of what `glow` gives, on a layer or the screen.
fn blurred(uv: vec2f) -> vec4f {
    return textureSampleLevel(dacapo_blurred, dacapo_linear, uv, 0u, 0.0) * dacapo_values[0].w;
}

fn dacapo_nearby(uv: vec2f) -> vec4f {
    let bounds = dacapo_quad.bounds;
    if dacapo_quad.page_and_kind.y == DACAPO_SHAPE {
        return dacapo_color(dacapo_quad, (uv * 2.0 - 1.0) * (bounds.xy + 0.5));
    }
    return dacapo_color(dacapo_quad, clamp(mix(bounds.xy, bounds.zw, uv), bounds.xy + 0.5, bounds.zw - 0.5));
}

fn dacapo_pixel(in: DacapoQuad) -> Pixel {
    let on_image = (in.place - in.bounds.xy) / (in.bounds.zw - in.bounds.xy);
    let uv = select(on_image, in.place / (in.bounds.xy + 0.5) * 0.5 + 0.5, in.page_and_kind.y == DACAPO_SHAPE);
    let size = 1.0 / sqrt(dpdx(uv) * dpdx(uv) + dpdy(uv) * dpdy(uv));
    dacapo_quad = in;
    dacapo_set(u32(dacapo_values[0].y));
    return Pixel(uv, size / dacapo_values[0].z, dacapo_color(in, in.place), dacapo_values[0].x);
}

fn dacapo_corner(at: Pixel, corner: i32) -> vec4f {
    let way = vec2f(f32(corner & 1), f32(corner >> 1u)) - 0.5;
    return dacapo_nearby(at.uv + way * 1.6 / (at.size * dacapo_values[0].z));
}

@fragment
fn dacapo_shade(in: DacapoQuad) -> @location(0) vec4f {
    return shade(dacapo_pixel(in));
}

@fragment
fn dacapo_blur(in: DacapoQuad) -> @location(0) vec4f {
    let at = dacapo_pixel(in);
    return (dacapo_corner(at, 0) + dacapo_corner(at, 1) + dacapo_corner(at, 2) + dacapo_corner(at, 3)) / 4.0;
}
