@fragment
fn dacapo_glow(in: DacapoQuad) -> @location(0) vec4f {
    let at = dacapo_pixel(in);
    var sum = vec4f(0.0);
    for (var corner = 0; corner < 4; corner++) {
        sum += glow(dacapo_corner(at, corner));
    }
    return sum / 4.0;
}
