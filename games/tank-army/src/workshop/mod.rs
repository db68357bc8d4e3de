//! Putting an army together, with a mouse, a finger, keys or a pad.

mod codes;
mod refit;
mod view;

use dacapo::prelude::*;

pub(crate) use self::codes::Postbox;
use self::codes::{Codes, Inbox};
use crate::army::{self, Army, Design, MOST_TANKS};
use crate::campaign::{Campaign, Garage, Opponent};
use crate::ground::{self, SIZE};
use crate::parts::Parts;
use crate::{effects, figure, scenery};

/// A button under the field.
#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    /// Scraps every tank.
    Clear,
    /// Opens the menu for swapping armies.
    Codes,
    /// Starts the battle.
    Fight,
}

impl Command {
    const ALL: [Self; 3] = [Self::Clear, Self::Codes, Self::Fight];

    /// Where it is on the screen.
    pub fn area(self) -> Rect {
        Rect::new(596.0 + 120.0 * f32::from(self as u8), 547.0, 108.0, 42.0)
    }
}

/// What is open over the field.
#[data]
enum Dialog {
    Refit(IVec2),
    Codes(Codes),
}

/// The screen.
#[behavior]
#[derive(Default)]
pub struct Workshop {
    /// A cell of the field. In the row past its last, it is on one of the commands.
    cursor: IVec2,
    /// Where the pointer was last.
    pointer: Option<Vec2>,
    /// The cell that a pointer went down on, and whether it has left that since.
    press: Option<(IVec2, bool)>,
    /// The cell of the tank that is being moved.
    carried: Option<IVec2>,
    /// What the next new tank is.
    stamp: Design,
    dialog: Option<(Dialog, Menu)>,
    /// The army as it is shown, with its sprites.
    shown: Vec<(IVec2, Design, SpriteId)>,
    /// Why the last thing was refused, and when.
    refusal: Option<(String, Tick)>,
}

pub(crate) fn begin(world: &mut World) {
    let opponent = Opponent::numbered(world, Campaign::of(world).foe);
    scenery::lay_out(world, &opponent.field);
    opponent.tanks(world).tanks().iter().for_each(|&(cell, design)| _ = park(world, 1, cell, design));
    world.music_with("music/workshop", Music { fade: Ticks(40), ..default() });
    let stamp = Campaign::of(world).army.tanks().last().map_or(Design { hull: 1, gun: 1, ..default() }, |tank| tank.1);
    world.add(Workshop { cursor: ivec2(4, 5), stamp, ..default() });
}

fn park(world: &mut World, side: usize, cell: IVec2, design: Design) -> Me<'_> {
    let (mut tank, _) = figure::spawn(world, design, side, side == 0, ground::middle(ground::from_side(side, cell)));
    tank.child(&design.order.badge())
        .upright()
        .at(vec2(-12.0, 12.0) * vec2(1.0, 1.0 - 2.0 * side as f32))
        .scaled(0.9)
        .flip_x = side == 1;
    tank
}

fn army(world: &mut World) -> &mut Army {
    &mut world.value_mut::<Campaign>().army
}

impl Workshop {
    /// What the open menu shows, if one is.
    pub fn widgets(&self) -> Option<Vec<dacapo::kit::Widget>> {
        self.dialog.as_ref().map(|(_, menu)| menu.widgets())
    }

    fn command(&self) -> Option<Command> {
        Command::ALL.get(self.cursor.x as usize).copied().filter(|_| self.cursor.y == SIZE.y)
    }

    fn refuse(&mut self, world: &mut World, reason: impl Into<String>) {
        world.play("sounds/refuse");
        self.refusal = Some((reason.into(), world.now()));
    }

    fn open(&mut self, world: &mut World, dialog: Dialog) {
        world.play("kit/choose");
        (self.dialog, self.press, self.carried) = (Some((dialog, Menu::default())), None, None);
    }

    fn obey(&mut self, world: &mut World, command: Command) {
        match (command, Campaign::of(world).army.check(&Parts::of(world))) {
            (Command::Clear, _) => {
                world.play("sounds/scrap");
                (*army(world), self.carried) = (Army::default(), None);
            }
            (Command::Codes, _) => self.open(world, Dialog::Codes(Codes::default())),
            (Command::Fight, Ok(())) => {
                world.value_mut::<Campaign>().rival = None;
                world.restart("battle");
            }
            (Command::Fight, Err(reason)) => self.refuse(world, format!("Your army can't fight. {reason}.")),
        }
    }

    /// Does what there is to do where the cursor is.
    fn act(&mut self, world: &mut World) {
        let (cell, count) = (self.cursor, army(world).tanks().len());
        match (self.command(), self.carried, army(world).at(cell)) {
            (Some(command), None, _) => self.obey(world, command),
            (_, Some(_), _) if !army::is_in_camp(cell) => {
                self.carried = None;
                self.refuse(world, "Tanks start on your own squares, at the left.");
            }
            _ if !army::is_in_camp(cell) => world.play("sounds/move"),
            (_, Some(from), there) => {
                let moved = army(world).set(from, there);
                army(world).set(cell, moved);
                self.carried = None;
                world.play("sounds/place");
            }
            (.., Some(_)) => self.open(world, Dialog::Refit(cell)),
            _ if count >= MOST_TANKS => self.refuse(world, format!("An army has up to {MOST_TANKS} tanks.")),
            _ => {
                army(world).set(cell, Some(self.stamp));
                world.play("sounds/place");
            }
        }
    }

