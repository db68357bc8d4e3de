//! What Songworlds tells the kit.

use dacapo::prelude::*;

use crate::journey::{Journey, SONGS, own_song};
use crate::{GOLD, JUMP, NIGHT};

pub fn kit() -> Kit {
    let theme = Theme {
        ink: NIGHT,
        card: Color::hex(0x221a4d),
        muted: Color::hex(0xa99fdb),
        button: Color::hex(0x463693),
        accent: GOLD,
        on_accent: NIGHT,
        backdrop: [NIGHT, Color::hex(0x2b1d63)],
        corner: 20.0,
        ..Theme::DARK
    };
    Kit::new()
        .theme(theme)
        .logo("logo")
        .backdrop("title")
        .music("sounds/void")
        .jingles("sounds/ending", "sounds/over")
        .note(|world| match (own_song(world), Journey::song(world)) {
            (Some(song), _) => song.rsplit('/').take(1).flat_map(str::chars).take(16).collect(),
            (None, song) => song.map_or("the end", |(_, title)| title).into(),
        })
        .levels("planet", 1..=SONGS.len())
        .action(Button::LEFT, "Run left")
        .action(Button::RIGHT, "Run right")
        .action(JUMP, "Jump")
        .action(Button::DOWN, "Dive")
        .action(Button::UP, "Drift up")
        .touch_stick()
        .touch_button(JUMP, "Jump")
        .help(
            "Feed the planet",
            "Each note adds to the planet's mass. Its atmosphere stretches ever thinner, until it breaks through. Gather notes quickly for a chain.",
            &["note", "chord", "heart"],
        )
        .help(
            "Move to the music",
            "Jump, and jump again in the air. A jump on the beat goes higher. The bass brings drums and the treble cymbals: land on them.",
            &["hero/jump", "thumper_1", "hisser_1"],
        )
        .help(
            "Mind the red marks",
            "A surge in the music sends up a spike, and its loudest beats bring comets down. Each is marked a second before.",
            &["crack", "spike", "target", "comet"],
        )
        .help("Bring your own", "Drop an MP3, Ogg, FLAC, AAC or WAV file on the window, and it becomes a planet.", &["icon"])
        .credit("Code, art and music", "The Dacapo project")
}
