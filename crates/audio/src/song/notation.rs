//! From a song's text to its score.

use std::collections::BTreeSet;

use dacapo_core::{Error, Result};
use dacapo_micro::tracker::{DEEPEST_CALL, op};

use super::words::{self, COMMANDS, Word};

const CHANNELS: [&str; 4] = ["pulse1", "pulse2", "pulse3", "noise"];

const MOST_PATTERNS: usize = 63;

const MOST_HEADINGS: usize = 256;

/// The most words that are compiled and bytes that come of them, counting a pattern's for each call.
const MOST_WORDS: usize = 1 << 20;

/// The ticks that a note lasts until one says otherwise.
const FIRST_LENGTH: i32 = 4;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Instrument,
    Pattern,
    /// One of the four, or an effect's only one.
    Channel,
}

/// A heading and what follows it.
struct Section<'a> {
    kind: Kind,
    name: Word<'a>,
    words: Vec<Word<'a>>,
}

/// Compiles a song or an effect. Errors begin with their line.
pub fn compile(text: &str) -> Result<Vec<u8>> {
    let sections = sections(text)?;
    let channel = |name: &str| {
        sections.iter().find(|section| section.kind == Kind::Channel && section.name.text.eq_ignore_ascii_case(name))
    };
    let (effect, music) = (channel("effect"), CHANNELS.map(channel));
    let channels = match (effect, music.iter().flatten().next()) {
        (Some(effect), Some(_)) => {
            return Err(effect.name.error("a file is an effect or a song with channels, not both"));
        }
        (Some(_), None) => &[effect][..],
        (None, Some(_)) => &music,
        (None, None) => {
            return Err(Error::new(format!(
                "it plays nothing; give it {} or effect, with a colon",
                CHANNELS.join(", ")
            )));
        }
    };
    let instruments = sections.iter().filter(|section| section.kind == Kind::Instrument);
    let is_untransposable =
        |word: &Word| ["cut", "glide"].iter().any(|command| command.eq_ignore_ascii_case(word.text));
    let mut compiler = Compiler {
        resets: instruments.flat_map(commands).filter_map(reset).collect(),
        can_transpose: !sections.iter().flat_map(|section| &section.words).any(is_untransposable),
        sections: &sections,
        patterns: vec![Pattern::Bytes(Vec::new()); channels.len()],
        channels: channels.len(),
        budget: MOST_WORDS,
    };
    for (number, section) in channels.iter().enumerate() {
        let Compiled { mut bytes, repeat, .. } =
            section.map(|section| compiler.section(section, 0, 0)).transpose()?.unwrap_or_default();
        if let Some((word, offset)) = repeat {
            if effect.is_some() {
                return Err(word.error("an effect can't loop"));
            }
            bytes.splice(..0, [op::RESTART, compiler.add(word, Pattern::Within(number, offset + 2))?]);
        }
        bytes.push(op::END);
        compiler.patterns[number] = Pattern::Bytes(bytes);
    }
    lay_out(&compiler.patterns, effect.is_none())
}

fn sections(text: &str) -> Result<Vec<Section<'_>>> {
    let (mut sections, mut opening): (Vec<Section>, _) = Default::default();
    for (line, text) in
        (1..).zip(text.lines().flat_map(|line| line.split_terminator('\r').chain(line.is_empty().then_some(""))))
    {
        // A sharp isn't a comment.
        let comment =
            text.match_indices('#').find(|(at, _)| text[..*at].chars().next_back().is_none_or(char::is_whitespace));
        let text = &text[..comment.map_or(text.len(), |(at, _)| at)];
        let (heading, rest) = text.split_once(':').map_or((None, text), |(heading, rest)| (Some(heading), rest));
        if let Some(heading) = heading {
            let section = heading_of(Word { text: heading.trim(), line })?;
            if sections.iter().any(|other| other.name.text.eq_ignore_ascii_case(section.name.text)) {
                return Err(section.name.error(format!("there is already one called {:?}", section.name.text)));
            }
            if sections.len() == MOST_HEADINGS {
                return Err(section.name.error(format!("a song can have {MOST_HEADINGS} headings")));
            }
            sections.push(section);
        }
        let words = rest.split(|c: char| c.is_whitespace() || "|,".contains(c)).filter(|text| !text.is_empty());
        sections
            .last_mut()
            .map_or(&mut opening, |section| &mut section.words)
            .extend(words.map(|text| Word { text, line }));
    }
    // What comes before any heading, such as the tempo, opens the first channel.
    if let Some(first) = sections.iter_mut().find(|section| section.kind == Kind::Channel) {
        first.words.splice(..0, opening);
    }
    Ok(sections)
}

