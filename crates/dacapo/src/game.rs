//! Describing a game, and starting it.

use std::path::Path;
use std::sync::Arc;

use clap::{CommandFactory, FromArgMatches};
use dacapo_assets::{Library, Settings};
use dacapo_audio::{Decoder, Sound};
use dacapo_core::rules::Rules;
use dacapo_core::stored::KeptType;
use dacapo_core::{Button, Controls, Data, Error, Filter, Key, Message, Migration, Result, Start, World, uvec2};
use dacapo_kit::Kit;

use crate::flags::Flags;
use crate::overlay::Overlay;
use crate::session::{Handler, Parts, Session};
use crate::studio::Studio;
use crate::test::sure;
use crate::{Assets, Fit, Test, Window, crash, headless, platform, window};

/// A game: its name, size, assets and states. [`run`](Self::run) plays it, and [`test`](Self::test) tests it.
#[must_use = "a game does nothing until it is run or tested"]
pub struct Game {
    rules: Rules,
    start: Start,
    seeded: bool,
    assets: Assets,
    settings: Settings,
    fit: Fit,
    pixel_art: bool,
    window: Window,
    kit: Option<Kit>,
    handler: Option<Handler>,
}

impl Game {
    /// A game with a screen of 640 x 360. Its name titles the window, and names the folder that it saves to.
    pub fn new(name: &str) -> Self {
        Self {
            rules: Rules { name: name.into(), ..Rules::default() },
            start: Start::default(),
            seeded: false,
            assets: Assets::default(),
            settings: Settings::default(),
            fit: Fit::default(),
            pixel_art: false,
            window: Window::default(),
            kit: None,
            handler: None,
        }
    }

    /// The game's version. A replay that no longer checks then says that the rules have changed.
    pub fn version(mut self, version: &str) -> Self {
        self.rules.version = version.into();
        self
    }

