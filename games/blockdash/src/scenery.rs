//! The blocks as sprites, the islands behind the menus, and the ending.

use dacapo::prelude::*;

use crate::floor::{Floor, Jump};
use crate::stage::Stage;
use crate::{GOLD, SCREEN, effects, sky};

pub fn add_layers(world: &mut World) {
    world.add_layer("sky", Layer { order: -60, fixed: true, ..default() });
    for (name, order, sort_by_y) in
        [("blocks", -50, true), ("marks", -40, false), ("actors", -30, true), ("effects", -20, false)]
    {
        world.add_layer(name, Layer { order, sort_by_y, ..default() });
    }
}

/// A plain block of the material that a floor has, in a chequer.
fn plain(floor: u8, cell: IVec2) -> String {
    let material = ["meadow", "sand", "brick", "ice", "gold"][usize::from(floor.saturating_sub(1) / 10).min(4)];
    format!("blocks/{material}_{}", if cell.element_sum() % 2 == 0 { "light" } else { "dark" })
}

pub fn lay_blocks(world: &mut World, stage: Stage, floor: &Floor) {
    let mut blocks = Vec::new();
    for (home, block) in floor.blocks().filter_map(|home| Some((home, floor.block(home)?))) {
        let look = match (block.jump, block.mover) {
            (Some(Jump::Green), _) => "blocks/green".into(),
            (Some(Jump::Blue), _) => "blocks/blue".into(),
            (None, Some(_)) => "blocks/mover".into(),
            (None, None) => plain(stage.number, home),
        };
        let mut sprite = world.spawn(&look);
        sprite.on("blocks").at(stage.iso().center_of(home));
        if block.mover.is_some() {
            sprite.child("blocks/thruster").at([0.0, 36.0]).depth(-1);
        }
        blocks.push((sprite.id(), home));
    }
    world.add(Blocks { floor: stage.number, blocks });
}

/// Moves a floor's blocks, and takes them away once the camera has left.
#[behavior]
struct Blocks {
    floor: u8,
    blocks: Vec<(SpriteId, IVec2)>,
}

impl Behavior for Blocks {
    fn tick(&mut self, world: &mut World) {
        let stage = Stage::of(world);
        if stage.number != self.floor {
            if world.now() >= stage.arrival {
                self.blocks.iter().for_each(|&(id, _)| _ = world.despawn(id));
                world.remove_self();
            }
            return;
        }
        let board = stage.board(world);
        for &(id, home) in self.blocks.iter().filter(|_| !board.floor.movers.is_empty()) {
            world
                .sprite_mut(id)
                .into_iter()
                .for_each(|mut block| block.position = stage.iso().to_world(board.place(home)));
        }
        if board
            .floor
            .movers
            .iter()
            .any(|mover| mover.is_moving(board.time.saturating_sub(1)) && !mover.is_moving(board.time))
        {
            world.play("sounds/dock");
        }
    }
}

/// What is behind the menus.
pub fn skyline(world: &mut World) {
    world.set_value(Stage { number: 4, ..default() });
    sky::add(world);
    let cast: [&[(&str, [i32; 2])]; 2] = [
        &[("ember/front_walk", [1, 1]), ("frost/front_idle", [0, 2])],
        &[
            ("snout/front_walk", [2, 0]),
            ("beetle/front_walk", [0, 1]),
            ("spider/front_walk", [2, 2]),
            ("bat/front_walk", [-1, -2]),
        ],
    ];
    for (side, (center, jump)) in
        [(vec2(150.0, 350.0), "blocks/green"), (vec2(810.0, 320.0), "blocks/blue")].into_iter().enumerate()
    {
        let iso = Iso::centered(Vec2::ZERO, IVec2::splat(3), vec2(80.0, 44.0));
        let mut island = world.spawn(());
        let bob =
            |by: f32| Step::Tween(To::Position(center + vec2(0.0, by)), Ticks(110 + 25 * side as u32), Ease::InOut);
        island.on("blocks").at(center).repeat([bob(12.0), bob(0.0)]);
        for cell in (0..9).map(|at| ivec2(at % 3, at / 3)) {
            let look = if cell == ivec2(2, 1) { jump.into() } else { plain(1 + 20 * side as u8, cell) };
            island.child(&look).at(iso.center_of(cell));
        }
        for &(look, cell) in cast[side] {
            island.child(look).at(iso.center_of(cell)).flip_x = side == 1;
        }
    }
}

/// The ending.
pub fn celebrate(world: &mut World) {
    world.music_with("music/ending", Music { once: true, ..default() });
    let appear =
        |wait, scale| [Step::Wait(Ticks(wait)), Step::Tween(To::Scale(Vec2::splat(scale)), Ticks(30), Ease::OutBack)];
    let (theme, middle) = (Theme::of(world), SCREEN.x / 2.0);
    let mut veil = world.spawn(Shape::rect(SCREEN));
    veil.on("ui").at(SCREEN / 2.0).tinted(theme.ink.with_alpha(0.0)).tween(To::Alpha(0.45), Ticks(90), Ease::InOut);
    let spin = Motion { spin: 0.01, ..default() };
    world.spawn("sky/sun").on("ui").at([middle, 190.0]).scaled(0.0).moving_with(spin).sequence(appear(60, 2.2));
    world.spawn("trophy").on("ui").at([middle, 190.0]).scaled(0.0).sequence(appear(70, 1.0));
    world
        .spawn(theme.banner("All fifty floors!", 60.0))
        .on("ui")
        .at([middle, 345.0])
        .tinted(GOLD)
        .scaled(0.0)
        .sequence(appear(110, 1.0));
    for (line, y, wait) in [
        ("The last bug is in the bag, and the city wakes to a clear sky.", 410.0, 220),
        ("Thank you for playing.", 452.0, 400),
    ] {
        // They are wider than the result's card, and so go before it comes.
        let steps = [&appear(wait, 1.0)[..], &Step::fade(Ticks(690 - wait), Ticks(24))].concat();
        world.spawn(theme.banner(line, 26.0)).on("ui").at([middle, y]).scaled(0.0).sequence(steps);
    }
    world.add(Fireworks);
}

#[behavior]
struct Fireworks;

impl Behavior for Fireworks {
    fn tick(&mut self, world: &mut World) {
        if world.now().0.is_multiple_of(17) {
            let at = world.random().inside(Rect::new(60.0, 50.0, SCREEN.x - 120.0, 330.0));
            let color = [
                Color::WHITE,
                *world.random().pick(&[GOLD, effects::color(0), effects::color(1), Color::hex(0xff4f8b)]),
            ];
            let shell = Particles {
                count: 46,
                life: Ticks(70),
                speed: 3.0..7.0,
                drag: 0.06,
                gravity: vec2(0.0, 0.025),
                ..Particles::of("spark")
            };
            world
                .burst(
                    at,
                    Particles { color: [color[1].mix(color[0], 0.4), color[1]], spin: 0.1, scale: [1.3, 0.0], ..shell },
                )
                .on("ui");
        }
    }
}
