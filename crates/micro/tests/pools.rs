//! Processes and objects.

use dacapo_micro::{Flash, Next, Object, Objects, Processes, Shaped, Vec3, checksum, flash};

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Count(u8),
    Doze,
    Woken,
}

#[derive(Default)]
struct Game {
    processes: Processes<State, 2>,
    objects: Objects<Mote, 2>,
}

#[test]
fn processes_sleep_wait_wake_start_others_and_end() {
    let (mut game, mut log) = (Game::default(), Vec::new());
    assert!(game.processes.start(State::Count(1)));
    for tick in 0..400 {
        Processes::run(
            &mut game,
            |game| &mut game.processes,
            |game, state| {
                log.push((tick, state));
                match state {
                    State::Count(1) => {
                        assert!(game.processes.start(State::Doze) && !game.processes.start(State::Doze));
                        Next::Sleep(255, State::Count(0))
                    }
                    State::Count(_) => {
                        game.processes.wake(|state| *state == State::Woken);
                        Next::End
                    }
                    State::Doze => Next::Wait(State::Woken),
                    State::Woken => Next::End,
                }
            },
        );
    }
    assert_eq!(log, [(0, State::Count(1)), (0, State::Doze), (255, State::Count(0)), (255, State::Woken)]);
    assert_eq!(game.processes.iter().count(), 0);
}

#[derive(Clone, Copy)]
struct Mote;

impl Shaped for Mote {
    fn shape(&self) -> Flash {
        flash! { DOT = [0; 4]; }
        DOT
    }
}

#[test]
fn objects_move_until_a_routine_drops_them_and_their_slots_are_used_again() {
    let mut game = Game::default();
    let mote = |speed| Object { spin: -3, ..Object::new(Mote, Vec3::ZERO, Vec3::new(0, 0, speed)) };
    assert_eq!([50, 1, 1].map(|speed| game.objects.add(&mote(speed))), [Some(0), Some(1), None]);
    for _ in 0..3 {
        game.objects.step();
        Objects::run(&mut game, |game| &mut game.objects, |_, object| object.position.z < 120);
    }
    assert_eq!(game.objects.iter().map(|object| (object.position.z, object.roll)).collect::<Vec<_>>(), [(3, 247)]);
    assert_eq!(game.objects.add(&mote(0)), Some(0));
}

#[test]
fn a_checksum_sees_order_and_takes_a_usize_as_two_bytes() {
    assert!(checksum(&[1u8, 2]) != checksum(&[2u8, 1]) && checksum(&7usize) == checksum(&7u16));
}
