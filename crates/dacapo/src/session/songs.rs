//! Songs that the player brings, and analysing the sounds that the world asks about.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use dacapo_audio::{Analyser, Media, Sound};
use dacapo_core::analysis::{PLAYERS_OWN, SONG};
use dacapo_core::facts::AssetId;
use dacapo_core::{Analysed, Error, Event, Result, Ticks};

use super::Session;
use crate::platform::warn;
use crate::soundtrack::Soundtrack;
use crate::storage::Storage;

/// How much music a tick analyses. A fixed amount keeps a headless run the same from one time to the next.
const STRETCH: Ticks = Ticks::seconds(6.0);

#[derive(Default)]
pub(super) struct Songs {
    working: Option<(String, Analyser)>,
    /// The last of the player's songs that a game in progress was found to play.
    sought: String,
}

/// Where a song's path is stored, so that a game of it has its music when it is resumed.
fn address(name: &str) -> String {
    format!("songs/{:016x}.path", xxhash_rust::xxh3::xxh3_64(name.as_bytes()))
}

/// Adds a file to the sounds, from its `bytes` or else from the disk. Gives its name, which tells it from others of its title.
pub(super) fn admit(
    path: &Path,
    bytes: Option<Vec<u8>>,
    soundtrack: &mut Soundtrack,
    storage: &mut Storage,
) -> Result<String> {
    const SAMPLE: usize = 1 << 20;
    let mut start = Vec::new();
    let named = |cause| Error::about(path.display(), cause);
    let media = match bytes {
        Some(bytes) => {
            start.extend(bytes.iter().take(SAMPLE));
            Media::Memory(Arc::new(bytes.into()))
        }
        None if cfg!(target_arch = "wasm32") => {
            return admit(path, Some(crate::storage::read(path)?), soundtrack, storage);
        }
        None => {
            let read = std::fs::File::open(path).and_then(|file| file.take(SAMPLE as u64).read_to_end(&mut start));
            Media::Disk(read.and_then(|_| std::path::absolute(path)).map_err(Error::new).map_err(named)?)
        }
    };
    let sound = Sound::from_file(media.clone()).map_err(named)?;
    let mark = xxhash_rust::xxh3::xxh3_64_with_seed(&start, sound.seconds().to_bits()) as u32;
    let name = format!("{PLAYERS_OWN}{mark:08x}/{}", path.file_stem().unwrap_or_default().to_string_lossy());
    soundtrack.add(AssetId::sound(&name), sound);
    if let Media::Disk(path) = media {
        storage.place.put(&address(&name), path.to_string_lossy().as_bytes()).unwrap_or_else(|cause| warn(&cause));
    }
    Ok(name)
}

impl Session {
    /// Takes a file that was dropped on a game that takes songs.
    pub(super) fn open_song(&mut self, path: &Path, bytes: Option<Vec<u8>>) -> Result {
        admit(path, bytes, &mut self.soundtrack, &mut self.storage).map(|name| self.tell(Event::Song(name)))
    }

    /// Gives the next tick news of the first analysis that the world is waiting on.
    pub(super) fn serve_songs(&mut self) {
        self.find_song();
        let is_on_its_way = |id: AssetId| {
            let is_wanted = |group: &Arc<str>| self.world.wanted_groups().any(|(wanted, _)| wanted == &**group);
            self.world.rules().facts.grouped.get(&id).is_some_and(is_wanted)
                && !self.soundtrack.bank().contains_key(&id)
        };
        let working = self.world.analyses().iter().filter(|(_, state)| matches!(state, Analysed::Working(_)));
        let waiting = working.map(|(name, _)| name).find(|name| !is_on_its_way(AssetId::sound(name)));
        let Some(name) = waiting.cloned() else { return };
        let news = self.analyse(&name).unwrap_or_else(|cause| {
            warn(&Error::about(format!("can't analyse {name:?}"), &cause));
            Analysed::Failed(cause.to_string())
        });
        self.tell(Event::Analysed(name, news));
    }

    fn analyse(&mut self, name: &str) -> Result<Analysed> {
        let sound =
            self.soundtrack.bank().get(&AssetId::sound(name)).ok_or_else(|| Error::new("its file can't be found"));
        let begun = self.songs.working.take().filter(|(other, _)| other == name);
        let mut analyser = begun.map_or_else(|| Analyser::new(sound?), |(_, analyser)| Ok(analyser))?;
        let news = analyser.advance(STRETCH)?;
        self.songs.working = matches!(news, Analysed::Working(_)).then(|| (name.into(), analyser));
        Ok(news)
    }

    /// Opens the song of a game that has been resumed, from where it was last found.
    fn find_song(&mut self) {
        let song =
            self.world.game().option(SONG).filter(|name| name.starts_with(PLAYERS_OWN) && *name != self.songs.sought);
        let Some(name) = song.map(String::from) else { return };
        self.songs.sought.clone_from(&name);
        let is_known = |session: &Self| session.soundtrack.bank().contains_key(&AssetId::sound(&name));
        if let Ok(Some(path)) = self.storage.place.get(&address(&name)).map(|path| path.filter(|_| !is_known(self))) {
            // One that has gone or changed is told of below.
            let _ = admit(Path::new(&*String::from_utf8_lossy(&path)), None, &mut self.soundtrack, &mut self.storage);
        }
        if !is_known(self) {
            let title = name.rsplit('/').next().unwrap_or_default();
            self.storage.notices.push(format!("To hear {title} in your game of it, drop its file here again"));
        }
    }
}
