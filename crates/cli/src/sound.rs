//! `dacapo preview` of a sound: into a WAV, or as the tracker's trace.

use std::path::Path;
use std::sync::Arc;

use dacapo_assets::Library;
use dacapo_audio::{Sound, Wav};
use dacapo_core::{Error, Result};

/// The name and the sound of a library that holds one file.
pub fn only(library: &Library) -> Option<(&str, &Arc<Sound>)> {
    library.sounds.iter().find_map(|(&id, sound)| Some((library.facts.sounds.name(id)?, sound)))
}

/// Writes a WAV, or a song's score if `out` ends in `.atm`.
pub fn export(sound: &Arc<Sound>, out: &Path) -> Result {
    match (out.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str(), &sound.score) {
        ("atm", Some(score)) => crate::write(out, score),
        ("wav", _) => {
            let mut wav = Wav::create(out)?;
            dacapo_audio::play_once(sound, |frames| wav.write(frames))?;
            wav.finish()
        }
        _ => Err(Error::new("it is a sound; give --out a name that ends in .wav, or for a song's score in .atm")),
    }
}

pub fn trace(file: &Path) -> Result {
    let library = crate::import::whole(file)?;
    let score = only(&library).and_then(|(_, sound)| sound.score.as_ref()).filter(|_| file.is_file());
    let trace =
        score.ok_or_else(|| Error::new("only a .song or an .atm has a trace")).and_then(dacapo_audio::song::trace);
    crate::print(trace.map_err(|cause| Error::about(file.display(), cause))?.trim_end())
}
