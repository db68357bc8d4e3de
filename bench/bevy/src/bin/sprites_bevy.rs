//! Moving sprites in Bevy. It has one thread, which costs it the least CPU time, and hides none from the stopwatch.

use bevy::asset::RenderAssetUsages;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured, save_to_disk};
use bevy::window::PresentMode;
use bevy::winit::WinitSettings;
use scene::{HEIGHT, IMAGES, Placed, SIDE, Stopwatch, WIDTH};

#[derive(Component)]
struct Moving(Placed);

#[derive(Resource)]
struct Art {
    sheet: Handle<Image>,
    is_mixed: bool,
}

fn main() {
    let window = Window { resolution: (WIDTH, HEIGHT).into(), present_mode: PresentMode::AutoNoVsync, ..default() };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .insert_resource(ClearColor(Color::BLACK))
        .insert_resource(WinitSettings::continuous())
        .add_systems(Startup, setup);
    if scene::shot().is_some() {
        app.add_systems(Update, (step.run_if(run_once), shoot));
    } else {
        app.add_systems(Update, (step, keep_time));
    }
    app.run();
}

fn setup(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let size = Extent3d { width: SIDE * IMAGES, height: SIDE, depth_or_array_layers: 1 };
    let sheet =
        Image::new(size, TextureDimension::D2, scene::sheet(), TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::all());
    let (scene, sprites) = scene::orders();
    let art = Art { sheet: images.add(sheet), is_mixed: scene == scene::Scene::Mixed };
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
    for (at, sprite) in sprites.into_iter().enumerate() {
        commands.spawn(bundle(&art, sprite, at as f32 / 4096.0));
    }
    commands.insert_resource(art);
}

fn bundle(art: &Art, placed: Placed, z: f32) -> impl Bundle {
    let ([r, g, b], image) = if art.is_mixed { (placed.tint, placed.image) } else { ([255; 3], 0) };
    let (left, side) = ((image * SIDE) as f32, SIDE as f32);
    let rect = Some(Rect::new(left, 0.0, left + side, side));
    let mut transform = Transform::from_xyz(0.0, 0.0, z);
    place(&mut transform, &placed, art.is_mixed);
    (Sprite { image: art.sheet.clone(), rect, color: Color::srgb_u8(r, g, b), ..default() }, transform, Moving(placed))
}

fn place(transform: &mut Transform, placed: &Placed, is_mixed: bool) {
    let z = if is_mixed { placed.position.y } else { transform.translation.z };
    transform.translation =
        Vec3::new(placed.position.x - WIDTH as f32 / 2.0, HEIGHT as f32 / 2.0 - placed.position.y, z);
    if is_mixed {
        transform.rotation = Quat::from_rotation_z(-placed.angle);
    }
}

fn step(mut commands: Commands, art: Res<Art>, mut sprites: Query<(Entity, &mut Moving, &mut Transform)>) {
    for (entity, mut moving, mut transform) in &mut sprites {
        let placed = &mut moving.0;
        scene::bounce(&mut placed.position, &mut placed.velocity);
        if art.is_mixed {
            (placed.angle, placed.life) = (placed.angle + scene::SPIN, placed.life - 1);
        }
        place(&mut transform, placed, art.is_mixed);
        if placed.life == 0 {
            commands.entity(entity).despawn();
            commands.spawn(bundle(
                &art,
                Placed { position: scene::opposite(placed.position), life: scene::LIFE, ..*placed },
                0.0,
            ));
        }
    }
}

/// Its first frames are empty, while its shaders compile.
fn shoot(mut commands: Commands, mut frame: Local<u32>) {
    *frame += 1;
    if let Some(path) = scene::shot().filter(|_| *frame == 20) {
        let quit = |_: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| _ = exit.write(AppExit::Success);
        commands.spawn(Screenshot::primary_window()).observe(save_to_disk(path)).observe(quit);
    }
}

fn keep_time(mut frame: Local<u64>, mut exit: MessageWriter<AppExit>) {
    thread_local!(static STOPWATCH: std::cell::RefCell<Stopwatch> = default());
    *frame += 1;
    if scene::timed().contains(&frame) {
        STOPWATCH.with_borrow_mut(Stopwatch::click);
    }
    if *frame == scene::timed()[1] {
        exit.write(AppExit::Success);
    }
}
