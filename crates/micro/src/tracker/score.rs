//! A score's bytes: its header and its commands.

/// Where a score's bytes are. A chip that keeps them in program memory implements this.
pub trait Score {
    /// The byte at an offset, unless that is past the end.
    fn byte(&self, at: u16) -> Option<u8>;
}

impl<T: AsRef<[u8]>> Score for T {
    fn byte(&self, at: u16) -> Option<u8> {
        self.as_ref().get(usize::from(at)).copied()
    }
}

/// Why a score can't be played. It stops there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It ends in its header, or in a pattern.
    CutOff,
    /// It is an effect played as music, or of format 1.
    Format,
    /// It names a pattern that it doesn't have.
    NoPattern(u8),
    /// It goes on and on without a wait.
    NoWait,
    /// Its tempo became 0.
    NoTempo,
}

impl core::fmt::Display for Fault {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        match self {
            Self::CutOff => f.write_str("the score is cut off"),
            Self::Format => f.write_str("the score's first byte must be 3 for music, or 0 or 2 for an effect"),
            Self::NoPattern(number) => write!(f, "the score has no pattern {number}"),
            Self::NoWait => f.write_str("the score goes round without ever waiting"),
            Self::NoTempo => f.write_str("the score's tempo becomes 0"),
        }
    }
}

impl core::error::Error for Fault {}

/// Whether a score is music for four channels, rather than an effect for one.
pub fn is_music(score: &impl Score) -> bool {
    score.byte(0).is_some_and(|format| format & 3 == 3)
}

pub(super) fn read(score: &impl Score, at: u16) -> Result<u8, Fault> {
    score.byte(at).ok_or(Fault::CutOff)
}

/// The offset of a pattern's first command.
pub(super) fn pattern(score: &impl Score, number: u8) -> Result<u16, Fault> {
    match read(score, 0)? & 3 {
        0 => Ok(1),
        1 => Err(Fault::Format),
        _ if number >= read(score, 1)? => Err(Fault::NoPattern(number)),
        _ => {
            let at = 2 + 2 * u16::from(number);
            Ok(u16::from_le_bytes([read(score, at)?, read(score, at + 1)?]))
        }
    }
}

/// The pattern that a channel of some music starts with.
pub(super) fn entry(score: &impl Score, channel: u8) -> Result<u8, Fault> {
    read(score, 2 * u16::from(read(score, 1)?) + 3 + u16::from(channel))
}

/// The first bytes of commands. Those from 0x80 take one operand, and [`MORE`](op::MORE) is added for each further one.
pub mod op {
    /// The highest note. Note 1 is C2, and 0 is a rest.
    pub const LAST_NOTE: u8 = 0x3f;
    /// Waits one tick. The next 31 bytes each wait one more.
    pub const WAIT: u8 = 0x40;
    /// Ends transposition.
    pub const UNTRANSPOSE: u8 = 0x60;
    /// Ends a pattern.
    pub const END: u8 = 0x61;
    /// Ends a glissando.
    pub const GLISSANDO_OFF: u8 = 0x62;
    /// Ends an arpeggio or a note cut.
    pub const ARPEGGIO_OFF: u8 = 0x63;
    /// Ends noise reseeding.
    pub const RESEED_OFF: u8 = 0x64;
    /// Sets the transposition.
    pub const TRANSPOSE: u8 = 0x70;
    /// Adds to the transposition.
    pub const TRANSPOSE_BY: u8 = 0x71;
    /// Sets the tempo.
    pub const TEMPO: u8 = 0x72;
    /// Adds to the tempo.
    pub const TEMPO_BY: u8 = 0x73;
    /// Sets the volume.
    pub const VOLUME: u8 = 0x74;
    /// Starts noise reseeding.
    pub const RESEED: u8 = 0x75;
    /// Sets the duty.
    pub const DUTY: u8 = 0x76;
    /// Sets the pattern that the channel restarts at, once all have ended.
    pub const RESTART: u8 = 0x80;
    /// Ends a slide, or with more operands starts one.
    pub const SLIDE: u8 = 0x81;
    /// Calls a pattern.
    pub const CALL: u8 = 0x82;
    /// Starts a glissando.
    pub const GLISSANDO: u8 = 0x83;
    /// Starts a note cut, or with more operands an arpeggio.
    pub const ARPEGGIO: u8 = 0x84;
    /// Waits up to 65,535 ticks.
    pub const LONG_WAIT: u8 = 0x85;
    /// Ends an LFO, or with more operands starts one.
    pub const LFO: u8 = 0x86;
    /// One more operand.
    pub const MORE: u8 = 0x10;
}
