//! Discs that push each other.

use dacapo::prelude::*;

const GOAL: Vec2 = vec2(300.0, 200.0);

#[behavior]
struct Member {
    disc: Disc,
    speed: f32,
    jostle: Jostle,
}

impl SpriteBehavior for Member {
    fn tick(&mut self, me: &mut Me) {
        let step = (GOAL - me.position).normalize_or_zero() * self.speed;
        me.position = self.jostle.walk(me.position, step, |place| place.x > 0.0);
    }
}

#[behavior]
struct Usher;

impl Behavior for Usher {
    fn tick(&mut self, world: &mut World) {
        world.jostle::<Member>(|member| member.disc, |member, jostle| member.jostle = jostle);
    }
}

fn settle(members: impl IntoIterator<Item = (Vec2, f32, f32)>, speed: f32, ticks: u32) -> Vec<Vec2> {
    let mut test = Game::new("Crowd").setup(|world| _ = world.add(Usher)).test();
    for (at, radius, weight) in members {
        test.spawn(()).at(at).with(Member { disc: Disc { radius, weight }, speed, jostle: default() });
    }
    test.run(ticks).each::<Member>().map(|(sprite, _)| sprite.position).collect()
}

fn least_gap(places: &[Vec2]) -> f32 {
    let pairs = places.iter().enumerate().flat_map(|(at, one)| places[..at].iter().map(|other| one.distance(*other)));
    pairs.fold(f32::MAX, f32::min)
}

#[test]
fn the_lighter_gives_way_even_to_one_far_larger_and_nobody_goes_where_it_is_shut() {
    let places =
        settle([(vec2(100.0, 0.0), 40.0, 99.0), (vec2(130.0, 0.0), 2.0, 1.0), (vec2(100.0, 9.0), 0.0, 1.0)], 0.0, 60);
    assert!((places[1].x - places[0].x - 42.0).abs() < 0.01 && places[0].x > 99.0, "{places:?}");
    assert_eq!(places[2], vec2(100.0, 9.0));
    let places = settle([(vec2(0.5, 0.0), 5.0, 1.0), (vec2(2.0, 0.0), 5.0, 1.0)], 0.0, 60);
    assert!(places[0].x > 0.0 && least_gap(&places) > 9.9, "{places:?}");
}

#[test]
fn a_deep_crowd_that_presses_on_one_spot_keeps_most_of_its_spacing() {
    let mut random = Random::new(1);
    let places = settle((0..1500).map(|_| (random.inside(Rect::around(GOAL, [560.0; 2])), 5.0, 1.0)), 0.5, 600);
    let reach = places.iter().map(|place| place.distance(GOAL)).fold(0.0, f32::max);
    // Discs that only touch would reach 204.
    assert!((170.0..230.0).contains(&reach) && least_gap(&places) > 5.0, "{reach}, {}", least_gap(&places));
}

#[test]
fn a_heap_on_one_spot_spreads_out_and_one_far_off_or_nowhere_does_no_harm() {
    let strays = [vec2(1e30, -1e30), Vec2::NAN, Vec2::INFINITY].map(|at| (at, 5.0, 0.0));
    assert_eq!(settle(std::iter::repeat_n((GOAL, 5.0, 1.0), 9).chain(strays), 0.0, 200).len(), 12);
    assert!(least_gap(&settle(std::iter::repeat_n((GOAL, 5.0, 1.0), 200), 0.0, 300)) > 9.0);
}
