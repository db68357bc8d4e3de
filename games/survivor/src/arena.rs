//! The garden, and the way through it to the players.

use dacapo::prelude::*;

const TILE: f32 = 16.0;

pub(crate) fn add_layers(world: &mut World) {
    world.add_layer("actors", Layer { order: 1, sort_by_y: true, ..default() });
    world.add_layer("glow", Layer { order: 2, ..default() });
}

/// Lights the ground and those on it. The layer "glow" shines by itself.
pub(crate) fn set_ambient(world: &mut World, ambient: Color) {
    world.set_lighting(Lighting { layer: "actors".into(), depth: 12.0, ..Lighting::ambient(ambient) });
}

/// Lays the garden out, and returns where the players start.
pub(crate) fn lay_out(world: &mut World) -> Vec2 {
    let map = world.spawn_map("arena");
    for lamp in map.objects_of("lamp") {
        let light = Light { intensity: 1.1, ..Light::point(84.0, Color::hex(0xffb060)) };
        world.spawn("props/lamp").on("actors").at(lamp.position).light(light);
    }
    let start = map.objects_of("start").next().map_or(map.bounds.center(), MapObject::center);
    world.camera().teleport(start).bounds = Some(map.bounds);
    start
}

/// What is behind the menus.
pub(crate) fn garden(world: &mut World) {
    let start = lay_out(world);
    set_ambient(world, Color::hex(0x484e88));
    for (look, x) in [("hero/amber/idle", -215.0), ("hero/teal/idle", 215.0)] {
        let mut hero = world.spawn(look);
        hero.on("actors").at(start + vec2(x, 40.0)).light(Light::point(150.0, Color::hex(0xffd9a0))).flip_x = x > 0.0;
        let id = hero.id();
        let color = [crate::GOLD, Color::hex(0xff7040)];
        let (life, speed) = (Ticks(150), 0.1..0.4);
        let motes = Particles { count: 1, life, speed, drag: 0.0, radius: 70.0, color, ..Particles::of("bits/dot") };
        world.trail(id, Ticks(12), motes).on("glow");
    }
}

/// Where the players are, and the way to them from anywhere. Every foe reads it.
#[data]
pub struct Scent {
    /// Those who are standing.
    pub heroes: Vec<Vec2>,
    ways: Field,
}

fn cell(at: Vec2) -> IVec2 {
    (at / TILE).as_ivec2()
}

impl Scent {
    /// Notes where the players are. The ways are found again only now and then, since they change slowly.
    pub(crate) fn leave(world: &mut World, heroes: Vec<Vec2>) {
        let old = world.value::<Self>().filter(|_| heroes.is_empty() || !world.now().0.is_multiple_of(20));
        let ways = old.map(|old| old.ways.clone()).unwrap_or_else(|| {
            let (size, walls) = (cell(world.map("arena").bounds.max), world.tiles("walls"));
            let open = |cell| walls.is_none_or(|walls| walls.get(cell).is_none());
            Paths::new(size, open).diagonal().field(heroes.iter().map(|&at| cell(at)))
        });
        world.set_value(Self { heroes, ways });
    }

    /// The world's, during a night.
    pub fn of(world: &World) -> &Self {
        world.value().expect("a night begins by leaving one")
    }

    /// Whether a walker can stand here.
    #[inline]
    pub fn is_open(&self, at: Vec2) -> bool {
        self.ways.distance(cell(at)).is_some()
    }

    /// From here to the nearest player.
    #[inline]
    pub(crate) fn toward(&self, at: Vec2) -> Option<Vec2> {
        let gaps = self.heroes.iter().map(|hero| *hero - at);
        gaps.reduce(|one, other| if other.length_squared() < one.length_squared() { other } else { one })
    }

    /// The way to walk: `straight` at a player, unless a wall calls for going round.
    #[inline]
    pub(crate) fn way(&self, at: Vec2, straight: Vec2) -> Vec2 {
        let (here, Some(next)) = (cell(at), self.ways.next(cell(at))) else { return straight };
        let step = (next - here).as_vec2();
        if next == here || (step.dot(straight) > 0.8 && self.is_open(at + straight * 10.0)) {
            return straight;
        }
        ((next.as_vec2() + 0.5) * TILE - at).normalize_or_zero()
    }
}
