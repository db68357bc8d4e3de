//! Frame animation.

use dacapo_macros::verbs;
use serde::{Deserialize, Serialize};

use super::{Me, SpriteRef};
use crate::World;
use crate::facts::AssetId;

/// How to play an animation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Animate {
    /// 2 is twice as fast, and 0 holds the frame.
    pub speed: f32,
    /// Stops on the last frame instead of looping.
    pub once: bool,
    /// Starts again even if this animation is already playing.
    pub restart: bool,
}

impl Default for Animate {
    fn default() -> Self {
        Self { speed: 1.0, once: false, restart: false }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Playing {
    pub animation: AssetId,
    frame: u32,
    /// Ticks that the frame has been shown for.
    shown: f32,
    speed: f32,
    once: bool,
    done: bool,
}

#[verbs(to_ref())]
impl SpriteRef<'_> {
    /// The frame of its animation that the sprite shows, from 0.
    pub fn frame(&self) -> usize {
        self.playing().map_or(0, |playing| playing.frame as usize)
    }

    /// Whether the sprite is playing an animation. One played `once` stops after its last frame's time.
    pub fn is_animating(&self) -> bool {
        self.playing().is_some_and(|playing| !playing.done)
    }

    fn playing(&self) -> Option<&Playing> {
        self.world.sprites.tables.animations.get(self.id())
    }
}

impl Me<'_> {
    /// Plays an animation, which loops unless its file says otherwise. If it is playing already it goes on, so this can be called on every tick.
    ///
    /// Numbered images, such as `run_1.png` and `run_2.png`, make the animation `"run"`. A sprite that shows a part of
    /// `hero.aseprite`, or an image in the folder `hero`, finds `"hero/run"` by `"run"` alone.
    pub fn animate(&mut self, name: &str) -> &mut Self {
        self.animate_with(name, Animate::default())
    }

    /// Plays an animation, with options.
    pub fn animate_with(&mut self, name: &str, Animate { speed, once, restart }: Animate) -> &mut Self {
        let facts = &self.world.rules.facts;
        let animation = facts
            .animation_for(self.image, name)
            .map_err(|unknown| self.world.report(unknown))
            .unwrap_or(AssetId::animation(name));
        // No image has an unknown animation's id, so that shows the stand-in.
        let (first, once) =
            facts.animations.get(animation).map_or((animation, once), |facts| (facts.frames[0].0, once || facts.once));
        let animations = &mut self.world.sprites.tables.animations;
        if let Some(playing) = animations.get_mut(self.id).filter(|playing| playing.animation == animation && !restart)
        {
            (playing.speed, playing.once, playing.done) = (speed, once, playing.done && once);
            return self;
        }
        animations.insert(self.id, Playing { animation, frame: 0, shown: 0.0, speed, once, done: false });
        self.set_image_or_figure(first, None);
        self
    }
}

impl World {
    pub(crate) fn step_animations(&mut self) {
        /// Bounds the work of an absurd speed.
        const MOST_TICKS_AT_ONCE: f32 = 64.0;
        if self.sprites.tables.animations.rows.is_empty() {
            return;
        }
        let facts = self.rules.facts.clone();
        let mut animations = std::mem::take(&mut self.sprites.tables.animations);
        for (id, playing) in &mut animations.rows {
            let (Some(sprite), Some(facts)) = (self.active_sprite(*id), facts.animations.get(playing.animation)) else {
                continue;
            };
            // The art may have lost frames since a save.
            let mut frame = (playing.frame as usize).min(facts.frames.len() - 1);
            for _ in 0..=MOST_TICKS_AT_ONCE as u32 {
                let time = facts.frames[frame].1.0.max(1) as f32;
                if playing.shown < time || playing.done {
                    break;
                }
                playing.shown -= time;
                playing.done = playing.once && frame + 1 == facts.frames.len();
                frame = if playing.done { frame } else { (frame + 1) % facts.frames.len() };
            }
            if !playing.done && playing.speed > 0.0 {
                playing.shown += playing.speed.min(MOST_TICKS_AT_ONCE);
            }
            (playing.frame, sprite.image) = (frame as u32, facts.frames[frame].0);
        }
        self.sprites.tables.animations = animations;
    }
}
