//! Bars that dance to a song, and a lamp on its beat. Drop a music file on the window, or name one with `--song`.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    let setup = |world: &mut World| {
        let song = world.option("song").filter(|song| !song.is_empty()).unwrap_or("tune").into();
        world.add(Jukebox { song });
    };
    Game::new("Music").assets(assets!("examples/assets")).takes_songs().setup(setup).run()
}

#[behavior]
struct Jukebox {
    song: String,
}

impl Behavior for Jukebox {
    fn tick(&mut self, world: &mut World) {
        if let [.., Event::Song(dropped)] = world.events() {
            self.song = dropped.clone();
        }
        if let Analysed::Done(_) = world.analyse(&self.song) {
            world.music(&self.song);
        }
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        let Some(music) = world.music_in(Ticks(0)) else { return };
        for (x, level) in (0u16..).map(|band| 110.0 + 60.0 * f32::from(band)).zip(music.bands) {
            pen.line([x, 320.0], [x, 320.0 - level * 190.0], 36.0, Color::hsv(x / 2.0, 0.7, 1.0));
        }
        pen.circle([320.0, 60.0], 36.0 - 24.0 * music.phase, Color::YELLOW);
    }
}
