//! A game in which A scores ten, B loses, X reaches level 2, Y earns a badge and the stick moves a pawn.

use std::path::Path;

use dacapo::kit::{Score, Scores};
use dacapo::prelude::*;

pub fn kit() -> Kit {
    let kit = Kit::new()
        .author("The Dacapo project")
        .players(1..=2)
        .levels("level", 1..=3)
        .ghost::<Pawn>()
        .note(|world| format!("{} ticks", world.ticks()));
    kit.help("Scoring", "Press A to score.", &[]).action(Button::A, "Score").action(Button::X, "Advance")
}

pub fn bare() -> Game {
    let game = Game::new("Tally").version("1.2").option("level", "1").keep::<Badges>();
    game.bot(|world, _| if world.ticks().is_multiple_of(20) { Controls::NONE.with(Button::A) } else { Controls::NONE })
        .state("count", |world| _ = world.spawn(Shape::circle(20.0)).at([100.0, 180.0]).tinted(Color::RED).with(Pawn))
}

pub fn game() -> Game {
    bare().kit(kit())
}

#[data]
#[derive(Default, PartialEq)]
pub struct Badges {
    pub count: u32,
}

#[behavior]
pub struct Pawn;

impl SpriteBehavior for Pawn {
    fn tick(&mut self, me: &mut Me) {
        let input = me.input();
        me.move_by(input.stick() * 2.0);
        if input.pressed(Button::A) {
            let bonus = me.value_mut::<Badges>().count;
            me.add_score(10 + i64::from(bonus));
        } else if input.pressed(Button::B) {
            me.game_over(Outcome::lost().line("Mood", "glum"));
        } else if input.pressed(Button::X) {
            me.reach_level(2);
        } else if input.pressed(Button::Y) {
            me.keep(|badges: &mut Badges| badges.count += 1);
        } else if input.pressed(Button::L) {
            me.request(Request::Save);
        } else if input.pressed(Button::R) {
            me.request(Request::Load);
        }
    }
}

/// A game at its title.
pub fn open(game: Game, folder: Option<&Path>) -> Test {
    let mut test = game.test_menus(folder);
    test.run_until(200, |shell| shell.state() == "title").run(30);
    test
}

/// Chooses widgets one after another with the mouse.
#[track_caller]
pub fn choose(test: &mut Test, widgets: &[&str]) {
    for text in widgets {
        crate::hands::Hand::Mouse.choose(test, text);
    }
}

/// Starts a game from the title, and presses A so many times.
#[track_caller]
pub fn play(test: &mut Test, presses: u32) {
    choose(test, &["Play", "1"]);
    (0..presses).for_each(|_| _ = test.press(Button::A));
}

/// Loses the game, gives no name, and goes to the title.
#[track_caller]
pub fn lose(test: &mut Test) {
    test.press(Button::B).run(40);
    if says(test, "Done") {
        choose(test, &["Done"]);
    }
    choose(test, &["Title"]);
}

pub fn says(test: &Test, text: &str) -> bool {
    test.widgets().iter().any(|widget| widget.text.contains(text))
}

pub fn best(test: &Test) -> &[Score] {
    &test.value::<Scores>().unwrap().best
}

/// What the player is being told, among the rest of the shell's values.
pub fn notices(test: &Test) -> String {
    let shell: &World = test;
    format!("{shell:?}").split_once("Notices(").unwrap().1.split_once("], ").unwrap().0.into()
}
