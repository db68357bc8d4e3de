//! Hashing any serialisable value, alike on every platform.

use serde::Serialize;
use serde::ser::{self, Serializer};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

/// A serialiser that feeds a hash. Integers are little-endian, and every NaN counts as the same one.
pub struct Hasher {
    digest: Xxh3Default,
    buffer: [u8; Self::BUFFER + 16],
    filled: usize,
    flushed: usize,
}

/// The hash of one value.
pub fn of(value: &impl Serialize) -> u64 {
    let mut hasher = Hasher::new();
    hasher.add(value);
    hasher.finish()
}

/// What a number is hashed as.
#[inline(always)]
pub(crate) fn bits(number: f32) -> u32 {
    if number.is_nan() { u32::MAX } else { number.to_bits() }
}

impl Hasher {
    const BUFFER: usize = 4096;

    pub fn new() -> Self {
        Self { digest: Xxh3Default::new(), buffer: [0; Self::BUFFER + 16], filled: 0, flushed: 0 }
    }

    #[inline]
    pub fn add(&mut self, value: &(impl Serialize + ?Sized)) {
        // Only a game's own `Serialize` can fail. It fails alike on every run, and saving reports it.
        let _ = value.serialize(self);
    }

    /// How many bytes it has taken.
    pub fn length(&self) -> usize {
        self.flushed + self.filled
    }

    pub fn finish(mut self) -> u64 {
        self.flush();
        self.digest.digest()
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn put<const N: usize>(&mut self, bytes: [u8; N]) -> Result<(), Refused> {
        if self.filled >= Self::BUFFER {
            self.flush();
        }
        let at = self.filled % Self::BUFFER;
        self.buffer[at..at + N].copy_from_slice(&bytes);
        self.filled = at + N;
        Ok(())
    }

    #[cold]
    fn flush(&mut self) {
        self.digest.update(&self.buffer[..self.filled]);
        self.flushed += std::mem::take(&mut self.filled);
    }
}

/// A value's `Serialize` gave up.
#[derive(Debug)]
pub struct Refused;

impl std::fmt::Display for Refused {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a value refused to be serialised")
    }
}

impl std::error::Error for Refused {}

impl ser::Error for Refused {
    fn custom<T: std::fmt::Display>(_: T) -> Self {
        Self
    }
}

/// Methods that write a fixed number of bytes and return `$result`.
macro_rules! methods {
    ($this:ident: $($method:ident($($argument:tt: $type:ty),*) -> $ok:ty = $body:expr;)*) => {$(
        #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
        fn $method($this, $($argument: $type),*) -> Result<$ok, Refused> {
            $body
        }
    )*};
}

type Name = &'static str;

impl Serializer for &mut Hasher {
    type Ok = ();
    type Error = Refused;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    methods! { self:
        serialize_bool(value: bool) -> () = self.put([value.into()]);
        serialize_i8(value: i8) -> () = self.put(value.to_le_bytes());
        serialize_i16(value: i16) -> () = self.put(value.to_le_bytes());
        serialize_i32(value: i32) -> () = self.put(value.to_le_bytes());
        serialize_i64(value: i64) -> () = self.put(value.to_le_bytes());
        serialize_i128(value: i128) -> () = self.put(value.to_le_bytes());
        serialize_u8(value: u8) -> () = self.put([value]);
        serialize_u16(value: u16) -> () = self.put(value.to_le_bytes());
        serialize_u32(value: u32) -> () = self.put(value.to_le_bytes());
        serialize_u64(value: u64) -> () = self.put(value.to_le_bytes());
        serialize_u128(value: u128) -> () = self.put(value.to_le_bytes());
        serialize_f32(value: f32) -> () = self.serialize_u32(bits(value));
        serialize_f64(value: f64) -> () = self.put(if value.is_nan() { [0xff; 8] } else { value.to_le_bytes() });
        serialize_char(value: char) -> () = self.serialize_u32(value.into());
        serialize_str(value: &str) -> () = self.collect_seq(value.as_bytes());
        serialize_bytes(value: &[u8]) -> () = self.put(xxh3_64(value).to_le_bytes());
        serialize_none() -> () = self.put([0]);
        serialize_unit() -> () = Ok(());
        serialize_unit_struct(_: Name) -> () = Ok(());
        serialize_unit_variant(_: Name, index: u32, _: Name) -> () = self.serialize_u16(index as u16);
        serialize_seq(_: Option<usize>) -> Self = Ok(self);
        serialize_tuple(_: usize) -> Self = Ok(self);
        serialize_tuple_struct(_: Name, _: usize) -> Self = Ok(self);
        serialize_tuple_variant(_: Name, index: u32, _: Name, _: usize) -> Self = self.put(index.to_le_bytes()).map(|()| self);
        serialize_map(_: Option<usize>) -> Self = Ok(self);
        serialize_struct(_: Name, _: usize) -> Self = Ok(self);
        serialize_struct_variant(_: Name, index: u32, _: Name, _: usize) -> Self = self.put(index.to_le_bytes()).map(|()| self);
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Refused> {
        self.put([1])?;
        value.serialize(self)
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Result<(), Refused> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        index: u32,
        _: Name,
        value: &T,
    ) -> Result<(), Refused> {
        self.put(index.to_le_bytes())?;
        value.serialize(self)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// Compound values. Those of varying length mark each item and their end, so that `[[1], []]` and `[[], [1]]` differ.
macro_rules! compounds {
    ($($trait:ident { $($method:ident($($key:ty)?) marks $item:expr),* ; ends $end:expr })*) => {$(
        impl ser::$trait for &mut Hasher {
            type Ok = ();
            type Error = Refused;

            $(#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Result<(), Refused> {
                if $item {
                    self.put([1])?;
                }
                value.serialize(&mut **self)
            })*

            #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
            fn end(self) -> Result<(), Refused> {
                if $end { self.put([0]) } else { Ok(()) }
            }
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element() marks true; ends true }
    SerializeMap { serialize_key() marks true, serialize_value() marks false; ends true }
    SerializeTuple { serialize_element() marks false; ends false }
    SerializeTupleStruct { serialize_field() marks false; ends false }
    SerializeTupleVariant { serialize_field() marks false; ends false }
    SerializeStruct { serialize_field(Name) marks false; ends false }
    SerializeStructVariant { serialize_field(Name) marks false; ends false }
}

#[cfg(test)]
mod tests {
    use super::of;

    #[test]
    fn every_nan_hashes_alike() {
        assert_eq!(of(&f32::from_bits(0x7fc0_0000)), of(&f32::from_bits(0xffc0_0001)));
        assert_ne!(of(&f32::NAN), of(&f32::INFINITY));
    }

    #[test]
    fn the_shape_of_nested_lists_counts() {
        assert_ne!(of(&vec![vec![1u8], vec![]]), of(&vec![vec![], vec![1u8]]));
    }

    #[test]
    fn usize_hashes_as_64_bits() {
        assert_eq!(of(&7usize), of(&7u64));
    }
}
