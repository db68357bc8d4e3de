//! Errors, in words for the person who will read them.

use std::fmt;

/// A result with Dacapo's [`Error`].
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// What went wrong: what was asked for, and what would work.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    /// An error that says `message`.
    pub fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }

    /// An error that says `subject: cause`. The subject is usually a file.
    pub fn about(subject: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self(format!("{subject}: {cause}"))
    }

    /// A file couldn't be written.
    #[doc(hidden)]
    pub fn unwritable(path: &std::path::Path, cause: impl fmt::Display) -> Self {
        Self::about(format!("can't write {}", path.display()), cause)
    }

    /// Says that there is no `kind` called `name`, and offers the nearest of the `known` names.
    pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const OFFERED: usize = 6;
        let name = &name[..name.floor_char_boundary(200)];
        let mut known: Vec<&str> = known.into_iter().collect();
        known.sort_by_cached_key(|other| (strsim::damerau_levenshtein(name, other), *other));
        let offer = match known.len() {
            0 => "the game has none".into(),
            1..=OFFERED => format!("the game has {}", known.join(", ")),
            _ => format!("the nearest are {}", known[..OFFERED].join(", ")),
        };
        Self(format!("there is no {kind} {name:?}; {offer}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

// `main` and `unwrap` print errors with `Debug`, and people read that too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Fails with `problem` unless something `holds`. For checking what was loaded.
pub(crate) fn ensure(holds: bool, problem: &str) -> Result {
    if holds { Ok(()) } else { Err(Error::new(problem)) }
}
