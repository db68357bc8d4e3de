//! A battle, from its bugle to its verdict. It depends on the field and the two armies, and on nothing else.

use dacapo::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::army::{Army, Design, Order};
use crate::campaign::{ARMIES, Campaign, Opponent};
use crate::parts::Parts;
use crate::tank::{self, Tank};
use crate::{GOLD, code, figure, panels, scenery};

/// Friends' armies meet here.
const DUELLING_GROUND: &str = "crossroads";
const BUGLE: Ticks = Ticks(60);
/// After this long, the army that has more left wins.
pub const LONGEST: Ticks = Ticks::seconds(90.0);

/// The one under way.
#[data]
pub struct Battle {
    pub(crate) field: String,
    /// The player's side: 0 for the left.
    pub own: usize,
    /// Its own stream, since the world's differs between two friends' games.
    pub(crate) random: Random,
    /// When the armies set off, and when a tank was last hit.
    pub(crate) began: Tick,
    pub(crate) last_hit: Tick,
    /// What each side had at first.
    costs: [u32; 2],
    /// How it ended.
    pub verdict: Option<Verdict>,
}

/// How a battle ended.
#[data]
#[derive(Copy, PartialEq)]
pub struct Verdict {
    /// What each side had left, in coins, with each tank counted by its health.
    pub left: [u32; 2],
    /// How long it took.
    pub time: Ticks,
}

impl Verdict {
    /// Whether a side won.
    pub fn is_for(self, side: usize) -> bool {
        self.left[side] > self.left[1 - side]
    }
}

impl Default for Battle {
    fn default() -> Self {
        let (random, began) = (Random::new(0), Tick(0));
        Self { field: DUELLING_GROUND.into(), own: 0, random, began, last_hit: began, costs: [0; 2], verdict: None }
    }
}

impl Battle {
    pub(crate) fn of(world: &World) -> &Self {
        world.value().expect("there are tanks only in a battle")
    }

    pub(crate) fn of_mut(world: &mut World) -> &mut Self {
        world.value_mut()
    }

    pub(crate) fn is_on(&self, now: Tick) -> bool {
        now >= self.began && self.verdict.is_none()
    }
}

fn set_out(world: &mut World, field: &str, armies: [&Army; 2], own: usize) {
    scenery::lay_out(world, field);
    let (parts, began) = (Parts::of(world), world.now() + BUGLE);
    let random = Random::new(xxh3_64(armies.map(code::write).concat().as_bytes()));
    let costs = armies.map(|army| army.cost(&parts));
    world.set_value(Battle { field: field.into(), own, random, began, last_hit: began, costs, verdict: None });
    (0..).zip(armies).for_each(|(side, army)| tank::deploy(world, army, side));
}

pub(crate) fn begin(world: &mut World) {
    let Campaign { foe, army, rival, .. } = Campaign::of(world).clone();
    let opponent = Opponent::numbered(world, foe);
    match &rival {
        // Two friends must agree on who is on the left.
        Some(rival) if code::write(rival) < code::write(&army) => set_out(world, DUELLING_GROUND, [rival, &army], 1),
        Some(rival) => set_out(world, DUELLING_GROUND, [&army, rival], 0),
        None => set_out(world, &opponent.field, [&army, &opponent.tanks(world)], 0),
    }
    let enemy = if rival.is_some() { "Your friend".into() } else { opponent.army };
    world.add(Referee { enemy, menu: Menu::default() });
    world.play("sounds/bugle");
    world.music_with("music/battle", Music { fade: BUGLE, ..default() });
    world.spawn(()).play_loop("sounds/engine", default()).with(Rumble);
}

/// The sound of all the engines.
#[behavior]
struct Rumble;

impl SpriteBehavior for Rumble {
    fn tick(&mut self, me: &mut Me) {
        let moving = me.world().each::<Tank>().filter(|(_, tank)| tank.is_moving).count() as f32;
        me.play_loop("sounds/engine", Play { volume: Decibels(-36.0 + 12.0 * moving.min(9.0).sqrt()), ..default() });
    }
}

/// What each side has left.
fn strengths(world: &World) -> [u32; 2] {
    let (parts, mut left) = (Parts::of(world), [0; 2]);
    world.each::<Tank>().for_each(|(_, tank)| left[tank.side] += tank.worth(&parts));
    left
}

/// Ends the battle if it is time to, and returns how on that tick.
fn judge(world: &mut World) -> Option<Verdict> {
    let (battle, left) = (Battle::of(world), strengths(world));
    let time = world.now() - battle.began;
    let verdict =
        (battle.verdict.is_none() && (left.contains(&0) || time >= LONGEST)).then_some(Verdict { left, time })?;
    Battle::of_mut(world).verdict = Some(verdict);
    Some(verdict)
}

#[behavior]
pub(crate) struct Referee {
    enemy: String,
    pub menu: Menu,
}

const RETREAT: Rect = Rect { min: vec2(800.0, 546.0), max: vec2(948.0, 590.0) };

