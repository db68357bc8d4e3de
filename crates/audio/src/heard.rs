//! What is heard of a world: its own sound, or a shell's together with that of the run that it shows.

use dacapo_core::sound::{Cue, Lasting};
use dacapo_core::{Bus, Ticks, World};

#[derive(Clone, Copy)]
pub(crate) struct Heard<'a> {
    /// The run that a shell shows, or else the world itself.
    pub game: &'a World,
    /// The shell over it.
    shell: Option<&'a World>,
    /// The shell didn't tick the game.
    waits: bool,
}

/// Music or a loop that has started.
#[derive(Clone, Copy)]
pub(crate) struct Going<'a> {
    pub lasting: &'a Lasting,
    pub side: f32,
    pub held: bool,
}

impl<'a> Heard<'a> {
    pub fn of(world: &'a World) -> Self {
        let alone = Self { game: world, shell: None, waits: false };
        world.shown_run().map_or(alone, |run| Self { game: run.world, shell: Some(world), waits: !run.ticked })
    }

    pub fn game_cues(self) -> &'a [Cue] {
        if self.waits { &[] } else { self.game.sounds().cues() }
    }

    pub fn shell_cues(self) -> &'a [Cue] {
        self.shell.map_or(&[], |shell| shell.sounds().cues())
    }

    pub fn interruptions(self) -> u16 {
        self.game.interruptions() + u16::from(self.waits)
    }

    /// Whether the effects that are waiting will never go on.
    pub fn moved_on(self) -> bool {
        self.shell.unwrap_or(self.game).has_cut() || (!self.waits && self.game.sounds().moved_on)
    }

    /// What each bus multiplies its sounds by.
    pub fn gains(self) -> [f32; 3] {
        let gain = |bus: Bus| {
            self.shell
                .into_iter()
                .chain([self.game])
                .map(|world| world.sounds().buses[bus as usize].gain())
                .product::<f32>()
        };
        [Bus::Master, Bus::Music, Bus::Effects].map(|bus| gain(bus) * gain(Bus::Master))
    }

    /// The shell's music if it has any, and else the game's.
    pub fn music(self) -> Option<Going<'a>> {
        self.going().find(|going| going.lasting.owner.is_none())
    }

    pub fn loops(self) -> impl Iterator<Item = Going<'a>> + Clone {
        self.going().filter(|going| going.lasting.owner.is_some())
    }

    /// How long a change of music takes.
    pub fn fade(self) -> Ticks {
        let has_music = |world: &&World| world.sounds().lasting.iter().any(|lasting| lasting.owner.is_none());
        self.shell.filter(has_music).unwrap_or(self.game).sounds().fade
    }

    fn going(self) -> impl Iterator<Item = Going<'a>> + Clone {
        self.shell.map(|shell| (shell, false)).into_iter().chain([(self.game, self.waits)]).flat_map(
            |(world, waits)| {
                let started = world.sounds().lasting.iter().filter(|lasting| lasting.play.after.0 == 0);
                started.map(move |lasting| Going {
                    lasting,
                    side: world.side(lasting.play.pan),
                    held: waits || world.is_held(lasting),
                })
            },
        )
    }
}
