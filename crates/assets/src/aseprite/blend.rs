//! Aseprite's blend modes, on straight red, green, blue and alpha, with its rounding.

use aseprite_loader::binary::blend_mode::BlendMode;

type Pixel = [i32; 4];

pub(super) fn blend(mode: BlendMode, under: [u8; 4], over: [u8; 4], opacity: u8) -> [u8; 4] {
    if over[3] == 0 {
        return under;
    }
    let (under, over, opacity) = (under.map(i32::from), over.map(i32::from), i32::from(opacity));
    let plain = cover(under, over, opacity);
    let result = match mixed(mode, under, over).filter(|_| under[3] > 0) {
        None => plain,
        // The mode counts for as much as there is under it, and then again for as much as the two overlap.
        Some([r, g, b]) => {
            let full = cover(under, [r, g, b, over[3]], opacity);
            between(between(plain, full, under[3]), full, multiply(under[3], multiply(over[3], opacity)))
        }
    };
    result.map(|channel| channel as u8)
}

/// `a * b / 255`, rounded.
pub(super) fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// `a * 255 / b`, rounded, and at most 255.
fn divide(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

fn cover(under: Pixel, over: Pixel, opacity: i32) -> Pixel {
    let added = multiply(over[3], opacity);
    if under[3] == 0 {
        return [over[0], over[1], over[2], added];
    }
    let alpha = added + under[3] - multiply(under[3], added);
    std::array::from_fn(|at| if at == 3 { alpha } else { under[at] + (over[at] - under[at]) * added / alpha })
}

fn between(from: Pixel, to: Pixel, amount: i32) -> Pixel {
    std::array::from_fn(|at| from[at] + multiply(to[at] - from[at], amount))
}

/// The colour that a mode makes of two opaque ones, or `None` for the normal mode.
fn mixed(mode: BlendMode, under: Pixel, over: Pixel) -> Option<[i32; 3]> {
    let each = |mix: fn(i32, i32) -> i32| std::array::from_fn(|at| mix(under[at], over[at]));
    let [back, front] = [under, over].map(|[r, g, b, _]| [r, g, b].map(|channel| f64::from(channel) / 255.0));
    Some(match mode {
        BlendMode::Normal | BlendMode::Unknown(_) => return None,
        BlendMode::Multiply => each(multiply),
        BlendMode::Screen => each(screen),
        BlendMode::Overlay => each(|under, over| hard_light(over, under)),
        BlendMode::Darken => each(i32::min),
        BlendMode::Lighten => each(i32::max),
        BlendMode::ColorDodge => each(|under, over| divide(under, 255 - over)),
        BlendMode::ColorBurn => each(|under, over| 255 - divide(255 - under, over)),
        BlendMode::HardLight => each(hard_light),
        BlendMode::SoftLight => std::array::from_fn(|at| (soft_light(back[at], front[at]) * 255.0 + 0.5) as i32),
        BlendMode::Difference => each(|under, over| (under - over).abs()),
        BlendMode::Exclusion => each(|under, over| under + over - 2 * multiply(under, over)),
        BlendMode::Hue => with_luminosity(with_saturation(front, saturation(back)), luminosity(back)),
        BlendMode::Saturation => with_luminosity(with_saturation(back, saturation(front)), luminosity(back)),
        BlendMode::Color => with_luminosity(front, luminosity(back)),
        BlendMode::Luminosity => with_luminosity(back, luminosity(front)),
        BlendMode::Addition => each(|under, over| (under + over).min(255)),
        BlendMode::Subtract => each(|under, over| (under - over).max(0)),
        BlendMode::Divide => each(divide),
    })
}

fn screen(under: i32, over: i32) -> i32 {
    under + over - multiply(under, over)
}

fn hard_light(under: i32, over: i32) -> i32 {
    if over < 128 { multiply(under, over * 2) } else { screen(under, over * 2 - 255) }
}

// The rest follow the W3C's Compositing and Blending.

fn soft_light(under: f64, over: f64) -> f64 {
    let lifted = if under <= 0.25 { ((16.0 * under - 12.0) * under + 4.0) * under } else { under.sqrt() };
    if over <= 0.5 {
        under - (1.0 - 2.0 * over) * under * (1.0 - under)
    } else {
        under + (2.0 * over - 1.0) * (lifted - under)
    }
}

fn luminosity([r, g, b]: [f64; 3]) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn range([r, g, b]: [f64; 3]) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn saturation(color: [f64; 3]) -> f64 {
    range(color).1 - range(color).0
}

fn with_saturation(color: [f64; 3], wanted: f64) -> [f64; 3] {
    let (low, high) = range(color);
    color.map(|channel| if high > low { (channel - low) * wanted / (high - low) } else { 0.0 })
}

fn with_luminosity(color: [f64; 3], wanted: f64) -> [i32; 3] {
    let color = color.map(|channel| channel + (wanted - luminosity(color)));
    let (middle, (low, high)) = (luminosity(color), range(color));
    color.map(|mut channel| {
        if low < 0.0 {
            channel = middle + (channel - middle) * middle / (middle - low);
        }
        if high > 1.0 {
            channel = middle + (channel - middle) * (1.0 - middle) / (high - middle);
        }
        ((channel * 255.0) as i32).clamp(0, 255)
    })
}
