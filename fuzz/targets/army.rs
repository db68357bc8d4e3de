//! A code is an army that has a code of its own, or is refused. The input is tried as it is typed, and as the bytes inside one.

#![cfg_attr(not(test), no_main)]

use std::sync::LazyLock;

use tank_army::code;
use tank_army::parts::Parts;

static PARTS: LazyLock<Parts> = LazyLock::new(|| Parts::of(&tank_army::game().test()));

fn seeds() -> Vec<Vec<u8>> {
    let inside = vec![1, 0, 0, 0, 9];
    vec![typed(&inside).into(), inside]
}

fn typed(inside: &[u8]) -> String {
    let mut letters = data_encoding::Specification::new();
    letters.symbols.push_str("0123456789ABCDEFGHJKMNPQRSTVWXYZ");
    let checksum = (xxhash_rust::xxh3::xxh3_64(inside) as u16).to_be_bytes();
    letters.encoding().unwrap().encode(&[inside, &checksum].concat())
}

fn check(input: &[u8]) -> bool {
    let Ok(army) = code::read(&String::from_utf8_lossy(input), &PARTS).or_else(|_| code::read(&typed(input), &PARTS))
    else {
        return false;
    };
    assert!(code::read(&code::write(&army), &PARTS).unwrap().tanks() == army.tanks());
    true
}

dacapo_fuzz::target!(3000);
