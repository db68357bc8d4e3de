//! Holding a picture to a reference.

use std::path::Path;

use dacapo_core::{Color, Error, Result};

use crate::{Picture, storage};

pub(super) fn compare(actual: &Picture, path: &Path) -> Result {
    let failed = |cause: &dyn std::fmt::Display| Error::about(path.display(), cause);
    let accepts = std::env::var_os("DACAPO_ACCEPT").is_some_and(|value| value == "1");
    if accepts || !path.exists() {
        path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|cause| failed(&cause))?;
        storage::write(path, &actual.to_png())?;
        let written = "there was no reference, so it has been written; look at it, and run the test again";
        return if accepts { Ok(()) } else { Err(failed(&written)) };
    }
    let expected = Picture::decode(&storage::read(path)?).map_err(|cause| failed(&cause))?;
    if expected == *actual {
        return Ok(());
    }
    let beside = path.with_extension("actual.png");
    storage::write(&beside, &actual.to_png())?;
    if expected.size() != actual.size() {
        return Err(failed(&format!(
            "it is {}, and the frame in {} is {}",
            expected.size(),
            beside.display(),
            actual.size()
        )));
    }
    let (mut difference, mut count) = (actual.clone(), 0);
    for (pixel, expected) in difference.pixels_mut().iter_mut().zip(expected.pixels()) {
        count += usize::from(pixel != expected);
        let shown =
            if pixel == expected { Color::from_pixel(*pixel).mix(Color::BLACK, 0.75) } else { Color::hex(0xff00ff) };
        *pixel = shown.to_pixel();
    }
    let marked = path.with_extension("difference.png");
    storage::write(&marked, &difference.to_png())?;
    Err(failed(&format!(
        "{count} pixels differ; see {} and {}, or accept the change with DACAPO_ACCEPT=1",
        beside.display(),
        marked.display()
    )))
}
