//! Behaviors that log every event, and can be told to act on one.

use std::cell::RefCell;

use dacapo::prelude::*;

type Action = Box<dyn FnOnce(&mut World)>;

thread_local! {
    static LOG: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
    static ACTIONS: RefCell<Vec<(String, Action)>> = const { RefCell::new(Vec::new()) };
}

/// The events since the last call, as `name.event`, with spaces between.
pub fn log() -> String {
    LOG.take().join(" ")
}

/// The same, without the events whose names are given.
pub fn log_without(events: &[&str]) -> String {
    LOG.with_borrow_mut(|log| log.retain(|entry| !events.iter().any(|event| entry.ends_with(&format!(".{event}")))));
    log()
}

/// Runs `action` from inside the next event that is logged as `entry`.
pub fn on(entry: &str, action: impl FnOnce(&mut World) + 'static) {
    ACTIONS.with_borrow_mut(|actions| actions.push((entry.into(), Box::new(action))));
}

/// Drops the actions that haven't run, and returns how many there were.
pub fn forget_actions() -> usize {
    ACTIONS.take().len()
}

fn note(world: &mut World, name: &str, event: &str) {
    let entry = format!("{name}.{event}");
    let action =
        ACTIONS.with_borrow_mut(|actions| Some(actions.remove(actions.iter().position(|(on, _)| *on == entry)?)));
    LOG.with_borrow_mut(|log| log.push(entry));
    if let Some((_, action)) = action {
        action(world);
    }
}

macro_rules! spy {
    ($type:ident, $make:ident, $trait:ident, $context:ident: $Context:ty => $world:expr) => {
        #[behavior]
        pub struct $type(pub String);

        pub fn $make(name: &str) -> $type {
            $type(name.into())
        }

        impl $trait for $type {
            spy!(@plain $context: $Context => $world; init begin enter_state tick exit_state begin_pause paused end_pause);

            fn end(&mut self, $context: $Context, why: Ending) {
                note($world, &self.0, &format!("end({why:?})"));
            }

            fn pointer(&mut self, $context: $Context, pointer: PointerEvent) {
                note($world, &self.0, &format!("{:?}", pointer.kind));
            }

            fn message(&mut self, $context: $Context, message: &Message) {
                note($world, &self.0, &format!("{message:?}"));
            }
        }
    };
    (@plain $context:ident: $Context:ty => $world:expr; $($event:ident)*) => {$(
        fn $event(&mut self, $context: $Context) {
            note($world, &self.0, stringify!($event));
        }
    )*};
}

spy!(FreeSpy, free, Behavior, world: &mut World => world);
spy!(SpriteSpy, on_sprite, SpriteBehavior, me: &mut Me => me.world());
