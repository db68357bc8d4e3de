//! Widgets in a game's own screen, with no kit around it.

use dacapo::prelude::*;

use crate::hands::{HANDS, Hand, find};

#[behavior]
#[derive(Default)]
pub struct Shop {
    pub menu: Menu,
    wrapped: bool,
    price: f32,
    note: String,
    bought: Vec<usize>,
}

impl Behavior for Shop {
    const LAYER: &str = "ui";

    fn tick(&mut self, world: &mut World) {
        self.menu.run(world, |ui| {
            ui.heading("Shop");
            self.bought.extend(ui.list(3, (0..20).map(|ware| format!("Ware {ware}"))));
            ui.toggle("Wrapped", &mut self.wrapped);
            ui.slider("Price", &mut self.price, 10.0..=30.0);
            ui.text_entry("Note", &mut self.note, 3);
            ui.row(|ui| {
                if ui.enabled(false, |ui| ui.button("Steal")) || ui.back("Leave") {
                    ui.add_score(1);
                }
            });
        });
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        self.menu.draw(world, pen);
    }
}

fn shop() -> Test {
    let mut test = Game::new("Shop").setup(|world| _ = world.add(Shop { price: 30.0, ..default() })).test();
    test.run(2);
    test
}

#[test]
fn each_widget_is_worked_by_each_kind_of_device() {
    for hand in HANDS {
        let mut test = shop();
        let row = find(&test, "Ware 2").area;
        let (from, to) = (row.center(), row.center() - vec2(0.0, row.size().y * 5.0));
        match hand {
            Hand::Mouse => _ = test.event(Event::Wheel(vec2(0.0, 5.0))).run(1),
            Hand::Touch => _ = test.touch(1, from).run(1).touch(1, to).run(1).lift(1).run(1),
            _ => (0..7).for_each(|_| hand.press(&mut test, Key::Down, Key::PadDown)),
        }
        hand.choose(&mut test, "Ware 6");
        hand.choose(&mut test, "Wrapped");
        hand.halve(&mut test, "Price");
        hand.choose(&mut test, "Note");
        hand.write(&mut test, "HI");
        hand.choose(&mut test, "Leave");
        let Shop { bought, wrapped, price, note, .. } = test.the().unwrap();
        assert_eq!((&bought[..], *wrapped, *price, &**note, test.score()), (&[6][..], true, 20.0, "HI", 1), "{hand:?}");
    }
}

#[test]
fn a_press_counts_only_if_it_ends_on_its_widget_and_that_is_enabled() {
    let mut test = shop();
    let leave = find(&test, "Leave").area;
    test.touch(1, leave.center()).run(1).touch(1, [5.0, 5.0]).run(1).lift(1).run(1);
    test.touch(1, leave.center()).run(1);
    test.input.players[0].pointers[1] = test.input.players[0].pointers[1].cancelled();
    test.run(1).click(leave.center() - vec2(leave.size().x, 0.0));
    assert_eq!(test.score(), 0);
    assert_eq!(test.press(Button::B).score(), 1);
}

#[test]
fn a_held_direction_repeats_and_text_stops_at_its_limit() {
    let mut test = shop();
    test.hold(Button::DOWN).run(41).release(Button::DOWN).press(Button::A);
    assert_eq!(test.the::<Shop>().unwrap().bought, [6]);
    Hand::Mouse.choose(&mut test, "Note");
    test.event(Event::Text("é語\n<b>".into())).run(1);
    assert_eq!(test.the::<Shop>().unwrap().note, "é語<");
}

#[test]
fn a_menu_fits_any_screen() {
    for (width, height) in [(64, 48), (200, 900), (1920, 200)] {
        let mut test = Game::new("Shop").size(width, height).setup(|world| _ = world.add(Shop::default())).test();
        let widgets = test.run(1).the::<Shop>().unwrap().menu.widgets();
        assert!(widgets.len() == 9 && widgets.iter().all(|widget| test.screen().union(widget.area) == test.screen()));
    }
}
