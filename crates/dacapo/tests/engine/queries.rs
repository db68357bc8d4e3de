//! Overlap and nearest queries.

use dacapo::prelude::*;

use crate::scenes::{Mark, Tally, game, start};
use crate::spy::{on, on_sprite};

#[test]
fn the_index_agrees_with_looking_at_every_sprite() {
    let mut test = game().test();
    let mut random = Random::new(3);
    let field = Rect::new(-2000.0, -500.0, 4000.0, 1000.0);
    let ids: Vec<_> = (0..3000).map(|_| test.spawn("box").with(Mark).id()).collect();
    for round in 0..300 {
        // All at first, and then a few at a time, so that both fresh grids and edited ones are searched.
        for _ in 0..if round == 0 { 9000 } else { 5 } {
            let mut sprite = test.sprite_mut(*random.pick(&ids)).unwrap();
            sprite.at(random.inside(field) * *random.pick(&[1.0, 1.0, 1.0, 1.0, 1.0, 0.01, 1e5]));
            sprite.rotated(random.range(0.0..3.0)).scaled(*random.pick(&[1.0, 1.0, 1.0, 1.0, 0.0, 0.1, 8.0, 70.0]));
            if random.chance(0.2) {
                sprite.hitbox(Area::circle(6.0).at([30.0, 0.0]));
            }
        }
        let (point, reach) = (random.inside(field.grown(300.0)), *random.pick(&[0.0, 15.0, 200.0, 1e6]));
        let area =
            if round % 2 == 0 { Area::circle(reach).at(point) } else { Area::rect([reach, reach / 3.0]).at(point) };
        let sprites = || ids.iter().map(|&id| test.sprite(id).unwrap());
        let overlapping: Vec<_> =
            sprites().filter(|sprite| sprite.area().meets(&area)).map(|sprite| sprite.id()).collect();
        assert_eq!(*test.overlapping::<Mark>(area), overlapping, "round {round}");
        let near = sprites()
            .map(|sprite| (sprite.position.distance(point), sprite.id()))
            .filter(|(distance, _)| *distance <= reach);
        assert_eq!(
            test.nearest::<AnySprite>(point, reach),
            near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id),
            "round {round}"
        );
    }
}

#[test]
fn a_turned_box_is_hit_only_where_it_is() {
    let test = start(|world| _ = world.spawn("box").rotated(std::f32::consts::FRAC_PI_4));
    let hits = |area: Area| test.overlapping::<AnySprite>(area).len();
    assert_eq!([vec2(6.0, 6.0), vec2(6.0, -6.0)].map(|point| hits(point.into())), [1, 0]);
    assert_eq!([3.0, 4.0].map(|radius| hits(Area::circle(radius).at([6.0, -6.0]))), [0, 1]);
    assert_eq!([4.0, 6.0].map(|side| hits(Area::rect([side, side]).at([6.0, -6.0]))), [0, 1]);
}

#[test]
fn a_tick_sees_where_sprites_were_at_its_start_but_not_the_despawned() {
    let mut test = game().test();
    let [mover, doomed] = [(); 2].map(|()| test.spawn("box").with(Mark).id());
    test.spawn(()).with(on_sprite("S"));
    on("S.tick", move |world| {
        world.sprite_mut(mover).unwrap().at([500.0, 0.0]);
        world.despawn(doomed);
        world.spawn("box").with(Mark);
        assert_eq!(*world.overlapping::<Mark>(Vec2::ZERO), [mover]);
        world.set_value(Tally(1));
    });
    assert!(test.run(1).value::<Tally>().is_some());
    assert_eq!(*test.overlapping::<Mark>(vec2(500.0, 0.0)), [mover]);
}

#[test]
fn a_sprite_does_not_find_itself_and_one_that_is_nowhere_is_not_found() {
    let mut test = game().test();
    let [a, b, _, _] = [0.0, 15.0, f32::NAN, f32::INFINITY].map(|x| test.spawn("box").at([x, 0.0]).id());
    let sprite = test.sprite(a).unwrap();
    assert_eq!((&*sprite.touching::<AnySprite>(), sprite.nearest::<AnySprite>(f32::INFINITY)), (&[b][..], Some(b)));
    assert_eq!(test.nearest::<AnySprite>([f32::NAN, 0.0], f32::INFINITY), None);
}
