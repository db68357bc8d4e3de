//! Which sprites have changed outside a tick's play, so that queries made then needn't index them all again.

use super::Sprites;

#[derive(Clone, Default)]
pub(crate) struct Edits {
    /// Off while behaviors tick, since queries then see the tick's start whatever changes.
    pub ignored: bool,
    /// Rises whenever the log starts again, which makes every index stale.
    pub epoch: u64,
    /// The rows that changed, some more than once.
    pub rows: Vec<u32>,
    /// Where in `rows` the latest family begins. It may go on changing without being logged again.
    pub latest: usize,
}

impl Edits {
    pub fn restart(&mut self, ignored: bool) {
        (self.ignored, self.epoch, self.latest) = (ignored, self.epoch + 1, 0);
        self.rows.clear();
    }
}

impl Sprites {
    /// Notes that a sprite's place, shape or behaviors may have changed.
    #[inline(always)]
    pub fn touch(&mut self, index: usize) {
        if !self.edits.ignored {
            self.log_family(index);
        }
    }

    #[cold]
    fn log_family(&mut self, index: usize) {
        if self.edits.rows.get(self.edits.latest) == Some(&(index as u32)) {
            return;
        }
        if self.edits.rows.len() > 2 * self.records.len() + 64 {
            self.edits.restart(false);
        }
        let mut rows = std::mem::take(&mut self.edits.rows);
        self.edits.latest = rows.len();
        rows.push(index as u32);
        let mut next = self.edits.latest;
        while let Some(&row) = rows.get(next) {
            rows.extend(self.children(row as usize).map(|child| child as u32));
            next += 1;
        }
        self.edits.rows = rows;
    }
}
