// Puts each replacement in place of its original.

var<private> originals: array<vec4f, 32>;
var<private> replacements: array<vec4f, 32>;

fn shade(at: Pixel) -> vec4f {
    let own = at.color.rgb / max(at.color.a, 0.001);
    // A faint pixel's colour has been rounded more coarsely.
    var nearest = 0.012 / max(at.color.a, 0.1);
    var color = at.color;
    for (var pair = 0; pair < 32; pair++) {
        let gap = distance(own, originals[pair].rgb);
        if originals[pair].a > 0.0 && gap < nearest {
            nearest = gap;
            color = vec4f(replacements[pair].rgb, 1.0) * replacements[pair].a * at.color.a;
        }
    }
    return color;
}
