//! Sixty ticks a second, whatever the display does.

use std::time::Duration;

use dacapo_core::Ticks;

/// A tick is this many of the units that `owed` counts, so that no rounding builds up.
const TICK: u128 = 1_000_000_000;

/// After a stall, the game runs at most this many ticks to catch up, and forgets the rest.
const MOST_AT_ONCE: u128 = 6;

#[derive(Default)]
pub(super) struct Pacer {
    owed: u128,
}

impl Pacer {
    /// How many ticks to run now that `elapsed` has passed, and how many are given up.
    pub fn ticks_due(&mut self, elapsed: Duration) -> (u32, Ticks) {
        self.owed += elapsed.as_nanos() * u128::from(Ticks::PER_SECOND);
        let due = self.owed / TICK;
        self.owed %= TICK;
        (due.min(MOST_AT_ONCE) as u32, Ticks(due.saturating_sub(MOST_AT_ONCE) as u32))
    }

    /// How far back from the last tick to draw. The picture trails the clock by one tick, and so moves evenly.
    pub fn lag(&self) -> f32 {
        1.0 - self.owed as f32 / TICK as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_moves_in_even_steps_at_any_refresh_rate() {
        for hertz in [30, 60, 75, 144, 240] {
            let (mut pacer, mut ticks, mut shown) = (Pacer::default(), 0, -1.0);
            for _ in 0..hertz * 10 {
                ticks += pacer.ticks_due(Duration::from_secs(1) / hertz).0;
                let time = f64::from(ticks) - f64::from(pacer.lag());
                assert!((time - shown - 60.0 / f64::from(hertz)).abs() < 1e-4, "an uneven step at {hertz} Hz");
                shown = time;
            }
            assert!((599..=600).contains(&ticks), "{ticks} ticks in ten seconds at {hertz} Hz");
        }
    }

    #[test]
    fn a_stall_is_not_caught_up_with() {
        let mut pacer = Pacer::default();
        assert_eq!(pacer.ticks_due(Duration::from_secs(10)), (6, Ticks(594)));
        assert_eq!(pacer.ticks_due(Duration::from_millis(17)), (1, Ticks(0)));
    }
}
