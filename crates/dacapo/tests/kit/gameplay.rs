//! Popups, particles, paths and isometric grids.

use dacapo::prelude::*;
use proptest::prelude::*;

fn areas(world: &World) -> Vec<Rect> {
    world.the::<Popups>().unwrap().areas().collect()
}

#[test]
fn a_popup_goes_above_unless_the_player_is_going_there_and_is_sized_for_its_badges() {
    let place = |popup| {
        let mut test = Game::new("Popups").size(960, 540).test();
        test.popup([480.0, 270.0], popup);
        areas(&test)[0]
    };
    let way =
        |facing| (place(Popup { facing, ..Popup::points(100) }).center() - vec2(480.0, 270.0)).normalize().round();
    assert_eq!([Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_Y].map(way), [Vec2::NEG_Y, Vec2::NEG_Y, Vec2::NEG_Y, Vec2::Y]);
    let heights = [(1, 1, 0), (2, 1, 0), (2, 3, 0), (2, 3, 2)]
        .map(|(chain, combo, lives)| place(Popup { chain, combo, lives, ..default() }).size().y);
    assert_eq!(heights, [32.0, 55.0, 78.0, 124.0]);
}

#[test]
fn popups_at_one_place_take_the_alternates_and_leave_the_way_ahead_clear() {
    let mut test = Game::new("Popups").test();
    for chain in 1..=3 {
        test.popup([320.0, 180.0], Popup { chain, facing: Vec2::X, lives: chain / 3, ..Popup::points(1500) });
    }
    assert!(areas(&test).iter().all(|area| !area.meets(Rect::new(330.0, 170.0, 100.0, 20.0))));
    test.run(20).assert_screenshot("tests/screenshots/kit-popups.png");
    assert!(areas(test.run(60)).is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, failure_persistence: None, ..default() })]

    #[test]
    fn popups_never_overlap_or_leave_the_view(seed: u64, count in 1..250) {
        let (mut test, mut random) = (Game::new("Popups").size(400, 300).test(), Random::new(seed));
        for _ in 0..count {
            let [chain, combo, lives] = [(); 3].map(|()| random.range(0..3));
            let popup = Popup { points: random.range(-50..10_000_000), chain, combo, lives, facing: random.direction() };
            test.run(random.range(0..6u32) / 5).popup(random.inside(Rect::new(-50.0, -50.0, 500.0, 400.0)), popup);
            let all = areas(&test);
            let (newest, older) = all.split_last().unwrap();
            prop_assert!(older.iter().all(|other| !other.meets(*newest)) && test.view().grown(0.01).union(*newest) == test.view().grown(0.01));
        }
    }

    #[test]
    fn a_path_is_legal_and_costs_what_the_field_says(seed: u64, diagonal: bool) {
        let mut random = Random::new(seed);
        let costs: Vec<_> = (0..144).map(|_| random.chance(0.75).then(|| random.range(1..=4u32))).collect();
        let cost = |cell: IVec2| costs[(cell.y * 12 + cell.x) as usize];
        let paths = if diagonal { Paths::weighted([12, 12], cost).diagonal() } else { Paths::weighted([12, 12], cost) };
        let (goal, field) = (ivec2(6, 6), paths.field([[6, 6]]));
        for from in (0..144).map(|at| ivec2(at % 12, at / 12)).filter(|&from| cost(from).is_some()) {
            let total = |way: Vec<IVec2>| {
                let steps = std::iter::once(&from).chain(&way).zip(&way).map(|(&a, &b)| {
                    assert!((b - a).abs().max_element() == 1 && cost(ivec2(a.x, b.y)).and(cost(ivec2(b.x, a.y))).is_some());
                    cost(b).unwrap() * if a.x == b.x || a.y == b.y { 70 } else { 99 }
                });
                steps.sum::<u32>() as f32 / 70.0
            };
            let followed = std::iter::successors(Some(from), |&at| field.next(at).filter(|_| at != goal)).skip(1).collect();
            prop_assert_eq!(paths.find(from, goal).map(total), field.distance(from));
            prop_assert_eq!(field.distance(from).map(|_| total(followed)), field.distance(from));
        }
    }
}

#[test]
fn a_path_goes_round_a_wall_and_there_is_none_through_it_or_off_the_grid() {
    let walled = Paths::new([5, 5], |cell| cell.x != 2 || cell.y == 4);
    assert_eq!(walled.find([0, 0], [4, 0]).unwrap().len(), 12);
    assert_eq!(walled.field([[4, 0], [0, 4]]).distance([1, 1]), Some(4.0));
    assert_eq!(
        [walled.find([0, 0], [0, 0]), walled.find([0, 0], [2, 0]), walled.find([i32::MIN, 0], [1, 1])],
        [Some(vec![]), None, None]
    );
    assert_eq!(Paths::new([5, 5], |cell| cell.x != 2).diagonal().find([0, 0], [4, 0]), None);
}

#[test]
fn an_isometric_grid_goes_to_the_world_and_back() {
    let iso = Iso::centered(vec2(100.0, 50.0), ivec2(3, 5), vec2(64.0, 32.0));
    assert_eq!((iso.center_of([1, 2]), iso.center_of([2, 2])), (vec2(100.0, 50.0), vec2(132.0, 66.0)));
    for cell in [ivec2(0, 0), ivec2(-3, 7), ivec2(2, -1)] {
        assert!(iso.corners(cell).iter().all(|corner| iso.cell_at(corner.lerp(iso.center_of(cell), 0.02)) == cell));
    }
    let pushes = [[0.0, -1.0], [1.0, -1.0], [1.0, 0.0], [1.0, 1.0], [-0.1, 1.0], [-1.0, 0.1], [0.1, 0.1]]
        .map(|push| Iso::steer(push.into()));
    assert_eq!(
        pushes,
        [IVec2::NEG_Y, IVec2::NEG_Y, IVec2::X, IVec2::X, IVec2::Y, IVec2::NEG_X]
            .map(Some)
            .into_iter()
            .chain([None])
            .collect::<Vec<_>>()[..]
    );
}

#[test]
fn particles_fly_as_they_are_told_leave_the_random_stream_alone_and_clean_up() {
    let [mut test, mut plain] = [(); 2].map(|()| Game::new("Particles").test());
    let one =
        Particles { count: 1, life: Ticks(100), spread: 0.0, speed: 3.0..3.0, drag: 0.0, scale: [1.0; 2], ..default() };
    test.burst([100.0, 100.0], Particles { gravity: vec2(0.0, 0.5), color: [Color::RED; 2], ..one });
    assert_eq!(test.run(20).picture().pixel(160, 200), Color::RED);

    let comet = test.spawn(()).at([50.0, 50.0]).moving([8.0, 3.0]).id();
    test.trail(comet, Ticks(2), Particles { color: [Color::YELLOW, Color::RED], speed: 0.0..2.0, ..default() });
    test.burst(
        [450.0, 100.0],
        Particles { count: 300, life: Ticks(90), color: [Color::BLUE; 2], blend: Blend::Add, ..default() },
    );
    test.run(40).assert_screenshot("tests/screenshots/kit-particles.png");
    test.stop_trail(comet);
    assert_eq!((test.run(100).sprite_count(), test.random().bits()), (1, plain.random().bits()));
}
