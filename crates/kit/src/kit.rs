//! Setting the kit up.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use dacapo_core::prelude::*;
use dacapo_core::rules::Rules;
use dacapo_core::stored::KeptType;
use dacapo_core::{Error, Result};

use crate::records::Progress;
use crate::touch::TouchLayout;
use crate::{Scores, Settings, Theme, Ui, screens, shell};

pub(crate) type Widgets = Arc<dyn Fn(&mut Ui) + Send + Sync>;

/// What a game tells the kit. `Kit::new()` alone gives every screen; the rest fills them in.
#[derive(Clone, Default)]
#[must_use = "give it to Game::kit"]
pub struct Kit {
    pub(crate) theme: Theme,
    pub(crate) logo: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) backdrop: Option<String>,
    pub(crate) music: Option<String>,
    pub(crate) jingles: Option<[String; 2]>,
    pub(crate) help: Vec<Page>,
    pub(crate) credits: Vec<(String, String)>,
    pub(crate) actions: Vec<(Button, String)>,
    pub(crate) players: Option<RangeInclusive<u8>>,
    pub(crate) levels: Option<Levels>,
    pub(crate) ghost: Option<fn(&World) -> Option<SpriteId>>,
    pub(crate) note: Option<fn(&World) -> String>,
    pub(crate) touch: TouchLayout,
    pub(crate) no_scores: bool,
    pub(crate) screens: Vec<(String, Widgets)>,
    /// Whether the window opens full screen for a player who hasn't chosen.
    pub(crate) fullscreen: bool,
}

#[derive(Clone)]
pub(crate) struct Page {
    pub heading: String,
    pub text: String,
    pub images: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct Levels {
    pub option: String,
    pub values: Vec<String>,
}

impl Levels {
    /// What a level is called: the game's message of the option's name if it has one, and else that name.
    pub fn title(&self, world: &World) -> String {
        world.rules().facts.phrases.find(&self.option).map_or(self.option.clone(), |_| tr(&self.option).into())
    }

    /// Such as "floor 6".
    pub fn name(&self, world: &World, value: &str) -> Phrase {
        tr("kit-level").with("option", self.title(world)).with("level", value)
    }
}

impl Kit {
    /// The recipes of the default theme's sounds, with their paths among the assets.
    #[doc(hidden)]
    pub const SOUNDS: [(&str, &str); 4] = [
        ("kit/move.sound.toml", include_str!("../sounds/move.sound.toml")),
        ("kit/choose.sound.toml", include_str!("../sounds/choose.sound.toml")),
        ("kit/back.sound.toml", include_str!("../sounds/back.sound.toml")),
        ("kit/refuse.sound.toml", include_str!("../sounds/refuse.sound.toml")),
    ];

    /// The kit's words, as a Fluent file for each language. The first serves where a game's own language lacks them.
    #[doc(hidden)]
    pub const WORDS: &[(&str, &str)] = &[
        ("en", include_str!("../languages/en.ftl")),
        ("es", include_str!("../languages/es.ftl")),
        ("ru", include_str!("../languages/ru.ftl")),
    ];

    /// Every screen, in the default theme.
    pub fn new() -> Self {
        Self::default()
    }

    /// Restyles every screen, and the game's own menus and popups.
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// An image for the title screen, in place of the game's name.
    pub fn logo(self, image: &str) -> Self {
        Self { logo: Some(image.into()), ..self }
    }

    /// Who made the game, for the splash and the credits.
    pub fn author(self, name: &str) -> Self {
        Self { author: Some(name.into()), ..self }
    }

    /// One of the game's states, to run behind the menus with no input.
    pub fn backdrop(self, state: &str) -> Self {
        Self { backdrop: Some(state.into()), ..self }
    }

    /// The music of the menus.
    pub fn music(self, name: &str) -> Self {
        Self { music: Some(name.into()), ..self }
    }

    /// What plays when a game ends: the first for a win or a new best score, and else the second.
    pub fn jingles(self, triumph: &str, defeat: &str) -> Self {
        Self { jingles: Some([triumph.into(), defeat.into()]), ..self }
    }

    /// Adds a page of help, with some images in a row over its text. The last page always lists the controls.
    /// An animation shows its first frame.
    pub fn help(mut self, heading: impl Display, text: impl Display, images: &[&str]) -> Self {
        let images = images.iter().map(|&image| image.into()).collect();
        self.help.push(Page { heading: heading.to_string(), text: text.to_string(), images });
        self
    }

    /// Adds to the credits.
    pub fn credit(mut self, role: &str, names: &str) -> Self {
        self.credits.push((role.into(), names.into()));
        self
    }

    /// Names a button that the game uses, for the help and for rebinding. With none named, it is the directions, A and B.
    pub fn action(mut self, button: Button, name: &str) -> Self {
        self.actions.push((button, name.into()));
        self
    }

    /// Lets the player choose how many play.
    pub fn players(self, players: RangeInclusive<u8>) -> Self {
        Self { players: Some(players), ..self }
    }

    /// The values of one of the game's options that it can start or continue from, such as `("level", [1, 6, 11])`.
    ///
    /// The first is open, and [`reach_level`](crate::KitVerbs::reach_level) opens the others.
    pub fn levels(self, option: &str, values: impl IntoIterator<Item: Display>) -> Self {
        let values = values.into_iter().map(|value| value.to_string()).collect();
        Self { levels: Some(Levels { option: option.into(), values }), ..self }
    }

