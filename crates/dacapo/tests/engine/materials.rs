//! Materials.

use dacapo::prelude::*;
use dacapo::{Picture, Renderer};

use crate::lights::with_walls;
use crate::reload::save;
use crate::scenes::{art, example, gallery, game, refusal, with_files};

const PAINT: &str = "var<private> color: vec4f = vec4f(0.0, 1.0, 0.0, 1.0);
var<private> shift: vec2f;
var<private> level: f32 = 1.0;

fn shade(at: Pixel) -> vec4f {
    return color * picture(at.uv - shift / at.size).a * level;
}";

pub fn game_with_materials() -> Game {
    game().assets(with_walls(art()).with("paint.wgsl", PAINT.as_bytes()).with("wave.wgsl", example("wave.wgsl")))
}

pub fn shaded(world: &mut World) {
    gallery(world);
    world.spawn(Shape::rect([60.0, 30.0])).at([60.0, 30.0]).shade(Material::new("wave").with("height", 5.0));
    world.shade_layer("world", [Material::palette_swap(&[[Color::hex(0xc8b890), Color::hex(0x601878)]])]);
    world.shade_screen([Material::bloom(), Material::crt()]);
}

fn on_the_gpu(test: &mut Test, scale: u32) -> Picture {
    test.picture_with(Shot { renderer: Renderer::Gpu, size: Some((200 * scale, 120 * scale)), ..default() })
}

#[test]
fn the_cpu_draws_things_unshaded() {
    let plain = |world: &mut World| {
        gallery(world);
        world.spawn(Shape::rect([60.0, 30.0])).at([60.0, 30.0]);
    };
    assert!(game_with_materials().setup(shaded).test().picture() == game().setup(plain).test().picture());
}

#[test]
fn a_mistake_in_a_file_is_told_by_its_line() {
    let cases = [
        (
            "\n\nfn shade(at: Pixel) -> vec4f {\n  return colour;\n}",
            "line 4: no definition in scope for identifier: `colour`",
        ),
        ("fn shade(at: Pixel) -> vec4f {\r\n  return at.uv;\r\n}", "line 2"),
        ("fn shade(at: Pixel) -> vec4f {\n  return at.color\n}", "line 3: expected `;`"),
        ("fn shade(at: Pixel) -> vec4f {\n  return at.color;\n", "line 2: a `{` is never closed"),
        (
            "@group(2) @binding(0) var<uniform> own: f32;\nfn shade(at: Pixel) -> vec4f { return at.color; }",
            "line 1: a material's own",
        ),
        (
            "var<private> many: array<vec4f, 90>;\nfn shade(at: Pixel) -> vec4f { return at.color; }",
            "line 1: a material has up to",
        ),
        ("\noverride k: f32;\nfn shade(at: Pixel) -> vec4f { return at.color * k; }", "line 2: nothing can set"),
        ("fn shade(at: Pixel) -> vec4f {\n  return ldexp(at.color, vec4i(1));\n}", "line 2: WebGL2 doesn't have"),
        ("const k = array(array(1f));\nfn shade(at: Pixel) -> vec4f { return at.color; }", "no arrays of arrays"),
        ("", "it needs `fn shade(at: Pixel) -> vec4f`"),
    ];
    for (text, expected) in cases {
        let said = refusal(with_files([("bad.wgsl", text)]));
        assert!(said.starts_with("bad.wgsl: ") && said.contains(expected), "{said}");
    }
}

#[test]
fn a_wrong_name_or_type_is_reported() {
    let mistake = |material: Material| {
        refusal(game_with_materials().setup(move |world| _ = world.spawn("box").shade(material.clone())))
    };
    assert!(mistake(Material::new("pain")).contains("paint"));
    assert!(mistake(Material::new("paint").with("colour", Color::RED)).contains("color"));
    assert_eq!(mistake(Material::new("paint").with("shift", 2.0)), "the material \"paint\": \"shift\" takes a Vec2");
    assert!(mistake(Material::palette_swap(&[[Color::RED; 2]; 33])).ends_with("takes up to 32 colours"));
}

#[test]
#[ignore = "needs a GPU, or Mesa's software drivers"]
fn on_the_gpu_a_sprite_a_layer_and_the_screen_each_get_their_own_values() {
    for (scale, pixel_art) in [(1, false), (3, false), (3, true)] {
        let mut test = if pixel_art { game_with_materials().pixel_art(200, 120) } else { game_with_materials() }.test();
        let paint = || Material::new("paint");
        test.spawn("box").at([20.0, 20.0]).shade(paint());
        test.spawn("box").at([50.0, 20.0]).shade(paint().with("color", Color::RED).with("shift", vec2(10.0, 0.0)));
        test.spawn("box").at([80.0, 20.0]);
        test.spawn("box").on("ui").at([20.0, 80.0]);
        test.shade_layer("ui", [paint().with("shift", vec2(100.0, 0.0)), paint().with("color", Color::BLUE)]);
        let seen = |test: &mut Test| {
            let picture = on_the_gpu(test, scale);
            [[20, 20], [45, 20], [55, 20], [80, 20], [20, 80], [120, 80]]
                .map(|[x, y]| picture.pixel(x * scale, y * scale))
        };
        assert_eq!(
            seen(&mut test),
            [Color::hex(0x00ff00), Color::BLACK, Color::RED, Color::WHITE, Color::BLACK, Color::BLUE]
        );
        test.shade_screen([Material::palette_swap(&[[Color::RED, Color::YELLOW], [Color::BLACK, Color::RED]])]);
        assert_eq!(
            seen(&mut test),
            [Color::hex(0x00ff00), Color::RED, Color::YELLOW, Color::WHITE, Color::RED, Color::BLUE]
        );
    }
}

#[test]
#[ignore = "needs a GPU, or Mesa's software drivers"]
fn on_the_gpu_the_built_in_materials_are_as_they_were_to_8_in_255_on_99_percent_of_pixels() {
    let (picture, path) =
        (on_the_gpu(&mut game_with_materials().setup(shaded).test(), 3), "tests/screenshots/materials.png");
    let Ok(reference) = std::fs::read(path) else {
        std::fs::write(path, picture.to_png()).unwrap();
        panic!("there was no {path}, so it has been written; look at it, and run the test again");
    };
    let share = crate::renderers::agreement(&picture, &Picture::decode(&reference).unwrap());
    assert!(share >= 99.0, "only {share}% agrees");
}

#[test]
#[ignore = "needs a GPU, or Mesa's software drivers"]
fn on_the_gpu_a_saved_material_shows_at_once_and_a_broken_one_keeps_the_old() {
    let folder = tempfile::tempdir().unwrap();
    let flat = |color: &str| {
        save(folder.path(), "flat.wgsl", format!("fn shade(at: Pixel) -> vec4f {{\n return vec4f({color}); }}"))
    };
    flat("1.0, 0.0, 0.0, 1.0");
    let mut test =
        game().assets(Assets::folder(folder.path())).setup(|world| world.shade_screen([Material::new("flat")])).test();
    assert_eq!(on_the_gpu(test.run(5), 1).pixel(100, 110), Color::hex(0xff0000));
    flat("1.0, 0.0");
    assert!(test.reload().unwrap_err().to_string().starts_with("flat.wgsl: line 2"));
    assert_eq!(on_the_gpu(&mut test, 1).pixel(100, 118), Color::hex(0xff0000));
    flat("0.0, 0.0, 1.0, 1.0");
    test.reload().unwrap();
    assert_eq!((on_the_gpu(&mut test, 1).pixel(100, 110), test.replay().ticks()), (Color::hex(0x0000ff), 5));
}
