//! One sprite in macroquad.

use macroquad::prelude::*;

#[macroquad::main("Hello")]
async fn main() {
    let square = Texture2D::from_file_with_format(include_bytes!("../../hello/assets/square.png"), None);
    loop {
        clear_background(BLACK);
        draw_texture(&square, 84.0, 84.0, WHITE);
        next_frame().await;
    }
}
