//! A match on this computer goes on or ends, whatever is done to its packets. Each four bytes of the input are a change: to
//! which packet, where in it, how many bytes to drop there, and one to put in their place.

#![cfg_attr(not(test), no_main)]

use std::net::UdpSocket;

use dacapo::prelude::*;
use dacapo_core::online::Role;
use dacapo_fuzz::{sealed, unsealed};
use dacapo_net::{Link, News, Terms};

fn seeds() -> Vec<Vec<u8>> {
    vec![[[255, 0, 0, 0]; 3].concat(), [[200, 30, 1, 7]; 3].concat()]
}

fn open(role: Role) -> Link {
    thread_local!(static WORLD: World = World::clone(&Game::new("Fuzz").players(2).test()));
    WORLD.with(|world| {
        Link::open(Terms { role, rules: world.rules().clone(), start: world.start().clone(), delay: 1, patience: None })
    })
}

fn check(input: &[u8]) -> bool {
    let mut host = open(Role::Host("127.0.0.1:0".into()));
    let address = loop {
        match host.advance(Controls::NONE, &mut |_| {}).pop() {
            Some(News::Listening(said)) => break said.rsplit(' ').next().unwrap().parse().unwrap(),
            None => std::thread::yield_now(),
            Some(other) => panic!("{other:?}"),
        }
    };
    let relay = UdpSocket::bind("127.0.0.1:0").unwrap();
    relay.set_nonblocking(true).unwrap();
    let mut sides = [host, open(Role::Guest(relay.local_addr().unwrap().to_string()))];
    let (mut buffer, mut guest, mut number, mut rounds, mut ticks) = ([0; 1 << 14], None, 0, 0, 0);
    while rounds < 40 {
        for side in &mut sides {
            let news = side.advance(Controls { buttons: rounds / 3, ..Controls::NONE }, &mut |_| {});
            ticks += news.iter().filter(|news| matches!(news, News::Tick(_))).count();
        }
        while let Ok((size, from)) = relay.recv_from(&mut buffer) {
            let (guest, mut packet) = (*guest.get_or_insert(from), unsealed(&buffer[..size]));
            for &[_, at, dropped, byte] in input.as_chunks().0.iter().filter(|change| usize::from(change[0]) == number)
            {
                let at = usize::from(at) % packet.len();
                packet.splice(at..packet.len().min(at + usize::from(dropped % 4)), [byte]);
            }
            _ = relay.send_to(&sealed(&packet), if from == guest { address } else { guest });
            number += 1;
        }
        // The guest first looks its host up, on another thread.
        rounds += u32::from(guest.is_some());
    }
    ticks > 30
}

dacapo_fuzz::target!(300);
