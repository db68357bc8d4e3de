//! Fluent files, and putting phrases in the language that has been chosen.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use dacapo_core::facts::Facts;
use dacapo_core::phrase::{self, Given};
use dacapo_core::{Error, Result};
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use unic_langid::{CharacterDirection, LanguageIdentifier};

use crate::files;
use crate::markup::{at_line, line_of};

/// The message by which a language names itself.
const NAME: &str = "language-name";

/// The engine's own messages, as a tag and a Fluent file for each language. A game's files override them.
pub type BuiltIn = &'static [(&'static str, &'static str)];

/// One file.
#[derive(Clone)]
pub(crate) struct Wording {
    language: LanguageIdentifier,
    resource: Arc<FluentResource>,
}

fn language(tag: &str) -> Result<LanguageIdentifier> {
    let known = tag.parse().ok().filter(|language: &LanguageIdentifier| language.language.as_str().len() <= 3);
    known.ok_or_else(|| Error::new(format!("{tag:?} isn't a language's tag, such as en, pt-BR or zh-Hant")))
}

impl Wording {
    /// Its language is its name, or that of its folder within `languages`.
    pub fn import(path: &str, text: &str) -> Result<Self> {
        let mut parts = files::name(path).split('/');
        let tag = parts.clone().skip_while(|part| *part != "languages").nth(1).or(parts.next_back());
        let wording = Self::new(tag.unwrap_or_default(), text)?;
        let mut keys = BTreeSet::new();
        let repeated =
            wording.messages().find(|(key, _)| !keys.insert(*key)).map(|(key, _)| format!("it has {key} twice"));
        repeated.map_or(Ok(wording), |cause| Err(Error::new(cause)))
    }

    fn new(tag: &str, text: &str) -> Result<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        // The parser calls itself for each brace.
        let depths = text.bytes().scan(0u32, |depth, byte| {
            *depth =
                (*depth + u32::from(matches!(byte, b'{' | b'('))).saturating_sub(matches!(byte, b'}' | b')').into());
            Some(*depth)
        });
        if let Some(at) = { depths }.position(|depth| depth > 200) {
            return Err(at_line(line_of(text.as_bytes(), at), "its brackets are over 200 deep"));
        }
        let resource = FluentResource::try_new(text).map_err(|(resource, faults)| {
            at_line(
                line_of(resource.source().as_bytes(), faults[0].slice.as_ref().unwrap_or(&faults[0].pos).start),
                &faults[0],
            )
        })?;
        Ok(Self { language: language(tag)?, resource: resource.into() })
    }

    fn messages(&self) -> impl Iterator<Item = (&str, &Pattern<&str>)> {
        self.resource.entries().filter_map(|entry| match entry {
            Entry::Message(message) => Some((message.id.name, message.value.as_ref()?)),
            _ => None,
        })
    }
}

/// Gives `visit` each piece of a pattern's own text, and returns about how many letters its longest variant has.
fn walk(pattern: &Pattern<&str>, visit: &mut dyn FnMut(&str)) -> usize {
    let letters = pattern.elements.iter().map(|element| match element {
        PatternElement::TextElement { value }
        | PatternElement::Placeable { expression: Expression::Inline(InlineExpression::StringLiteral { value }) } => {
            visit(value);
            let width = |letter| match letter {
                // It leaves the rest of a line empty.
                '\n' => 48,
                // Chinese, Japanese and Korean.
                '\u{2e80}'.. => 2,
                _ => 1,
            };
            value.chars().map(width).sum()
        }
        PatternElement::Placeable { expression: Expression::Select { variants, .. } } => {
            variants.iter().map(|variant| walk(&variant.value, visit)).max().unwrap_or(0)
        }
        PatternElement::Placeable { .. } => 0,
    });
    letters.sum()
}

struct Language {
    bundle: FluentBundle<Arc<FluentResource>>,
    files: Vec<Wording>,
    /// The game has files of its own in it, or it is the default.
    offered: bool,
}

impl Language {
    fn id(&self) -> &LanguageIdentifier {
        &self.bundle.locales[0]
    }

    fn say(&self, key: &str, given: &[Given]) -> Option<String> {
        let mut arguments = FluentArgs::new();
        for &(name, value, is_number) in given {
            arguments.set(name, if is_number { FluentValue::try_number(value) } else { value.into() });
        }
        // What is wrong with a message, such as an argument that it wasn't given, shows in its place.
        Some(
            self.bundle
                .format_pattern(self.bundle.get_message(key)?.value()?, Some(&arguments), &mut Vec::new())
                .into(),
        )
    }

    fn keys(&self) -> BTreeSet<&str> {
        self.files.iter().flat_map(Wording::messages).map(|(key, _)| key).collect()
    }
}

/// A game's messages, in each of its languages.
#[derive(Default)]
pub(crate) struct Languages {
    /// The default is the first.
    all: Vec<Language>,
    wanted: Vec<LanguageIdentifier>,
    /// Those that are asked for a message, in order.
    chain: Vec<usize>,
}

