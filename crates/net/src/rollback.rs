//! Running ahead and going back, on ggrs.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use dacapo_core::{Controls, Error, Input, PointerButton, Result, World};
use ggrs::{GgrsEvent, GgrsRequest, InputStatus, Message, P2PSession, PlayerType, SessionBuilder, SessionState};

use crate::duet::SILENCE;
use crate::wire::{Packet, Peer, Wire};

/// The most ticks that are run on a guess.
const MOST_AHEAD: usize = 8;

/// The two worlds are compared after every so many ticks. ggrs can do that, but only if every snapshot is hashed.
const CHECK_EVERY: u64 = 30;

struct Types;

impl ggrs::Config for Types {
    type Input = Controls;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = World;
    type Address = ();
}

/// What ggrs takes for its socket.
struct Mailbox {
    wire: Wire,
    peer: Peer,
    inbox: Rc<RefCell<Vec<((), Message)>>>,
}

impl ggrs::NonBlockingSocket<()> for Mailbox {
    fn send_to(&mut self, message: &Message, (): &()) {
        self.wire.send(self.peer, &Packet::Rollback(message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        self.inbox.take()
    }
}

pub struct Rollback {
    pub world: World,
    /// How many ticks are agreed on.
    pub agreed: u64,
    session: P2PSession<Types>,
    inbox: Rc<RefCell<Vec<((), Message)>>>,
    seat: usize,
    /// The ticks after those, each with the world that it left if that is to be compared.
    guessed: VecDeque<([Controls; 2], Option<World>)>,
    /// Ticks to sit out, since the other side is behind; and how many have run since the last that was.
    rests: (u32, u32),
    /// The last tick that has its controls, and those that came for none.
    offered: Option<i32>,
    untaken: Controls,
}

impl Rollback {
    pub fn new(world: World, seat: usize, delay: usize, wire: Wire, peer: Peer) -> Result<Self> {
        let inbox = Rc::default();
        let session = SessionBuilder::<Types>::new()
            .with_max_prediction_window(MOST_AHEAD)
            .with_input_delay(delay)
            .with_disconnect_timeout(SILENCE)
            .add_player(PlayerType::Local, seat)
            .and_then(|session| session.add_player(PlayerType::Remote(()), 1 - seat))
            .and_then(|session| session.start_p2p_session(Mailbox { wire, peer, inbox: Rc::clone(&inbox) }));
        let session = session.map_err(Error::new)?;
        Ok(Self {
            world,
            agreed: 0,
            session,
            inbox,
            seat,
            guessed: VecDeque::new(),
            rests: (0, 0),
            offered: None,
            untaken: Controls::NONE,
        })
    }

    pub fn receive(&mut self, message: Message) {
        if unpacked_size(&message).is_some_and(|size| size < 64 << 10) {
            self.inbox.borrow_mut().push(((), message));
        }
    }

    /// Sends and receives, and runs nothing. Returns whether the two sides are ready to play.
    pub fn poll(&mut self) -> Result<bool> {
        guarded(|| self.session.poll_remote_clients()).map(|()| self.session.current_state() == SessionState::Running)
    }

    /// Puts wrong guesses right, and runs one more tick if it may. Returns whether it did.
    pub fn advance(&mut self, controls: Controls, again: &mut dyn FnMut(&World)) -> Result<bool> {
        let controls = with_presses(controls, &self.untaken);
        self.untaken = controls;
        // Rests are spread out, so that they don't show.
        if self.rests.0 > 0 && self.rests.1 >= 4 {
            self.rests = (self.rests.0 - 1, 0);
            return Ok(false);
        }
        self.rests.1 = self.rests.1.saturating_add(1);
        // A tick that is waiting to run keeps the controls that it was first given.
        if self.offered.replace(self.session.current_frame()) != Some(self.session.current_frame()) {
            self.untaken = Controls::NONE;
        }
        let Self { session, seat, .. } = self;
        let requests = guarded(|| session.add_local_input(*seat, controls).and_then(|()| session.advance_frame()))?;
        for event in self.session.events() {
            match event {
                GgrsEvent::WaitRecommendation { skip_frames } => self.rests.0 = skip_frames.min(MOST_AHEAD as u32),
                GgrsEvent::Disconnected { .. } => return Err(lost()),
                _ => {}
            }
        }
        let before = self.world.ticks();
        for request in requests.map_err(Error::new)? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, Some(self.world.clone()), None),
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.world = cell.load().filter(|world| world.ticks() >= self.agreed).ok_or_else(nonsense)?;
                    self.guessed.truncate((self.world.ticks() - self.agreed) as usize);
                }
                GgrsRequest::AdvanceFrame { inputs }
                    if inputs.iter().any(|input| input.1 == InputStatus::Disconnected) =>
                {
                    return Err(lost());
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let controls = [inputs[0].0, inputs[1].0];
                    self.guessed.push_back((controls, None));
                    self.world.tick(&Input::from(controls));
                    if let Some((_, world)) =
                        self.guessed.back_mut().filter(|_| self.world.ticks().is_multiple_of(CHECK_EVERY))
                    {
                        *world = Some(self.world.clone());
                    }
                    if self.world.ticks() <= before {
                        again(&self.world);
                    }
                }
            }
        }
        Ok(self.world.ticks() > before)
    }

    pub fn guesses(&self) -> impl Iterator<Item = [Controls; 2]> {
        self.guessed.iter().map(|(controls, _)| *controls)
    }

    /// The controls of the next tick that the last advance has made sure of, and the hash after it if one is due.
    pub fn next_agreed(&mut self) -> Option<([Controls; 2], Option<u64>)> {
        let is_sure = i64::from(self.session.confirmed_frame()) >= self.agreed as i64;
        let (controls, world) = self.guessed.pop_front_if(|_| is_sure)?;
        self.agreed += 1;
        Some((controls, world.map(|world| world.hash())))
    }
}

