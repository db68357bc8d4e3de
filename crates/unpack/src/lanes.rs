//! Parting a program's code into lanes, each of which compresses better alone: its locals, its offsets, and the rest.

use std::ops::Range;

/// Where each lane starts in a parted program, and where the last ends.
pub type Bounds = [usize; 4];

/// What the next byte is taken for. A wrong guess costs only room, since joining makes the same one.
#[derive(Clone, Copy)]
enum Next {
    Instruction,
    Alignment,
    Number { lane: usize },
}

impl Next {
    fn lane(self) -> usize {
        if let Self::Number { lane } = self { lane } else { 0 }
    }

    fn after(self, byte: u8) -> Self {
        match (self, byte) {
            (Self::Instruction, 0x20..=0x22) => Self::Number { lane: 1 },
            // Loads and stores.
            (Self::Instruction, 0x28..=0x3e) => Self::Alignment,
            (Self::Alignment, _) => Self::Number { lane: 2 },
            // Blocks, branches, calls, globals and constants.
            (Self::Instruction, 0x02 | 0x03 | 0x0c | 0x0d | 0x10 | 0x23 | 0x24 | 0x41 | 0x42) => {
                Self::Number { lane: 0 }
            }
            (Self::Number { .. }, 0x80..) => self,
            _ => Self::Instruction,
        }
    }
}

/// The lanes of some code.
pub fn of(code: &[u8]) -> [Vec<u8>; 3] {
    let (mut lanes, mut next) = (<[Vec<u8>; 3]>::default(), Next::Instruction);
    for &byte in code {
        lanes[next.lane()].push(byte);
        next = next.after(byte);
    }
    lanes
}

/// Puts the lanes of a program's code in its place, one after another.
pub fn part(program: &mut [u8], code: Range<usize>) -> Bounds {
    let lanes = of(&program[code.clone()]);
    program[code.clone()].copy_from_slice(&lanes.concat());
    [code.start, code.start + lanes[0].len(), code.end - lanes[2].len(), code.end]
}

/// Undoes [`part`], unless the bounds aren't this program's.
pub fn join(program: &mut [u8], bounds: Bounds) -> Option<()> {
    let [first, second, third] = [0, 1, 2].map(|lane| program.get(bounds[lane]..bounds[lane + 1]).map(<[u8]>::to_vec));
    let (mut lanes, mut next) = ([first?, second?, third?].map(Vec::into_iter), Next::Instruction);
    for byte in &mut program[bounds[0]..bounds[3]] {
        *byte = lanes[next.lane()].next()?;
        next = next.after(*byte);
    }
    Some(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_bytes_are_joined_as_they_were() {
        let program: Vec<u8> =
            (0..50_000u32).map(|at| (at.wrapping_mul(at).wrapping_mul(2_654_435_761) >> 24) as u8).collect();
        let mut parted = program.clone();
        let bounds = super::part(&mut parted, 7..49_000);
        assert!(parted != program && super::join(&mut parted.clone(), [7, 9, 8, 49_000]).is_none());
        assert!(super::join(&mut parted, bounds).is_some() && parted == program);
    }
}
