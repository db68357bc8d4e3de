//! Drawing: a pure function from a world and a [`View`] to a [`DrawList`], which a renderer turns into pixels.

mod art;
mod canvas;
mod crowd;
mod curve;
mod dress;
mod lens;
mod lights;
mod list;
mod lone;
mod map;
mod order;
mod paint;
mod painter;
mod pen;
mod scene;
mod screen;
mod shading;
mod shadows;
mod shape;
mod slices;
mod target;

pub use self::art::{Art, Page, Piece, Region, Regions};
pub use self::lens::small_direction;
pub use self::list::{
    Batch, Beam, Contents, DrawList, Manner, Pass, PixelRect, Quad, QuadKind, Shading, Stage, Surface, Values, Vertex,
};
pub use self::paint::Paint;
pub use self::painter::{Painter, View};
pub use self::pen::Pen;
pub use self::screen::{Fit, Screen};
pub use self::shading::SHADER;
