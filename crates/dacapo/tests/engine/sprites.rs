//! Ids, children, and reaching one behavior from another.

use std::f32::consts::FRAC_PI_2;

use dacapo::prelude::*;

use crate::scenes::{Mark, game, start};

#[test]
fn an_id_never_finds_the_sprite_that_took_its_place() {
    let mut test = game().test();
    let old = test.spawn("box").with(Mark).id();
    assert!(test.despawn(old) && !test.despawn(old));
    let new = test.run(1).spawn("box").with(Mark).id();
    assert!(test.sprite(old).is_none() && test.get::<Mark>(old).is_none() && test.sprite(new).is_some());
}

#[test]
fn a_child_turns_scales_and_flips_with_its_parent_unless_it_is_upright() {
    let mut test = game().test();
    let mut ship = test.spawn("ship");
    ship.at([100.0, 50.0]).rotated(FRAC_PI_2).scaled(2.0);
    let (gun, shield) = (ship.child("box").at([10.0, 0.0]).rotated(0.25).id(), ship.child("box").upright().id());
    let ship = ship.id();
    assert!(test.position_of(gun).unwrap().abs_diff_eq(vec2(100.0, 70.0), 1e-4));
    assert_eq!([gun, shield].map(|id| test.sprite(id).unwrap().world_angle()), [FRAC_PI_2 + 0.25, 0.0]);
    test.sprite_mut(ship).unwrap().rotated(0.0).flip_x = true;
    assert_eq!((test.position_of(gun).unwrap(), test.sprite(gun).unwrap().world_angle()), (vec2(80.0, 50.0), -0.25));
    assert_eq!(test.sprite_mut(ship).unwrap().launch("box", 3.0).velocity(), vec2(-3.0, 0.0));
}

#[test]
fn a_behavior_reaches_others_of_its_own_type_while_it_runs() {
    #[behavior]
    struct Thief(u32);

    impl SpriteBehavior for Thief {
        fn tick(&mut self, me: &mut Me) {
            for other in me.all::<Thief>() {
                if let Some(other) = me.get_mut::<Thief>(other) {
                    self.0 += std::mem::take(&mut other.0);
                }
            }
            // Enough to move the column that this behavior came out of.
            (0..100).for_each(|_| _ = me.in_state("later", |world| world.spawn(()).with(Thief(0)).id()));
        }
    }

    let thieves = |world: &mut World| [1, 2, 4].into_iter().for_each(|loot| _ = world.spawn(()).with(Thief(loot)));
    let mut test = game().state("now", thieves).state("later", |_| {}).test();
    assert_eq!(test.run(1).each::<Thief>().map(|(_, thief)| thief.0).collect::<Vec<_>>(), [0, 0, 7]);
}

#[test]
fn a_despawned_sprite_can_be_read_in_end() {
    #[behavior]
    struct Bomb;

    impl SpriteBehavior for Bomb {
        fn end(&mut self, me: &mut Me, _: Ending) {
            me.spawn("blink").with(Mark);
        }
    }

    let mut test =
        start(|world| _ = world.spawn(()).at([5.0, 0.0]).sequence([Step::Despawn]).child(()).at([1.0, 2.0]).with(Bomb));
    assert_eq!((test.run(1).find::<Mark>().unwrap().position, test.sprite_count()), (vec2(6.0, 2.0), 1));
}

#[test]
fn two_types_with_one_name_are_an_error() {
    macro_rules! twin {
        ($module:ident) => {
            mod $module {
                #[dacapo::behavior]
                pub struct Twin;
                impl dacapo::Behavior for Twin {}
            }
        };
    }
    twin!(left);
    twin!(right);
    let game = game().setup(|world| _ = (world.add(left::Twin), world.add(right::Twin)));
    let problem = game.try_test().err().unwrap().to_string();
    assert!(
        problem.starts_with("Twin is the name of types in engine::sprites::left and engine::sprites::right"),
        "{problem}"
    );
}

#[test]
fn the_hot_record_is_small() {
    assert_eq!(size_of::<Sprite>(), 40);
}
