//! Behaviors: a game's code, and the events that it answers.

mod access;
mod column;
mod dispatch;
mod pool;
mod store;

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::column::{Column, Kind};
pub(crate) use self::dispatch::Order;
pub use self::pool::PoolUse;
pub(crate) use self::store::{At, Behaviors};
use crate::data::Registration;
use crate::{Contact, Me, Message, Pen, PointerEvent, SpriteId, SpriteRef, World};

/// Names one behavior in a world. Ids rise in order of creation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BehaviorId(u64);

/// Why a behavior is getting `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Its sprite was despawned.
    Despawned,
    /// Its sprite was despawned to make room in a [pool](World::pool).
    Recycled,
    /// The behavior itself was removed.
    Removed,
    /// Its state is being emptied, to restart or because it was popped.
    StateEmptied,
    /// The program is exiting.
    Exit,
}

/// A type marked `#[behavior]`.
#[diagnostic::on_unimplemented(message = "`{Self}` needs `#[behavior]` above it")]
pub trait BehaviorData: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static {
    #[doc(hidden)]
    fn registration() -> &'static Registration;
}

/// Defines the events once, for both kinds of behavior. Each default notes that the type ignores its event.
macro_rules! events {
    ($($(#[$doc:meta])* $method:ident $hook:ident $(($argument:ident: $type:ty as $held:ty))?;)*) => {
        /// An event on its way to a behavior.
        #[derive(Clone, Copy)]
        pub enum Call<'a> {
            $($hook $(($held))?,)*
        }

        /// A method that a behavior may leave at its default.
        #[derive(Clone, Copy)]
        pub(crate) enum Hook {
            $($hook,)*
            Draw,
        }

        impl Call<'_> {
            #[inline(always)]
            pub(crate) fn hook(&self) -> Hook {
                match self {
                    $(Self::$hook { .. } => Hook::$hook,)*
                }
            }

            pub(crate) fn method(&self) -> &'static str {
                match self {
                    $(Self::$hook { .. } => stringify!($method),)*
                }
            }
        }

        /// Logic that belongs to no sprite, such as a spawner or a menu. Add one with [`World::add`].
        ///
        /// Events go to behaviors in order of creation unless their description says otherwise, and only to
        /// those of the current state or of none. Every method is optional.
        #[allow(unused_variables)]
        pub trait Behavior: BehaviorData {
            /// The layer that [`draw`](Self::draw) draws on, over its sprites.
            const LAYER: &'static str = "world";

            $($(#[$doc])* fn $method(&mut self, world: &mut World $(, $argument: $type)?) {
                Self::registration().ignore(Hook::$hook);
            })*

            /// Draws on every frame, in the space of [`LAYER`](Self::LAYER). It can't change the world.
            fn draw(&self, world: &World, pen: &mut Pen) {
                Self::registration().ignore(Hook::Draw);
            }
        }

        /// Logic on a sprite. Attach one with [`Me::with`]; a sprite can have any number.
        ///
        /// Events go to behaviors in order of creation unless their description says otherwise, and only to
        /// those of the current state or of none. Every method is optional.
        #[allow(unused_variables)]
        pub trait SpriteBehavior: BehaviorData {
            $($(#[$doc])* fn $method(&mut self, me: &mut Me $(, $argument: $type)?) {
                Self::registration().ignore(Hook::$hook);
            })*

            /// Draws over the sprite on every frame, with its pivot at (0, 0) and its angle and scale applied.
            /// It can't change the world.
            fn draw(&self, me: SpriteRef, pen: &mut Pen) {
                Self::registration().ignore(Hook::Draw);
            }
        }

        #[inline(always)]
        fn call_free<T: Behavior>(behavior: &mut T, world: &mut World, call: Call) {
            match call {
                $(Call::$hook $(($argument))? => behavior.$method(world $(, $argument)?),)*
            }
        }

        #[inline(always)]
        fn call_on_sprite<T: SpriteBehavior>(behavior: &mut T, me: &mut Me, call: Call) {
            match call {
                $(Call::$hook $(($argument))? => behavior.$method(me $(, $argument)?),)*
            }
        }
    };
}

events! {
    /// The program is starting. Only for behaviors with no state that the setup, or another `init`, made.
    init Init;
    /// Called once, before any event but `init` and `end`: on the tick that it is made, or when its state is next entered.
    begin Begin;
    /// Its state has become the current one. Behaviors with no state don't get this.
    enter_state EnterState;
    /// Sixty times a second, unless the game is paused. Types take turns in the order that each was first
    /// attached, and within a type the oldest goes first.
    tick Tick;
    /// Its state is being left or covered. Newest first. Behaviors with no state don't get this.
    exit_state ExitState;
    /// It is going, for the reason given. Newest first, whatever the state, and even if it never began.
    /// A despawned sprite can still be read through `me`.
    end End(why: Ending as Ending);
    /// The game has been paused.
    begin_pause BeginPause;
    /// Called instead of `tick` while the game is paused.
    paused Paused;
    /// The pause is over. Newest first.
    end_pause EndPause;
    /// The mouse or a finger did something; [`PointerKind`](crate::PointerKind) lists the seven events.
    pointer Pointer(pointer: PointerEvent as PointerEvent);
    /// Its sprite's body has met another, or for a free behavior any two have. Pairs go in order of their bodies' age.
    /// If this despawns either of the two, the other still hears, and can still look at it.
    begin_contact BeginContact(contact: Contact as Contact);
    /// Two bodies have parted, or one is gone, and this behavior was there when they met. A sprite behavior's own sprite is the first.
    end_contact EndContact(pair: [SpriteId; 2] as [SpriteId; 2]);
    /// A message or a timer has arrived. `message.get::<T>()` gives its contents.
    message Message(message: &Message as &'a Message);
}
