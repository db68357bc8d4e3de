//! Our own RON as a tree. `ron::Value` won't serve, since it forgets the names of an enum's variants.

use std::fmt;

use compact_str::{CompactString, ToCompactString};

use crate::error::ensure;
use crate::{Error, Result};

/// As deep as `ron` reads.
pub(super) const DEEPEST: usize = 128;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// The field's name or the map's key, if this is the value of one.
    pub key: Option<Box<Node>>,
    /// A number, a quoted string or a variant's name; or nothing, before a bracket.
    pub word: CompactString,
    /// The brackets around `items`, if there are any.
    pub brackets: Option<(char, char)>,
    pub items: Vec<Node>,
}

impl Node {
    pub fn word(word: impl fmt::Display) -> Self {
        Self { word: word.to_compact_string(), ..Self::default() }
    }

    /// The tree of a value.
    pub fn of(value: &impl serde::Serialize) -> Result<Self> {
        Self::parse(&super::write(value)?)
    }

    /// Reads what `ron::to_string` wrote.
    pub fn parse(mut text: &str) -> Result<Self> {
        let tree = Self::take(&mut text, 0)?;
        ensure(text.is_empty(), "it has text after its end").map(|()| tree)
    }

    fn take(text: &mut &str, depth: usize) -> Result<Self> {
        ensure(depth < DEEPEST, "it nests too deeply")?;
        let mut node = Self { word: text.split_off_word().into(), ..Self::default() };
        node.brackets = [('(', ')'), ('[', ']'), ('{', '}')].into_iter().find(|&(open, _)| text.skip(open));
        let Some((_, close)) = node.brackets else {
            return ensure(!node.word.is_empty(), "a value is missing").map(|()| node);
        };
        while !text.skip(close) {
            if !node.items.is_empty() && !text.skip(',') {
                return Err(Error::new(format!("a {close:?} is missing")));
            }
            let first = Self::take(text, depth + 1)?;
            node.items.push(match text.skip(':') {
                true => Self { key: Some(first.into()), ..Self::take(text, depth + 1)? },
                false => first,
            });
        }
        Ok(node)
    }

    /// The name of the field that this is the value of.
    pub fn name(&self) -> Option<&str> {
        self.key.as_ref().map(|key| key.bare())
    }

    /// Its word, without the mark of a raw identifier.
    pub fn bare(&self) -> &str {
        self.word.strip_prefix("r#").unwrap_or(&self.word)
    }

    pub fn field(&self, name: &str) -> Option<&Self> {
        self.items.iter().find(|item| item.name() == Some(name))
    }

    pub fn field_mut(&mut self, name: &str) -> Option<&mut Self> {
        self.items.iter_mut().find(|item| item.name() == Some(name))
    }

    /// Visits every node, children before their parent.
    pub fn walk(&mut self, visit: &mut impl FnMut(&mut Self)) {
        self.items.iter_mut().for_each(|item| item.walk(visit));
        visit(self);
    }
}

/// Its value, without its own key.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.word)?;
        let Some((open, close)) = self.brackets else { return Ok(()) };
        write!(f, "{open}")?;
        for (at, item) in self.items.iter().enumerate() {
            f.write_str(if at == 0 { "" } else { "," })?;
            item.key.iter().try_for_each(|key| write!(f, "{key}:"))?;
            item.fmt(f)?;
        }
        write!(f, "{close}")
    }
}

trait Cursor<'a> {
    fn skip(&mut self, mark: char) -> bool;
    fn split_off_word(&mut self) -> &'a str;
}

impl<'a> Cursor<'a> for &'a str {
    fn skip(&mut self, mark: char) -> bool {
        self.strip_prefix(mark).map(|rest| *self = rest).is_some()
    }

    fn split_off_word(&mut self) -> &'a str {
        let (mut quote, mut escaped) = (None, false);
        let end = self.bytes().position(|c| {
            match (quote, c) {
                (Some(_), _) if escaped => escaped = false,
                (Some(_), b'\\') => escaped = true,
                (Some(open), _) if c == open => quote = None,
                (None, b'"' | b'\'') => quote = Some(c),
                (None, b',' | b':' | b'(' | b')' | b'[' | b']' | b'{' | b'}') => return true,
                _ => {}
            }
            false
        });
        let word;
        (word, *self) = self.split_at(end.unwrap_or(self.len()));
        word
    }
}
