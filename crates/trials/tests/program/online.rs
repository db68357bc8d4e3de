//! Two programs in a match.

use std::net::UdpSocket;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use dacapo::Random;
use matches::{Relay, Side};

use crate::trial;

fn for_two(folder: &Path, version: &str) -> Command {
    let mut game = trial(folder, "");
    game.env("TRIAL_FOR_TWO", version);
    game
}

fn join(folder: &Path, address: impl std::fmt::Display, flags: &str) -> Side {
    Side::start(&mut for_two(folder, "1"), folder, &format!("--join {address} {flags}"))
}

#[test]
fn strays_repeats_and_damaged_packets_change_nothing_and_a_match_verifies() {
    let (folder, flags) = (tempfile::tempdir().unwrap(), "--monkey --verify --ticks 400");
    let (host, address) = Side::host(&mut for_two(folder.path(), "1"), folder.path(), flags);
    let (mut random, stranger) = (Random::new(3), UdpSocket::bind("127.0.0.1:0").unwrap());
    let mut count = 0;
    let relay = Relay::start(address, move |packet| {
        let mut damaged = packet.to_vec();
        damaged[random.range(0..packet.len())] ^= 1u8 << random.range::<u32>(0..8);
        let noise = (0..random.range(0..20_000)).map(|_| random.bits() as u8).collect();
        // Once the host has its guest, a stranger sends it whole packets too.
        count += 1;
        if count > 30 {
            stranger.send_to(packet, address).unwrap();
        }
        let packets = [damaged, packet[..packet.len() / 2].into(), noise, packet.into()];
        packets
            .into_iter()
            .map(|packet| (Duration::ZERO, packet))
            .chain([(Duration::from_millis(40), packet.into())])
            .collect()
    });
    let guest = join(folder.path(), relay.address, &format!("{flags} --seed 9"));
    let end = host.finish().unwrap();
    assert_eq!((guest.finish().unwrap(), end["tick"].as_u64()), (end, Some(400)));
}

#[test]
fn a_desync_ends_both_sides_and_each_leaves_its_replay() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (host, address) =
        Side::host(&mut for_two(folders[0].path(), "1"), folders[0].path(), "--ticks 100000 --option fault=clock");
    let guest = join(folders[1].path(), address, "--ticks 100000");
    for (side, folder) in [host, guest].into_iter().zip(&folders) {
        let complaint = side.finish().unwrap_err();
        let replay = Path::new(complaint.trim().rsplit_once("replay is ").unwrap().1);
        assert!(complaint.contains("differ by tick 120") && replay.starts_with(folder), "{complaint}");
        assert!(dacapo::Replay::from_bytes(&std::fs::read(replay).unwrap()).unwrap().ticks() > 100);
    }
}

#[test]
fn a_guest_with_another_version_or_other_assets_is_told_so_and_the_host_waits_for_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let (mut host, address) = Side::host(&mut for_two(folder.path(), "1"), folder.path(), "--ticks 60");
    std::fs::create_dir(folder.path().join("more")).unwrap();
    std::fs::write(
        folder.path().join("more/dot.svg"),
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>"#,
    )
    .unwrap();
    for (version, variable, difference) in [
        ("2", ("", ""), r#"version "1", and this is "2""#),
        ("1", ("TRIAL_ASSETS", "more"), "other assets"),
        // With its kit this game keeps a value, which is in the world from the start.
        ("1", ("TRIAL_KIT", "yes"), "another build"),
    ] {
        let mut game = for_two(folder.path(), version);
        game.envs(Some(variable).filter(|(name, _)| !name.is_empty()));
        let complaint =
            Side::start(&mut game, folder.path(), &format!("--join {address} --ticks 60")).finish().unwrap_err();
        assert!(complaint.contains(&format!("the host has {difference}")), "{complaint}");
        assert!(host.next_warning().contains("127.0.0.1 can't join"));
    }
    assert_eq!(join(folder.path(), address, "--ticks 60").finish(), host.finish());
}

#[test]
fn a_player_who_leaves_or_vanishes_ends_the_match_with_a_message_and_its_replay_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let start = |name| {
        Side::host(
            &mut for_two(folder.path(), "1"),
            folder.path(),
            &format!("--monkey --ticks 99999999 --record {name}"),
        )
    };
    let (host, address) = start("left");
    join(folder.path(), address, "--ticks 50").finish().unwrap();
    assert!(host.finish().unwrap_err().contains("the other player has left"));

    let (mut host, address) = start("lost");
    let mut count = 0;
    let relay = Relay::start(address, move |packet| {
        count += 1;
        Vec::from_iter((count < 300).then(|| (Duration::ZERO, packet.into())))
    });
    let guest = join(folder.path(), relay.address, "--ticks 99999999");
    assert!(host.next_warning().contains("Waiting for the other player"));
    assert!(join(folder.path(), address, "--ticks 9").finish().unwrap_err().contains("has a match going already"));
    [host, guest].into_iter().for_each(|side| assert!(side.finish().unwrap_err().contains("can't be reached")));
    for name in ["left", "lost"] {
        let replayed = Side::start(&mut for_two(folder.path(), "1"), folder.path(), &format!("--replay {name}"));
        assert!(replayed.finish().unwrap()["tick"].as_u64() > Some(10));
    }
}

#[test]
fn what_cannot_be_a_match_is_refused_with_the_reason() {
    let (folder, taken) = (tempfile::tempdir().unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let refusal = |mut game: Command, address: &str| {
        Side::start(&mut game, folder.path(), &format!("--ticks 1 --host {address}")).finish().unwrap_err()
    };
    assert!(refusal(trial(folder.path(), ""), "127.0.0.1:0").contains("a game that two can play"));
    assert!(refusal(for_two(folder.path(), "1"), "99999").contains("a port up to 65535"));
    let taken = taken.local_addr().unwrap().to_string();
    assert!(refusal(for_two(folder.path(), "1"), &taken).contains(&format!("can't listen on {taken}")));
}

#[test]
fn a_panic_in_a_tick_that_is_only_guessed_leaves_a_replay_that_leads_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let (host, address) =
        Side::host(&mut for_two(folder.path(), "1"), folder.path(), "--ticks 999 --option fault=panic");
    let complaints = [join(folder.path(), address, "--ticks 999"), host].map(|side| side.finish().unwrap_err());
    let replay = complaints.iter().find_map(|complaint| complaint.trim().split_once("--replay ")).unwrap().1;
    let again = Side::start(&mut for_two(folder.path(), "1"), folder.path(), &format!("--replay {replay}"));
    assert!(again.finish().unwrap_err().contains("on purpose"));
}
