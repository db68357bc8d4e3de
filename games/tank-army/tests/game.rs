//! Tank Army's rules, codes and campaign.

use std::process::Command as Program;

use dacapo::prelude::*;
use proptest::prelude::*;
use tank_army::army::{Army, Design, Order};
use tank_army::battle::{Battle, Verdict};
use tank_army::campaign::{ARMIES, Campaign, Garage, Opponent};
use tank_army::code;
use tank_army::ground::middle;
use tank_army::parts::Parts;
use tank_army::tank::Tank;
use tank_army::tournament::{challenge, uniform_armies};
use tank_army::workshop::{Command, Workshop};

fn army(world: &World, number: usize) -> Army {
    Opponent::numbered(world, number).tanks(world)
}

fn verdict(world: &World) -> Option<Verdict> {
    world.value::<Battle>()?.verdict
}

fn widgets(test: &Test) -> Vec<dacapo::kit::Widget> {
    test.game().the::<Workshop>().unwrap().widgets().unwrap()
}

fn choose(test: &mut Test, text: &str) {
    let area = widgets(test).into_iter().find(|widget| widget.text == text && widget.enabled).unwrap().area;
    test.tap([area.max.x - 16.0, area.center().y]).run(12);
}

#[test]
fn the_bot_wins_the_campaign_from_the_title_with_its_mouse() {
    let mut test = tank_army::game().test_menus(None);
    test.run(420).assert_screenshot("tests/screenshots/title.png").bot(true);
    test.run_until(40_000, |shell| shell.game().state() == "battle" && Campaign::of(shell.game()).foe == 7);
    test.run(420).assert_screenshot("tests/screenshots/battle.png").run_until(60_000, |shell| shell.state() == "over");
    assert!(test.game().value::<Outcome>().unwrap().won && Campaign::of(test.game()).foe == ARMIES);
    assert!(test.played_replay().unwrap().is_proof());
}

/// `cargo run -p tank-army --example tournament` tries every order too, and prints the table.
#[test]
fn no_army_of_the_campaign_and_no_one_design_beats_all_ten_and_each_can_be_beaten() {
    let game = tank_army::game().test();
    let (parts, wins) = (Parts::of(&game), |army: &Army, foe| challenge(&game, army, foe).is_for(0));
    let own: Vec<_> = (1..=ARMIES).map(|number| army(&game, number)).collect();
    for (number, army) in (1..).zip(&own) {
        assert!((1..=ARMIES).rev().any(|foe| foe != number && !wins(army, foe)), "{number} beats all the others");
        assert!((1..).zip(&own).any(|(other, army)| other != number && wins(army, number)), "none beats {number}");
    }
    for (design, army) in uniform_armies(&parts).filter(|(design, _)| design.order == Order::Charge) {
        assert!((1..=ARMIES).rev().any(|foe| !wins(&army, foe)), "{} beats all", design.describe(&parts));
    }
}

#[test]
fn two_friends_see_the_same_battle_whatever_else_their_games_have_done() {
    let game = tank_army::game().test();
    let codes = [8, 9].map(|number| code::write(&army(&game, number)));
    let mut one = tank_army::game().seed(1).option("army", &codes[0]).option("rival", &codes[1]).test();
    // The other has been in their workshop for a while, and types the code in.
    let mut other = tank_army::game().seed(2).option("army", &codes[1]).option("foe", "5").test();
    other.run(77).press(Button::Y).run(20);
    choose(&mut other, "Their code");
    other.event(Event::Text(codes[0].to_lowercase().into())).run(1).press_key(Key::Enter).run(12);
    other.assert_screenshot("tests/screenshots/codes.png");
    choose(&mut other, "Fight them");
    let ends = [&mut one, &mut other].map(|test| {
        test.run_until(6000, |world| verdict(world).is_some());
        let tanks: Vec<_> = test.each::<Tank>().map(|(sprite, tank)| (sprite.position, tank.health)).collect();
        (verdict(test).map(|verdict| (verdict.left, verdict.time)), tanks)
    });
    assert_eq!(ends[0], ends[1]);
    assert_ne!(one.value::<Battle>().unwrap().own, other.value::<Battle>().unwrap().own);
    assert_eq!((one.score(), other.score()), (0, 0));
}

#[test]
fn a_bad_or_over_budget_code_is_refused_with_the_reason() {
    let game = tank_army::game().test();
    let (parts, good) = (Parts::of(&game), code::write(&army(&game, 2)));
    assert_eq!(good, "05116-JGQ88-EMM9J-25GT8-R");
    let many = |count, design| code::write(&(0..count).map(|at| (ivec2(at % 5, at / 5), design)).collect());
    let mistyped = good.replacen(&good[7..8], if &good[7..8] == "A" { "B" } else { "A" }, 1);
    for (code, reason) in [
        (many(5, Design { hull: 2, gun: 2, ..default() }), "It costs 1125, which is 125 over the budget"),
        (many(13, default()), "It has 13 tanks, and 12 is the most"),
        (many(0, default()), "It has no tanks"),
        (many(1, Design { gun: 7, ..default() }), "It has a part that this version of the game lacks"),
        (code::write(&[(ivec2(1, 12), default())].into_iter().collect()), "It has a tank outside its camp"),
        (mistyped, "The code is mistyped or cut short"),
        (good[..good.len() - 2].into(), "The code is mistyped or cut short"),
        (format!("{good}!"), "No code has '!' in it"),
        (" \n".into(), "There is no code"),
    ] {
        assert_eq!(code::read(&code, &parts).err().as_deref(), Some(reason));
    }
    let saved =
        format!("\u{feff} \"{}\"\r\n", good.to_lowercase().replace('-', " – ").replace('0', "O").replace('1', "l"));
    assert!(code::read(&saved, &parts) == Ok(army(&game, 2)));

    let flags = ["--headless", "--no-menus", "--ticks", "1", "--option", &format!("rival={}", many(13, default()))];
    let output = Program::new(env!("CARGO_BIN_EXE_tank-army")).args(flags).output().unwrap();
    assert!(
        !output.status.success() && String::from_utf8_lossy(&output.stderr).contains("the rival is refused. It has 13")
    );
}