    /// The screen's size in logical units. The picture is scaled to the window, and drawn at its full density.
    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.start.size = uvec2(width, height);
        self
    }

    /// A screen of this many square pixels: scaled by a whole number, with sprites on the grid and a smooth camera.
    pub fn pixel_art(self, width: u32, height: u32) -> Self {
        Self { pixel_art: true, ..self.size(width, height) }
    }

    /// What fills a window that isn't the shape of the screen.
    pub fn fit(self, fit: Fit) -> Self {
        Self { fit, ..self }
    }

    /// How the window opens.
    pub fn window(self, window: Window) -> Self {
        Self { window, ..self }
    }

    /// The game's files, usually `assets!()`.
    pub fn assets(self, assets: Assets) -> Self {
        Self { assets, ..self }
    }

    /// Rasterises SVGs this many times finer than the display needs, for a camera that zooms in as far.
    pub fn detail(mut self, detail: f32) -> Self {
        self.settings.detail = detail;
        self
    }

    /// Adds a sound that the game decodes or makes itself, in place of any file with its name.
    ///
    /// `open` gives a decoder at the sound's start. It is called once for a short sound, and whenever a long one is played.
    pub fn sound<D: Decoder + 'static>(
        mut self,
        name: &str,
        open: impl Fn() -> Result<D> + Send + Sync + 'static,
    ) -> Self {
        let sound = Sound::from_decoder(move || Ok(Box::new(open()?)));
        self.settings.sounds.push((name.into(), sound.map(Arc::new)));
        self
    }

    /// The font of text that doesn't name one.
    pub fn font(mut self, name: &str) -> Self {
        self.settings.font = Some(name.into());
        self
    }

    /// The tag of the language that the game is written in, which serves where another lacks a message. It starts as `"en"`.
    pub fn language(mut self, tag: &str) -> Self {
        self.settings.language = tag.into();
        self
    }

    /// Reads the TOML, RON or JSON file called `name` as a `T`, for [`World::data`]. `"levels/*"` names many.
    #[cfg(feature = "data")]
    pub fn data<T: serde::de::DeserializeOwned + Send + Sync + 'static>(mut self, name: &str) -> Self {
        self.settings.data.value::<T>(name);
        self
    }

    /// Reads the CSV file called `name` as a `Vec<T>`, for [`World::data`]. Its first line names `T`'s fields.
    #[cfg(feature = "data")]
    pub fn rows<T: serde::de::DeserializeOwned + Send + Sync + 'static>(mut self, name: &str) -> Self {
        self.settings.data.rows::<T>(name);
        self
    }

    /// How many play, from 1 to 4.
    pub fn players(mut self, players: u8) -> Self {
        self.start.players = players;
        self
    }

    /// Fixes the random stream, unless `--seed` does. Otherwise it is new for each window, and 0 without one.
    pub fn seed(mut self, seed: u64) -> Self {
        (self.start.seed, self.seeded) = (seed, true);
        self
    }

    /// Gives the run an option, such as the level to start on, which `--option NAME=VALUE` can change.
    pub fn option(mut self, name: &str, value: &str) -> Self {
        self.start.options.insert(name.into(), value.into());
        self
    }

    /// Lets the player bring music: a file that is named with `--song`, or dropped on the window.
    ///
    /// The run's option `"song"` is then that sound's name, to play and to [analyse](World::analyse), and ends in
    /// `/` and its title. With the kit a dropped song starts a game; without, it comes as an [`Event::Song`](crate::Event::Song).
    #[cfg(feature = "analysis")]
    pub fn takes_songs(self) -> Self {
        self.option(dacapo_core::analysis::SONG, "")
    }

    /// Lets the player bring files with this extension, of up to 1 MB, by dropping them on the window or with `--open FILE`.
    ///
    /// Each comes as an [`Event::File`](crate::Event::File). With the kit it resumes the game in progress, or starts one.
    pub fn takes_files(mut self, extension: &str) -> Self {
        self.rules.files.push(extension.trim_start_matches('.').into());
        self
    }

    /// Makes what belongs to no state, before the first tick. Several run in the order given.
    pub fn setup(mut self, setup: impl Fn(&mut World) + Send + Sync + 'static) -> Self {
        self.rules.setups.push(Arc::new(setup));
        self
    }

    /// Defines a state. `fill` makes its sprites and behaviors when it is first entered, and on each restart.
    ///
    /// The game starts in the first state defined.
    pub fn state(mut self, name: &str, fill: impl Fn(&mut World) + Send + Sync + 'static) -> Self {
        self.rules.states.push((name.into(), Arc::new(fill)));
        self
    }

    /// Binds keys to one of the first player's buttons, in place of its defaults. Pad buttons serve every player.
    pub fn bind(self, button: Button, keys: impl IntoIterator<Item = Key>) -> Self {
        self.bind_for(0, button, keys)
    }

    /// Like [`bind`](Self::bind), for any player, counting from 0.
    pub fn bind_for(mut self, player: u8, button: Button, keys: impl IntoIterator<Item = Key>) -> Self {
        self.rules.bindings.bind(player, button, keys.into_iter().collect());
        self
    }

    /// The game's own player, for `--bot`, the attract mode and tests. Given the world and a player's number, it
    /// works the controls. Like a behavior, it must depend on nothing else.
    pub fn bot(mut self, bot: impl Fn(&World, usize) -> Controls + Send + Sync + 'static) -> Self {
        self.rules.bot = Some(Arc::new(bot));
        self
    }

    /// Gives the game the rest of a game: a title, help, settings, pause, save and resume, high scores and credits.
    pub fn kit(self, kit: Kit) -> Self {
        Self { kit: Some(kit), ..self }
    }

    /// Makes the world-wide value of type `T` outlive the program. [`World::keep`] changes it.
    ///
    /// It is there from the setup on: as it was last kept, or else as its default.
    pub fn keep<T: Data + Default>(mut self) -> Self {
        self.rules.kept.push(KeptType::of::<T>());
        self
    }

    /// Says how to open saves and kept values from before a rename, a removal or a change of type.
    ///
    /// Number the steps from 1, and leave old ones in place. A file goes through those that are newer than it.
    pub fn migrate(mut self, number: u32, step: impl Fn(&mut Migration) + Send + Sync + 'static) -> Self {
        self.rules.migrations.push((number, Arc::new(step)));
        self
    }

    /// Serves the game's own requests, outside the tick, where clocks, files and networks are allowed.
    ///
    /// An answer comes back as input on the next tick, and is broadcast. A replay has the answers, and calls nothing.
    pub fn on_request(self, handler: impl FnMut(&Message) -> Option<Message> + 'static) -> Self {
        Self { handler: Some(Box::new(handler)), ..self }
    }

    /// Plays the game as the command line says: in a window, unless `--headless`. `--help` lists the flags.
    pub fn run(self) -> Result {
        self.run_with(platform::arguments(&Flags::command()))
    }

    /// Like [`run`](Self::run), with these arguments in place of the command line's. The first is the program's name.
    pub fn run_with(self, arguments: impl IntoIterator<Item: Into<std::ffi::OsString> + Clone>) -> Result {
        let command = Flags::command().about(format!("{}, a game made with Dacapo", self.rules.name));
        // A page has no terminal to print the usage to and exit.
        let matches = match cfg!(target_arch = "wasm32") {
            true => command.try_get_matches_from(arguments),
            false => Ok(command.get_matches_from(arguments)),
        };
        let flags = matches.and_then(|matches| Flags::from_arg_matches(&matches)).map_err(Error::new);
        platform::start(&self.rules.name.clone(), move || {
            crash::quiet_guarded_panics();
            crash::guard(|| self.play(&flags?))?
        })
    }

    /// Starts the game with no window and none of the kit's menus, for a test to play.
    ///
    /// # Panics
    /// If the game can't start, or its setup makes a mistake such as naming an image that doesn't exist.
    #[track_caller]
    pub fn test(self) -> Test {
        sure(self.try_test())
    }

    /// Like [`test`](Self::test), with an error instead of a panic.
    pub fn try_test(self) -> Result<Test> {
        self.test_with(&Flags { headless: true, no_menus: true, ..Flags::default() })
    }

    /// Like [`test`](Self::test), but from the kit's first screen. With a `folder`, it stores what a player's game would there.
    #[track_caller]
    pub fn test_menus(self, folder: Option<&Path>) -> Test {
        sure(self.test_with(&Flags { headless: true, data_dir: folder.map(Into::into), ..Flags::default() }))
    }

    fn test_with(self, flags: &Flags) -> Result<Test> {
        let (parts, studio, _) = self.load(flags)?;
        Test::new(Session::new(parts, flags)?, studio)
    }

    fn play(mut self, flags: &Flags) -> Result {
        let fresh = (!self.seeded && !flags.headless).then(window::fresh_seed);
        self.start.seed = flags.seed.or(fresh).unwrap_or(self.start.seed);
        for (name, value) in &flags.options {
            if self.start.options.insert(name.clone(), value.clone()).is_none() {
                return Err(Error::unknown(
                    "option",
                    name,
                    self.start.options.keys().map(String::as_str).filter(|known| known != name),
                ));
            }
        }
        self.start.players = flags.players.unwrap_or(self.start.players);
        let overlay = (!flags.headless).then(Overlay::new);
        self.rules.probe = overlay.as_ref().and_then(Overlay::probe);
        let (parts, studio, settings) = self.load(flags)?;
        let session = Session::new(parts, flags)?;
        match overlay {
            Some(overlay) => window::run(session, studio, overlay, flags, settings),
            None => headless::run(session, studio, flags),
        }
    }

    fn load(mut self, flags: &Flags) -> Result<(Parts, Studio, Window)> {
        self.rules.check()?;
        for (path, text) in self.kit.iter().flat_map(|_| Kit::SOUNDS).chain(dacapo_assets::MATERIALS) {
            self.assets = self.assets.with(path, text.as_bytes());
        }
        let filter = if self.pixel_art { Filter::Nearest } else { Filter::Smooth };
        let library = Library::open(self.assets, Settings { filter, words: Kit::WORDS, groups: true, ..self.settings });
        library.check()?;
        library.warnings().for_each(|warning| self.rules.problems.report(warning.clone()));
        self.rules.facts = library.facts.clone();
        let players = self.start.players;
        let is_for_two = self.kit.as_ref().map_or(players == 2, |kit| kit.is_for_two(players));
        // Two runs with no window are there to be compared, and their menus would differ.
        let no_menus = flags.no_menus || (flags.headless && flags.role().is_some());
        let (rules, start) = match self.kit {
            Some(kit) => {
                let (shell, start) = kit.shell(self.rules, self.start.clone(), self.window.fullscreen)?;
                if no_menus { (shell.of_game().clone(), self.start) } else { (shell, start) }
            }
            None => (Arc::new(self.rules), self.start),
        };
        let parts = Parts { rules, start, is_for_two, sounds: library.sounds.clone(), handler: self.handler };
        let mut studio = Studio::new(library, self.fit, self.pixel_art);
        studio.start_language(flags)?;
        Ok((parts, studio, self.window))
    }
}