fn heading_of(heading: Word) -> Result<Section> {
    let (kind, name) =
        heading.text.split_once(char::is_whitespace).map_or((heading.text, ""), |(kind, name)| (kind, name.trim()));
    let is_free = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        && words::note(name).is_none()
        && !COMMANDS.iter().chain(&["loop", "every", "off"]).any(|word| word.eq_ignore_ascii_case(name));
    let (kind, text) = match kind.to_lowercase().as_str() {
        "instrument" | "pattern" if !is_free => {
            return Err(heading.error(format!("{name:?} can't be a name; use one word that isn't a note or a command")));
        }
        "instrument" => (Kind::Instrument, name),
        "pattern" => (Kind::Pattern, name),
        channel if name.is_empty() && (channel == "effect" || CHANNELS.contains(&channel)) => (Kind::Channel, kind),
        _ => {
            return Err(heading.error(Error::unknown(
                "heading",
                heading.text,
                CHANNELS.into_iter().chain(["effect", "instrument NAME", "pattern NAME"]),
            )));
        }
    };
    Ok(Section { kind, name: Word { text, ..heading }, words: Vec::new() })
}

#[derive(Clone, PartialEq)]
enum Pattern {
    Bytes(Vec<u8>),
    /// A place in another: where a channel's loop starts.
    Within(usize, usize),
}

struct Compiler<'a, 'b> {
    sections: &'b [Section<'a>],
    /// The first are the channels'.
    patterns: Vec<Pattern>,
    channels: usize,
    budget: usize,
    /// What undoes each command that any instrument has.
    resets: BTreeSet<&'static [u8]>,
    /// The player's own transposition saves a copy, but it would give cuts a pitch, and miss glides.
    can_transpose: bool,
}

#[derive(Default)]
struct Compiled<'a> {
    bytes: Vec<u8>,
    rests: bool,
    repeat: Option<(Word<'a>, usize)>,
}

