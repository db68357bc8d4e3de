//! An army as a short code. An army's file holds just that.
//!
//! It is Crockford's base 32 of: a version; two bytes for each tank, big-endian, with 2 bits of hull, 3 of gun, 2 of armour,
//! 3 of order and 6 of cell; and the low two bytes of the XXH3 of all that.

use dacapo::prelude::*;
use data_encoding::{Encoding, Specification};
use xxhash_rust::xxh3::xxh3_64;

use crate::army::{Army, CAMP, Design, Order};
use crate::parts::Parts;

/// Of an army's file.
pub const EXTENSION: &str = "army";
/// How many hulls, guns and armours it can tell apart.
pub const MOST_PARTS: [usize; 3] = [4, 8, 4];
const VERSION: u8 = 1;

fn encoding() -> Encoding {
    let mut base = Specification::new();
    base.symbols.push_str("0123456789ABCDEFGHJKMNPQRSTVWXYZ");
    base.translate.from.push_str("abcdefghjkmnpqrstvwxyzOoIiLl");
    base.translate.to.push_str("ABCDEFGHJKMNPQRSTVWXYZ001111");
    base.encoding().expect("it has 32 symbols")
}

fn checksum(bytes: &[u8]) -> [u8; 2] {
    (xxh3_64(bytes) as u16).to_be_bytes()
}

/// An army's code, in groups of five letters.
pub fn write(army: &Army) -> String {
    let mut bytes = vec![VERSION];
    for &(cell, Design { hull, gun, armour, order }) in army.tanks() {
        let bits = hull << 14 | gun << 11 | armour << 9 | (order as usize) << 6 | (cell.y * CAMP.x + cell.x) as usize;
        bytes.extend((bits as u16).to_be_bytes());
    }
    bytes.extend(checksum(&bytes));
    let letters: Vec<char> = encoding().encode(&bytes).chars().collect();
    letters.chunks(5).map(String::from_iter).collect::<Vec<_>>().join("-")
}

/// The army of a code, if it may fight, and else the reason. Case, spaces and dashes don't matter.
pub fn read(code: &str, parts: &Parts) -> Result<Army, String> {
    // A chat or an editor may have added quotes, longer dashes, or marks that don't show.
    let is_filler =
        |letter: &char| letter.is_whitespace() || "-\u{2010}\u{2011}–—\"'`“”\u{feff}\u{200b}".contains(*letter);
    let letters: String = code.chars().filter(|letter| !is_filler(letter)).collect();
    let mistyped = || "The code is mistyped or cut short".to_string();
    if let Some(stray) =
        letters.chars().find(|letter| !letter.is_ascii_alphanumeric() || letter.eq_ignore_ascii_case(&'u'))
    {
        return Err(format!("No code has {stray:?} in it"));
    }
    if letters.is_empty() {
        return Err("There is no code".into());
    }
    let bytes = encoding().decode(letters.as_bytes()).map_err(|_| mistyped())?;
    let (sealed, _) =
        bytes.split_last_chunk().filter(|(sealed, sum)| checksum(sealed) == **sum).ok_or_else(mistyped)?;
    let tanks = match sealed.split_first() {
        Some((&VERSION, tanks)) if tanks.len() % 2 == 0 => tanks.as_chunks().0,
        Some((version, _)) if *version > VERSION => return Err("The code is from a newer version of the game".into()),
        _ => return Err(mistyped()),
    };
    let mut army = Army::default();
    for bits in tanks.iter().map(|&pair| usize::from(u16::from_be_bytes(pair))) {
        let order = *Order::ALL.get(bits >> 6 & 7).ok_or("It has an order that this version of the game lacks")?;
        let (cell, design) =
            (bits as i32 & 63, Design { hull: bits >> 14, gun: bits >> 11 & 7, armour: bits >> 9 & 3, order });
        if army.set(ivec2(cell % CAMP.x, cell / CAMP.x), Some(design)).is_some() {
            return Err("It has two tanks on one square".into());
        }
    }
    army.check(parts).map(|()| army)
}
