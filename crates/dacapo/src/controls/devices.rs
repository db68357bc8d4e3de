//! The state of the keyboard, mouse, touch screen and pads, whatever reports it.

use dacapo_core::bindings::{Binding, Bindings};
use dacapo_core::{Button, Controls, Event, Input, Key, Pointer, PointerButton, Vec2};

use super::queue::Queue;

pub(crate) struct Devices {
    bindings: Vec<Binding>,
    players: usize,
    keys: Vec<Key>,
    pointers: [Pointer; Controls::POINTERS],
    /// The platform's number for the finger that each pointer follows.
    fingers: [Option<u64>; Controls::POINTERS],
    pads: Vec<Pad>,
    events: Vec<Event>,
    queue: Queue,
    /// Each player's buttons that are down only because their keys were when the bindings changed.
    muted: [u32; Input::PLAYERS],
}

struct Pad {
    id: usize,
    /// The lowest number that was free when it was plugged in.
    seat: usize,
    keys: Vec<Key>,
    sticks: [Vec2; 2],
    /// The direction buttons that its left stick is holding.
    directions: u32,
}

impl Devices {
    pub fn new(bindings: &Bindings, players: usize) -> Self {
        Self {
            bindings: bindings.resolve(players, &[]),
            players,
            keys: Vec::with_capacity(32),
            pointers: Default::default(),
            fingers: Default::default(),
            pads: Vec::new(),
            events: Vec::with_capacity(32),
            queue: Queue::new(),
            muted: Default::default(),
        }
    }

    /// Shares the keys and pads out anew. A key that is down doesn't press its new button.
    pub fn bind(&mut self, bindings: &Bindings, players: usize, rebound: &[Binding]) {
        let before = self.hands();
        self.players = players.clamp(1, Input::PLAYERS);
        self.bindings = bindings.resolve(self.players, rebound);
        self.muted = std::array::from_fn(|player| self.muted[player] | !before[player].buttons);
        self.changed();
    }

    /// Fills in the next tick's input.
    pub fn next_input(&mut self, input: &mut Input) {
        input.players = self.queue.next();
        input.events.clear();
        input.events.append(&mut self.events);
    }

    pub fn event(&mut self, event: Event) {
        self.events.push(event);
    }

    pub fn key(&mut self, key: Key, down: bool) {
        if set(&mut self.keys, key, down) {
            self.key_event(key, down);
            self.changed();
        }
    }

    fn key_event(&mut self, key: Key, down: bool) {
        self.event(if down { Event::KeyDown(key) } else { Event::KeyUp(key) });
    }

    /// Nothing tells an unfocused window of releases, so losing focus lets go of everything.
    pub fn focus(&mut self, focused: bool) {
        if !focused {
            while let Some(&key) = self.keys.last() {
                self.key(key, false);
            }
            (self.pointers, self.fingers) = (
                self.pointers.map(|pointer| if pointer.is_present() { pointer.cancelled() } else { pointer }),
                Default::default(),
            );
            self.changed();
        }
        self.event(Event::Focus(focused));
    }

    /// The mouse is at a logical position, or has left the window.
    pub fn mouse_at(&mut self, position: Option<Vec2>) {
        let mouse = self.pointers[0];
        // A drag goes on outside the window.
        let dragging = mouse.gone().moved_to(mouse.on_screen()) != mouse;
        self.pointers[0] =
            position.map_or(if dragging { mouse } else { mouse.gone() }, |position| mouse.moved_to(position));
        self.changed();
    }

    pub fn mouse_button(&mut self, button: PointerButton, down: bool) {
        let mouse = self.pointers[0];
        self.pointers[0] = mouse.moved_to(mouse.on_screen()).holding(button, down);
        match button {
            PointerButton::Left => {}
            PointerButton::Right => self.key_event(Key::MouseRight, down),
            PointerButton::Middle => self.key_event(Key::MouseMiddle, down),
        }
        self.changed();
    }

    /// A finger has landed or moved, or has left in the way that `lift` says.
    pub fn touch(&mut self, finger: u64, position: Vec2, lift: Option<fn(Pointer) -> Pointer>) {
        let slot = |wanted| (1..Controls::POINTERS).find(|&slot| self.fingers[slot] == wanted);
        let Some(slot) = slot(Some(finger)).or_else(|| slot(None).filter(|_| lift.is_none())) else { return };
        let pointer = Pointer::at(position).holding(PointerButton::Left, true);
        (self.fingers[slot], self.pointers[slot]) = lift.map_or((Some(finger), pointer), |lift| (None, lift(pointer)));
        self.changed();
    }

    fn changed(&mut self) {
        let mut hands = self.hands();
        for (hand, muted) in hands.iter_mut().zip(&mut self.muted) {
            *muted &= hand.buttons;
            hand.buttons &= !*muted;
        }
        self.queue.push(hands);
    }

