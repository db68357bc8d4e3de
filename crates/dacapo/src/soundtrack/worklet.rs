//! Sound in a browser. The mixer runs on the audio thread, in a second instance of this program, so that it plays on
//! through a stall. `web/worklet.js` carries the bytes between the two.

use std::cell::RefCell;
use std::sync::Arc;

use dacapo_audio::wire::{Receiver, Sender};
use dacapo_audio::{Conductor, Frame};
use dacapo_core::Output;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    fn startSound(program: JsValue);
    /// Nothing, until the browser lets the page make a sound.
    fn soundRate() -> Option<u32>;
    fn sendSound(letters: Vec<u8>);
    fn takeReceipt() -> Option<Vec<u8>>;
}

#[derive(Default)]
pub(super) struct Speakers {
    started: bool,
    open: Option<(Conductor, Sender)>,
}

impl Speakers {
    /// Call it on each tick, and then [`flush`](Self::flush). A browser doesn't tell what kind of output it has.
    pub fn conductor(&mut self) -> Option<(&mut Conductor, Option<Output>)> {
        if !std::mem::replace(&mut self.started, true) {
            startSound(wasm_bindgen::module());
        }
        let rate = soundRate()?;
        let (conductor, _) = self.open.get_or_insert_with(|| {
            let (conductor, mixer) = Conductor::new(Arc::default(), rate);
            (conductor, Sender::new(mixer))
        });
        Some((conductor, None))
    }

    pub fn flush(&mut self) {
        if let Some((_, sender)) = &mut self.open {
            takeReceipt().into_iter().for_each(|receipt| sender.acknowledge(&receipt));
            sendSound(sender.collect());
        }
    }
}

/// The audio thread's instance uses nothing but this. It has no bindings, so numbers are all that cross.
struct Desk {
    receiver: Receiver,
    /// Letters on their way in, and then their receipt on its way out.
    mail: Vec<u8>,
    frames: Vec<Frame>,
}

thread_local! {
    static DESK: RefCell<Option<Desk>> = const { RefCell::new(None) };
}

fn at_desk(work: impl FnOnce(&mut Desk) -> usize) -> usize {
    DESK.with_borrow_mut(|desk| desk.as_mut().map_or(0, work))
}

#[wasm_bindgen]
pub fn dacapo_mixer_open(rate: u32) {
    DESK.set(Some(Desk { receiver: Receiver::new(rate), mail: Vec::new(), frames: Vec::new() }));
}

/// The address of the mail, with this length.
#[wasm_bindgen]
pub fn dacapo_mixer_mail(length: usize) -> usize {
    at_desk(|desk| {
        desk.mail.resize(length, 0);
        desk.mail.as_mut_ptr().expose_provenance()
    })
}

/// Reads the mail, and gives the length of the receipt that takes its place.
#[wasm_bindgen]
pub fn dacapo_mixer_take() -> usize {
    at_desk(|desk| {
        desk.mail = desk.receiver.take(&desk.mail);
        desk.mail.len()
    })
}

/// The address of the next so many frames.
#[wasm_bindgen]
pub fn dacapo_mixer_render(frames: usize) -> usize {
    at_desk(|desk| {
        desk.frames.resize(frames, [0.0; 2]);
        desk.receiver.mixer.render(&mut desk.frames);
        desk.frames.as_ptr().expose_provenance()
    })
}
