//! What players store: saves and kept values, and how they open after the game has changed.

mod envelope;
mod kept;
mod lenient;
mod migration;
mod save;
mod tree;

use serde::{Deserialize, Serialize};

pub(crate) use self::envelope::Envelope;
pub use self::kept::{Kept, KeptType};
pub(crate) use self::lenient::{Unread, read};
pub use self::migration::Migration;
pub(crate) use self::tree::Node;
use crate::error::ensure;
use crate::rules::Rules;
use crate::{Error, Result};

/// The first line of a stored file's contents. The rest is RON too, which unlike CBOR or JSON can tell `Some(None)` from `None`.
#[derive(Serialize, Deserialize)]
struct Header {
    game: String,
    game_version: String,
    /// The number of the game's last migration.
    revision: u32,
}

impl Rules {
    fn revision(&self) -> u32 {
        self.migrations.last().map_or(0, |(revision, _)| *revision)
    }

    fn seal(&self, envelope: &Envelope, contents: &impl Serialize) -> Result<Vec<u8>> {
        let header = Header { game: self.name.clone(), game_version: self.version.clone(), revision: self.revision() };
        let text = write(&header).and_then(|header| Ok(header + "\n" + &write(contents)?));
        Ok(envelope
            .seal(text.map_err(|cause| Error::about(format!("can't make the {}", envelope.name), cause))?.as_bytes()))
    }

    /// Opens what `seal` wrote, in this version of the game or an earlier one, and has `make` read it once it is up to date.
    fn open<T>(&self, envelope: &Envelope, file: &[u8], make: impl FnOnce(&Node) -> Result<T>) -> Result<T> {
        let name = envelope.name;
        let unusable = |cause| Error::about(format!("the {name} doesn't fit this game"), cause);
        let text = str::from_utf8(envelope.open(file)?).map_err(Error::new).map_err(unusable)?;
        let (header, text) = text.split_once('\n').unwrap_or_default();
        let Header { game, game_version, revision } = from_text(header).map_err(unusable)?;
        ensure(game == self.name, &format!("this is a {name} of {game:?}, not of {:?}", self.name))?;
        ensure(
            revision <= self.revision() && !is_newer(&game_version, &self.version),
            &format!("the {name} is from a newer version of the game, {game_version:?}"),
        )?;
        let due = self.migrations.iter().filter(|(number, _)| *number > revision).map(|(_, step)| &**step);
        Node::parse(text).and_then(|tree| Migration::read(tree, due, make)).map_err(unusable)
    }
}

pub(crate) fn from_text<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    read(&Node::parse(text)?, None)
}

pub(crate) fn write(value: &impl Serialize) -> Result<String> {
    ron::to_string(value).map_err(Error::new)
}

/// Compares versions by their numbers, up to any pre-release tag.
fn is_newer(version: &str, than: &str) -> bool {
    let numbers = |version: &str| -> Vec<u64> {
        let release = version.trim_start_matches('v').split('+').next().unwrap_or_default();
        let mut numbers: Vec<u64> = release.split(['.', '-']).map_while(|part| part.parse().ok()).collect();
        while let [_, .., 0] = numbers[..] {
            numbers.pop();
        }
        numbers
    };
    !numbers(than).is_empty() && numbers(version) > numbers(than)
}

#[cfg(test)]
mod tests {
    use super::is_newer;

    #[test]
    fn one_version_spelt_two_ways_is_not_newer() {
        for (one, other) in [("1.0.0", "1.0"), ("v1.2.0+45", "1.2"), ("1.2.0+45", "1.2.0+abc")] {
            assert!(!is_newer(one, other) && !is_newer(other, one), "{one} and {other}");
        }
        assert!(is_newer("1.0.1", "1.0") && is_newer("1.10", "1.9") && is_newer("0.1", "0"));
    }
}
