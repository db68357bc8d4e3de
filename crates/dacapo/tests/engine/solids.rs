//! Solid tiles and sprites, and moving and sliding among them.

use dacapo::prelude::*;

use crate::scenes::{Mark, png, with_files};

const TILESET: &str = r#"<tileset name="t" tilewidth="16" tileheight="16"><image source="t.png"/>
<tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
<tile id="1"><properties><property name="one_way" type="bool" value="true"/></properties></tile>
<tile id="2"><objectgroup><object x="0" y="16"><polygon points="0,0 16,0 16,-16"/></object></objectgroup></tile></tileset>"#;

/// `#` is solid, `-` one-way, `/` and `\` slopes, and `@` where a body of 10 x 14 has its feet. It falls.
fn level(rows: &'static [&'static str]) -> Test {
    let build = move |world: &mut World| {
        let mut tiles = Tiles::new("ground", Grid::square([16.0, 16.0]));
        for (cell, sign) in
            (0..).zip(rows).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, sign)| (ivec2(x, y), sign)))
        {
            tiles.set(
                cell,
                "#-/\\".find(sign).map(|id| Tile { flip_x: sign == '\\', ..Tile::new("t", id.min(2) as u32) }),
            );
            if sign == '@' {
                let mut body = world.spawn(());
                body.at(cell.as_vec2() * 16.0 + vec2(8.0, 16.0)).hitbox(Rect::new(-5.0, -14.0, 10.0, 14.0)).with(Mark);
                body.move_and_slide().motion().acceleration.y = 0.3;
            }
        }
        world.spawn(tiles);
    };
    with_files([("t.tsx", TILESET.into()), ("t.png", png(48, 16, |_, _| Color::WHITE))]).setup(build).test()
}

fn body(test: &mut Test) -> Me<'_> {
    let id = test.all::<Mark>()[0];
    test.sprite_mut(id).unwrap()
}

/// Walks for some ticks, and gives where the body is and what it touches after each.
fn walk(test: &mut Test, speed: f32, ticks: u32) -> Vec<(Vec2, Contacts)> {
    let step = |_| {
        body(test).motion().velocity.x = speed;
        let body = body(test.run(1));
        (body.position, body.contacts())
    };
    (0..ticks).map(step).collect()
}

#[track_caller]
fn assert_at(test: &mut Test, place: [f32; 2]) {
    let position = body(test).position;
    assert!(position.abs_diff_eq(place.into(), 0.01), "it is at {position}");
}

#[test]
fn a_body_glides_along_a_tiled_floor_and_stops_flush_at_a_wall() {
    let mut test = level(&["@        #", "##########"]);
    let steps = walk(&mut test, 1.7, 100);
    assert!(steps.iter().all(|(at, contacts)| (at.y - 16.0).abs() < 0.001 && contacts.floor));
    assert!(steps[..77].iter().all(|(_, contacts)| !contacts.right) && steps[77].1.right);
    assert_at(&mut test, [139.0, 16.0]);
}

#[test]
fn nothing_is_too_fast_to_stop() {
    let mut test = level(&["@", "", "", "", "", "", "", "", "#"]);
    body(&mut test).moving([0.0, 900.0]);
    assert_at(test.run(1), [8.0, 128.0]);
}

#[test]
fn a_ceiling_stops_a_jump() {
    let mut test = level(&["#", " ", "@", "#"]);
    body(&mut test).moving([0.0, -30.0]);
    assert!(body(test.run(1)).contacts().ceiling && body(&mut test).velocity().y == 0.0);
    assert_at(&mut test, [8.0, 30.0]);
}

#[test]
fn a_one_way_platform_is_passed_from_below_and_on_request() {
    let mut test = level(&["-", "@", "#"]);
    body(&mut test).moving([0.0, -5.5]);
    assert_at(test.run(60), [8.0, 0.0]);
    body(&mut test).drop_through();
    assert_at(test.run(60), [8.0, 32.0]);
}

#[test]
fn slopes_are_walked_up_and_down_at_full_speed_without_leaving_the_ground() {
    for speed in [0.4, 1.0, 2.3, 7.0] {
        let mut test = level(&["   /#\\       ", "@ /###\\      ", "#############"]);
        for direction in [1.0, -1.0] {
            let (start, ticks) = (body(&mut test).position.x, (130.0 / speed) as u32);
            let steps = walk(&mut test, speed * direction, ticks);
            assert!(
                steps.iter().all(|(_, contacts)| contacts.floor && !contacts.left && !contacts.right),
                "at speed {speed}"
            );
            assert!(steps.iter().any(|(at, _)| at.y.abs() < 0.01), "it never reached the top");
            assert_at(&mut test, [start + speed * direction * ticks as f32, 32.0]);
        }
    }
}

