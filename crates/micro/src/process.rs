//! Cooperative processes: state machines that sleep, wake and end, in a fixed pool.

/// What a process does after its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next<S> {
    /// Has its next turn, in this state, so many ticks from now, from 1 to 255. It can be woken sooner.
    Sleep(u8, S),
    /// Has no more turns until it is woken.
    Wait(S),
    /// Ends, and frees its slot.
    End,
}

/// Room for `N` processes, up to 32, each in a state `S`, which is usually an enum.
#[derive(Clone, Debug, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(
        serialize = "[Option<(S, u8)>; N]: serde::Serialize",
        deserialize = "[Option<(S, u8)>; N]: serde::Deserialize<'de>"
    ))
)]
pub struct Processes<S, const N: usize>(
    /// Each with the ticks until its turn, or 0 while it waits.
    [Option<(S, u8)>; N],
);

impl<S: Copy, const N: usize> Processes<S, N> {
    /// Starts a process, and returns whether there was room. Its first turn comes when its slot is next reached.
    #[inline(never)]
    pub fn start(&mut self, state: S) -> bool {
        self.0.iter_mut().find(|slot| slot.is_none()).map(|free| *free = Some((state, 1))).is_some()
    }

    /// Gives a turn, when their slots are next reached, to those that pass a test.
    pub fn wake(&mut self, wanted: impl Fn(&S) -> bool) {
        self.0.iter_mut().flatten().filter(|(state, _)| wanted(state)).for_each(|(_, sleep)| *sleep = 1);
    }

    /// Ends them all, but for one that is having its turn.
    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(|slot| *slot = None);
    }

    /// Their states, by slot.
    pub fn iter(&self) -> impl Iterator<Item = &S> {
        self.0.iter().flatten().map(|(state, _)| state)
    }

    /// Passes a tick, and gives each that is due its turn, by slot. A turn can reach the whole game, and this pool in it.
    #[inline(always)]
    pub fn run<G>(game: &mut G, pool: impl Fn(&mut G) -> &mut Self, mut turn: impl FnMut(&mut G, S) -> Next<S>) {
        for slot in 0..N {
            match &mut pool(game).0[slot] {
                &mut Some((state, 1)) => {
                    pool(game).0[slot] = match turn(game, state) {
                        Next::Sleep(ticks, state) => Some((state, ticks.max(1))),
                        Next::Wait(state) => Some((state, 0)),
                        Next::End => None,
                    }
                }
                Some((_, sleep)) => *sleep = sleep.saturating_sub(1),
                None => {}
            }
        }
    }
}

impl<S, const N: usize> Default for Processes<S, N> {
    fn default() -> Self {
        Self([const { None }; N])
    }
}
