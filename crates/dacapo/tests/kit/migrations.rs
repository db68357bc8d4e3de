//! Opening what was stored after the game's types have changed.

use std::collections::BTreeMap;

use dacapo::prelude::*;

use crate::storage::resealed;

#[behavior]
struct KnightOne {
    hp: u8,
    motto: String,
    pack: Vec<ItemOne>,
    mood: MoodOne,
}

#[data]
struct ItemOne {
    weight: f32,
}

#[data]
enum MoodOne {
    Calm,
}

/// The same, with more of everything.
#[behavior]
#[derive(PartialEq)]
struct KnightTwo {
    hp: u8,
    motto: String,
    pack: Vec<ItemTwo>,
    mood: MoodTwo,
    squire: SpriteId,
    home: (Vec2, Color, Option<char>, BTreeMap<u8, bool>, MoodTwo),
    #[serde(default = "seven")]
    luck: i64,
}

fn seven() -> i64 {
    7
}

#[data]
#[derive(PartialEq)]
struct ItemTwo {
    weight: f32,
    name: String,
}

#[data]
#[derive(PartialEq)]
enum MoodTwo {
    Glad,
    Calm { since: Tick },
}

/// The same again, with other names and types.
#[behavior]
#[derive(PartialEq)]
struct Paladin {
    health: (u8, u8),
    pack: Vec<Grams>,
}

#[data]
#[derive(PartialEq)]
struct Grams {
    mass: u32,
}

#[behavior]
struct Plume;

#[data]
struct Yawn;

impl SpriteBehavior for KnightOne {}
impl SpriteBehavior for KnightTwo {}
impl SpriteBehavior for Paladin {}
impl SpriteBehavior for Plume {}

const MOTTO: &str = "(named:\"Plume\"), it's \\ {so}";