#[test]
fn a_body_stands_still_on_a_slope() {
    let mut test = level(&["@", "/", "#"]);
    assert_at(test.run(100), [8.0, 19.0]);
}

#[test]
fn a_moving_platform_carries_what_stands_on_it_in_any_direction() {
    for (solid, velocity) in
        [(Solid::Full, vec2(1.5, 0.0)), (Solid::OneWay, vec2(-1.0, -2.0)), (Solid::Full, vec2(0.5, 6.0))]
    {
        let mut test = level(&["@"]);
        let platform = test.spawn(Shape::rect([40.0, 8.0])).at([8.0, 20.0]).with(solid).id();
        test.run(2).sprite_mut(platform).unwrap().moving(velocity);
        assert!(walk(&mut test, 0.0, 20).iter().all(|(_, contacts)| contacts.ground == Some(platform)));
        assert_at(&mut test, (vec2(8.0, 16.0) + velocity * 20.0).into());
    }
}

#[test]
fn a_moving_solid_lifts_and_pushes_and_crushes_against_a_wall() {
    let mut test = level(&["@"]);
    test.spawn(Shape::rect([40.0, 8.0])).at([8.0, 60.0]).with(Solid::OneWay).moving([0.0, -5.0]);
    assert_at(test.run(20), [8.0, -44.0]);

    let mut test = level(&["@ #", "###"]);
    test.spawn(Shape::rect([10.0, 10.0])).at([-10.0, 8.0]).with(Solid::Full).moving([1.0, 0.0]);
    assert_at(test.run(18), [18.0, 16.0]);
    assert!(!body(&mut test).contacts().crushed && body(test.run(10)).contacts().crushed);
}

#[test]
fn from_above_a_body_slides_along_walls_and_fits_a_gap_of_its_own_size() {
    let mut test = level(&["####", "@   ", "####"]);
    body(&mut test)
        .hitbox(Rect::new(-8.0, -16.0, 16.0, 16.0))
        .moving_with(Motion { velocity: vec2(2.0, 2.0), ..default() });
    assert_at(test.run(10), [28.0, 32.0]);
}

#[test]
fn points_and_rays_find_solids() {
    let mut test = level(&["  /#", "-   "]);
    test.spawn(Shape::polygon([[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]])).at([100.0, 0.0]).with(Solid::Full);
    assert_eq!(
        [[50.0, 1.0], [46.0, 14.0], [34.0, 2.0], [8.0, 20.0], [102.0, 2.0], [108.0, 8.0]].map(|at| test.is_solid(at)),
        [true, true, false, false, true, false]
    );
    let hit = test.ray([0.0, 4.0], [200.0, 4.0]).unwrap();
    assert!(
        hit.position.abs_diff_eq(vec2(44.0, 4.0), 0.001) && hit.normal.abs_diff_eq(vec2(-1.0, -1.0).normalize(), 0.001)
    );
    assert_eq!((hit.cell, test.ray([0.0, -4.0], [200.0, -4.0])), (Some(ivec2(2, 0)), None));
}

#[test]
fn no_way_of_running_and_jumping_gets_inside_the_examples_level() {
    let mut test = Game::new("Test").assets(Assets::folder("examples/assets")).test();
    let map = test.spawn_map("meadow/level");
    let start = map.objects_of("start").next().unwrap();
    test.spawn_object(start)
        .hitbox(Rect::new(-5.0, -16.0, 10.0, 16.0))
        .with(Mark)
        .move_and_slide()
        .motion()
        .acceleration
        .y = 0.25;
    let (mut random, mut speed, mut farthest) = (Random::new(1), 1.0, 0.0f32);
    for tick in 0..40_000 {
        let mut body = body(test.run(1));
        if random.chance(0.03) {
            speed = random.range(-3.0..3.0) + if tick / 4000 % 2 == 0 { 1.5 } else { -1.5 };
        }
        body.motion().velocity.x = speed;
        if body.contacts().floor && random.chance(0.03) {
            body.motion().velocity.y = -4.9;
        }
        let feet = body.position;
        let corners = [[-4.9, -0.1], [4.9, -0.1], [-4.9, -15.9], [4.9, -15.9]].map(|corner| feet + Vec2::from(corner));
        assert!(
            feet.y < map.bounds.max.y && !corners.iter().any(|&corner| body.is_solid(corner)),
            "at {feet} on tick {tick}"
        );
        farthest = farthest.max(feet.x);
    }
    assert!(farthest > 930.0, "it got only to {farthest}");
}
