//! The wrapping of every stored file: what it is, its format's version, and a checksum.

use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, Result};

/// A kind of file: eight bytes that name it, a little-endian `u32` version, the contents, and the XXH3 of all that.
pub(crate) struct Envelope {
    pub name: &'static str,
    pub magic: &'static [u8; 8],
    pub version: u32,
}

impl Envelope {
    pub fn seal(&self, contents: &[u8]) -> Vec<u8> {
        let mut file = [self.magic, &self.version.to_le_bytes()[..], contents].concat();
        file.extend(xxh3_64(&file).to_le_bytes());
        file
    }

    pub fn open<'a>(&self, file: &'a [u8]) -> Result<&'a [u8]> {
        let name = self.name;
        if file.is_empty() || !file.iter().zip(self.magic).all(|(found, expected)| found == expected) {
            return Err(Error::new(format!("this isn't a Dacapo {name}")));
        }
        let (version, contents) = file
            .split_last_chunk()
            .filter(|(sealed, checksum)| xxh3_64(sealed) == u64::from_le_bytes(**checksum))
            .and_then(|(sealed, _)| sealed.get(self.magic.len()..)?.split_first_chunk())
            .ok_or_else(|| Error::new(format!("the {name} is damaged or cut off: its checksum doesn't match")))?;
        match u32::from_le_bytes(*version) {
            version if version <= self.version => Ok(contents),
            version => Err(Error::new(format!(
                "the {name} is in format {version}, from a newer engine; this game reads up to format {}",
                self.version
            ))),
        }
    }
}
