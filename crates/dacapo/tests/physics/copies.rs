//! Snapshots, saves and replays, with joints and contacts in play.

use dacapo::prelude::*;
use dacapo::shell::Slot;

use crate::{FLOOR, block, floor};

/// A wrecking ball among boxes, which the stick blows about.
fn yard() -> Game {
    Game::new("Yard").setup(|world| {
        let ground = floor(world);
        for at in 0..40u8 {
            block(world, [300.0 + f32::from(at % 5) * 21.0, FLOOR - 10.0 - f32::from(at / 5) * 20.0]);
        }
        let rod = Joint { other_anchor: vec2(-40.0, -270.0), ..Joint::rod(200.0) };
        let ball = world.spawn(Shape::circle(24.0)).at([80.0, 50.0]).body(Body::DYNAMIC).join(ground, rod).id();
        let hook = [[0.0, 0.0], [40.0, 0.0], [40.0, 30.0], [30.0, 30.0], [30.0, 10.0], [0.0, 10.0]];
        world.spawn(Shape::polygon(hook)).at([80.0, 90.0]).body(Body::DYNAMIC).join(ball, Joint::hinge([0.0, -16.0]));
        world.spawn(Shape::rounded([70.0, 16.0], 8.0)).at([520.0, 200.0]).body(Body::KINEMATIC).motion().spin = 0.02;
        world.spawn(Shape::rect([60.0, 60.0])).at([150.0, 260.0]).body(Body { sensor: true, ..Body::FIXED }).visible =
            false;
        world.add(Wind);
    })
}

#[behavior]
struct Wind;

impl Behavior for Wind {
    fn tick(&mut self, world: &mut World) {
        world.set_gravity([world.input().axes().x * 0.1, 0.25]);
    }

    fn begin_contact(&mut self, world: &mut World, _: Contact) {
        world.add_score(1);
    }
}

#[test]
fn a_snapshot_from_any_tick_goes_on_bit_for_bit_to_a_pinned_hash() {
    let mut test = yard().test();
    let copies: Vec<_> = (0..20).map(|_| World::clone(test.run(23))).collect();
    for mut copy in copies {
        (copy.ticks()..test.ticks()).for_each(|_| copy.tick(&Input::NONE));
        assert_eq!(copy.hash(), test.hash());
    }
    assert!(test.score() > 100);
    assert_eq!(format!("{:016x}", test.hash()), "a5ddd898f073169b");
}

#[test]
fn a_save_resumes_bit_for_bit_in_flight_and_closely_in_a_heap() {
    let flight = || {
        Game::new("Flight").setup(|world| {
            let first = block(world, [0.0, 0.0])
                .moving_with(Motion { velocity: vec2(1.3, -7.0), spin: 0.07, drag: 0.01, ..default() })
                .id();
            block(world, [70.0, 0.0]).join(first, Joint::rod(70.0));
            // These two meet on the first tick after the save.
            world.spawn(Shape::rect([20.0, 90.0])).at([1000.0, 0.0]).body(Body::KINEMATIC).moving([3.0, 0.0]);
            block(world, [1282.5, 0.0]).moving([-0.5, 0.0]).body(Body { gravity: 0.0, bounce: 1.0, ..Body::DYNAMIC });
        })
    };
    let places = |world: &World| {
        world
            .all::<AnySprite>()
            .into_iter()
            .map(|id| world.sprite(id).map(|sprite| (sprite.position, sprite.angle)).unwrap())
            .collect::<Vec<_>>()
    };
    for (game, ticks, within) in [(flight as fn() -> Game, 200, 0.0), (yard, 3, 1.0)] {
        let (mut live, mut loaded) = (game().test(), game().test());
        let save = live.run(75).save().unwrap();
        loaded.load(&save).unwrap();
        assert_eq!(loaded.hash(), live.hash());
        for (live, loaded) in places(live.run(ticks)).into_iter().zip(places(loaded.run(ticks))) {
            assert!(live.0.distance(loaded.0) <= within && (live.1 - loaded.1).abs() <= within, "{live:?} {loaded:?}");
        }
        assert_eq!(loaded.check_replay(loaded.replay()).unwrap().hash(), loaded.hash());
    }
}

#[test]
fn it_verifies_alone_and_in_a_shell() {
    for game in [yard(), yard().kit(Kit::new())] {
        game.run_with("yard --headless --monkey --verify --seed 1 --ticks 900".split(' ')).unwrap();
    }
}

#[test]
fn a_suspended_games_replay_still_proves_its_score_and_a_saved_shell_keeps_its_ghost() {
    let folder = tempfile::tempdir().unwrap();
    let open = || yard().kit(Kit::new()).test_menus(Some(folder.path()));
    let mut test = open();
    test.run(190).choose("Play");
    test.hold(Button::RIGHT).run(40);
    test.quit().unwrap();

    let mut test = open();
    test.run(190).choose("Resume");
    let save = test.hold(Button::LEFT).run(120).save().unwrap();
    test.load(&save).unwrap();
    let replay = test.run(250).played_replay().unwrap();
    assert!(replay.is_proof() && replay.ticks() > 300);
    assert_eq!(test.check_replay(replay.clone()).unwrap().hash(), test.game().hash());

    test.replay_run(Slot::Ghost, replay).unwrap();
    let tick = |shell: &mut World, ticks| (0..ticks).try_for_each(|_| shell.tick_run(Slot::Ghost, &Input::NONE));
    tick(&mut test, 130).unwrap();
    let mut loaded = World::load(test.rules().clone(), &test.save().unwrap()).unwrap();
    tick(&mut loaded, 400).unwrap();
    assert!(loaded.playback_in(Slot::Ghost).unwrap().is_over());
}

#[test]
fn the_view_draws_shapes_joints_and_contacts() {
    let mut test = yard().test();
    test.all::<AnySprite>().into_iter().for_each(|id| test.sprite_mut(id).unwrap().tint = Color::hex(0x3b3560));
    test.add(PhysicsView);
    test.run(75).assert_screenshot("tests/screenshots/physics.png");
}