/// What is held now, and whatever was pressed `meanwhile`, so that a quick press isn't lost to a wait.
fn with_presses(mut now: Controls, meanwhile: &Controls) -> Controls {
    now.buttons |= meanwhile.buttons;
    for (now, meanwhile) in now.pointers.iter_mut().zip(meanwhile.pointers) {
        if meanwhile.held(PointerButton::Left) && !now.held(PointerButton::Left) {
            *now = meanwhile;
        }
    }
    now
}

pub fn lost() -> Error {
    Error::new("the other player can't be reached")
}

fn nonsense() -> Error {
    Error::new("the other side has sent what makes no sense")
}

/// ggrs asserts that the other side's ticks come in order and aren't far ahead.
fn guarded<T>(call: impl FnOnce() -> T) -> Result<T> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|_| nonsense())
}

/// How much memory ggrs would take for a message's controls. It takes as much as the message says, and keeps that private.
fn unpacked_size(message: &Message) -> Option<usize> {
    /// The kind of message that has them, and its fields.
    const CONTROLS: u32 = 2;
    type Fields<'a> = (Vec<(bool, i32)>, bool, i32, i32, &'a [u8]);
    let bytes = postcard::to_allocvec(message).ok()?;
    let ((_magic, kind), body) = postcard::take_from_bytes::<(u16, u32)>(&bytes).ok()?;
    if kind != CONTROLS {
        return Some(0);
    }
    let (.., packed): Fields = postcard::from_bytes(body).ok()?;
    guarded(|| bitfield_rle::decode_len(packed).ok()).ok()?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_that_would_unpack_to_a_terabyte_are_measured_first() {
        // A run of so many zeros.
        let size = |zeros: u64| {
            let packed = postcard::to_allocvec(&(zeros << 2 | 1)).unwrap();
            let bytes = postcard::to_allocvec(&(7u16, 2u32, vec![(false, 0); 2], false, 0, 0, packed)).unwrap();
            unpacked_size(&postcard::from_bytes(&bytes).unwrap())
        };
        assert_eq!([size(98), size(1 << 40)], [Some(98), Some(1 << 40)]);
    }
}
