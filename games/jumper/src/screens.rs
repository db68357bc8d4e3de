//! The title, pause and game-over screens.

use dacapo::prelude::*;

use crate::{Climb, GOLD, HEIGHT, INK, Record, WIDTH, label};

const CREAM: Color = Color::hex(0xfff6e5);
const TEAL: Color = Color::hex(0x22b5a8);
const MUTED: Color = Color::hex(0x8a76a8);

pub fn title(world: &mut World) {
    crate::meadow(world);
    let logo = vec2(WIDTH / 2.0, 135.0);
    world.spawn("logo").on("ui").at(logo).scaled(0.0).tween(To::Scale(Vec2::ONE), Ticks(45), Ease::OutElastic).repeat(
        [
            Step::Tween(To::Position(logo + vec2(0.0, 10.0)), Ticks(70), Ease::InOut),
            Step::Tween(To::Position(logo), Ticks(70), Ease::InOut),
        ],
    );
    button(world.spawn(()).on("ui").at([WIDTH / 2.0, 285.0]), "Play", Action::Climb, Ticks(0));
    world.spawn(label("Press Space, or tap Play", 20.0)).on("ui").at([WIDTH / 2.0, 680.0]);
}

pub fn paused(world: &mut World) {
    world.play("sounds/click");
    let mut panel = panel(world, 250.0, "Paused");
    button(panel.child(()).at([0.0, -4.0]), "Resume", Action::Resume, Ticks(0));
    button(panel.child(()).at([0.0, 72.0]).scaled(0.75), "Give up", Action::Leave, Ticks(0));
}

pub fn over(world: &mut World) {
    let (climb, score, old) = (*world.value_mut::<Climb>(), world.score(), *world.value_mut::<Record>());
    world.set_value(Record { metres: old.metres.max(climb.metres), score: old.score.max(score) });

    world.music_with(if score > old.score { "sounds/best" } else { "sounds/over" }, Music { once: true, ..default() });
    let mut panel = panel(world, 390.0, if score > old.score { "New best!" } else { "Game over" });
    panel.child(label(score, 68.0)).at([0.0, -76.0]).tinted(GOLD);
    let rows = [
        ("Height", format!("{} m", climb.metres)),
        ("Coins", climb.coins.to_string()),
        ("Best", old.score.max(score).to_string()),
    ];
    for ((name, value), y) in rows.into_iter().zip([-10.0, 24.0, 58.0]) {
        panel.child(Text::new(name).align(Align::Left)).at([-110.0, y]).tinted(MUTED);
        panel.child(Text::new(value).align(Align::Right)).at([110.0, y]).tinted(INK);
    }
    // The wait keeps a press that was meant for the climb from skipping the score.
    button(panel.child(()).at([0.0, 132.0]), "Again!", Action::Climb, Ticks(30));
}

/// Dims the game, and drops a card with a heading over it.
fn panel<'w>(world: &'w mut World, height: f32, heading: &str) -> Me<'w> {
    let middle = world.screen().center();
    world.spawn(Shape::rect([WIDTH, HEIGHT])).on("ui").at(middle).tinted(INK.with_alpha(0.0)).tween(
        To::Alpha(0.55),
        Ticks(15),
        Ease::Out,
    );
    let mut panel = world.spawn(Shape::rounded([328.0, height + 8.0], 32.0));
    panel.on("ui").tinted(INK).at(middle - vec2(0.0, HEIGHT)).tween(To::Position(middle), Ticks(20), Ease::OutBack);
    panel.child(Shape::rounded([320.0, height], 28.0)).tinted(CREAM);
    panel.child(Text::new(heading).size(40.0)).at([0.0, 48.0 - height / 2.0]).tinted(INK);
    panel
}

fn button(at: &mut Me, text: &str, action: Action, delay: Ticks) {
    let ready = at.now() + delay;
    let mut button = at.child(Shape::rounded([206.0, 66.0], 33.0));
    button.tinted(INK).with(MenuButton { action, ready });
    button.child(Shape::rounded([200.0, 60.0], 30.0)).tinted(TEAL.mix(INK, 0.35));
    button.child(Shape::rounded([200.0, 54.0], 27.0)).at([0.0, -3.0]).tinted(TEAL);
    button.child(label(text, 30.0)).at([0.0, -3.0]);
}

#[data]
#[derive(Copy, PartialEq)]
enum Action {
    Climb,
    Resume,
    Leave,
}

#[behavior]
struct MenuButton {
    action: Action,
    ready: Tick,
}

impl MenuButton {
    fn act(&self, me: &mut Me) {
        if me.now() < self.ready {
            return;
        }
        me.play("sounds/click");
        match self.action {
            Action::Climb => me.restart("play"),
            Action::Resume => me.pop_state(),
            Action::Leave => me.restart("title"),
        }
    }
}

impl SpriteBehavior for MenuButton {
    fn tick(&mut self, me: &mut Me) {
        let keys: &[Button] = match self.action {
            Action::Climb => &[Button::A, Button::START],
            Action::Resume => &[Button::A, Button::START, Button::BACK],
            Action::Leave => &[Button::B],
        };
        if keys.iter().any(|&key| me.input().pressed(key)) {
            self.act(me);
        }
    }

    fn pointer(&mut self, me: &mut Me, pointer: PointerEvent) {
        let size = match pointer.kind {
            PointerKind::Enter => {
                me.play("sounds/hover");
                1.08
            }
            PointerKind::Down => 0.94,
            PointerKind::Leave => 1.0,
            PointerKind::Up if pointer.click => return self.act(me),
            _ => return,
        };

        me.tween(To::Scale(Vec2::splat(size)), Ticks(8), Ease::OutBack);
    }
}

/// The pause button in the corner, which also answers to keys and to the window losing focus.
#[behavior]
struct Pauser;

pub fn add_pauser(world: &mut World) {
    let mut button = world.spawn(Shape::circle(20.0));
    button.on("ui").at([WIDTH - 34.0, 32.0]).tinted(INK).hitbox(Area::circle(28.0)).with(Pauser);
    button.child(Shape::circle(17.5)).tinted(TEAL);
    for x in [-5.0, 5.0] {
        button.child(Shape::line([x, -6.0], [x, 6.0], 5.0));
    }
}

impl SpriteBehavior for Pauser {
    fn tick(&mut self, me: &mut Me) {
        let looked_away = me.events().iter().any(|event| matches!(event, Event::Focus(false)));
        if looked_away || me.input().pressed(Button::START) || me.input().pressed(Button::BACK) {
            me.push_state("paused");
        }
    }

    fn pointer(&mut self, me: &mut Me, pointer: PointerEvent) {
        if pointer.kind == PointerKind::Down {
            me.push_state("paused");
        }
    }
}