    /// Lets the player race a replay, whose sprite with a `T` is drawn faintly in their own game.
    ///
    /// The race has the replay's seed. For both to meet the same course, make it with a [`Random`] of its own.
    pub fn ghost<T: SpriteBehavior>(self) -> Self {
        Self { ghost: Some(|world| world.find::<T>().map(|sprite| sprite.id())), ..self }
    }

    /// Shows a stick on the left of a touch screen. It works the left stick and the direction buttons.
    pub fn touch_stick(mut self) -> Self {
        self.touch.sticks[0] = true;
        self
    }

    /// Shows a stick on the right of a touch screen, for aiming.
    pub fn touch_aim(mut self) -> Self {
        self.touch.sticks[1] = true;
        self
    }

    /// Shows a button on the right of a touch screen. The first is nearest the thumb.
    pub fn touch_button(mut self, button: Button, label: &str) -> Self {
        self.touch.buttons.push((button, label.into()));
        self
    }

    /// Says in a few words how far a game got, such as "floor 12", for the table of scores.
    pub fn note(self, note: fn(&World) -> String) -> Self {
        Self { note: Some(note), ..self }
    }

    /// Leaves out scores and their table.
    pub fn no_scores(self) -> Self {
        Self { no_scores: true, ..self }
    }

    /// Replaces one of the [`screens`], or adds one that [`Ui::go`] leads to. `widgets` runs on every tick.
    pub fn screen(mut self, name: &str, widgets: impl Fn(&mut Ui) + Send + Sync + 'static) -> Self {
        self.screens.retain(|(other, _)| other != name);
        self.screens.push((name.into(), Arc::new(widgets)));
        self
    }

    /// Whether two can play a game that has this kit, and otherwise so many players.
    #[doc(hidden)]
    pub fn is_for_two(&self, players: u8) -> bool {
        self.players.as_ref().map_or(players == 2, |players| players.contains(&2))
    }

    pub(crate) fn of(world: &World) -> Option<Arc<Self>> {
        world.rules().shell.clone()?.downcast().ok()
    }

    /// The rules and the start of the shell around a game.
    #[doc(hidden)]
    pub fn shell(mut self, mut game: Rules, start: Start, fullscreen: bool) -> Result<(Arc<Rules>, Start)> {
        self.fullscreen = fullscreen;
        let players = self.players.get_or_insert(start.players..=start.players).clone();
        for name in self.help.iter_mut().flat_map(|page| &mut page.images) {
            let animation = game.facts.animations.named(name).ok().filter(|_| game.facts.images.named(name).is_err());
            if let Some(first) = animation.and_then(|animation| game.facts.images.name(animation.frames[0].0)) {
                *name = first.into();
            }
        }
        self.check(&game, &start, &players).map_err(|cause| Error::about("the kit", cause))?;
        if self.actions.is_empty() {
            let names = ["kit-up", "kit-down", "kit-left", "kit-right", "kit-action", "kit-second-action"]
                .map(|key| tr(key).into());
            self.actions.extend(
                [Button::UP, Button::DOWN, Button::LEFT, Button::RIGHT, Button::A, Button::B].into_iter().zip(names),
            );
        }
        let own = std::mem::take(&mut self.screens);
        self = screens::ALL.into_iter().fold(self, |kit, (name, widgets)| kit.screen(name, widgets));
        self = own.into_iter().fold(self, |kit, (name, widgets)| kit.screen(&name, move |ui| widgets(ui)));

        let states = shell::states(&self);
        game.shell = Some(Arc::new(self));
        let kept = [KeptType::of::<Settings>(), KeptType::of::<Scores>(), KeptType::of::<Progress>()];
        let rules = Rules {
            setups: vec![Arc::new(shell::setup)],
            states,
            bot: game.bot.as_ref().map(|_| Arc::new(shell::bot) as _),
            kept: game.kept.iter().cloned().chain(kept).collect(),
            runs: Some(Arc::new(game.clone())),
            ..game
        };
        rules.check().map(|()| (Arc::new(rules), Start { players: *players.end(), ..start }))
    }

    /// Finds at the start the mistakes that would otherwise wait for someone to open a screen.
    fn check(&self, game: &Rules, start: &Start, players: &RangeInclusive<u8>) -> Result {
        let facts = &game.facts;
        let images = self.logo.iter().chain(self.help.iter().flat_map(|page| &page.images));
        images.into_iter().try_for_each(|image| facts.images.named(image).map(drop))?;
        let sounds =
            self.music.iter().chain(self.jingles.iter().flatten()).map(String::as_str).chain(self.theme.sounds);
        sounds.filter(|sound| !sound.is_empty()).try_for_each(|sound| facts.sounds.named(sound).map(drop))?;
        let known = |kind, name: &String, names: Vec<&str>| match names.contains(&name.as_str()) {
            true => Ok(()),
            false => Err(Error::unknown(kind, name, names)),
        };
        if let Some(state) = &self.backdrop {
            known("state", state, game.states.iter().map(|(name, _)| name.as_str()).collect())?;
        }
        if let Some(levels) = &self.levels {
            known("option", &levels.option, start.options.keys().map(String::as_str).collect())?;
        }
        match (players.start(), players.end(), &self.levels) {
            (.., Some(levels)) if levels.values.is_empty() => Err(Error::new("it was given no levels")),
            (least @ 1..=4, most @ 1..=4, _) if least <= most => Ok(()),
            _ => Err(Error::new("a game has from 1 to 4 players")),
        }
    }
}