#[test]
fn any_army_comes_back_from_its_code_and_any_text_is_read_without_a_panic() {
    let parts = Parts::of(&tank_army::game().test());
    let tank =
        (0..5, 0..12, 0..4usize, 0..5usize, 0..4usize, 0..6usize).prop_map(|(x, y, hull, gun, armour, order)| {
            (ivec2(x, y), Design { hull, gun, armour, order: Order::ALL[order] })
        });
    let config =
        ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..default() };
    proptest!(config, |(tanks in proptest::collection::vec(tank, 0..14), text in "\\PC{0,40}|[0-9A-Z]{0,60}")| {
        let army: Army = tanks.into_iter().collect();
        prop_assert!(code::read(&code::write(&army), &parts) == army.check(&parts).map(|()| army.clone()));
        prop_assert!(code::read(&text, &parts).is_err());
    });
}

#[test]
fn a_finger_builds_an_army_which_is_kept_and_goes_to_a_friend_as_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut test = tank_army::game().test_menus(Some(folder.path()));
    test.bot(true).run_until(900, |shell| shell.state() == "play").bot(false).run(40);
    assert_eq!(test.tap(Command::Fight.area().center()).run(5).game().state(), "workshop");
    let [first, second, third] = [ivec2(4, 3), ivec2(4, 8), ivec2(1, 5)];
    test.tap(middle(first)).run(2).tap(middle(second)).run(2).tap(middle(second)).run(20);
    ["Hull", "Armour", "Order"].iter().for_each(|choice| choose(&mut test, choice));
    test.assert_screenshot("tests/screenshots/refit.png");
    choose(&mut test, "Done");
    test.touch(1, middle(first)).run(2).touch(1, middle(third)).run(2).lift(1).run(200);
    test.assert_screenshot("tests/screenshots/workshop.png");
    let refitted = Design { hull: 2, gun: 1, armour: 1, order: Order::Hold };
    let built: Army = [(third, Design { hull: 1, gun: 1, ..default() }), (second, refitted)].into_iter().collect();
    assert!(Campaign::of(test.game()).army == built);
    test.tap(Command::Codes.area().center()).run(20);
    choose(&mut test, "Their code");
    assert_eq!(test.press_key(Key::Enter).run(12).state(), "play", "finishing a text doesn't pause");
    choose(&mut test, "Save it as a file");
    test.quit().unwrap();
    assert!(tank_army::game().test_menus(Some(folder.path())).value::<Garage>().unwrap().0 == built);

    let file = std::fs::read_dir(folder.path().join("shared")).unwrap().next().unwrap().unwrap().path();
    let mut friend = tank_army::game().test_menus(None);
    friend.drop_file(&file).unwrap();
    choose(friend.run(150), "Make it mine");
    assert!(Campaign::of(friend.game()).army == built);
    std::fs::write(&file, "hello?").unwrap();
    friend.drop_file(&file).unwrap();
    assert!(widgets(friend.run(20)).iter().any(|widget| widget.text.ends_with(".army: No code has '?' in it")));
}

#[test]
fn keys_alone_place_a_tank_move_it_and_fight_with_a_turret_that_aims_by_itself() {
    let mut test = tank_army::game().test();
    [Button::A, Button::B, Button::UP, Button::UP, Button::A].into_iter().for_each(|button| _ = test.press(button));
    assert_eq!(Campaign::of(&test).army.tanks()[0].0, ivec2(4, 3));
    let heard = test.press(Button::X).listen(420);
    assert!(heard.as_flattened().iter().any(|sample| *sample > 0.1));
    test.run_until(600, |world| {
        world.each::<Tank>().any(|(hull, tank)| {
            let turret = world.sprite(tank.turret).unwrap();
            turret.parent() == Some(hull.id()) && turret.forward().dot(hull.forward()) < 0.95
        })
    });
    test.run_until(3000, |world| verdict(world).is_some()).run(100).press(Button::A).run(5);
    assert_eq!((test.state(), Campaign::of(&test).losses), ("workshop", [1, 1]));
}

#[test]
fn the_bot_and_the_monkey_both_verify() {
    for flags in ["--bot", "--monkey --no-menus"] {
        let flags = format!("--headless --verify --ticks 1500 {flags}");
        let output = Program::new(env!("CARGO_BIN_EXE_tank-army")).args(flags.split(' ')).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
