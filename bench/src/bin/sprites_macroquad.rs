//! Moving sprites in macroquad.

use std::ffi::{CString, c_char};

use ::scene::{self, HEIGHT, IMAGES, SIDE, Scene, Stopwatch, WIDTH};
use macroquad::prelude::*;
use macroquad_particles::{ColorCurve, Curve, Emitter, EmitterConfig};

fn settings() -> macroquad::conf::Conf {
    let mut window =
        Conf { window_width: WIDTH as i32, window_height: HEIGHT as i32, sample_count: 0, ..Default::default() };
    window.platform.swap_interval = Some(0);
    let quads = scene::number("BATCH").expect("BATCH holds a number");
    macroquad::conf::Conf {
        miniquad_conf: window,
        draw_call_vertex_capacity: quads * 4,
        draw_call_index_capacity: quads * 6,
        ..Default::default()
    }
}

/// llvmpipe transforms vertices on the calling thread, which a real GPU would not charge to macroquad.
fn skip_draw_calls() {
    type Function = unsafe extern "C" fn();
    unsafe extern "C" fn nothing() {}
    // SAFETY: macroquad has loaded this library already, and this is the function's documented signature.
    // `nothing` ignores the arguments that it is called with, which the C calling convention allows.
    unsafe {
        let gl = libloading::Library::new("libGL.so.1").expect("OpenGL is installed");
        let find = *gl
            .get::<unsafe extern "C" fn(*const c_char) -> Option<Function>>(b"glXGetProcAddress")
            .expect("GLX is installed");
        miniquad::gl::load_gl_funcs(|name| match name {
            "glDrawElementsInstanced" | "glDrawElements" => Some(nothing as Function),
            name => find(CString::new(name).ok()?.as_ptr()),
        });
        std::mem::forget(gl);
    }
}

/// An emitter holds up to 10,000.
fn particles(texture: &Texture2D, count: usize) -> Vec<Emitter> {
    let config = EmitterConfig {
        emitting: false,
        lifetime: 60.0,
        initial_direction_spread: std::f32::consts::TAU,
        initial_velocity: 120.0,
        initial_velocity_randomness: 0.95,
        size: SIDE as f32,
        size_curve: Some(Curve { points: vec![(0.0, 1.0), (1.0, 0.0)], ..Default::default() }),
        colors_curve: ColorCurve { start: WHITE, mid: GRAY, end: BLANK },
        texture: Some(texture.clone()),
        ..Default::default()
    };
    let emitter = |first: usize| {
        let mut emitter = Emitter::new(config.clone());
        emitter.emit(Vec2::ZERO, (count - first).min(10_000));
        emitter
    };
    (0..count).step_by(10_000).map(emitter).collect()
}

#[macroquad::main(settings)]
async fn main() {
    if scene::number("LP_NO_RAST").is_some() {
        skip_draw_calls();
    }
    let (texture, side) = (Texture2D::from_rgba8(SIDE as u16, SIDE as u16, &scene::image(0)), SIDE as f32);
    let sheet = Texture2D::from_rgba8((SIDE * IMAGES) as u16, SIDE as u16, &scene::sheet());
    let ((scene, mut mixed), screenshot, timed) = (scene::orders(), scene::shot(), scene::timed());
    let (mut plain, mut emitters) = (Vec::new(), Vec::new());
    match scene {
        Scene::Plain => plain.extend(mixed.drain(..).map(|sprite| (sprite.position, sprite.velocity))),
        Scene::Particles => emitters = particles(&texture, mixed.drain(..).len()),
        Scene::Mixed => {}
    }
    let mut stopwatch = Stopwatch::default();
    for frame in 1..=timed[1] {
        if timed.contains(&frame) {
            stopwatch.click();
        }
        clear_background(BLACK);
        for (position, velocity) in &mut plain {
            scene::bounce(position, velocity);
            draw_texture(&texture, position.x - side / 2.0, position.y - side / 2.0, WHITE);
        }
        scene::mix(&mut mixed);
        for sprite in &mixed {
            let (source, [r, g, b]) = (Some(Rect::new(sprite.image as f32 * side, 0.0, side, side)), sprite.tint);
            let (corner, how) = (
                sprite.position - side / 2.0,
                DrawTextureParams { source, rotation: sprite.angle, ..Default::default() },
            );
            draw_texture_ex(&sheet, corner.x, corner.y, Color::from_rgba(r, g, b, 255), how);
        }
        emitters.iter_mut().for_each(|emitter| emitter.draw(vec2(WIDTH as f32, HEIGHT as f32) / 2.0));
        if let Some(path) = &screenshot {
            let mut picture = get_screen_data();
            picture.get_image_data_mut().iter_mut().for_each(|pixel| pixel[3] = 255);
            return picture.export_png(path);
        }
        next_frame().await;
    }
}
