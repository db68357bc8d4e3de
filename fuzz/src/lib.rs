//! Each file in `targets` has some sound inputs, and a check of any input. cargo-fuzz searches with them, and `cargo test`
//! tries a seeded few.

pub mod scene;

use std::path::Path;

use dacapo::Random;

/// Makes a fuzzer or a test of `seeds() -> Vec<Vec<u8>>` and `check(&[u8]) -> bool`, which says whether the input was accepted.
#[macro_export]
macro_rules! target {
    ($tries:literal) => {
        #[cfg(not(test))]
        libfuzzer_sys::fuzz_target!(init: $crate::prepare(env!("CARGO_BIN_NAME"), seeds()), |input: &[u8]| { check(input); });

        #[test]
        fn what_is_damaged_is_refused_or_works() {
            $crate::try_some(&seeds(), $tries, check);
        }
    };
}

/// Starts a target's corpus.
pub fn prepare(name: &str, seeds: Vec<Vec<u8>>) {
    // The fuzzer's hook would stop at a library's panic that the engine catches.
    drop(std::panic::take_hook());
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(name);
    (0..).zip(seeds).for_each(|(number, seed)| std::fs::write(corpus.join(format!("seed-{number}")), seed).unwrap());
}

/// Checks each seed, and then so many damaged ones, of which some must be refused.
pub fn try_some(seeds: &[Vec<u8>], tries: u32, check: fn(&[u8]) -> bool) {
    assert!(!seeds.is_empty() && seeds.iter().all(|seed| check(seed)), "a sound input was refused");
    let mut random = Random::new(0);
    let accepted = (0..tries).filter(|_| check(&damaged(random.pick(seeds).clone(), &mut random))).count();
    assert!(accepted < tries as usize, "nothing was refused");
}

fn damaged(mut bytes: Vec<u8>, random: &mut Random) -> Vec<u8> {
    const NUMBERS: &str =
        "0 -1 255 65536 2147483647 -2147483648 4294967295 18446744073709551615 3e38 -3e38 1e-40 inf NaN";
    for _ in 0..random.range(1..3) {
        let at = random.range(0..=bytes.len());
        let end = bytes.len().min(at + random.range(1..9usize));
        let is_numeric = |byte: &u8| byte.is_ascii_digit() || b".-".contains(byte);
        let (range, with) = match (random.range(0..6), bytes[at..].iter().position(u8::is_ascii_digit)) {
            (0, _) => (at..end, Vec::new()),
            (1, _) => (at..at, bytes[at..end].repeat(random.range(1..40))),
            (2..5, Some(ahead)) => {
                let first = at + ahead - bytes[..at + ahead].iter().rev().take_while(|byte| is_numeric(byte)).count();
                let length = bytes[first..].iter().take_while(|byte| is_numeric(byte)).count();
                (first..first + length, (*random.pick(&Vec::from_iter(NUMBERS.split(' ')))).into())
            }
            _ => (at..end.min(at + 1), vec![random.bits() as u8]),
        };
        bytes.splice(range, with);
    }
    bytes
}

/// A stored file or a packet without its checksum, which would stop nearly every change.
pub fn unsealed(file: &[u8]) -> Vec<u8> {
    file[..file.len() - 8].into()
}

/// The reverse.
pub fn sealed(contents: &[u8]) -> Vec<u8> {
    [contents, &xxhash_rust::xxh3::xxh3_64(contents).to_le_bytes()].concat()
}

/// The files of one of the repository's folders whose names end so, in order.
pub fn files(folder: &str, ending: &str) -> Vec<Vec<u8>> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder).read_dir().unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
        .iter()
        .filter(|path| path.to_string_lossy().ends_with(ending))
        .map(|path| std::fs::read(path).unwrap())
        .collect()
}