    fn lift(&mut self, world: &mut World, cell: IVec2) {
        if self.carried.is_none() && army(world).at(cell).is_some() {
            self.carried = Some(cell);
            world.play("sounds/lift");
        }
    }

    /// Puts the cursor where a pointer is. Returns whether there is anything there.
    fn point(&mut self, at: Vec2) -> bool {
        let command = Command::ALL.into_iter().find(|command| command.area().grown(6.0).contains(at));
        let place = command
            .map(|command| ivec2(command as i32, SIZE.y))
            .or(ground::AREA.contains(at).then(|| ground::cell_at(at).min(SIZE - 1)));
        place.map(|place| self.cursor = place).is_some()
    }

    fn take_buttons(&mut self, world: &mut World) {
        let input = world.input();
        let ways = [
            (Button::LEFT, IVec2::NEG_X),
            (Button::RIGHT, IVec2::X),
            (Button::UP, IVec2::NEG_Y),
            (Button::DOWN, IVec2::Y),
        ];
        if let Some((_, way)) = ways.into_iter().find(|(button, _)| input.pressed(*button)) {
            let wanted =
                (self.cursor + way).rem_euclid(ivec2(if self.cursor.y == SIZE.y { 3 } else { SIZE.x }, SIZE.y + 1));
            self.cursor = if wanted.y == SIZE.y && way.y != 0 { ivec2(Command::Fight as i32, SIZE.y) } else { wanted };
            world.play("sounds/move");
        }
        if input.pressed(Button::A) || (input.pressed(Button::B) && self.carried.is_some()) {
            self.act(world);
        } else if input.pressed(Button::B) {
            self.lift(world, self.cursor);
        } else if input.pressed(Button::X) {
            self.obey(world, Command::Fight);
        } else if input.pressed(Button::Y) {
            self.obey(world, Command::Codes);
        }
    }

    /// Brings the sprites into line with the army.
    fn show(&mut self, world: &mut World) {
        let army = Campaign::of(world).army.clone();
        for (cell, _, id) in self.shown.extract_if(.., |(cell, design, _)| army.at(*cell) != Some(*design)) {
            world.despawn(id);
            effects::dust(world, ground::middle(cell), 6);
        }
        for &(cell, design) in army.tanks() {
            if self.shown.iter().all(|(own, ..)| *own != cell) {
                let id =
                    park(world, 0, cell, design).scaled(1.4).tween(To::Scale(Vec2::ONE), Ticks(12), Ease::OutBack).id();
                self.shown.push((cell, design, id));
            }
        }
        let hand =
            self.pointer.filter(|_| self.press.is_some()).unwrap_or(ground::middle(self.cursor.min(SIZE - 1)) - 6.0);
        for &(cell, _, id) in &self.shown {
            let is_carried = self.carried == Some(cell);
            let Some(mut tank) = world.sprite_mut(id) else { continue };
            tank.position = tank.position.lerp(if is_carried { hand } else { ground::middle(cell) }, 0.5);
            tank.depth(is_carried.into());
        }
    }
}

impl Behavior for Workshop {
    const LAYER: &str = "ui";

    fn begin(&mut self, world: &mut World) {
        self.show(world);
    }

    fn tick(&mut self, world: &mut World) {
        let file = world.value_mut::<Inbox>().0.take();
        file.into_iter().for_each(|codes| self.open(world, Dialog::Codes(codes)));
        if let Some((dialog, menu)) = &mut self.dialog {
            let stays = menu.run(world, |ui| match dialog {
                Dialog::Refit(cell) => refit::menu(ui, *cell, &mut self.stamp),
                Dialog::Codes(codes) => codes.menu(ui),
            });
            self.dialog.take_if(|_| !stays);
        } else {
            let at = world.input().pointer().map(Pointer::on_screen);
            if let Some(at) = at.filter(|_| std::mem::replace(&mut self.pointer, at) != at) {
                self.point(at);
            }
            self.take_buttons(world);
        }
        // An army that came from the command line isn't the player's own until they change it.
        let army = &Campaign::of(world).army;
        if !self.shown.iter().map(|&(cell, design, _)| (cell, design)).collect::<Army>().eq(army) {
            let army = army.clone();
            world.keep(|garage: &mut Garage| garage.0 = army);
        }
        self.show(world);
    }

    fn pointer(&mut self, world: &mut World, pointer: PointerEvent) {
        if self.dialog.is_some() || pointer.button != PointerButton::Left {
            return;
        }
        let is_on_something = self.point(pointer.on_screen);
        match (pointer.kind, self.press) {
            (PointerKind::Down, _) => self.press = is_on_something.then_some((self.cursor, false)),
            (PointerKind::Move, Some((from, false))) if from != self.cursor => {
                self.press = Some((from, true));
                self.lift(world, from);
            }
            (PointerKind::Up, Some((_, has_left))) => {
                self.press = None;
                if self.carried.is_some() || (is_on_something && !has_left) {
                    self.act(world);
                }
            }
            _ => {}
        }
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        view::draw(self, world, pen);
    }
}
