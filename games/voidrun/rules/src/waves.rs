//! The processes: one that runs the waves, and one for each enemy.

use dacapo_micro::{Host, Next, Vec3, flash};

use crate::hud::Banner;
use crate::things::{Kind, is_spent};
use crate::{Voidrun, art};

const MOST_ENEMIES: usize = 3;

flash! {
    WAVE = *b"wave";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Task {
    Announce,
    Muster,
    Summon,
    Celebrate,
    /// An enemy: its object, and how far through its manoeuvre it is.
    Pilot(u8, u8),
}

impl Voidrun {
    #[inline(never)]
    pub(crate) fn take_turn(&mut self, task: Task, host: &mut impl Host) -> Next<Task> {
        match task {
            Task::Announce => {
                self.wave = self.wave.saturating_add(1);
                (self.quota, self.banner) = (5 + self.wave.min(9), Banner::Wave);
                host.log(WAVE, self.wave.into());
                host.music(match self.wave % 4 {
                    1 => art::WAVE_1,
                    2 => art::WAVE_2,
                    3 => art::WAVE_3,
                    _ => art::WAVE_4,
                });
                Next::Sleep(100, Task::Muster)
            }
            Task::Muster => self.muster(host),
            Task::Summon => {
                self.banner = Banner::None;
                let (kind, hull) = (self.boss(), self.boss_hull());
                // If space is full, it comes a moment later.
                if self.launch(kind, hull, Vec3::new(0, 0, 9000), 0) {
                    Next::Wait(Task::Celebrate)
                } else {
                    Next::Sleep(10, task)
                }
            }
            Task::Celebrate => {
                (self.shield, self.banner) = ((self.shield + 30).min(100), Banner::Cleared);
                host.music(art::CLEARED);
                Next::Sleep(170, Task::Announce)
            }
            Task::Pilot(slot, age) => self.pilot(slot, age, host),
        }
    }

    fn muster(&mut self, host: &mut impl Host) -> Next<Task> {
        self.banner = Banner::None;
        let enemies = self.tasks.iter().filter(|task| matches!(task, Task::Pilot(..))).count();
        if self.quota == 0 && enemies == 0 {
            self.banner = Banner::Warning;
            host.music(match self.boss() {
                Kind::Warden => art::BOSS_1,
                Kind::Gyre => art::BOSS_2,
                _ => art::BOSS_3,
            });
            return Next::Sleep(110, Task::Summon);
        }
        if self.quota != 0 {
            if enemies < MOST_ENEMIES {
                self.call_enemy();
            }
            if self.wave >= 4 && self.things.iter().filter(|thing| thing.data.kind == Kind::Asteroid).count() < 2 {
                let offset = Vec3::new(self.random.across(2400), self.random.across(1400), 8000);
                self.spawn(Kind::Asteroid, 3, offset, Vec3::new(0, 0, -36), 1);
            }
        }
        Next::Sleep(70 - 10 * self.difficulty(), Task::Muster)
    }

    /// Spawns an enemy with a process to fly it, and returns whether there was room.
    #[inline(never)]
    pub(crate) fn launch(&mut self, kind: Kind, hull: u8, offset: Vec3, spin: i8) -> bool {
        // There is always room for the process, since there are more of those than can be wanted.
        self.spawn(kind, hull, offset, Vec3::ZERO, spin).is_some_and(|slot| self.tasks.start(Task::Pilot(slot, 0)))
    }

    /// An enemy thinks on every second tick.
    fn pilot(&mut self, slot: u8, age: u8, host: &mut impl Host) -> Next<Task> {
        let (eye, difficulty) = (self.camera.position, self.difficulty());
        let Some(ship) = self.things.get_mut(slot) else { return Next::End };
        let (offset, kind) = (ship.position - eye, ship.data.kind);
        if is_spent(ship) || !(-1000..10_000).contains(&offset.z) || (age == u8::MAX && !kind.is_boss()) {
            self.things.remove(slot);
            self.tasks.wake(|task| *task == Task::Celebrate);
            return Next::End;
        }
        let manoeuvre = if kind.is_boss() { crate::bosses::fly } else { crate::enemies::fly };
        if ship.blast == 0 && manoeuvre(ship, &offset, age, difficulty) {
            self.fire_bolt(offset, host);
        }
        Next::Sleep(2, Task::Pilot(slot, age.wrapping_add(1)))
    }
}
