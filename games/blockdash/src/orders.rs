//! From taps, drags, keys and pads to what a hero is told to do.

use dacapo::prelude::*;

use crate::board::Board;
use crate::bug::Bug;
use crate::effects;
use crate::hero::Hero;
use crate::stage::Stage;

#[data]
#[derive(Copy)]
pub enum Order {
    /// Walk or dash to this block.
    Go(IVec2),
    Target(SpriteId),
    /// Throw the comet at the targets.
    Throw,
    /// The player has asked for what can't be done.
    Impossible,
}

/// A player's keys or pad.
#[data]
#[derive(Copy, Default)]
pub struct Keys {
    /// The jump block that Dash leads to. It is marked once they have used a key.
    pub aim: Option<IVec2>,
    pub used: bool,
    pub steering: bool,
    /// How many jump blocks they have passed over, and from where.
    skipped: (usize, IVec2, IVec2),
    /// When Shoot, if it is held, adds a target.
    next_target: Tick,
}

impl Keys {
    /// The way that they are steering, and what else they want.
    pub fn read(&mut self, world: &World, board: &Board, hero: &Hero) -> (Option<IVec2>, Vec<Order>) {
        let (input, mut orders) = (world.player(hero.player.into()), Vec::new());
        let steering = Iso::steer(input.axes());
        self.used = (self.used || steering.is_some() || input.controls().buttons != 0) && input.tap().is_none();
        self.steering = steering.is_some();

        let (from, facing) = (hero.walker.block, steering.unwrap_or(hero.walker.way));
        let skipped = if (self.skipped.1, self.skipped.2) == (from, facing) { self.skipped.0 } else { 0 };
        self.skipped = (skipped + usize::from(input.pressed(Button::X)), from, facing);
        if self.used {
            // What leads off the platform comes first, and then what is most nearly ahead.
            let mut jumps: Vec<_> = board.dashes(from).collect();
            jumps.sort_by_cached_key(|&to| {
                (board.joined(from, to), -(board.cell(to) - board.cell(from)).signum().dot(facing))
            });
            self.aim = jumps.get(self.skipped.0 % jumps.len().max(1)).copied();
        }
        if input.pressed(Button::A) {
            orders.push(self.aim.map_or(Order::Impossible, Order::Go));
        }

        if input.pressed(Button::B) || (input.held(Button::B) && world.now() >= self.next_target) {
            let free = world
                .each::<Bug>()
                .filter(|(sprite, bug)| !hero.targets.contains(&sprite.id()) && hero.can_target(board, bug));
            let nearest = free.min_by(|a, b| a.1.place.distance(hero.place).total_cmp(&b.1.place.distance(hero.place)));
            orders.extend(
                nearest
                    .map(|(sprite, _)| Order::Target(sprite.id()))
                    .or(input.pressed(Button::B).then_some(Order::Impossible)),
            );
            self.next_target = world.now() + Ticks(11);
        }
        orders.extend(input.released(Button::B).then_some(Order::Throw));
        (steering, orders)
    }
}

/// Follows the mouse and the fingers.
#[behavior]
#[derive(Default)]
pub struct Pointing {
    strokes: Vec<Stroke>,
}

#[data]
#[derive(Copy)]
struct Stroke {
    pointer: (u8, u8),
    hero: SpriteId,
    last: Vec2,
}

/// How near a bug's middle a pointer must pass.
const GRASP: f32 = 27.0;

/// The bugs that a hero can target and that a pointer has passed over, nearest first.
fn swept(world: &World, board: &Board, hero: &Hero, from: Vec2, to: Vec2) -> Vec<SpriteId> {
    let miss = |at: Vec2| {
        at.distance(from.lerp(to, ((at - from).dot(to - from) / from.distance_squared(to).max(1.0)).clamp(0.0, 1.0)))
    };
    let bugs = world.each::<Bug>().map(|(sprite, bug)| (sprite.position + bug.waist(), sprite.id(), bug));
    let mut hit: Vec<_> = bugs.filter(|(at, _, bug)| miss(*at) < GRASP && hero.can_target(board, bug)).collect();
    hit.sort_by(|a, b| a.0.distance(from).total_cmp(&b.0.distance(from)));
    hit.into_iter().map(|(_, id, _)| id).collect()
}

/// What a tap means to a hero, if it means anything.
fn meaning(world: &World, board: &Board, hero: &Hero, at: Vec2) -> Option<Order> {
    let target = swept(world, board, hero, at, at).first().map(|&id| Order::Target(id));
    let mut lying = world
        .each::<Bug>()
        .filter(|(sprite, bug)| !bug.is_awake() && (sprite.position + bug.waist()).distance(at) < GRASP * 0.7);
    // A tap just off a block, as on its side, counts as on it.
    let place = Stage::of(world).iso().to_grid(at);
    let block = Some(board.nearest(place)).filter(|&block| (board.place(block) - place).abs().max_element() < 0.95);
    let blocks = lying.next().and_then(|(_, bug)| bug.block(board)).into_iter().chain(block);
    target.or(blocks.into_iter().find(|&block| hero.can_reach(board, block)).map(Order::Go))
}

impl Pointing {
    /// The mouse is its player's own. On a shared screen, a finger serves the nearer hero who can do as it says.
    fn press(&mut self, world: &mut World, board: &Board, pointer: PointerEvent) {
        let at = pointer.position;
        let heroes = world
            .each::<Hero>()
            .filter(|(_, hero)| hero.player == pointer.player || (pointer.index > 0 && pointer.player == 0));
        let readings = heroes.map(|(sprite, hero)| {
            (sprite.id(), hero.player, meaning(world, board, hero, at), sprite.position.distance(at))
        });
        let best = readings.min_by(|a, b| a.2.is_none().cmp(&b.2.is_none()).then(a.3.total_cmp(&b.3)));
        let Some((hero, player, order, _)) = best else { return };
        self.strokes.push(Stroke { pointer: (pointer.player, pointer.index), hero, last: at });
        world.send(hero, order.unwrap_or(Order::Impossible));
        match order {
            Some(Order::Go(block)) => {
                effects::ripple(world, Stage::of(world).iso().to_world(board.place(block)), effects::color(player))
            }
            None => effects::ripple(world, at, Color::hex(0x8a86a8)),
            _ => {}
        }
    }
}

impl Behavior for Pointing {
    fn pointer(&mut self, world: &mut World, pointer: PointerEvent) {
        let stage = Stage::of(world);
        let stroke = self.strokes.iter().position(|stroke| stroke.pointer == (pointer.player, pointer.index));
        match (pointer.kind, stroke) {
            _ if pointer.button != PointerButton::Left => {}
            (PointerKind::Down, None) if stage.has_arrived(world.now()) => {
                self.press(world, &stage.board(world), pointer)
            }
            (PointerKind::Move, Some(stroke)) => {
                let Stroke { hero, last, .. } = &mut self.strokes[stroke];
                let from = std::mem::replace(last, pointer.position);
                let bugs = world.get::<Hero>(*hero).map(|own| swept(world, &stage.board(world), own, from, *last));
                bugs.into_iter().flatten().for_each(|bug| world.send(*hero, Order::Target(bug)));
            }
            (PointerKind::Up, Some(stroke)) => world.send(self.strokes.remove(stroke).hero, Order::Throw),
            _ => {}
        }
    }
}
