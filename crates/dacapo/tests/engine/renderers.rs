//! The renderers against each other.

use dacapo::prelude::*;
use dacapo::{Picture, Renderer, uvec2};
use dacapo_assets::Library;
use dacapo_core::draw::{Painter, Screen, View};
use dacapo_render::CpuRenderer;

use crate::curves::blobs;
use crate::effects::{dresses, mirrors};
use crate::lights::dungeon;
use crate::materials::game_with_materials;
use crate::scenes::{art, gallery};

/// Sprites and faint shapes, many deep.
fn heap(world: &mut World) {
    for index in 0..900 {
        let random = world.random();
        let (at, angle, scale) =
            (random.inside(Rect::new(-9.0, -9.0, 218.0, 138.0)), random.range(0.0..7.0), random.range(0.3..2.0));
        let tint = Color::hex(random.bits()).with_alpha(random.range(0.0..1.0));
        let (filter, blend) = (
            *random.pick(&[Filter::Nearest, Filter::Smooth]),
            *random.pick(&[Blend::Normal, Blend::Normal, Blend::Add, Blend::Multiply]),
        );
        let look = random
            .pick(&[
                Look::Image("ship"),
                Look::Image("checks"),
                Shape::circle(9.0).into(),
                Shape::polygon([[0.0, 0.0], [19.0, 3.0], [4.0, 12.0]]).into(),
            ])
            .clone();
        let mut sprite = world.spawn(look);
        sprite.at(at).tinted(tint).filtered(filter).blended(blend).flip_x = index % 2 == 0;
        if index % 3 == 0 {
            sprite.rotated(angle).scaled(scale);
        }
    }
}

/// The percentage of pixels that are within 8 in each channel.
pub fn agreement(one: &Picture, other: &Picture) -> f32 {
    let is_close = |(a, b): &(&u32, &u32)| a.to_le_bytes().iter().zip(b.to_le_bytes()).all(|(a, b)| a.abs_diff(b) <= 8);
    one.pixels().iter().zip(other.pixels()).filter(is_close).count() as f32 * 100.0 / one.pixels().len() as f32
}

#[test]
fn the_cpu_gives_the_same_bytes_with_any_instructions_and_threads() {
    let test = game_with_materials().setup(dungeon).setup(heap).setup(mirrors).setup(dresses).test();
    let mut art = Library::open(crate::lights::with_walls(art()), default()).gallery;
    for (size, pixel_art) in [(uvec2(200, 120), false), (uvec2(1003, 601), false), (uvec2(1003, 601), true)] {
        let screen = Screen::new(uvec2(200, 120), size, Fit::Expand, pixel_art);
        art.prepare(screen.density()).unwrap();
        let mut painter = Painter::default();
        let list = painter.paint(&test, &View { screen, lag: 0.0, frame: 0, shaded: false }, &mut art);
        let mut renderers = CpuRenderer::for_each_instruction_set();
        renderers.push(CpuRenderer::new().on_one_thread());
        let frames: Vec<_> = renderers
            .iter_mut()
            .map(|renderer| {
                let mut frame = vec![0; size.element_product() as usize];
                renderer.render(list, art.pages(), &mut frame);
                frame
            })
            .collect();
        assert!(frames.iter().all(|frame| *frame == frames[0]), "at {size}");
    }
}

#[test]
#[ignore = "needs a GPU, or Mesa's software drivers"]
fn the_gpu_agrees_with_the_cpu_to_8_in_255_on_99_5_percent_of_pixels() {
    let split = |world: &mut World| {
        gallery(world);
        world.add_camera("inset", Rect::new(120.0, 10.0, 70.0, 50.0)).teleport([40.3, 30.6]).angle = 0.3;
    };
    for (name, scene) in [
        ("gallery", gallery as fn(&mut World)),
        ("heap", heap),
        ("split", split),
        ("curves", blobs),
        ("targets", mirrors),
        ("dresses", dresses),
        ("lights", dungeon),
    ] {
        for pixel_art in [false, true] {
            let mut test = if pixel_art { game_with_materials().pixel_art(200, 120) } else { game_with_materials() }
                .setup(scene)
                .test();
            test.run((name == "curves").into());
            for size in [(200, 120), (650, 500), (1280, 720)] {
                let [cpu, gpu] = [Renderer::Cpu, Renderer::Gpu]
                    .map(|renderer| test.picture_with(Shot { size: Some(size), renderer, ..default() }));
                let share = agreement(&cpu, &gpu);
                println!("{name} at {size:?}, pixel art {pixel_art}: {share:.3}%");
                assert!(share >= 99.5, "only {share}% of {name} agrees at {size:?}, with pixel art {pixel_art}");
            }
        }
    }
}