fn dot(name: &str) -> Assets {
    Assets::default().with(name, br#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>"#)
}

/// A save from the first version, as if its types had been called something else.
fn save(renames: &[(&str, &str)]) -> Vec<u8> {
    let knight = KnightOne { hp: 3, motto: MOTTO.into(), pack: vec![ItemOne { weight: 1.5 }], mood: MoodOne::Calm };
    let fill =
        move |world: &mut World| _ = world.spawn("knight").with(knight.clone()).with(Plume).after(Ticks(9), Yawn);
    renamed(&Game::new("Quest").assets(dot("knight.svg")).state("road", fill).test().run(1).save().unwrap(), renames)
}

fn renamed(file: &[u8], renames: &[(&str, &str)]) -> Vec<u8> {
    resealed(file, |bytes| {
        let text = String::from_utf8(bytes.clone()).unwrap();
        *bytes = renames
            .iter()
            .fold(text, |text, (old, new)| text.replace(&format!("named:{old:?}"), &format!("named:{new:?}")))
            .into();
    })
}

fn quest() -> Game {
    Game::new("Quest").assets(dot("knight.svg"))
}

#[test]
fn a_save_opens_after_the_game_gains_fields_behaviors_states_and_art() {
    let mut test = Game::new("Quest")
        .assets(dot("knight.svg").with("more.sound.toml", b"preset = 'hit'"))
        .state("inn", |_| {})
        .test();
    test.load(&save(&[("KnightOne", "KnightTwo")])).unwrap();
    let expected = KnightTwo {
        hp: 3,
        motto: MOTTO.into(),
        pack: vec![ItemTwo { weight: 1.5, name: String::new() }],
        mood: MoodTwo::Calm { since: Tick(0) },
        squire: SpriteId::NONE,
        home: (Vec2::ZERO, Color::CLEAR, None, BTreeMap::new(), MoodTwo::Glad),
        luck: 7,
    };
    test.run(20);
    assert_eq!((test.the(), test.state()), (Some(&expected), "road"));
}

#[test]
fn a_field_that_may_have_been_renamed_is_not_guessed_at() {
    let error = quest().test().load(&save(&[("KnightOne", "Paladin")])).unwrap_err().to_string();
    assert!(error.ends_with("rename or remove hp in Game::migrate"), "{error}");
}

#[data]
struct Sheath {
    sword: Option<u8>,
}

#[data]
struct Holder {
    first: u8,
    second: u8,
    third: u8,
    inside: Vec<Message>,
}

/// A save of a world with a value, after some replacements.
fn altered(value: impl dacapo::Data, changes: &[(&str, &str)]) -> dacapo::Result<World> {
    let mut test = Game::new("Quest").test();
    test.set_value(value);
    let save = resealed(&test.save().unwrap(), |bytes| {
        let text = String::from_utf8_lossy(bytes).into_owned();
        *bytes = changes.iter().fold(text, |text, (old, new)| text.replace(old, new)).into();
    });
    World::load(test.rules().clone(), &save)
}

#[test]
fn nor_is_one_that_serde_has_a_default_for() {
    let error = altered(Sheath { sword: Some(3) }, &[("sword:", "blade:")]).unwrap_err().to_string();
    assert!(error.ends_with("rename or remove blade in Game::migrate"), "{error}");
}

#[test]
fn nested_messages_that_all_lack_fields_open_without_multiplying_the_attempts() {
    let holder = |inside| Holder { first: 0, second: 0, third: 0, inside };
    let nest = (0..20).fold(holder(Vec::new()), |inner, _| holder(vec![Message::new(inner)]));
    let world = altered(nest, &[("first:0,second:0,third:0,", "")]).unwrap();
    assert_eq!(std::iter::successors(world.value::<Holder>(), |outer| outer.inside.first()?.get()).count(), 21);
}

#[test]
fn migrations_rename_remove_and_change_in_order_and_only_once() {
    let game = || {
        let game = Game::new("Quest").assets(dot("paladin.svg")).state("path", |_| {}).migrate(1, |old| {
            old.rename("KnightOne", "Paladin");
            old.rename("Paladin.hp", "health");
            old.remove("Feather");
            old.remove("Sigh");
            old.rename_state("road", "path");
            old.rename_art("knight", "paladin");
        });
        game.migrate(4, |old| {
            old.change("Paladin.health", |hp: u8| (hp, 10));
            old.change("Paladin.pack.weight", |kilos: f32| (kilos * 1000.0) as u32);
            old.rename("Paladin.pack.weight", "mass");
        })
    };
    let (mut test, expected) = (game().test(), Paladin { health: (3, 10), pack: vec![Grams { mass: 1500 }] });
    test.load(&save(&[("Plume", "Feather"), ("Yawn", "Sigh")])).unwrap();
    test.run(20);
    assert_eq!((test.the(), test.state()), (Some(&expected), "path"));
    assert!(test.find::<Paladin>().unwrap().shows("paladin"));
    let mut again = game().test();
    again.load(&test.save().unwrap()).unwrap();
    assert_eq!(again.hash(), test.hash());
}

#[test]
fn a_migration_that_does_not_fit_says_where() {
    let error =
        quest().migrate(1, |old| old.change("KnightOne.motto", |motto: u8| motto)).test().load(&save(&[])).unwrap_err();
    assert!(error.to_string().starts_with("the save doesn't fit this game: can't migrate KnightOne.motto"), "{error}");
    assert!(quest().migrate(2, |_| {}).migrate(2, |_| {}).try_test().is_err());
}

#[test]
fn a_whole_shell_comes_through_a_migration_bit_for_bit() {
    let mut old = crate::tally::open(crate::tally::game(), None);
    crate::tally::play(&mut old, 2);
    old.press(Button::START).run(5);
    let mut new = crate::tally::game().migrate(1, |_| {}).test_menus(None);
    new.load(&old.save().unwrap()).unwrap();
    assert_eq!(new.hash(), old.hash());
}

#[data]
#[derive(Default)]
struct PurseOne {
    gold: u32,
}

#[data]
#[derive(PartialEq)]
struct PurseTwo {
    gold: u32,
    luck: f32,
}

impl Default for PurseTwo {
    fn default() -> Self {
        Self { gold: 1, luck: 0.5 }
    }
}

#[test]
fn a_kept_value_is_found_under_its_old_name_and_takes_new_fields_from_its_default() {
    let folder = tempfile::tempdir().unwrap();
    quest()
        .keep::<PurseOne>()
        .setup(|world| world.keep(|purse: &mut PurseOne| purse.gold = 40))
        .test_menus(Some(folder.path()));
    let test =
        quest().keep::<PurseTwo>().migrate(1, |old| old.rename("PurseOne", "PurseTwo")).test_menus(Some(folder.path()));
    assert_eq!(test.value(), Some(&PurseTwo { gold: 40, luck: 0.5 }));
}

#[test]
fn a_misspelt_path_is_named_when_the_file_does_not_open() {
    let game = quest().migrate(1, |old| old.rename("Paladin.hpp", "health"));
    let error = game.test().load(&save(&[("KnightOne", "Paladin")])).unwrap_err().to_string();
    assert!(error.ends_with("(Game::migrate found no Paladin.hpp)"), "{error}");
}
