//! Contact events, and despawning from inside them.

use dacapo::prelude::*;
use proptest::prelude::*;

use crate::{FLOOR, assert_near, block, floor, space, weightless};

#[data]
#[derive(Default)]
struct Log(Vec<String>);

/// Notes its contacts under a name, and perhaps despawns itself on the first.
#[behavior]
struct Teller(String, bool);

fn teller(name: &str, fragile: bool) -> Teller {
    Teller(name.into(), fragile)
}

impl Teller {
    fn note(&self, me: &mut Me, verb: &str, other: SpriteId) {
        let line = format!("{} {verb} {}", self.0, me.get::<Self>(other).map_or("?", |other| &other.0));
        me.value_mut::<Log>().0.push(line);
    }
}

impl SpriteBehavior for Teller {
    fn begin_contact(&mut self, me: &mut Me, contact: Contact) {
        self.note(me, "meets", contact.other);
        me.set_value(Last(contact.point, contact.normal, contact.speed));
        if self.1 {
            me.die();
        }
    }

    fn end_contact(&mut self, me: &mut Me, [_, other]: [SpriteId; 2]) {
        self.note(me, "leaves", other);
    }
}

#[data]
struct Last(Vec2, Vec2, f32);

fn log(world: &mut World) -> String {
    std::mem::take(&mut world.value_mut::<Log>().0).join(", ")
}

#[test]
fn each_pair_begins_once_and_ends_once_in_order_of_age() {
    let mut test = space();
    let spare = [(); 3].map(|()| test.spawn(()).id());
    spare.into_iter().for_each(|id| _ = test.despawn(id));
    let ground = floor(test.run(1));
    let ids = [("a", 90.0), ("b", 0.0), ("c", 45.0)]
        .map(|(name, x)| block(&mut test, [x, FLOOR - 60.0]).with(teller(name, false)).id());
    assert_eq!(log(test.run(300)), "a meets ?, b meets ?, c meets ?");
    let Last(point, normal, speed) = *test.value().unwrap();
    assert_near(point, [45.0, FLOOR], 3.0);
    assert!(normal == Vec2::NEG_Y && (speed - 5.0).abs() < 0.3 && test.in_contact_with(ground) == ids);

    test.sprite_mut(ids[1]).unwrap().moving([0.0, -4.0]);
    assert_eq!(log(test.run(100)), "b leaves ?, b meets ?");
    test.sprite_mut(ids[0]).unwrap().body(Body { friction: 1.0, ..Body::DYNAMIC });
    let save = test.run(5).save().unwrap();
    test.load(&save).unwrap();
    assert_eq!(log(test.run(100)), "");
    test.despawn(ground);
    assert_eq!(log(test.run(9)), "a leaves ?, b leaves ?, c leaves ?");
}

#[test]
fn a_sensor_hears_of_what_passes_through_it_at_any_speed() {
    for (speed, body) in [(2.0, Body::DYNAMIC), (300.0, Body::DYNAMIC), (2.0, Body::KINEMATIC)] {
        let mut test = weightless();
        block(&mut test, [0.0, 0.0]).body(Body { sensor: true, ..Body::FIXED }).with(teller("gate", false));
        let id = block(&mut test, [-100.0, 0.0]).body(body).moving([speed, 0.0]).with(teller("car", false)).id();
        assert_eq!(log(test.run(90)), "gate meets car, car meets gate, gate leaves car, car leaves gate");
        assert_eq!(test.sprite(id).unwrap().velocity(), vec2(speed, 0.0));
    }
}

#[test]
fn a_spent_bullet_never_hits_twice_and_its_victim_can_still_look_at_it() {
    for speed in [3.0, 200.0] {
        let mut test = weightless();
        let bullet = Body { bullet: true, ..Body::DYNAMIC };
        block(&mut test, [-100.0, 0.0]).body(bullet).moving([speed, 0.0]).with(teller("shot", true));
        for (name, y) in [("upper", -11.0), ("lower", 11.0)] {
            block(&mut test, [0.0, y]).body(Body::KINEMATIC).with(teller(name, false));
        }
        assert_eq!(log(test.run(90)), "shot meets upper, upper meets shot, upper leaves ?");
    }
}

