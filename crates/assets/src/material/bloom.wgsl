// Makes what is bright glow.

var<private> strength: f32 = 1.5;
// How bright a colour must be to glow at all, from 0 to 1.
var<private> threshold: f32 = 0.4;

fn glow(color: vec4f) -> vec4f {
    let brightness = max(color.r, max(color.g, color.b));
    return vec4f(color.rgb * saturate((brightness - threshold) / max(1.0 - threshold, 0.001)), 1.0);
}

fn shade(at: Pixel) -> vec4f {
    return at.color + vec4f(blurred(at.uv).rgb * strength, 0.0);
}
