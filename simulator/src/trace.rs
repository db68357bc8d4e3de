//! A run as the desktop played it, from `dacapo::micro::Tracer`.

pub struct Tick {
    pub buttons: u8,
    pub hash: u32,
    pub frame: Vec<u8>,
    /// The scores that it starts, each with whether it is music.
    pub cues: Vec<(bool, Vec<u8>)>,
    pub stored: Option<[u8; 4]>,
}

pub fn read(mut bytes: &[u8]) -> Option<Vec<Tick>> {
    let (mut ticks, mut cues, mut stored) = (Vec::new(), Vec::new(), None);
    while let [kind, low, high, rest @ ..] = bytes {
        let body;
        (body, bytes) = rest.split_at_checked(u16::from_le_bytes([*low, *high]).into())?;
        match (kind, body) {
            (b'm' | b'e', _) => cues.push((*kind == b'm', body.into())),
            (b's', _) => stored = Some(body.try_into().ok()?),
            (b'f', &[buttons, a, b, c, d, ref frame @ ..]) => {
                let (hash, cues) = (u32::from_le_bytes([a, b, c, d]), std::mem::take(&mut cues));
                ticks.push(Tick { buttons, hash, frame: frame.into(), cues, stored: stored.take() });
            }
            _ => return None,
        }
    }
    (bytes.is_empty() && !ticks.is_empty()).then_some(ticks)
}
