//! A tick can't read a clock, so Space asks the game's handler for the time. A replay holds the answers.

use std::time::{SystemTime, UNIX_EPOCH};

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    let setup = |world: &mut World| _ = world.spawn(Text::new("Space asks the time")).at([320.0, 180.0]).with(Ask);
    Game::new("Requests").on_request(serve).setup(setup).run()
}

#[data]
struct WhatTime;

#[data]
struct Minutes(u64);

#[allow(clippy::disallowed_methods, reason = "a handler runs outside the tick")]
fn serve(request: &Message) -> Option<Message> {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).ok()?;
    request.is::<WhatTime>().then(|| Message::new(Minutes(now.as_secs() / 60)))
}

#[behavior]
struct Ask;

impl SpriteBehavior for Ask {
    fn tick(&mut self, me: &mut Me) {
        if me.input().pressed(Button::A) {
            me.request(WhatTime);
        }
    }

    fn message(&mut self, me: &mut Me, message: &Message) {
        if let Some(Minutes(minutes)) = message.get() {
            me.set_text(format_args!("{}:{:02} UTC", minutes / 60 % 24, minutes % 60));
        }
    }
}
