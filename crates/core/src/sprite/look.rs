//! What a sprite shows: an image, a shape or text.

use std::fmt::{Display, Write};
use std::sync::Arc;

use compact_str::{CompactString, format_compact};
use dacapo_macros::verbs;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::table::AnyTable;
use super::{Me, SpriteRef, Tag};
use crate::facts::AssetId;
use crate::map::{Backdrop, Tiles};
use crate::{Color, Error, Rect, World};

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

/// A circle, box, line or polygon, with smooth edges at any size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub(crate) geometry: Geometry,
    /// The outline's width, or 0 to fill.
    pub(crate) stroke: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Geometry {
    Circle { radius: f32 },
    Box { size: Vec2, radius: f32 },
    Line { from: Vec2, to: Vec2, width: f32 },
    Polygon(Arc<[Vec2]>),
}

impl Shape {
    /// A disc about the sprite's position.
    pub fn circle(radius: f32) -> Self {
        Self { geometry: Geometry::Circle { radius }, stroke: 0.0 }
    }

    /// A box about the sprite's position.
    pub fn rect(size: impl Into<Vec2>) -> Self {
        Self::rounded(size, 0.0)
    }

    /// A box with corners of the given radius.
    pub fn rounded(size: impl Into<Vec2>, radius: f32) -> Self {
        Self { geometry: Geometry::Box { size: size.into(), radius }, stroke: 0.0 }
    }

    /// A line with round ends, between two points that are relative to the sprite.
    pub fn line(from: impl Into<Vec2>, to: impl Into<Vec2>, width: f32) -> Self {
        Self { geometry: Geometry::Line { from: from.into(), to: to.into(), width }, stroke: 0.0 }
    }

    /// A polygon whose points are relative to the sprite. It may be concave, but must not cross itself.
    pub fn polygon(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self { geometry: Geometry::Polygon(points.into_iter().map(Into::into).collect()), stroke: 0.0 }
    }

    /// Draws only the edge, with a line of this width along it.
    pub fn outline(self, width: f32) -> Self {
        Self { stroke: width, ..self }
    }

    /// The rectangle around the shape, relative to the sprite's position.
    pub(crate) fn extent(&self, pivot: Option<Vec2>) -> Rect {
        let about_pivot = |size: Vec2| Rect::around(size * (0.5 - pivot.unwrap_or(Vec2::splat(0.5))), size);
        match &self.geometry {
            Geometry::Circle { radius } => about_pivot(Vec2::splat(radius * 2.0)),
            Geometry::Box { size, .. } => about_pivot(*size),
            Geometry::Line { from, to, width } => Rect::enclosing([*from, *to]).grown(width / 2.0),
            Geometry::Polygon(points) => Rect::enclosing(points.iter().copied()),
        }
    }
}

/// Which side of a text lines up with its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Align {
    /// It starts there.
    Left,
    /// It is centred there.
    #[default]
    Center,
    /// It ends there.
    Right,
}

impl Align {
    /// How far along a line its position is: 0, a half or 1.
    pub fn fraction(self) -> f32 {
        f32::from(self as u8) / 2.0
    }
}

/// Text and its style. It is centred vertically on its position unless the sprite has a pivot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Text {
    /// What it says. Up to 24 bytes are held without allocating.
    pub string: CompactString,
    /// The font's name, or `None` for the game's default.
    pub font: Option<CompactString>,
    /// The font's size in logical units, or `None` for its own: that which a bitmap font was made at, or else 24.
    pub size: Option<f32>,
    /// Which side lines up with its position.
    pub align: Align,
    /// The width at which lines break.
    pub wrap: Option<f32>,
    /// The width and colour of a border around the letters.
    pub outline: Option<(f32, Color)>,
}

impl Text {
    /// Centred text. A number or `format_args!(..)` works as well as a string.
    pub fn new(text: impl Display) -> Self {
        Self {
            string: format_compact!("{text}"),
            font: None,
            size: None,
            align: Align::Center,
            wrap: None,
            outline: None,
        }
    }

    /// Sets the font's size.
    pub fn size(self, size: f32) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Sets the font, by its file's name without the extension.
    pub fn font(self, name: &str) -> Self {
        Self { font: Some(name.into()), ..self }
    }

    /// Sets which side lines up with the position.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Breaks lines that are wider than `width`.
    pub fn wrap(self, width: f32) -> Self {
        Self { wrap: Some(width), ..self }
    }

    /// Puts a border around the letters, to keep them readable on any background.
    pub fn outline(self, width: f32, color: Color) -> Self {
        Self { outline: Some((width, color)), ..self }
    }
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