    fn hands(&self) -> [Controls; Input::PLAYERS] {
        let mut hands = [Controls::NONE; Input::PLAYERS];
        hands[0].pointers = self.pointers;
        let pointing = |button| self.pointers.iter().any(|pointer| pointer.held(button));
        for Binding { player, button, key } in &self.bindings {
            let held = match key {
                Key::MouseLeft => pointing(PointerButton::Left),
                Key::MouseRight => pointing(PointerButton::Right),
                Key::MouseMiddle => pointing(PointerButton::Middle),
                key => self.keys.contains(key),
            };
            if let Some(hand) = hands.get_mut(usize::from(*player)).filter(|_| held) {
                *hand = hand.with(*button);
            }
        }
        for pad in &self.pads {
            let hand = &mut hands[pad.seat % self.players];
            let held = self.bindings.iter().filter(|binding| pad.keys.contains(&binding.key));
            hand.buttons |= held.fold(pad.directions, |buttons, binding| buttons | binding.button.mask());
            let [left, right] = pad.sticks.map(past_dead_zone);
            *hand = left.map_or(*hand, |push| hand.with_stick(push));
            *hand = right.map_or(*hand, |push| hand.with_aim(push));
        }
        hands
    }
}

#[cfg_attr(not(feature = "gamepad"), allow(dead_code))]
impl Devices {
    /// Pads go to the players in the order that they are plugged in, and one plugged in again fills the gap.
    pub fn plug(&mut self, id: usize) -> usize {
        self.pads.iter().position(|pad| pad.id == id).unwrap_or_else(|| {
            let seat = (0..).find(|&seat| self.pads.iter().all(|pad| pad.seat != seat)).unwrap_or(0);
            self.pads.push(Pad { id, seat, keys: Vec::with_capacity(16), sticks: [Vec2::ZERO; 2], directions: 0 });
            self.pads.len() - 1
        })
    }

    pub fn unplug(&mut self, id: usize) {
        let gone = self.pads.extract_if(.., |pad| pad.id == id);
        self.events.extend(gone.flat_map(|pad| pad.keys).map(Event::KeyUp));
        self.changed();
    }

    /// The pads that a player has.
    pub fn pads_of(&self, player: u8) -> impl Iterator<Item = usize> {
        self.pads.iter().filter(move |pad| pad.seat % self.players == usize::from(player)).map(|pad| pad.id)
    }

    pub fn pad_key(&mut self, id: usize, key: Key, down: bool) {
        let pad = self.plug(id);
        if set(&mut self.pads[pad].keys, key, down) {
            self.key_event(key, down);
            self.changed();
        }
    }

    /// One axis (0 for x, 1 for y, downward) of a stick (0 for the left) has moved.
    pub fn pad_axis(&mut self, id: usize, stick: usize, axis: usize, value: f32) {
        let pad = self.plug(id);
        let pad = &mut self.pads[pad];
        pad.sticks[stick][axis] = value;
        let Vec2 { x, y } = pad.sticks[0];
        let pushes = [(Button::LEFT, -x), (Button::RIGHT, x), (Button::UP, -y), (Button::DOWN, y)];
        // It takes less to keep a direction than to start it, so a stick that rests near the limit doesn't chatter.
        let held = pushes
            .into_iter()
            .filter(|(button, push)| *push > if pad.directions & button.mask() == 0 { 0.55 } else { 0.4 });
        pad.directions = held.fold(0, |directions, (button, _)| directions | button.mask());
        self.changed();
    }
}

/// Puts a key in a set or takes it out. Returns whether that changed anything.
fn set(keys: &mut Vec<Key>, key: Key, down: bool) -> bool {
    let was_down = keys.contains(&key);
    keys.retain(|&other| other != key);
    keys.extend(down.then_some(key));
    was_down != down
}

/// A stick's push, rising from nothing at the edge of the slack that every stick has.
fn past_dead_zone(stick: Vec2) -> Option<Vec2> {
    const DEAD: f32 = 0.15;
    let length = stick.length();
    (length > DEAD).then(|| stick / length * ((length - DEAD) / (0.95 - DEAD)).min(1.0))
}

#[cfg(test)]
mod tests {
    use dacapo_core::vec2;

    use super::*;

    fn devices(players: usize) -> Devices {
        Devices::new(&Bindings::default(), players)
    }

    fn next(devices: &mut Devices) -> Input {
        let mut input = Input::NONE;
        devices.next_input(&mut input);
        input
    }

    fn holds(input: &Input, player: usize, button: Button) -> bool {
        input.players[player].buttons & button.mask() != 0
    }

