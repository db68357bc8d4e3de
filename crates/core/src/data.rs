//! A game's own types: how they register by name, and how one is held without knowing its type.

use std::any::Any;
use std::fmt::{self, Debug};

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use serde::de::{self, DeserializeOwned};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallbox::{SmallBox, smallbox, space::S4};

use crate::behavior::{Column, Hook, Kind};
use crate::part::{Part, PartCode};
use crate::stored::{self, Node, Unread};
use crate::{Error, Result};

/// A type marked `#[data]`, which can be a message or a world-wide value.
#[diagnostic::on_unimplemented(message = "`{Self}` needs `#[data]` above it")]
pub trait Data: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static {
    #[doc(hidden)]
    fn registration() -> &'static Registration;
}

/// What the engine knows of a `#[behavior]` or `#[data]` type.
pub struct Registration {
    pub(crate) name: &'static str,
    module: &'static str,
    maker: Maker,
    pub(crate) part: Option<PartCode>,
    /// The hooks that the type was seen to leave at their defaults. Skipping those changes nothing.
    ignored: AtomicU16,
    clash: OnceLock<Option<Error>>,
}

#[derive(Clone, Copy)]
enum Maker {
    Column(fn() -> Column),
    Value(fn(&Node, Option<&Node>) -> Result<Message>),
}

/// An entry in the program's list of registrations. The list's order varies by build, so only names index it.
pub struct Listed(pub &'static Registration);

inventory::collect!(Listed);

impl Registration {
    /// Registers a behavior.
    pub const fn behavior<T: Kind<M>, M>(name: &'static str, module: &'static str) -> Self {
        Self::new(name, module, Maker::Column(Column::new::<T, M>))
    }

    /// Registers a data type.
    pub const fn data<T: Data>(name: &'static str, module: &'static str) -> Self {
        Self::new(name, module, Maker::Value(|tree, defaults| stored::read::<T>(tree, defaults).map(Message::new)))
    }

    /// Registers a data type that is a part.
    pub const fn part<T: Part>(name: &'static str, module: &'static str) -> Self {
        let mut registration = Self::data::<T>(name, module);
        registration.part = Some(PartCode::of::<T>());
        registration
    }

    const fn new(name: &'static str, module: &'static str, maker: Maker) -> Self {
        Self { name, module, maker, part: None, ignored: AtomicU16::new(0), clash: OnceLock::new() }
    }

    pub(crate) fn ignore(&self, hook: Hook) {
        if !self.ignores(hook) {
            self.ignored.fetch_or(1 << hook as u16, Relaxed);
        }
    }

    #[inline]
    pub(crate) fn ignores(&self, hook: Hook) -> bool {
        self.ignored.load(Relaxed) & 1 << hook as u16 != 0
    }

    /// Fails if another type of the same sort has this name.
    pub(crate) fn check_unique(&self) -> Result {
        let clash = self.clash.get_or_init(|| {
            let twins = Self::all(self.is_behavior()).filter(|other| other.name == self.name);
            let mut modules: Vec<_> = twins.map(|twin| twin.module).collect();
            modules.sort_unstable();
            let (name, places) = (self.name, modules.join(" and "));
            (modules.len() > 1).then(|| {
                Error::new(format!(
                    "{name} is the name of types in {places}; saves know a type by its short name, so rename one or mark it (name = \"Another\")"
                ))
            })
        });
        clash.clone().map_or(Ok(()), Err)
    }

    fn is_behavior(&self) -> bool {
        matches!(self.maker, Maker::Column(_))
    }

    fn all(behaviors: bool) -> impl Iterator<Item = &'static Self> {
        inventory::iter::<Listed>().map(|listed| listed.0).filter(move |entry| entry.is_behavior() == behaviors)
    }

    fn named(name: &str, behavior: bool) -> Result<&'static Self> {
        let kind = if behavior { "behavior" } else { "data type" };
        let found = Self::all(behavior).find(|entry| entry.name == name);
        let found = found.ok_or_else(|| Error::unknown(kind, name, Self::all(behavior).map(|entry| entry.name)))?;
        found.check_unique().map(|()| found)
    }

    /// A value of this data type, from a stored tree.
    pub(crate) fn read(&self, tree: &Node, defaults: Option<&Node>) -> Result<Message> {
        match self.maker {
            Maker::Value(read) => {
                read(tree, defaults).map_err(|cause| Error::about(format!("in {}", self.name), cause))
            }
            Maker::Column(_) => unreachable!("only a data type has values"),
        }
    }

    /// An empty column for the behavior called `name`.
    pub(crate) fn column_named(name: &str) -> Result<Column> {
        match Self::named(name, true)?.maker {
            Maker::Column(make) => Ok(make()),
            Maker::Value(_) => unreachable!("only behaviors were searched"),
        }
    }
}

/// A value of any `#[data]` type. One of up to 32 bytes is held without allocating.
pub struct Message(SmallBox<dyn AnyData, S4>);

trait AnyData: Any + Debug + Send + Sync + erased_serde::Serialize {
    fn registration(&self) -> &'static Registration;
    fn duplicate(&self) -> Message;
}

erased_serde::serialize_trait_object!(AnyData);

impl<T: Data> AnyData for T {
    fn registration(&self) -> &'static Registration {
        <T as Data>::registration()
    }

    fn duplicate(&self) -> Message {
        Message::new(self.clone())
    }
}

impl Message {
    /// Wraps a value.
    pub fn new(value: impl Data) -> Self {
        Self(smallbox!(value))
    }

    /// The value, if it is a `T`.
    pub fn get<T: Data>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// Whether the value is a `T`.
    pub fn is<T: Data>(&self) -> bool {
        self.get::<T>().is_some()
    }

    pub(crate) fn get_mut<T: Data>(&mut self) -> Option<&mut T> {
        (&mut *self.0 as &mut dyn Any).downcast_mut()
    }

    pub(crate) fn registration(&self) -> &'static Registration {
        self.0.registration()
    }

    /// The name that saves know its type by.
    pub fn name(&self) -> &'static str {
        self.registration().name
    }
}

impl Clone for Message {
    fn clone(&self) -> Self {
        self.0.duplicate()
    }
}

impl Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A message as it is stored. A migration knows it by its field `named`.
#[derive(Serialize, Deserialize)]
struct Named<N, T> {
    named: N,
    holds: T,
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Named { named: self.name(), holds: &*self.0 }.serialize(to)
    }
}

/// Only the engine's own reader can do this.
impl<'de> Deserialize<'de> for Message {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let Named::<String, _> { named, holds: Unread(tree) } = Named::deserialize(from)?;
        Registration::named(&named, false).and_then(|kind| kind.read(&tree, None)).map_err(de::Error::custom)
    }
}
