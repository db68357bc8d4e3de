//! Playing a game from a test.

mod screenshot;

use std::ops::{Deref, DerefMut};
use std::path::Path;

use dacapo_core::facts::AssetId;
use dacapo_core::replay::Playback;
use dacapo_core::{Button, Controls, Error, Event, Input, Key, Pointer, PointerButton, Result, Vec2, World};

use crate::flags::Flags;
use crate::kit::Widget;
use crate::session::{Driver, Session};
use crate::studio::{Shot, Studio};
use crate::{Frame, Picture, Replay};

/// A game that a test plays by hand, from [`Game::test`](crate::Game::test). It derefs to its [`World`].
///
/// What is held stays held until it is released. A mistake that a game would play on through, such as an unknown
/// name, panics here. Nothing is stored on disk but screenshots, unless it is given a folder.
pub struct Test {
    /// What the next tick gets. The methods set the first player's; set another's here.
    pub input: Input,
    /// That, with what the keys and pads add.
    merged: Input,
    pub(crate) session: Session,
    studio: Studio,
}

#[track_caller]
pub(crate) fn sure<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

impl Test {
    pub(crate) fn new(mut session: Session, mut studio: Studio) -> Result<Self> {
        studio.serve(&mut session, true)?;
        session.world.rules().problems.check()?;
        Ok(Self { input: Input::NONE, merged: Input::NONE, session, studio })
    }

    /// Runs some ticks.
    #[track_caller]
    pub fn run(&mut self, ticks: u32) -> &mut Self {
        sure(self.try_run(ticks));
        self
    }

    /// Like [`run`](Self::run), with an error instead of a panic if the game makes a mistake.
    pub fn try_run(&mut self, ticks: u32) -> Result {
        (0..ticks).try_for_each(|_| {
            self.session.devices.next_input(&mut self.merged);
            for (merged, own) in self.merged.players.iter_mut().zip(&self.input.players) {
                *merged = Controls { buttons: merged.buttons | own.buttons, ..*own };
            }
            self.merged.events.append(&mut self.input.events);
            self.session.tick(&self.merged)?;
            self.studio.serve(&mut self.session, true)?;
            self.rules().problems.check()
        })
    }

    /// Runs some ticks and returns their sound, at 48 kHz. Call it for no ticks to start listening sooner.
    #[track_caller]
    pub fn listen(&mut self, ticks: u32) -> Vec<Frame> {
        sure(self.session.soundtrack.start_tape(&self.session.world));
        self.session.soundtrack.kept = Some(Vec::new());
        self.run(ticks).session.soundtrack.kept.take().unwrap_or_default()
    }

    /// Whether the last tick played this sound.
    pub fn played(&self, sound: &str) -> bool {
        let worlds = self.shown_run().filter(|run| run.ticked).map(|run| run.world).into_iter().chain([&**self]);
        worlds.flat_map(|world| world.sounds().cues()).any(|cue| cue.sound == AssetId::sound(sound))
    }

    /// Runs until `done`, and panics if that takes more than `most` ticks.
    #[track_caller]
    pub fn run_until(&mut self, most: u32, mut done: impl FnMut(&World) -> bool) -> &mut Self {
        for _ in 0..most {
            if done(self) {
                return self;
            }
            self.run(1);
        }
        assert!(done(self), "it hadn't happened after {most} ticks, in state {:?}", self.state());
        self
    }

    /// Hands the controls to the game's bot, or takes them back.
    pub fn bot(&mut self, playing: bool) -> &mut Self {
        self.session.driver = if playing { Driver::Bot } else { Driver::Person };
        self
    }

    /// Holds a button down.
    pub fn hold(&mut self, button: Button) -> &mut Self {
        self.change(|controls| controls.with(button))
    }

    /// Lets a button go.
    pub fn release(&mut self, button: Button) -> &mut Self {
        self.change(|controls| Controls { buttons: controls.buttons & !button.mask(), ..controls })
    }

    /// Runs a tick with a button down, and a tick with it up.
    #[track_caller]
    pub fn press(&mut self, button: Button) -> &mut Self {
        self.hold(button).run(1).release(button).run(1)
    }

    /// Holds or lets go of a key of the keyboard or the first pad, which works whatever it is bound to.
    pub fn key(&mut self, key: Key, down: bool) -> &mut Self {
        match key.is_pad() {
            true => self.session.devices.pad_key(0, key, down),
            false => self.session.devices.key(key, down),
        }
        self
    }

    /// Runs a tick with a key down, and a tick with it up.
    #[track_caller]
    pub fn press_key(&mut self, key: Key) -> &mut Self {
        self.key(key, true).run(1).key(key, false).run(1)
    }

    /// Pushes the left stick.
    pub fn stick(&mut self, push: impl Into<Vec2>) -> &mut Self {
        self.change(|controls| controls.with_stick(push))
    }

    /// Moves the mouse to a point of the screen.
    pub fn point(&mut self, at: impl Into<Vec2>) -> &mut Self {
        self.change(|controls| controls.with_pointer(0, controls.pointers[0].moved_to(at)))
    }

    /// Holds or lets go of a mouse button.
    pub fn mouse(&mut self, button: PointerButton, held: bool) -> &mut Self {
        self.change(|controls| controls.with_pointer(0, controls.pointers[0].holding(button, held)))
    }

    /// Moves the mouse, and runs a tick with its left button down and a tick with it up.
    #[track_caller]
    pub fn click(&mut self, at: impl Into<Vec2>) -> &mut Self {
        self.point(at).mouse(PointerButton::Left, true).run(1).mouse(PointerButton::Left, false).run(1)
    }

