//! Pictures that a camera or a layer draws into.

use compact_str::CompactString;
use dacapo_macros::verbs;
use serde::{Deserialize, Serialize};

use crate::{Camera, Color, Error, World};

/// A picture that is drawn afresh on each frame, for [`Look::Target`](crate::Look::Target) to show. It is as large as its
/// camera's viewport.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    /// The camera that draws here instead of on the screen. Without one it is the main camera, and the layers are what move here.
    pub camera: Option<CompactString>,
    /// The layers that it has. With none named, it has all but the fixed ones.
    pub layers: Vec<CompactString>,
    /// The colour behind them.
    pub background: Color,
}

impl Target {
    /// What a camera sees, which then isn't on the screen.
    pub fn camera(name: &str) -> Self {
        Self { camera: Some(name.into()), layers: Vec::new(), background: Color::CLEAR }
    }

    /// A layer as the main camera sees it, which then isn't on the screen.
    pub fn layer(name: &str) -> Self {
        Self { camera: None, layers: vec![name.into()], background: Color::CLEAR }
    }

    /// Adds to its layers.
    pub fn with_layer(mut self, name: &str) -> Self {
        self.layers.push(name.into());
        self
    }

    /// Sets the colour behind it, which starts clear.
    pub fn on(self, background: Color) -> Self {
        Self { background, ..self }
    }

    pub(crate) fn takes(&self, camera: &Camera) -> bool {
        self.camera.as_deref() == Some(camera.name())
    }

    pub(crate) fn lists(&self, layer: &str) -> bool {
        self.layers.iter().any(|own| own == layer)
    }
}

#[verbs(world)]
impl World {
    /// Adds a target, changes the one with that name, or with `None` removes it. A world holds up to 16.
    ///
    /// One can show those that were added before it.
    pub fn set_target(&mut self, name: &str, target: impl Into<Option<Target>>) {
        let target = target.into();
        if let Some(target) = &target {
            target.camera.iter().for_each(|camera| _ = self.camera_named(camera));
            target.layers.iter().for_each(|layer| _ = self.layer_index(layer));
        }
        let targets = &mut self.effects.targets;
        let place = targets.iter().position(|(other, _)| other == name).unwrap_or(targets.len());
        if place >= Self::MOST_TARGETS {
            return self
                .report(Error::new(format!("can't add target {name:?}: a world holds up to {}", Self::MOST_TARGETS)));
        }
        targets.splice(place..targets.len().min(place + 1), target.map(|target| (name.into(), target)));
    }
}

impl World {
    pub(crate) const MOST_TARGETS: usize = 16;

    /// Whether a camera draws on the screen, and so has the pointer go through it.
    pub(crate) fn is_on_screen(&self, camera: &Camera) -> bool {
        camera.active && !self.effects.targets.iter().any(|(_, target)| target.takes(camera))
    }

    /// A target's place among them, and its camera.
    pub(crate) fn target_named(&self, name: &str) -> Option<(usize, &Camera)> {
        let place = self.effects.targets.iter().position(|(other, _)| other == name)?;
        let own = self.cameras.iter().find(|camera| self.effects.targets[place].1.takes(camera));
        Some((place, own.unwrap_or(&self.cameras[0])))
    }
}