impl Languages {
    /// Takes a new set of files, and goes on with the language that was chosen.
    pub fn stock<'a>(&mut self, default: &str, built_in: BuiltIn, own: impl Iterator<Item = &'a Wording>) -> Result {
        let (default, own) = (language(default)?, own.cloned().collect::<Vec<_>>());
        let offered: BTreeSet<_> =
            own.iter().map(|file| &file.language).filter(|language| **language != default).collect();
        let make = |id: &LanguageIdentifier, offered| {
            let fitting = built_in.iter().filter(|(tag, _)| id.language.as_str() == *tag);
            let mut files = fitting.map(|(tag, text)| Wording::new(tag, text)).collect::<Result<Vec<_>>>()?;
            files.extend(own.iter().filter(|file| file.language == *id).cloned());
            let mut bundle = FluentBundle::new(vec![id.clone()]);
            // The marks that keep an argument from reordering what is about it.
            bundle.set_use_isolating(id.character_direction() == CharacterDirection::RTL);
            bundle.add_builtins().map_err(Error::new)?;
            files.iter().for_each(|file| bundle.add_resource_overriding(file.resource.clone()));
            Ok(Language { bundle, files, offered })
        };
        let last_resort = built_in.first().filter(|(tag, _)| default.language.as_str() != *tag);
        let all = std::iter::once(&default).chain(offered).map(|id| make(id, true));
        self.all = all.chain(last_resort.map(|(tag, _)| make(&language(tag)?, false))).collect::<Result<_>>()?;
        self.choose(self.wanted.clone());
        Ok(())
    }

    fn choose(&mut self, wanted: Vec<LanguageIdentifier>) {
        let all = || self.all.iter().enumerate();
        let alike = |wanted: &LanguageIdentifier| {
            let mut alike: Vec<_> =
                all().filter(|(_, own)| own.offered && own.id().language == wanted.language).collect();
            alike.sort_by_key(|(_, own)| (own.id() != wanted, !own.id().matches(wanted, true, false)));
            Some(alike.into_iter().map(|(place, _)| place).collect::<Vec<_>>()).filter(|alike| !alike.is_empty())
        };
        let fallbacks = all().filter(|(place, own)| *place == 0 || !own.offered).chain(all()).map(|(place, _)| place);
        self.chain = wanted.iter().find_map(alike).into_iter().flatten().chain(fallbacks).collect();
        self.wanted = wanted;
    }

    /// Chooses the first of some languages that the game has, or else its default. Returns whether it has any.
    pub fn choose_from(&mut self, tags: &[String]) -> bool {
        // A system may say `de_DE.UTF-8`.
        let wanted: Vec<_> = tags.iter().filter_map(|tag| language(tag.split(['.', '@']).next()?).ok()).collect();
        let has =
            wanted.iter().any(|wanted| self.all.iter().any(|own| own.offered && own.id().language == wanted.language));
        self.choose(wanted);
        has
    }

    /// A text with each phrase in the chosen language, or else in another that has it, or else as its key.
    pub fn translate<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut message = |key: &str, given: &[Given]| {
            self.chain.iter().find_map(|&own| self.all[own].say(key, given)).unwrap_or(key.into())
        };
        if phrase::is_in(text) { phrase::resolve(text, &mut message).into() } else { text.into() }
    }

    /// Tells ticks of the keys and the languages.
    pub fn add_to(&self, facts: &mut Facts) {
        let mut longest = BTreeMap::new();
        for (key, pattern) in self.all.iter().flat_map(|language| &language.files).flat_map(Wording::messages) {
            let letters = longest.entry(key).or_insert(0);
            *letters = walk(pattern, &mut |_| {}).max(*letters);
        }
        // Rounded, so that mending a word seldom changes a fact.
        longest
            .into_iter()
            .for_each(|(key, letters)| _ = facts.phrases.insert(key, letters.next_multiple_of(8).min(60_000) as u16));
        let named = |own: &Language| (own.id().to_string(), own.say(NAME, &[]).unwrap_or(own.id().to_string()));
        facts.languages = self.all.iter().filter(|own| own.offered).map(named).collect();
    }

    /// For each language, the keys that only others have, and the letters that no font can draw.
    pub fn gaps(&self, can_draw: impl Fn(char) -> bool) -> Vec<Error> {
        let offered = || self.all.iter().filter(|language| language.offered && !language.files.is_empty());
        let (every, mut gaps) = (offered().flat_map(Language::keys).collect::<BTreeSet<_>>(), Vec::new());
        for language in offered() {
            // A region's file holds only what differs from its language's.
            let kin = offered().filter(|other| other.id().matches(language.id(), true, false));
            let mut keys: BTreeSet<_> = kin.flat_map(Language::keys).collect();
            // The engine's own are missed only once some have been translated, since a game may not use the kit.
            let is_the_kits = |key: &&str| key.starts_with("kit-");
            if !keys.iter().any(is_the_kits) {
                keys.extend(every.iter().copied().filter(is_the_kits));
            }
            let mut letters = BTreeSet::new();
            for (_, pattern) in language.files.iter().flat_map(Wording::messages) {
                walk(pattern, &mut |text| letters.extend(text.chars()));
            }
            let letters = letters
                .into_iter()
                .filter(|&letter| !can_draw(letter))
                .map(|letter| format!("{letter} (U+{:04X})", u32::from(letter)));
            let lists = [
                ("lacks", every.difference(&keys).map(|&key| key.into()).collect::<Vec<String>>()),
                ("has letters that no font has:", letters.collect()),
            ];
            let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
            gaps.extend(
                lists.map(|(verb, list)| {
                    Error::new(format!("the language {} {verb} {}", language.id(), list.join(", ")))
                }),
            );
        }
        gaps
    }
}
