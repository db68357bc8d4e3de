//! Reading a stored tree into types that have gained fields since.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::{Rc, Weak};

use serde::de::value::{MapDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::tree::{DEEPEST, Node};
use crate::{Error, Result, SpriteId};

type Name = &'static str;
/// The structs and fields that are known to need making up.
type Gaps = RefCell<BTreeSet<(Name, Name)>>;
type Read<T> = Result<T, ron::Error>;

/// Reads `tree`. A field that it lacks is the one in `defaults`, or else zero, false, empty or the first variant.
///
/// Only serde knows which fields have a default or an alias of their own, and it tells by failing for the others. So
/// each new field costs one more attempt.
pub(crate) fn read<T: DeserializeOwned>(tree: &Node, defaults: Option<&Node>) -> Result<T> {
    thread_local! {
        /// Those of the read that this one is inside. If each learnt its own, nesting would multiply the attempts.
        static OUTER: RefCell<Weak<Gaps>> = const { RefCell::new(Weak::new()) };
    }
    let gaps: Rc<Gaps> = OUTER.with_borrow(Weak::upgrade).unwrap_or_default();
    OUTER.set(Rc::downgrade(&gaps));
    loop {
        let known = BTreeSet::len(&gaps.borrow());
        match T::deserialize(Reader { node: Some(tree), defaults, gaps: &gaps, depth: 0 }) {
            Err(_) if gaps.borrow().len() > known => {}
            read => return read.map_err(Error::new),
        }
    }
}

/// A value whose type is known only by a name beside it, as the tree to [`read`] once that has been looked up.
pub(crate) struct Unread(pub Node);

const UNREAD: Name = "$unread";

impl<'a> de::Deserialize<'a> for Unread {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "$unread")]
        struct Text(String);
        Node::parse(&Text::deserialize(from)?.0).map(Self).map_err(de::Error::custom)
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    /// Nothing, for a value that is made up.
    node: Option<&'a Node>,
    defaults: Option<&'a Node>,
    gaps: &'a Gaps,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn inner(self, node: Option<&'a Node>) -> Self {
        Self { node, defaults: None, depth: self.depth + 1, ..self }
    }

    /// What is between its brackets, which must be of this kind.
    fn items(self, open: char, wanted: &str) -> Read<&'a [Node]> {
        match self.node {
            _ if self.depth > DEEPEST => Err(ron::Error::ExceededRecursionLimit),
            None => Ok(&[]),
            Some(node) if node.brackets.is_some_and(|brackets| brackets.0 == open) => Ok(&node.items),
            Some(_) => Err(self.unexpected(wanted)),
        }
    }

    fn word(self, blank: &'a str) -> Read<&'a str> {
        match self.node {
            Some(node) if node.brackets.is_some() => Err(self.unexpected("a plain value")),
            node => Ok(node.map_or(blank, |node| &node.word)),
        }
    }

    fn parse<T: std::str::FromStr>(self, blank: &'a str) -> Read<T> {
        self.word(blank)?.parse().map_err(|_| self.unexpected(std::any::type_name::<T>()))
    }

    /// A string, a character or bytes, whose escapes are `ron`'s to read.
    fn unquote<T: DeserializeOwned>(self, blank: &'a str) -> Read<T> {
        ron::from_str(self.word(blank)?).map_err(|cause| cause.code)
    }

    #[cold]
    fn unexpected(self, wanted: &str) -> ron::Error {
        let field = self.node.and_then(Node::name).map(|name| format!(" for {name:.40}")).unwrap_or_default();
        de::Error::custom(format_args!(
            "expected {wanted}{field}, and found {:.60}",
            self.node.map(Node::to_string).unwrap_or_default()
        ))
    }

    fn fields<V: Visitor<'a>>(self, owner: Name, fields: &'static [Name], visitor: V) -> Read<V::Value> {
        visitor
            .visit_map(MapDeserializer::new(self.entries(owner, fields)?.into_iter()))
            .map_err(|cause| self.note_gap(owner, cause))
    }

    /// A struct's stored fields, and those that are known to need making up.
    fn entries(self, owner: Name, fields: &'static [Name]) -> Read<Vec<(&'a str, Self)>> {
        let items = self.items('(', owner)?;
        let names = || items.iter().map(|item| item.name().unwrap_or("_"));
        let is_as_it_was = names().eq(fields.iter().copied());
        let absent = || fields.iter().filter(move |field| !is_as_it_was && !names().any(|name| name == **field));
        // To make up a field that was only renamed would lose what it held, even one that serde has a default for.
        if let Some(new) = absent().next()
            && let Some(stray) = names().find(|name| !fields.contains(name))
        {
            return Err(de::Error::custom(format_args!(
                "{owner} has lost the field {stray} and gained {new}; rename or remove {stray} in Game::migrate"
            )));
        }
        let new = absent().filter(|field| self.gaps.borrow().contains(&(owner, field)));
        let default = |name| self.defaults?.field(name);
        let old = items.iter().map(|item| (item.name().unwrap_or_default(), Some(item)));
        let all = old.chain(new.map(|&name| (name, default(name))));
        Ok(all.map(|(name, node)| (name, Self { defaults: default(name), ..self.inner(node) })).collect())
    }

    fn note_gap(self, owner: Name, cause: ron::Error) -> ron::Error {
        let ron::Error::MissingStructField { field, .. } = cause else { return cause };
        self.gaps.borrow_mut().insert((owner, field));
        de::Error::custom(format_args!("{owner} lacks the field {field}"))
    }
}

