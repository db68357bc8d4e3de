//! The physics' promises, tested through its public API.

mod bodies;
mod casts;
mod contacts;
mod copies;
mod ground;
mod joints;
mod mistakes;

use dacapo::prelude::*;

const FLOOR: f32 = 300.0;

/// An empty world. Tests fill it from outside.
fn space() -> Test {
    Game::new("Physics").test()
}

fn weightless() -> Test {
    let mut test = space();
    test.set_gravity(Vec2::ZERO);
    test
}

fn floor(world: &mut World) -> SpriteId {
    world.spawn(Shape::rect([4000.0, 40.0])).at([320.0, FLOOR + 20.0]).body(Body::FIXED).id()
}

/// A dynamic box 20 across.
fn block(world: &mut World, at: impl Into<Vec2>) -> Me<'_> {
    let id = world.spawn(Shape::rect([20.0, 20.0])).at(at).body(Body::DYNAMIC).id();
    world.sprite_mut(id).unwrap()
}

fn place(world: &World, id: SpriteId) -> Vec2 {
    world.position_of(id).unwrap()
}

#[track_caller]
fn assert_near(found: Vec2, wanted: impl Into<Vec2>, within: f32) {
    let wanted = wanted.into();
    assert!(found.distance(wanted) <= within, "{found} isn't within {within} of {wanted}");
}
