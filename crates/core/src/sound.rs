//! What a tick says about sound. It never hears back, so sound can't change a game.

use dacapo_macros::verbs;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::facts::AssetId;
use crate::{Me, SpriteId, Ticks, World};

/// A change of level: 0 is none, and -6 is half the amplitude.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Decibels(pub f32);

impl Decibels {
    /// Nothing at all.
    pub const SILENT: Self = Self(-100.0);

    /// What it multiplies samples by. It is held to 24 dB at most.
    pub fn gain(self) -> f32 {
        if self > Self::SILENT { libm::exp10f(self.0.min(24.0) / 20.0) } else { 0.0 }
    }
}

/// A change of pitch, and of speed with it: 12 is an octave up, and twice as fast.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Semitones(pub f32);

impl Semitones {
    /// What it multiplies frequencies by. It is held to four octaves either way.
    pub fn ratio(self) -> f32 {
        if self.0.is_nan() { 1.0 } else { libm::exp2f(self.0.clamp(-48.0, 48.0) / 12.0) }
    }
}

/// Where a sound is, between left and right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Pan {
    /// In the middle.
    #[default]
    Center,
    /// From -1, all left, to 1, all right.
    Side(f32),
    /// Where this point of the world is in the main camera's view.
    At(Vec2),
    /// Where this sprite is. A loop follows it.
    Of(SpriteId),
    /// On this player's side, from 0: the first is left and the last right. Alone, they are in the middle.
    Player(u8),
}

/// How to play a sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Play {
    /// Its level.
    pub volume: Decibels,
    /// Its pitch.
    pub pitch: Semitones,
    /// Its side.
    pub pan: Pan,
    /// How long to wait before it starts.
    pub after: Ticks,
}

/// How to play music.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Music {
    /// Its level.
    pub volume: Decibels,
    /// Its pitch.
    pub pitch: Semitones,
    /// How long it fades in, and the music before it out.
    pub fade: Ticks,
    /// It ends instead of looping. To hear it again, stop it first.
    pub once: bool,
}

/// A group of sounds with one volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bus {
    /// Everything.
    Master,
    /// The music.
    Music,
    /// All but the music.
    Effects,
}

/// What the player is listening on. A sound can have a level for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Output {
    /// Headphones, or speakers that have some bass.
    #[default]
    Headphones,
    /// The small speaker of a phone or a laptop.
    Speaker,
}

/// A sound that a tick started. Cues are outside the hash.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    /// Which.
    pub sound: AssetId,
    /// How. Its pan is a [`Pan::Side`].
    pub play: Play,
}

/// Music or a loop. It is part of the world, so a save or a snapshot knows how far it has got.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lasting {
    /// Which.
    pub sound: AssetId,
    /// The sprite whose loop it is. Music has none.
    pub owner: Option<SpriteId>,
    /// The tick that started it.
    pub began: u64,
    /// How; `after` is what is left of the wait.
    pub play: Play,
    /// It ends instead of looping.
    pub once: bool,
    /// How much of the sound has gone by, in its own seconds.
    pub seconds: f64,
}

/// The world's sound.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sounds {
    /// The music and the loops.
    pub lasting: Vec<Lasting>,
    /// How long the last change of music takes.
    pub fade: Ticks,
    /// Each [`Bus`]'s volume.
    pub buses: [Decibels; 3],
    #[serde(skip)]
    cues: Vec<Cue>,
    /// How many of the cues are from before the last tick ended. Any that are made between ticks join the next.
    #[serde(skip)]
    settled: usize,
    /// The last tick went to a state that wasn't waiting under the one before.
    #[serde(skip)]
    pub moved_on: bool,
}

impl Sounds {
    /// What the last tick started.
    pub fn cues(&self) -> &[Cue] {
        &self.cues[..self.settled]
    }
}

#[verbs(world)]
impl World {
    /// Plays a sound once.
    pub fn play(&mut self, name: &str) {
        self.play_with(name, Play::default());
    }

    /// Plays a sound once, with options.
    pub fn play_with(&mut self, name: &str, play: Play) {
        let cue = Cue { sound: self.sound_id(name), play: Play { pan: Pan::Side(self.side(play.pan)), ..play } };
        self.sounds.cues.push(cue);
    }

    /// Plays a sound once, from a place in the world. Of a crowd that does so on one tick, only the first is heard.
    pub fn play_at(&mut self, name: &str, at: Vec2) {
        let sound = self.sound_id(name);
        if self.sounds.cues[self.sounds.settled..].iter().all(|cue| cue.sound != sound) {
            self.play_with(name, Play { pan: Pan::At(at), ..Play::default() });
        }
    }

    /// Loops some music in place of any other, through pauses and changes of state. If it is playing, it plays on.
    pub fn music(&mut self, name: &str) {
        self.music_with(name, Music::default());
    }

    /// Like [`music`](Self::music), with options. Music that is playing takes the new volume and pitch.
    pub fn music_with(&mut self, name: &str, Music { volume, pitch, fade, once }: Music) {
        let sound = self.sound_id(name);
        self.sounds.lasting.retain(|other| other.owner.is_some() || (other.sound, other.once) == (sound, once));
        self.sounds.fade = fade;
        self.keep_playing(sound, None, Play { volume, pitch, ..Play::default() }, once);
    }

