//! Points, and the lives that they win.

use dacapo::prelude::*;

use crate::bug::Kind;
use crate::effects;

const LIFE_EVERY: i64 = 10_000;
/// Chains and combos pay more up to this length, as they sound higher.
pub const LADDER: u32 = 16;

/// The best of a game, for its last screen.
#[data]
#[derive(Copy, Default)]
pub struct Feats {
    pub chain: u32,
    pub combo: u32,
}

/// For a bug that is this far into a chain.
pub fn collection(kind: Kind, chain: u32) -> i64 {
    [100, 150, 200, 250][kind as usize] * i64::from(chain.min(LADDER))
}

/// For the hit that makes a combo this large.
pub fn combo(hits: u32) -> i64 {
    50 * i64::from(hits.min(LADDER))
}

/// Scores a popup's points and shows it by a hero. Returns how many lives that wins.
pub fn award(me: &mut Me, player: u8, popup: Popup) -> u32 {
    let before = me.score();
    me.add_score(popup.points);
    let feats = me.value_mut::<Feats>();
    *feats = Feats { chain: feats.chain.max(popup.chain), combo: feats.combo.max(popup.combo) };
    let lives = (me.score() / LIFE_EVERY - before / LIFE_EVERY) as u32;
    if lives > 0 {
        effects::sound(me, "extra_life", Some(player), 0);
    }
    let at = me.position - vec2(0.0, 28.0);
    me.popup(at, Popup { lives, ..popup });
    lives
}
