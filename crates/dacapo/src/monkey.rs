//! Seeded random input, to shake faults out of a game.

use dacapo_core::{Controls, Event, Input, Key, PointerButton, Random, World, vec2};

pub(crate) struct Monkey {
    random: Random,
    hands: [Controls; Input::PLAYERS],
}

impl Monkey {
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(!seed), hands: Default::default() }
    }

    /// Holds things for a while, as a person does, so that it gets somewhere.
    pub fn play(&mut self, world: &World, input: &mut Input) {
        let random = &mut self.random;
        for hand in self.hands.iter_mut().take(world.players()) {
            // The directions, the other built-in buttons, and the game's own.
            for (buttons, chance) in [(0..4, 0.12), (4..10, 0.15), (10..12, 0.01), (12..32, 0.3)] {
                if random.chance(chance) {
                    hand.buttons ^= 1 << random.range::<u32>(buttons);
                }
            }
            if random.chance(0.04) {
                let push = random.direction() * random.range(-1.5..1.2f32).max(0.0);
                *hand = if random.chance(0.5) { hand.with_stick(push) } else { hand.with_aim(push) };
            }
            if random.chance(0.2) {
                let pointer = &mut hand.pointers[*random.pick(&[0, 0, 0, 1, 1, 2])];
                let button = *random.pick(&[
                    PointerButton::Left,
                    PointerButton::Left,
                    PointerButton::Left,
                    PointerButton::Right,
                ]);
                *pointer = match random.range(0..6) {
                    0 => pointer.gone(),
                    1 | 2 if pointer.is_present() => pointer.holding(button, !pointer.held(button)),
                    3 | 4 if pointer.is_present() => pointer.moved_to(pointer.on_screen() + random.direction() * 12.0),
                    _ => pointer.moved_to(random.inside(world.screen().grown(20.0))),
                };
            }
        }
        input.players = self.hands;
        let key = *random.pick(&[Key::A, Key::Backspace, Key::Enter, Key::Escape, Key::Digit1, Key::Tab]);
        match random.range(0..400) {
            0..=2 => input.events.push(Event::Text((*random.pick(&["a", "Z", " ", "7", "é", "語", "<\"&"])).into())),
            3..=4 => input.events.push(Event::Wheel(vec2(0.0, random.sign()))),
            5..=7 => input.events.extend([Event::KeyDown(key), Event::KeyUp(key)]),
            8 if random.chance(0.3) => input.events.extend([Event::Focus(false), Event::Focus(true)]),
            _ => {}
        }
    }
}
