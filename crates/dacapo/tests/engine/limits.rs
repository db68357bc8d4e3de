//! What would take too much time or memory is refused at once.

use dacapo::prelude::*;
use dacapo_audio::song::compile;

use crate::scenes::{game, refusal, with_files};

#[behavior]
struct Echo;

#[data]
struct Shout;

impl Behavior for Echo {
    fn message(&mut self, world: &mut World, _: &Message) {
        (0..2).for_each(|_| world.broadcast(Shout));
    }
}

#[test]
fn messages_that_multiply_are_a_mistake_and_not_a_full_memory() {
    let mut test = game().setup(|world| _ = world.add(Echo)).test();
    test.broadcast(Shout);
    assert!(test.try_run(1).unwrap_err().to_string().contains("over two million messages are waiting"));
}

#[test]
fn a_song_is_held_to_its_headings_and_to_the_bytes_that_its_calls_copy() {
    let headings: String = (0..257).map(|number| format!("pattern riff_{number}: C4\n")).collect();
    assert!(compile(&headings).unwrap_err().to_string().ends_with("a song can have 256 headings"));
    let copies = format!(
        "instrument big: bytes {}\npattern inner: {}\npattern outer: inner\npulse1: outer",
        "00".repeat(16_000),
        "big ".repeat(16_000)
    );
    assert!(compile(&copies).unwrap_err().to_string().ends_with("its score is over 65535 bytes"));
}

#[test]
fn a_table_and_a_recipe_are_measured_before_they_are_made() {
    let table = format!("a{}\n{}", ",".repeat(100_000), "1\n".repeat(100_000));
    let said = refusal(with_files([("wide.csv", table.into_bytes())]).rows::<(u8,)>("wide"));
    assert!(said.starts_with("wide.csv: a table can have 16 million cells"), "{said}");
    let recipe = format!("[[layer]]\nlength = 30\nharmonics = {:?}\n", [1; 32]).repeat(32);
    let said = refusal(with_files([("long.sound.toml", recipe.into_bytes())]));
    assert!(said.ends_with("can last 2,000 seconds in all"), "{said}");
}

#[test]
fn a_replay_with_a_flood_of_events_is_refused() {
    let mut test = game().test();
    (0..10_002).for_each(|_| _ = test.event(Event::KeyDown(Key::A)));
    let replay = test.run(1).replay();
    assert!(test.check_replay(replay).unwrap_err().to_string().ends_with("it has over 10,000 events"));
}

#[test]
fn a_replay_with_a_message_from_outside_proves_nothing() {
    let mut test = game().test();
    assert!(test.run(1).replay().is_proof());
    assert!(!test.event(Event::Message(Message::new(Shout))).run(1).replay().is_proof());
}
