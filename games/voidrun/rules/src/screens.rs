//! The title, the attract mode with its credits, and the end of a game.

use dacapo_micro::{Buttons, Canvas, Flash, Host, Number, Point, Pose, Shaped, Text, Vec3, flash, sin};

use crate::hud::Banner;
use crate::things::{Kind, Thing};
use crate::waves::Task;
use crate::{CRUISE, Mode, Voidrun, art};

flash! {
    NAME = *b"VOIDRUN";
    PRESS = *b"PRESS A";
    BEST = *b"BEST ";
    SCORE = *b"SCORE ";
    GAME_OVER = *b"GAME OVER";
    NEW_BEST = *b"NEW BEST!";
    /// Each page has three lines. The first three pages show an enemy too.
    ROSTER = *b"SCOUT\nRUSHES\nPAST\n\
        BOMBER\nCOMES FROM\nBEHIND\n\
        ASSAULT\nSWEEPS\nACROSS\n\
        A FIRES\nB BOOSTS, FOR\nDOUBLE POINTS\n\
        CODE, ART AND\nMUSIC BY THE\nDACAPO PROJECT\n";
}

const ROSTER_PAGES: u8 = 5;

/// Writes up to `shown` letters of a line, where all of it would be centred.
#[inline(never)]
pub fn line(canvas: &mut impl Canvas, style: Text, text: Flash, shown: u8) {
    style.centered(text.len()).write(canvas, text.take(shown.into()));
}

#[inline(never)]
fn figure(canvas: &mut impl Canvas, y: i16, label: Flash, value: u16) {
    let number = Number::new(value);
    Text::at(64, y).centered(label.len() + number.len()).write(canvas, label).write(canvas, number);
}

impl Voidrun {
    /// Starts a game, as A does on the title.
    #[inline(never)]
    pub fn start(&mut self) {
        self.show(Mode::Play);
        self.things.clear();
        (self.shield, self.power, self.wave, self.score, self.banner) = (100, u8::MAX, 0, 0, Banner::None);
        self.tasks.start(Task::Announce);
    }

    /// Whether the end of a game has been shown for long enough to move on from.
    pub fn is_finished(&self) -> bool {
        self.mode == Mode::Over && (self.page > 0 || self.clock > 150)
    }

    #[inline(never)]
    fn show(&mut self, mode: Mode) {
        (self.mode, self.page, self.clock, self.boosting) = (mode, 0, 0, false);
        self.camera.velocity = Vec3::new(0, 0, CRUISE);
        self.tasks.clear();
    }

    #[inline(never)]
    pub(crate) fn turn_pages(&mut self, pressed: Buttons, host: &mut impl Host) {
        if (self.page, self.clock) == (0, 0) && matches!(self.mode, Mode::Title | Mode::Roster) {
            self.camera.velocity.z = CRUISE;
            self.things.clear();
            host.music(if self.mode == Mode::Title { art::TITLE } else { art::ROSTER });
        }
        self.clock = self.clock.wrapping_add(1);
        self.page = self.page.saturating_add(u8::from(self.clock == 0));
        match self.mode {
            Mode::Title | Mode::Roster if pressed.has(Buttons::A) => {
                // The moment of the press varies the game, even where the seed doesn't.
                (0..self.clock % 16).for_each(|_| _ = self.random.byte());
                self.start();
                self.sound(host, art::START, 30);
            }
            Mode::Title if self.page == 2 => self.show(Mode::Roster),
            Mode::Roster if self.page == ROSTER_PAGES || pressed != Buttons::NONE => self.show(Mode::Title),
            Mode::Play if self.shield == 0 => {
                self.show(Mode::Over);
                self.things.iter_mut().for_each(|thing| (thing.blast, thing.velocity) = (1, Vec3::new(0, 0, -CRUISE)));
                host.music(if self.score > self.best { art::BEST } else { art::OVER });
                if self.score > self.best {
                    host.store(self.score.into());
                }
            }
            Mode::Over if self.page == 2 || (self.is_finished() && pressed != Buttons::NONE) => {
                self.best = self.best.max(self.score);
                self.show(Mode::Title);
            }
            Mode::Over if self.clock == 40 => self.things.clear(),
            _ => {}
        }
    }

    #[inline(never)]
    pub(crate) fn draw_page(&self, canvas: &mut impl Canvas) {
        match self.mode {
            Mode::Title => {
                // The name turns over once on each page.
                line(
                    canvas,
                    Text { scale: 40, flip: self.clock.min(64).wrapping_mul(4), ..Text::at(64, 12) },
                    NAME,
                    u8::MAX,
                );
                canvas.image(56, 25, art::EMBLEM);
                if self.clock & 32 == 0 {
                    line(canvas, Text::at(64, 48), PRESS, u8::MAX);
                }
                figure(canvas, 59, BEST, self.best);
            }
            Mode::Roster => self.draw_roster(canvas),
            _ if self.page == 0 && self.clock < 40 => {}
            _ => {
                line(
                    canvas,
                    Text { scale: 32, ..Text::at(64, 18) },
                    if self.score > self.best { NEW_BEST } else { GAME_OVER },
                    u8::MAX,
                );
                figure(canvas, 42, SCORE, self.score);
            }
        }
    }

    /// A page, typed a letter at a time.
    fn draw_roster(&self, canvas: &mut impl Canvas) {
        let kind = match self.page {
            0 => Some(Kind::Scout),
            1 => Some(Kind::Bomber),
            2 => Some(Kind::Assault),
            _ => None,
        };
        if let Some(kind) = kind {
            let (scale, roll) = (i16::from(self.clock.min(48)) * 68, (sin(self.clock.wrapping_mul(2)) / 10) as u8);
            Pose { at: Point::pixel(30, 32), scale, roll, blast: self.clock.saturating_sub(235) }
                .draw(canvas, Thing { kind, hull: 0 }.shape());
        }
        let left = if kind.is_some() { 64 } else { 22 };
        let (mut text, mut row, mut shown) = (Text::at(left, 20), 0u8.wrapping_sub(self.page * 3), self.clock / 4);
        for letter in ROSTER {
            if letter == b'\n' {
                row = row.wrapping_add(1);
                text = Text::at(left, 20 + 12 * i16::from(row));
            } else if row < 3 && shown > 0 {
                text.write(canvas, [letter]);
                shown -= 1;
            }
        }
    }
}
