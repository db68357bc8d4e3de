//! Moving sprites in ggez, as one array of instances.

use ggez::conf::{Backend, WindowMode, WindowSetup};
use ggez::graphics::{Canvas, Color, DrawParam, Image, ImageFormat, InstanceArray, Rect};
use ggez::{Context, ContextBuilder, GameResult, event};
use scene::{HEIGHT, IMAGES, Placed, SIDE, Scene, Stopwatch, WIDTH};

struct Game {
    is_mixed: bool,
    sprites: Vec<Placed>,
    instances: InstanceArray,
    stopwatch: Stopwatch,
    frame: u64,
}

fn main() -> GameResult {
    let (context, events) = ContextBuilder::new("sprites", "bench")
        .backend(Backend::Vulkan)
        .window_setup(WindowSetup::default().vsync(false))
        .window_mode(WindowMode::default().dimensions(WIDTH as f32, HEIGHT as f32))
        .build()?;
    let sheet = Image::from_pixels(&context, &scene::sheet(), ImageFormat::Rgba8UnormSrgb, SIDE * IMAGES, SIDE);
    let ((scene, sprites), instances) = (scene::orders(), InstanceArray::new(&context, sheet));
    let game = Game { is_mixed: scene == Scene::Mixed, sprites, instances, stopwatch: Stopwatch::default(), frame: 0 };
    event::run(context, events, game)
}

impl event::EventHandler for Game {
    fn update(&mut self, context: &mut Context) -> GameResult {
        self.frame += 1;
        if scene::timed().contains(&self.frame) {
            self.stopwatch.click();
        }
        if self.frame == scene::timed()[1] {
            context.request_quit();
        }
        let cell =
            |image: u32| DrawParam::new().src(Rect::new(image as f32 / IMAGES as f32, 0.0, 1.0 / IMAGES as f32, 1.0));
        if self.is_mixed {
            scene::mix(&mut self.sprites);
            self.instances.set(self.sprites.iter().map(|sprite| {
                let [r, g, b] = sprite.tint;
                let placed = cell(sprite.image).dest(sprite.position.to_array()).offset([SIDE as f32 / 2.0; 2]);
                placed.rotation(sprite.angle).color(Color::from_rgb(r, g, b))
            }));
        } else {
            self.instances.set(self.sprites.iter_mut().map(|sprite| {
                scene::bounce(&mut sprite.position, &mut sprite.velocity);
                cell(0).dest((sprite.position - SIDE as f32 / 2.0).to_array())
            }));
        }
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> GameResult {
        let mut canvas = Canvas::from_frame(context, Color::BLACK);
        canvas.draw(&self.instances, DrawParam::new());
        canvas.finish(context)?;
        if let Some(path) = scene::shot() {
            let picture = Image::new_canvas_image(context, WIDTH, HEIGHT, 1);
            let mut canvas = Canvas::from_image(context, picture.clone(), Color::BLACK);
            canvas.draw(&self.instances, DrawParam::new());
            canvas.finish(context)?;
            context.gfx.end_frame()?;
            let mut pixels = picture.to_pixels(context)?;
            for pixel in pixels.as_chunks_mut::<4>().0 {
                pixel.swap(0, if picture.format() == ImageFormat::Bgra8UnormSrgb { 2 } else { 0 });
                pixel[3] = 255;
            }
            image::save_buffer(path, &pixels, WIDTH, HEIGHT, image::ColorType::Rgba8).expect("it can be written");
            std::process::exit(0);
        }
        Ok(())
    }
}
