//! What a sprite shows: an image, a shape or text.

use std::fmt::{Display, Write};

use compact_str::CompactString;
use dacapo_macros::verbs;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::table::AnyTable;
use super::{Me, Shape, SpriteRef, Tag, Text};
use crate::facts::AssetId;
use crate::map::{Backdrop, Tiles};
use crate::{Error, World};

/// What a sprite shows. An image's name, a [`Shape`], a [`Text`] and `()` all convert to it.
#[derive(Clone, Debug)]
pub enum Look<'a> {
    /// Nothing: the sprite is a place for behaviors and children.
    Nothing,
    /// An image, by its path in `assets/` without the extension; or an animation, which starts playing.
    Image(&'a str),
    /// A shape in the sprite's tint.
    Shape(Shape),
    /// Text in the sprite's tint.
    Text(Text),
    /// A layer of tiles.
    Tiles(Box<Tiles>),
    /// What has been drawn into the [`Target`](crate::Target) of this name.
    Target(&'a str),
}

impl From<Tiles> for Look<'_> {
    fn from(tiles: Tiles) -> Self {
        Self::Tiles(tiles.into())
    }
}

impl From<()> for Look<'_> {
    fn from((): ()) -> Self {
        Self::Nothing
    }
}

impl<'a> From<&'a str> for Look<'a> {
    fn from(name: &'a str) -> Self {
        Self::Image(name)
    }
}

impl<'a> From<&'a String> for Look<'a> {
    fn from(name: &'a String) -> Self {
        Self::Image(name)
    }
}

impl From<Shape> for Look<'_> {
    fn from(shape: Shape) -> Self {
        Self::Shape(shape)
    }
}

impl From<Text> for Look<'_> {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

/// A look that isn't an image.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Figure {
    Shape(Shape),
    Text(Text),
    Tiles(Box<Tiles>),
    Backdrop(Backdrop),
    Target(CompactString),
}

impl World {
    /// Reports an unknown font or key. The default font, or the key itself, stands in for it.
    pub(crate) fn check_text(&self, text: &Text) {
        self.check_phrases(&text.string);
        if let Some(Err(unknown)) = text.font.as_ref().map(|name| self.rules.facts.fonts.named(name)) {
            self.report(unknown);
        }
    }
}

#[verbs(to_ref())]
impl SpriteRef<'_> {
    /// Whether the sprite shows the image called `name`.
    pub fn shows(&self, name: &str) -> bool {
        self.image == AssetId::image(name)
    }
}

impl<'w> SpriteRef<'w> {
    /// What the sprite says, if it shows text.
    pub fn text(&self) -> Option<&'w str> {
        match self.world.sprites.tables.figures.get(self.id())? {
            Figure::Text(text) => Some(&text.string),
            _ => None,
        }
    }
}

impl Me<'_> {
    /// Changes what the sprite shows. Any other animation stops.
    pub fn show<'a>(&mut self, look: impl Into<Look<'a>>) -> &mut Self {
        self.set_look(look.into());
        self
    }

    /// Draws its image at this size. An image with nine slices keeps its borders, and any other is stretched.
    pub fn sized(&mut self, size: impl Into<Vec2>) -> &mut Self {
        self.world.sprites.tables.sizes.insert(self.id, size.into());
        self.tag_mut().flags |= Tag::PIVOT;
        self
    }

    /// Changes what a text sprite says, and keeps its style.
    pub fn set_text(&mut self, text: impl Display) -> &mut Self {
        if let Some(Figure::Text(old)) = self.world.sprites.tables.figures.get_mut(self.id) {
            old.string.clear();
            // Writing to a string can't fail.
            let _ = write!(old.string, "{text}");
            if crate::phrase::is_in(&old.string) {
                self.world.check_phrases(self.to_ref().text().unwrap_or_default());
            }
            return self;
        }
        self.show(Text::new(text))
    }

    fn set_look(&mut self, look: Look) {
        let (image, figure) = match look {
            Look::Nothing => (AssetId::NONE, None),
            Look::Shape(shape) => (AssetId::NONE, Some(Figure::Shape(shape))),
            Look::Target(name) => (AssetId::NONE, Some(Figure::Target(name.into()))),
            Look::Text(text) => {
                self.world.check_text(&text);
                (AssetId::NONE, Some(Figure::Text(text)))
            }
            Look::Tiles(tiles) => {
                let tiled = &mut self.world.sprites.tables.tiled;
                tiled.extend((!tiled.contains(&self.id)).then_some(self.id));
                (AssetId::NONE, Some(Figure::Tiles(tiles)))
            }
            Look::Image(name) => {
                let (image, facts) = (AssetId::image(name), &self.world.rules.facts);
                if facts.images.get(image).is_none() {
                    if facts.animations.get(AssetId::animation(name)).is_some() {
                        self.animate(name);
                        return;
                    }
                    let names = facts.images.sorted().into_iter().map(|(name, _)| name);
                    let names = names.chain(facts.animations.sorted().into_iter().map(|(name, _)| name));
                    self.world.report(Error::unknown("image", name, names));
                }
                (image, None)
            }
        };
        self.world.sprites.tables.animations.remove(self.id);
        self.set_image_or_figure(image, figure);
    }

    pub(crate) fn set_image_or_figure(&mut self, image: AssetId, figure: Option<Figure>) {
        self.image = image;
        let figures = &mut self.world.sprites.tables.figures;
        let flag = if figure.is_some() { Tag::FIGURE } else { 0 };
        match figure {
            Some(figure) => figures.insert(self.id, figure),
            None => figures.remove(self.id),
        }
        self.tag_mut().flags = self.tag().flags & !Tag::FIGURE | flag;
    }
}
