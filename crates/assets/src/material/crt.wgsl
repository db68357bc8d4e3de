// An old monitor: curved glass, scan lines and dark corners.

var<private> curve: f32 = 0.08;
// How dark the gaps between lines are, and how many units apart.
var<private> lines: f32 = 0.3;
var<private> pitch: f32 = 3.0;
var<private> vignette: f32 = 0.35;

fn shade(at: Pixel) -> vec4f {
    let plain = at.uv * 2.0 - 1.0;
    let bent = plain * (1.0 + curve * plain.yx * plain.yx);
    let uv = bent * 0.5 + 0.5;
    let gap = 0.5 + 0.5 * cos(uv.y * at.size.y / pitch * 6.2831853);
    let to_edge = (1.0 - abs(bent)) * at.size * 0.5;
    let light = (1.0 + lines * (0.35 - gap)) * (1.0 - vignette * dot(bent, bent) * 0.5);
    let color = picture(uv);
    return mix(vec4f(0.0, 0.0, 0.0, at.color.a), vec4f(color.rgb * light, color.a), saturate(min(to_edge.x, to_edge.y)));
}
