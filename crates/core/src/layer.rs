//! Named layers.

use compact_str::CompactString;
use dacapo_macros::verbs;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Error, World};

/// How a group of sprites is drawn. Every world has `"world"` (order 0) and `"ui"` (order 100, fixed).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// Higher orders are drawn on top. Among equals, the later layer is.
    pub order: i32,
    /// How far the layer moves with the camera, in x and y: 1 is with the world, and less is farther away.
    pub parallax: Vec2,
    /// Draws lower sprites over higher ones, for a view from above.
    pub sort_by_y: bool,
    /// Ignores the cameras: positions are on the screen, as for a HUD.
    pub fixed: bool,
    /// A hidden layer isn't drawn and gets no pointer events, but it still ticks.
    pub visible: bool,
}

impl Default for Layer {
    fn default() -> Self {
        Self { order: 0, parallax: Vec2::ONE, sort_by_y: false, fixed: false, visible: true }
    }
}

/// A world's layers. A sprite holds an index into them, so none is ever removed.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Layers(pub Vec<(CompactString, Layer)>);

impl Layers {
    pub const MOST: usize = 256;

    pub fn new() -> Self {
        let ui = Layer { order: 100, fixed: true, ..Layer::default() };
        Self(vec![("world".into(), Layer::default()), ("ui".into(), ui)])
    }

    pub fn get(&self, index: u8) -> &Layer {
        &self.0[usize::from(index)].1
    }

    fn index(&self, name: &str) -> Option<u8> {
        self.0.iter().position(|(other, _)| other == name).map(|index| index as u8)
    }
}

#[verbs(world)]
impl World {
    /// Adds a layer, or changes the one with that name. A world holds up to 256.
    pub fn add_layer(&mut self, name: &str, layer: Layer) {
        match self.layers.index(name) {
            Some(index) => self.layers.0[usize::from(index)].1 = layer,
            None if self.layers.0.len() < Layers::MOST => self.layers.0.push((name.into(), layer)),
            None => self.report(Error::new(format!("can't add layer {name:?}: a world holds up to 256"))),
        }
    }

    /// A layer, to read or change. An unknown name is reported, and gives `"world"`.
    pub fn layer(&mut self, name: &str) -> &mut Layer {
        let index = self.layer_index(name);
        &mut self.layers.0[usize::from(index)].1
    }

    pub(crate) fn layer_index(&self, name: &str) -> u8 {
        self.layers.index(name).unwrap_or_else(|| {
            self.report(Error::unknown("layer", name, self.layers.0.iter().map(|(name, _)| name.as_str())));
            0
        })
    }
}