impl<'a> Compiler<'a, '_> {
    /// A section that is `depth` calls down, with its notes `shift` semitones up.
    fn section(&mut self, section: &Section<'a>, shift: i32, depth: usize) -> Result<Compiled<'a>> {
        let (mut out, mut length, mut words) =
            (Compiled::default(), FIRST_LENGTH, section.words.iter().copied().peekable());
        if section.kind == Kind::Instrument {
            out.bytes = self.clear_other_instruments(section);
        }
        while let Some(word) = words.next() {
            self.budget = self.budget.checked_sub(1).ok_or_else(|| word.error("the song is too long"))?;
            let (pitch, stated) =
                word.text.split_once('/').map_or((word.text, None), |(pitch, ticks)| (pitch, Some(ticks)));
            let lower = word.text.to_lowercase();
            if COMMANDS.contains(&lower.as_str()) {
                out.bytes.extend(words::command(&lower, word, &mut words)?);
            } else if section.kind == Kind::Instrument {
                return Err(word.error(Error::unknown("command", word.text, COMMANDS)));
            } else if matches!(pitch, "." | "-") || words::note(pitch).is_some() {
                length = stated.map_or(Ok(length), |ticks| word.number("a length", ticks, 1..=65534))?;
                out.rests |= pitch == ".";
                let note = words::note(pitch).map(|note| words::playable(word, note + shift)).transpose()?;
                out.bytes.extend(note.or((pitch == ".").then_some(0)).into_iter().chain(words::wait(length)));
            } else if lower != "loop" {
                self.call(word, shift, depth, &mut out)?;
            } else if depth > 0 || out.repeat.replace((word, out.bytes.len())).is_some() {
                return Err(word.error("loop can come once in each channel, and not in a pattern"));
            }
            if out.bytes.len() > usize::from(u16::MAX) {
                return Err(word.error("its score is over 65535 bytes"));
            }
        }
        self.budget = self.budget.saturating_sub(out.bytes.len());
        Ok(out)
    }

    /// An instrument sounds the same whichever came before it.
    fn clear_other_instruments(&self, own: &Section) -> Vec<u8> {
        // `duty` after `slide` or `lfo` names a target, and doesn't set one.
        let targets_duty = commands(own).windows(2).any(|pair| pair[1] == "duty" && words::off(&pair[0]).is_some());
        let kept: BTreeSet<_> =
            commands(own).into_iter().filter(|word| !(targets_duty && word == "duty")).filter_map(reset).collect();
        self.resets.difference(&kept).copied().flatten().copied().collect()
    }

    /// `name`, `name+5` or `name-12*4`.
    fn call(&mut self, word: Word<'a>, shift: i32, depth: usize, out: &mut Compiled) -> Result {
        let (rest, times) = word.text.split_once('*').unwrap_or((word.text, "1"));
        let (name, up) = rest.find(['+', '-']).map_or((rest, "0"), |at| rest.split_at(at));
        let callable = || self.sections.iter().filter(|section| section.kind != Kind::Channel);
        let names = callable().map(|section| section.name.text).chain(COMMANDS);
        let section = callable().find(|section| section.name.text.eq_ignore_ascii_case(name));
        let section = section.ok_or_else(|| word.error(Error::unknown("note, command or pattern", name, names)))?;
        let (times, up) = (word.number("a count", times, 1..=256)?, word.number("a transposition", up, -62..=62)?);
        if depth == DEEPEST_CALL && section.kind == Kind::Pattern {
            return Err(
                word.error(format!("{name} is called {} deep, and calls can go {DEEPEST_CALL} deep", depth + 1))
            );
        }

        let before = self.patterns.len();
        let mut called = self.section(section, shift + up, depth + 1)?;
        out.rests |= called.rests;
        if depth == DEEPEST_CALL {
            out.bytes.extend(called.bytes);
            return Ok(());
        }
        // It would give rests a pitch too.
        let shared = up != 0 && !called.rests && self.can_transpose;
        if shared {
            self.patterns.truncate(before);
            called = self.section(section, shift, depth + 1)?;
        }
        called.bytes.push(op::END);
        let number = self.add(word, Pattern::Bytes(called.bytes))?;
        let transpose = |by: i32| [op::TRANSPOSE_BY, by as u8].into_iter().filter(move |_| shared);
        let call =
            if times == 1 { vec![op::CALL, number] } else { vec![op::CALL + op::MORE, number, (times - 1) as u8] };
        out.bytes.extend(transpose(up).chain(call).chain(transpose(-up)));
        Ok(())
    }

    fn add(&mut self, word: Word, pattern: Pattern) -> Result<u8> {
        // The player skips a call to a channel's own pattern, so those aren't shared.
        let same = self.patterns.iter().rposition(|other| *other == pattern).filter(|&same| same >= self.channels);
        let number = same.unwrap_or(self.patterns.len());
        if number == MOST_PATTERNS {
            return Err(
                word.error(format!("a score can have {MOST_PATTERNS} patterns, with channels, loops and instruments"))
            );
        }
        self.patterns.extend((number == self.patterns.len()).then_some(pattern));
        Ok(number as u8)
    }
}

fn commands(section: &Section) -> Vec<String> {
    section.words.iter().map(|word| word.text.to_lowercase()).collect()
}

fn reset(command: String) -> Option<&'static [u8]> {
    words::off(&command).or((command == "duty").then_some(&[op::DUTY, 127]))
}

fn lay_out(patterns: &[Pattern], music: bool) -> Result<Vec<u8>> {
    if let [Pattern::Bytes(only)] = patterns {
        return Ok([&[0], &only[..]].concat());
    }
    let mut score = vec![2 + u8::from(music), patterns.len() as u8];
    score.resize(2 + 2 * patterns.len(), 0);
    score.extend([4, 0, 1, 2, 3].iter().filter(|_| music));
    let mut offsets = Vec::new();
    for pattern in patterns {
        offsets.push(match pattern {
            Pattern::Bytes(bytes) => {
                score.extend(bytes);
                score.len() - bytes.len()
            }
            Pattern::Within(other, offset) => offsets[*other] + offset,
        });
    }
    u16::try_from(score.len())
        .map_err(|_| Error::new(format!("its score is {} bytes, and can be up to 65535", score.len())))?;
    score
        .splice(2..2 + 2 * patterns.len(), offsets.into_iter().flat_map(|offset: usize| (offset as u16).to_le_bytes()));
    Ok(score)
}
