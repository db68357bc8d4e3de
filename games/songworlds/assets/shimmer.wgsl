// Heat haze and slow curtains of light in a planet's atmosphere, which quicken with the music.

// Where the planet's middle is on the screen, and how far its sky reaches.
var<private> center: vec2f;
var<private> sky: f32 = 300.0;
// How the view has turned.
var<private> turn: f32;
// The music's treble and loudness, from 0 to 1.
var<private> treble: f32;
var<private> loudness: f32;
var<private> glow_color: vec4f;

fn shade(at: Pixel) -> vec4f {
    let out = (at.uv - 0.5) * at.size - center;
    let height = length(out);
    let angle = atan2(out.y, out.x) + turn;
    // The moons, which are beyond the sky, keep still.
    let inside = 1.0 - smoothstep(sky + 4.0, sky + 24.0, height);
    let ripple = sin(angle * 23.0 + at.time * 3.1) * sin(height * 0.06 - at.time * 2.3);
    let color = picture(at.uv + out / max(height, 1.0) * ripple * (1.0 + 3.5 * treble) * inside / at.size);

    let folds = sin(angle * 9.0 + sin(angle * 4.0 - at.time * 0.7) * 2.2 + height * 0.02 + at.time * 0.5);
    let rays = 0.7 + 0.3 * sin(angle * 71.0 + at.time * 1.9);
    let curtain = pow(0.5 + 0.5 * folds, 3.0) * rays * (0.35 + 0.9 * loudness) * inside;
    return color + vec4f(glow_color.rgb * curtain * min(color.a * 2.2, 0.5), 0.0);
}