    #[test]
    fn each_press_and_release_reaches_exactly_one_tick_however_many_ticks_a_frame_has() {
        for ticks_in_frames in [[0, 0, 1], [1, 1, 1], [3, 0, 5]] {
            let (mut devices, mut seen) = (devices(1), vec![false]);
            for (frame, ticks) in ticks_in_frames.into_iter().cycle().take(12).chain([64]).enumerate() {
                // Three whole taps in every third frame.
                for down in [true, false].into_iter().cycle().take(if frame % 3 == 1 { 6 } else { 0 }) {
                    devices.key(Key::Space, down);
                }
                seen.extend((0..ticks).map(|_| holds(&next(&mut devices), 0, Button::A)));
            }
            let edges = |from, to| seen.windows(2).filter(|pair| *pair == [from, to]).count();
            assert_eq!((edges(false, true), edges(true, false)), (12, 12), "with {ticks_in_frames:?} ticks a frame");
        }
    }

    #[test]
    fn keys_pressed_together_arrive_together() {
        let mut devices = devices(1);
        devices.key(Key::Left, true);
        devices.key(Key::Space, true);
        assert_eq!(next(&mut devices).players[0], Controls::NONE.with(Button::LEFT).with(Button::A));
    }

    #[test]
    fn a_quick_click_lands_where_it_was_made() {
        let mut devices = devices(1);
        devices.mouse_at(Some(vec2(10.0, 20.0)));
        devices.mouse_button(PointerButton::Left, true);
        devices.mouse_button(PointerButton::Left, false);
        devices.mouse_at(Some(vec2(300.0, 200.0)));
        let seen = [(); 3].map(|()| next(&mut devices).players[0].pointers[0]);
        let at = Pointer::at([10.0, 20.0]);
        assert_eq!(seen, [at.holding(PointerButton::Left, true), at, Pointer::at([300.0, 200.0])]);
    }

    #[test]
    fn each_finger_keeps_its_pointer() {
        let mut devices = devices(1);
        devices.touch(70, vec2(1.0, 1.0), None);
        devices.touch(9, vec2(2.0, 2.0), None);
        next(&mut devices);
        devices.touch(70, vec2(1.0, 1.0), Some(Pointer::gone));
        devices.touch(9, vec2(5.0, 5.0), None);
        let pointers = next(&mut devices).players[0].pointers;
        assert!(!pointers[1].is_present());
        assert_eq!(pointers[2], Pointer::at([5.0, 5.0]).holding(PointerButton::Left, true));
    }

    #[test]
    fn losing_focus_lets_go() {
        let mut devices = devices(1);
        devices.key(Key::Right, true);
        assert!(holds(&next(&mut devices), 0, Button::RIGHT));
        devices.focus(false);
        assert!(!holds(&next(&mut devices), 0, Button::RIGHT));
    }

    #[test]
    fn two_players_share_the_keyboard() {
        let mut devices = devices(2);
        devices.key(Key::A, true);
        devices.key(Key::Right, true);
        let input = next(&mut devices);
        assert_eq!(input.players[..2], [Controls::NONE.with(Button::LEFT), Controls::NONE.with(Button::RIGHT)]);
    }

    #[test]
    fn a_pad_that_is_pulled_out_lets_go_and_the_next_takes_its_seat() {
        let mut devices = devices(2);
        devices.pad_key(4, Key::PadSouth, true);
        devices.pad_key(7, Key::PadEast, true);
        let input = next(&mut devices);
        assert!(holds(&input, 0, Button::A) && holds(&input, 1, Button::B));
        devices.unplug(4);
        let input = next(&mut devices);
        assert!(input.players[0] == Controls::NONE && matches!(input.events[..], [Event::KeyUp(Key::PadSouth)]));
        devices.pad_key(9, Key::PadStart, true);
        assert!(holds(&next(&mut devices), 0, Button::START));
        assert_eq!(devices.pads_of(0).collect::<Vec<_>>(), [9]);
    }

    #[test]
    fn a_stick_has_a_dead_zone_and_works_the_directions() {
        let mut devices = devices(1);
        devices.pad_axis(0, 0, 0, 0.1);
        assert_eq!(next(&mut devices).players[0], Controls::NONE);
        devices.pad_axis(0, 0, 0, -1.0);
        assert_eq!(next(&mut devices).players[0], Controls::NONE.with(Button::LEFT).with_stick([-1.0, 0.0]));
    }

    #[test]
    fn a_binding_takes_its_key_from_the_defaults_and_leaves_the_pad() {
        const DASH: Button = Button::new(0, "dash");
        let mut bindings = Bindings::default();
        bindings.bind(0, DASH, vec![Key::Space, Key::MouseRight]);
        bindings.bind(0, Button::B, vec![Key::Tab]);
        let mut devices = Devices::new(&bindings, 1);
        devices.key(Key::Space, true);
        devices.key(Key::X, true);
        assert_eq!(next(&mut devices).players[0], Controls::NONE.with(DASH));
        devices.pad_key(0, Key::PadEast, true);
        assert_eq!(next(&mut devices).players[0], Controls::NONE.with(DASH).with(Button::B));
    }
}