impl<'a> IntoDeserializer<'a, ron::Error> for Reader<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! words {
    ($($read:ident $blank:literal: $($method:ident $visit:ident),*;)*) => {$($(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
            visitor.$visit(self.$read($blank)?)
        }
    )*)*};
}

impl<'a> Deserializer<'a> for Reader<'a> {
    type Error = ron::Error;

    words! {
        parse "0": deserialize_i8 visit_i8, deserialize_i16 visit_i16, deserialize_i32 visit_i32, deserialize_i64 visit_i64;
        parse "0": deserialize_u8 visit_u8, deserialize_u16 visit_u16, deserialize_u32 visit_u32, deserialize_u64 visit_u64;
        parse "0": deserialize_i128 visit_i128, deserialize_u128 visit_u128, deserialize_f32 visit_f32, deserialize_f64 visit_f64;
        parse "false": deserialize_bool visit_bool;
        unquote "' '": deserialize_char visit_char;
        unquote "\"\"": deserialize_str visit_string, deserialize_string visit_string, deserialize_identifier visit_string;
    }

    fn deserialize_bytes<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_byte_buf(visitor)
    }

    fn deserialize_byte_buf<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        ron::Deserializer::from_str(self.word("b\"\"")?).map_err(|cause| cause.code)?.deserialize_byte_buf(visitor)
    }

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        let text = self.node.map_or("()".into(), Node::to_string);
        ron::from_str::<ron::Value>(&text).map_err(|cause| cause.code)?.deserialize_any(visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_unit<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'a>>(self, _: Name, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        match self.node.filter(|node| node.word != "None") {
            None => visitor.visit_none(),
            Some(node) if node.word == "Some" => visitor.visit_some(self.inner(node.items.first())),
            Some(_) => visitor.visit_some(self.inner(self.node)),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, name: Name, visitor: V) -> Read<V::Value> {
        match name {
            UNREAD => visitor.visit_newtype_struct(self.node.map_or("()".into(), Node::to_string).into_deserializer()),
            _ => visitor.visit_newtype_struct(self.inner(self.items('(', name)?.first())),
        }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        SeqDeserializer::new(self.items('[', "a list")?.iter().map(|item| self.inner(Some(item))))
            .deserialize_any(visitor)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Read<V::Value> {
        let items = self.items('(', "a tuple")?;
        SeqDeserializer::new((0..length.max(items.len())).map(|at| self.inner(items.get(at)))).deserialize_any(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(self, name: Name, length: usize, visitor: V) -> Read<V::Value> {
        match (name, self.node) {
            // Zeroes would be the id of somebody.
            ("SpriteId", None) => {
                SeqDeserializer::new([SpriteId::NONE.slot() as u32, 0].into_iter()).deserialize_any(visitor)
            }
            _ => self.deserialize_tuple(length, visitor),
        }
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        let entries =
            self.items('{', "a map")?.iter().map(|item| (self.inner(item.key.as_deref()), self.inner(Some(item))));
        visitor.visit_map(MapDeserializer::new(entries))
    }

    fn deserialize_struct<V: Visitor<'a>>(self, name: Name, fields: &'static [Name], visitor: V) -> Read<V::Value> {
        self.fields(name, fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: Name, variants: &'static [Name], visitor: V) -> Read<V::Value> {
        let name = self.node.map(Node::bare).or(variants.first().copied()).unwrap_or_default();
        // A variant that had no fields may have some now.
        let contents = Self { node: self.node.filter(|node| node.brackets.is_some()), ..self };
        visitor.visit_enum(Variant {
            name,
            known: variants.iter().find(|known| **known == name).unwrap_or(&""),
            contents,
        })
    }
}

struct Variant<'a> {
    name: &'a str,
    known: Name,
    contents: Reader<'a>,
}

impl<'a> de::EnumAccess<'a> for Variant<'a> {
    type Error = ron::Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Read<(S::Value, Self)> {
        Ok((seed.deserialize(StrDeserializer::<ron::Error>::new(self.name))?, self))
    }
}

impl<'a> de::VariantAccess<'a> for Variant<'a> {
    type Error = ron::Error;

    fn unit_variant(self) -> Read<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self.contents.inner(self.contents.items('(', self.name)?.first()))
    }

    fn tuple_variant<V: Visitor<'a>>(self, length: usize, visitor: V) -> Read<V::Value> {
        self.contents.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'a>>(self, fields: &'static [Name], visitor: V) -> Read<V::Value> {
        self.contents.fields(self.known, fields, visitor)
    }
}