impl Referee {
    /// What a win is worth.
    fn points(world: &World, verdict: Verdict) -> i64 {
        let Campaign { foe, losses, .. } = Campaign::of(world);
        (500 + 100 * *foe as i64 + i64::from(verdict.left[0])) / (1 + losses[0] as i64).min(4)
    }

    fn leave(world: &mut World, won: bool) {
        let campaign = world.value_mut::<Campaign>();
        match (campaign.rival.take(), won) {
            (Some(_), _) => {}
            (None, false) => campaign.losses = campaign.losses.map(|losses| losses + 1),
            (None, true) if campaign.foe == ARMIES => {
                let outcome = Outcome::won().line("Battles lost", campaign.losses[1]);
                return world.game_over(outcome);
            }
            (None, true) => (campaign.foe, campaign.losses[0]) = (campaign.foe + 1, 0),
        }
        let foe = Campaign::of(world).foe;
        world.reach_level(foe);
        world.restart("workshop");
    }
}

impl Behavior for Referee {
    const LAYER: &str = "ui";

    fn tick(&mut self, world: &mut World) {
        let (own, is_duel) = (Battle::of(world).own, Campaign::of(world).rival.is_some());
        if let Some(verdict) = judge(world) {
            let jingle = if verdict.is_for(own) { "music/victory" } else { "music/defeat" };
            world.music_with(jingle, Music { once: true, ..default() });
            world.add_score(if verdict.is_for(own) && !is_duel { Self::points(world, verdict) } else { 0 });
        }
        let Battle { verdict: Some(verdict), began, .. } = *Battle::of(world) else {
            if world.input().pressed(Button::B) || world.input().tap().is_some_and(|at| RETREAT.contains(at)) {
                world.play("kit/back");
                Self::leave(world, false);
            }
            return;
        };
        if world.now() < began + verdict.time + Ticks(70) || world.value::<Outcome>().is_some() {
            return;
        }
        let won = verdict.is_for(own);
        self.menu.run(world, |ui| {
            ui.heading(if won {
                "Victory!"
            } else if verdict.is_for(1 - own) {
                "Defeat"
            } else {
                "A draw"
            });
            if won && !is_duel {
                ui.figure(format_args!("+{}", Self::points(ui, verdict)));
            }
            ui.pair("You have left", verdict.left[own]);
            ui.pair("They have left", verdict.left[1 - own]);
            ui.pair("Seconds", format_args!("{:.1}", verdict.time.as_seconds()));
            let onward = if Campaign::of(ui).foe == ARMIES { "The war is won!" } else { "March on" };
            if ui.back(if won && !is_duel { onward } else { "Back to the workshop" }) {
                Self::leave(ui, won);
            }
        });
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        let (battle, left, theme) = (Battle::of(world), strengths(world), Theme::of(world));
        panels::bars(world, pen);
        for (side, left) in left.into_iter().enumerate() {
            let (bar, is_own) = (Rect::new(130.0 + 400.0 * side as f32, 34.0, 300.0, 12.0), side == battle.own);
            pen.gauge(bar, left as f32 / battle.costs[side] as f32, figure::color(is_own), crate::INK);
            pen.text(
                &theme.text(if is_own { "Your army" } else { &self.enemy }, 18.0),
                [bar.center().x, 17.0],
                Color::WHITE,
            );
        }
        let time = battle.verdict.map_or(world.now() - battle.began, |verdict| verdict.time);
        pen.text(&theme.text((LONGEST.0.saturating_sub(time.0)).div_ceil(60), 30.0), [480.0, 28.0], GOLD);
        if battle.verdict.is_none() {
            panels::button(world, pen, RETREAT, "Retreat", false);
        }
        if world.now() < battle.began {
            let swell = Ease::OutBack.at(((pen.time() + BUGLE.0 as f32 - battle.began.0 as f32) / 14.0).min(1.0));
            pen.placed(world.screen().center(), 0.0, swell, |pen| {
                pen.text(&theme.banner("Fight!", 72.0), Vec2::ZERO, GOLD)
            });
        }
        if !self.menu.widgets().is_empty() && world.value::<Outcome>().is_none() {
            self.menu.draw(world, pen);
        }
    }
}

/// What is behind the menus: one battle after another, unheard.
pub(crate) fn parade(world: &mut World) {
    let [left, right] = [(); 2].map(|()| world.random().range(2..=ARMIES));
    let [left, right] = [left, right].map(|number| Opponent::numbered(world, number));
    let charging = left
        .tanks(world)
        .tanks()
        .iter()
        .map(|&(cell, design)| (cell, Design { order: Order::Charge, ..design }))
        .collect();
    set_out(world, &right.field, [&charging, &right.tanks(world)], 0);
    world.set_volume(Bus::Effects, Decibels::SILENT);
    world.add(Marshal);
}

#[behavior]
struct Marshal;

impl Behavior for Marshal {
    const LAYER: &str = "ui";

    fn tick(&mut self, world: &mut World) {
        judge(world);
        if Battle::of(world).verdict.is_some() && world.now() - Battle::of(world).last_hit > Ticks(180) {
            world.restart("parade");
        }
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        pen.rect(world.screen(), crate::INK.with_alpha(0.35));
    }
}
