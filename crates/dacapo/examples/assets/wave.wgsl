// Ripples a thing like a flag, more toward its right.

// In logical units.
var<private> height: f32 = 8.0;

fn shade(at: Pixel) -> vec4f {
    let phase = at.uv.x * 9.0 - at.time * 5.0;
    let room = height / at.size.y;
    let color = picture(vec2f(at.uv.x, (at.uv.y - room + sin(phase) * room * at.uv.x) / (1.0 - room * 2.0)));
    return vec4f(color.rgb * (0.85 + 0.15 * cos(phase)), color.a);
}