    /// Puts a finger, from 1 to 7, on the screen or moves it.
    pub fn touch(&mut self, finger: usize, at: impl Into<Vec2>) -> &mut Self {
        self.change(|controls| controls.with_pointer(finger, Pointer::at(at).holding(PointerButton::Left, true)))
    }

    /// Lifts a finger.
    pub fn lift(&mut self, finger: usize) -> &mut Self {
        self.change(|controls| controls.with_pointer(finger, controls.pointers[finger].gone()))
    }

    /// Runs a tick with a finger on the screen, and a tick with it lifted.
    #[track_caller]
    pub fn tap(&mut self, at: impl Into<Vec2>) -> &mut Self {
        self.touch(1, at).run(1).lift(1).run(1)
    }

    /// Shows text in a language from now on, as `--language` does.
    #[track_caller]
    pub fn language(&mut self, tag: &str) -> &mut Self {
        sure(self.studio.start_language(&Flags { language: Some(tag.into()), ..Flags::default() }));
        self
    }

    /// A text as it is drawn, with its phrases in the language that is showing.
    pub fn translate(&self, text: &str) -> String {
        self.studio.library.gallery.translate(text)
    }

    /// What the kit's screen shows, in that language.
    pub fn widgets(&self) -> Vec<Widget> {
        let translate = |widget: Widget| Widget {
            text: self.translate(&widget.text),
            value: self.translate(&widget.value),
            ..widget
        };
        dacapo_kit::widgets(self).into_iter().map(translate).collect()
    }

    /// Clicks the widget of the kit's screen that says `text`, and runs until what that leads to has opened.
    ///
    /// # Panics
    /// If the screen has no such widget.
    #[track_caller]
    pub fn choose(&mut self, text: &str) -> &mut Self {
        let widgets = self.widgets();
        let unknown = || Error::unknown("widget", text, widgets.iter().map(|widget| &*widget.text));
        self.click(sure(widgets.iter().find(|widget| widget.text == text).ok_or_else(unknown)).area.center()).run(40)
    }

    /// Drops a file on the window.
    pub fn drop_file(&mut self, path: impl AsRef<Path>) -> Result {
        self.session.take_file(path.as_ref(), None)
    }

    /// Ends the game, as closing its window does.
    pub fn quit(mut self) -> Result {
        self.session.finish(Ok(()))
    }

    /// Whether the game has asked to quit.
    pub fn has_quit(&self) -> bool {
        self.session.is_over()
    }

    /// Adds an event, such as typed text, to the next tick.
    pub fn event(&mut self, event: Event) -> &mut Self {
        self.input.events.push(event);
        self
    }

    fn change(&mut self, change: impl FnOnce(Controls) -> Controls) -> &mut Self {
        self.input.players[0] = change(self.input.players[0]);
        self
    }

    /// Goes on from a [`save`](World::save). A bad one changes nothing.
    pub fn load(&mut self, save: &[u8]) -> Result {
        self.session.load(save.into())
    }

    /// Sets one of the numbers that [`World::tune`] gives, from the next tick, as its slider would.
    pub fn set_tuning(&mut self, name: &str, value: f32) -> &mut Self {
        self.event(Event::Tune(name.into(), Some(value)))
    }

    /// Goes to a tick of the recording, as the overlay's timeline does. Its input plays again from there, to its end or
    /// until [`play_on`](Self::play_on). Changes that the test made to the world itself aren't part of it.
    #[track_caller]
    pub fn seek(&mut self, tick: u64) -> &mut Self {
        sure(self.session.seek(tick));
        self
    }

    /// Takes the controls back after a [`seek`](Self::seek). The recording goes on from here.
    #[track_caller]
    pub fn play_on(&mut self) -> &mut Self {
        sure(self.session.play_on());
        self
    }

    /// Imports the asset files that have changed, as a game in a window does by itself. It fails with those that are broken.
    pub fn reload(&mut self) -> Result {
        self.studio.reload(&mut self.session)
    }

    /// The recording of this test. It checks only if the test has changed the world through input alone.
    pub fn replay(&self) -> Replay {
        self.session.replay()
    }

    /// Plays a replay of this game from its start, checking its hashes, and returns the world at its end.
    pub fn check_replay(&self, replay: Replay) -> Result<World> {
        let (mut playback, mut world) = Playback::new(replay, self.rules().clone())?;
        while let Some(input) = playback.next_input()? {
            world.tick(input);
            playback.check(&world)?;
        }
        self.rules().problems.check().map(|()| world)
    }

    /// The frame now, at the game's logical size.
    #[track_caller]
    pub fn picture(&mut self) -> Picture {
        self.picture_with(Shot::default())
    }

    /// The frame now, with options.
    #[track_caller]
    pub fn picture_with(&mut self, shot: Shot) -> Picture {
        let picture = sure(self.studio.picture(&self.session.world, shot));
        sure(self.rules().problems.check());
        picture
    }

    /// Draws the frame now over all of `picture`, whose size counts instead of the shot's.
    #[track_caller]
    pub fn draw(&mut self, shot: Shot, picture: &mut Picture) {
        sure(self.studio.shoot(&self.session.world, shot, picture));
    }

    /// Panics unless the frame now is exactly the PNG at `path`.
    ///
    /// A missing reference is written, and the test fails so that someone looks at it. On a mismatch the frame and
    /// the difference are written beside it, as `NAME.actual.png` and `NAME.difference.png`.
    #[track_caller]
    pub fn assert_screenshot(&mut self, path: impl AsRef<Path>) -> &mut Self {
        sure(screenshot::compare(&self.picture(), path.as_ref()));
        self
    }
}

impl Deref for Test {
    type Target = World;

    fn deref(&self) -> &World {
        &self.session.world
    }
}

impl DerefMut for Test {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.session.world
    }
}
