//! Bodies and joints, with the debug view over them. A click drops a ball, and the arrows tilt gravity.

use dacapo::prelude::*;

#[behavior]
struct Sandbox;

impl Behavior for Sandbox {
    fn tick(&mut self, world: &mut World) {
        world.set_gravity([world.input().axes().x * 0.2, 0.25]);
        if let Some(at) = world.input().tap() {
            world.spawn(Shape::circle(12.0)).at(at).body(Body { bounce: 0.6, ..Body::DYNAMIC });
        }
    }

    fn begin_contact(&mut self, world: &mut World, contact: Contact) {
        if contact.speed > 3.0 {
            world.burst(contact.point, Particles { count: 5, ..default() });
        }
    }
}

fn setup(world: &mut World) {
    let bowl =
        [[0.0, 60.0], [40.0, 300.0], [200.0, 330.0], [600.0, 330.0], [640.0, 60.0], [640.0, 360.0], [0.0, 360.0]];
    let ground = world.spawn(Shape::polygon(bowl)).tinted(Color::hex(0x3b3560)).body(Body::FIXED).id();
    for row in 0..6u8 {
        world
            .spawn(Shape::rect([28.0, 28.0]))
            .at([420.0, 316.0 - f32::from(row) * 28.0])
            .tinted(Color::hex(0xb9793f))
            .body(Body::DYNAMIC);
    }
    let rope = Joint { other_anchor: vec2(330.0, 40.0), ..Joint::rope(200.0) };
    world
        .spawn(Shape::circle(22.0))
        .at([130.0, 40.0])
        .tinted(Color::hex(0x7d8fb8))
        .body(Body::DYNAMIC)
        .join(ground, rope);
    let mill = JointKind::Hinge { limits: None, motor: Some(0.03) };
    world.spawn(Shape::rounded([90.0, 12.0], 6.0)).at([540.0, 160.0]).body(Body::DYNAMIC).join(ground, mill.into());
    world.add(Sandbox);
    world.add(PhysicsView);
}

fn main() -> dacapo::Result {
    Game::new("Physics").setup(setup).run()
}