    /// Fades the music out.
    pub fn stop_music(&mut self, fade: Ticks) {
        self.sounds.lasting.retain(|other| other.owner.is_some());
        self.sounds.fade = fade;
    }

    /// Sets a bus's volume.
    pub fn set_volume(&mut self, bus: Bus, volume: Decibels) {
        self.sounds.buses[bus as usize] = volume;
    }
}

impl Me<'_> {
    /// Plays a sound once, from where the sprite is.
    pub fn emit(&mut self, name: &str) {
        self.emit_with(name, Play::default());
    }

    /// The same, with options other than its pan.
    pub fn emit_with(&mut self, name: &str, play: Play) {
        self.play_with(name, Play { pan: Pan::Of(self.id), ..play });
    }

    /// Loops a sound until it is stopped or the sprite is gone. It waits while the sprite doesn't tick.
    ///
    /// Call it again to change the volume, pitch or pan, as an engine's hum does with its speed.
    pub fn play_loop(&mut self, name: &str, play: Play) -> &mut Self {
        self.world.keep_playing(self.world.sound_id(name), Some(self.id), play, false);
        self
    }

    /// Ends one of the sprite's loops.
    pub fn stop_loop(&mut self, name: &str) -> &mut Self {
        let ended = (self.world.sound_id(name), Some(self.id));
        self.world.sounds.lasting.retain(|other| (other.sound, other.owner) != ended);
        self
    }
}

impl World {
    /// The cues of the last tick, and what lasts.
    pub fn sounds(&self) -> &Sounds {
        &self.sounds
    }

    /// Where a pan is now, from -1 to 1.
    pub fn side(&self, pan: Pan) -> f32 {
        /// What is at the edge of the view is still heard a little on the other side.
        const WIDTH: f32 = 0.8;
        let viewport = self.cameras[0].viewport;
        let place = |point: Vec2| (self.to_screen(point).x - viewport.center().x) * 2.0 / viewport.size().x * WIDTH;
        let side = match pan {
            Pan::Center => 0.0,
            Pan::Side(side) => side,
            Pan::At(point) => place(point),
            Pan::Of(id) => self.position_of(id).map_or(0.0, place),
            Pan::Player(player) if player < self.start.players => {
                f32::from(player) * 2.0 / (self.players() - 1) as f32 - 1.0
            }
            Pan::Player(_) => 0.0,
        };
        if side.is_nan() { 0.0 } else { side.clamp(-1.0, 1.0) }
    }

    /// How many pauses and pushed states lie over the game. An effect waits while there are more than when it began.
    #[doc(hidden)]
    pub fn interruptions(&self) -> u16 {
        u16::from(self.states.level(self.states.current)) + u16::from(self.is_paused())
    }

    /// Whether a loop is waiting for its sprite to tick again.
    #[doc(hidden)]
    pub fn is_held(&self, lasting: &Lasting) -> bool {
        let is_active =
            |id| self.sprites.index(id).is_some_and(|at| self.states.is_active(self.sprites.tags[at].state));
        lasting.owner.is_some_and(|owner| self.is_paused() || !is_active(owner))
    }

    pub(crate) fn sound_id(&self, name: &str) -> AssetId {
        if !name.starts_with(crate::analysis::PLAYERS_OWN)
            && let Err(unknown) = self.rules.facts.sounds.named(name)
        {
            self.report(unknown);
        }
        self.check_group(AssetId::sound(name), || name.into());
        AssetId::sound(name)
    }

    fn keep_playing(&mut self, sound: AssetId, owner: Option<SpriteId>, play: Play, once: bool) {
        // What starts between ticks is first heard after the next.
        let (began, after) = (self.ticks(), Ticks(play.after.0.saturating_add((!self.clock.in_tick).into())));
        match self.sounds.lasting.iter_mut().find(|other| (other.sound, other.owner) == (sound, owner)) {
            Some(lasting) => lasting.play = Play { after: lasting.play.after, ..play },
            None => self.sounds.lasting.push(Lasting {
                sound,
                owner,
                began,
                play: Play { after, ..play },
                once,
                seconds: 0.0,
            }),
        }
    }

    /// Starts a tick: forgets the last one's cues, and counts the time that it was heard for.
    pub(crate) fn advance_sounds(&mut self) {
        let mut all = std::mem::take(&mut self.sounds.lasting);
        for lasting in all.iter_mut().filter(|lasting| !self.is_held(lasting)) {
            match lasting.play.after.0.checked_sub(1) {
                Some(left) => lasting.play.after = Ticks(left),
                None => lasting.seconds += lasting.seconds_to_a_tick(),
            }
        }
        self.sounds.cues.drain(..self.sounds.settled);
        (self.sounds.lasting, self.sounds.settled, self.sounds.moved_on) = (all, 0, false);
    }

    /// Ends a tick, and the loops of the sprites that it despawned.
    pub(crate) fn settle_sounds(&mut self) {
        self.sounds.settled = self.sounds.cues.len();
        self.sounds.lasting.retain(|lasting| lasting.owner.is_none_or(|owner| self.sprites.index(owner).is_some()));
    }
}

impl Lasting {
    /// How much of the sound goes by in a tick.
    pub fn seconds_to_a_tick(&self) -> f64 {
        f64::from(self.play.pitch.ratio()) / f64::from(Ticks::PER_SECOND)
    }
}