/// Spends itself by losing its body, and despawns the parent of what it hits.
#[behavior]
struct Dart;

impl SpriteBehavior for Dart {
    fn begin_contact(&mut self, me: &mut Me, contact: Contact) {
        let owner = me.sprite(contact.other).and_then(|part| part.parent());
        me.remove_body().despawn(owner.unwrap());
    }
}

#[test]
fn a_bullet_with_no_body_is_spent_too_and_a_child_hears_before_it_goes_with_its_parent() {
    let mut test = weightless();
    block(&mut test, [-100.0, 0.0]).moving([3.0, 0.0]).with(Dart);
    for (name, y) in [("upper", -11.0), ("lower", 11.0)] {
        test.spawn(()).at([0.0, y]).child(Shape::rect([20.0, 20.0])).body(Body::KINEMATIC).with(teller(name, false));
    }
    assert_eq!((log(test.run(90)), test.sprite_count()), ("upper meets ?".into(), 3));
}

#[behavior]
struct Counter(u32);

impl Behavior for Counter {
    fn begin_contact(&mut self, _: &mut World, _: Contact) {
        self.0 += 1;
    }

    fn end_contact(&mut self, _: &mut World, _: [SpriteId; 2]) {
        self.0 = self.0.checked_sub(1).unwrap();
    }
}

#[test]
fn nobody_hears_the_end_of_what_began_before_they_did() {
    let level = |world: &mut World| {
        floor(world);
        block(world, [0.0, FLOOR - 30.0]);
        world.add(Counter(0));
    };
    let mut test = Game::new("Physics").state("level", level).test();
    test.run(60).restart("level");
    assert_eq!([5, 60].map(|ticks| test.run(ticks).the::<Counter>().unwrap().0), [0, 1]);
}

/// From any event, it does something drastic to itself or to another.
#[behavior]
struct Vandal;

fn havoc(me: &mut Me, other: SpriteId) {
    let all = me.all::<AnySprite>();
    let any = if all.is_empty() { other } else { *me.random().pick(&all) };
    match me.random().range(0..24) {
        0 => me.die(),
        1 => _ = me.despawn(other),
        2 => _ = me.despawn(any),
        3 if any != me.id() && me.get::<Vandal>(any).is_some() => _ = me.join(any, Joint::rope(60.0)),
        4 => _ = me.unjoin(other).body(Body::DYNAMIC),
        5 => heap(me.world(), 1),
        6 if me.random().chance(0.05) => me.restart("heap"),
        _ => {}
    }
}

impl SpriteBehavior for Vandal {
    fn begin_contact(&mut self, me: &mut Me, contact: Contact) {
        assert!(me.sprite(contact.other).is_some());
        havoc(me, contact.other);
    }

    fn end_contact(&mut self, me: &mut Me, [_, other]: [SpriteId; 2]) {
        havoc(me, other);
    }

    fn end(&mut self, me: &mut Me, _: Ending) {
        havoc(me, SpriteId::NONE);
    }
}

fn heap(world: &mut World, count: u32) {
    let mut last = None;
    for _ in 0..count {
        let at = world.random().inside(Rect::new(0.0, 150.0, 120.0, 140.0));
        let mut sprite = block(world, at);
        if let Some(last) = last.replace(sprite.with(Vandal).id()) {
            sprite.join(last, Joint::spring(30.0, Ticks(40)));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]
    #[test]
    fn despawning_anything_from_any_event_is_safe_and_a_snapshot_keeps_step(seed: u64) {
        let fill = |world: &mut World| {
            floor(world);
            heap(world, 30);
        };
        let mut test = Game::new("Physics").seed(seed).state("heap", fill).test();
        for _ in 0..10 {
            let mut copy = World::clone(&test);
            (0..20).for_each(|_| copy.tick(&Input::NONE));
            prop_assert_eq!(test.run(20).hash(), copy.hash());
        }
    }
}
