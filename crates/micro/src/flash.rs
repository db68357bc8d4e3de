//! Constant bytes that take no RAM.

/// Bytes in program memory, from [`flash!`](crate::flash). On an AVR chip a plain `static` would be copied to RAM.
///
/// Its address differs between machines, so keep it out of a game's state.
#[derive(Clone, Copy, Debug)]
pub struct Flash {
    start: *const u8,
    len: u16,
    #[cfg(not(target_arch = "avr"))]
    name: &'static str,
}

// SAFETY: it points at bytes that never change.
unsafe impl Send for Flash {}
// SAFETY: as for `Send`.
unsafe impl Sync for Flash {}

/// Defines constants of type [`Flash`] from arrays of bytes: `flash! { pub HELLO = *b"Hello"; }`.
#[macro_export]
macro_rules! flash {
    ($($(#[$attribute:meta])* $visibility:vis $name:ident = $bytes:expr;)*) => {$(
        $(#[$attribute])*
        $visibility const $name: $crate::Flash = {
            const LEN: usize = <[u8]>::len(&$bytes);
            #[cfg_attr(target_arch = "avr", unsafe(link_section = ".progmem.data"))]
            static BYTES: [u8; LEN] = $bytes;
            // SAFETY: that static is in program memory.
            unsafe { $crate::Flash::new(&raw const BYTES, stringify!($name)) }
        };
    )*};
}

impl Flash {
    /// # Safety
    /// `bytes` must be a `static` that never changes, and on an AVR chip is in program memory.
    #[doc(hidden)]
    pub const unsafe fn new<const LEN: usize>(bytes: *const [u8; LEN], _name: &'static str) -> Self {
        assert!(LEN as u64 <= u16::MAX as u64, "up to 65,535 bytes fit");
        Self {
            start: bytes.cast(),
            len: LEN as u16,
            #[cfg(not(target_arch = "avr"))]
            name: _name,
        }
    }

    /// The name of its constant.
    #[cfg(not(target_arch = "avr"))]
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The byte at an offset, unless that is past the end.
    #[inline(always)]
    pub fn get(self, at: u16) -> Option<u8> {
        if at >= self.len {
            return None;
        }
        // SAFETY: the address is inside the static.
        Some(unsafe { read(self.start.add(at.into())) })
    }

    /// The two-byte number at an index, or 0.
    #[inline(never)]
    pub(crate) fn word(self, index: u16) -> u16 {
        let mut bytes = self.skipping(index * 2);
        u16::from_le_bytes([bytes.next().unwrap_or(0), bytes.next().unwrap_or(0)])
    }

    /// Its bytes from an offset on.
    #[inline(always)]
    pub fn skipping(self, count: u16) -> Self {
        let count = count.min(self.len);
        Self { start: self.start.wrapping_add(count.into()), len: self.len - count, ..self }
    }
}

/// # Safety
/// The address must be inside a static that is in program memory.
#[inline(always)]
unsafe fn read(address: *const u8) -> u8 {
    #[cfg(target_arch = "avr")]
    // SAFETY: `lpm` only reads program memory.
    unsafe {
        let byte;
        core::arch::asm!("lpm {}, Z", out(reg) byte, in("Z") address, options(pure, nomem, nostack, preserves_flags));
        byte
    }
    #[cfg(not(target_arch = "avr"))]
    // SAFETY: there is only one kind of memory.
    unsafe {
        *address
    }
}

/// It gives its bytes in order.
impl Iterator for Flash {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        let byte = self.get(0)?;
        (self.start, self.len) = (self.start.wrapping_add(1), self.len - 1);
        Some(byte)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len.into(), Some(self.len.into()))
    }
}

impl ExactSizeIterator for Flash {}

impl crate::tracker::Score for Flash {
    #[inline(never)]
    fn byte(&self, at: u16) -> Option<u8> {
        self.get(at)
    }
}
