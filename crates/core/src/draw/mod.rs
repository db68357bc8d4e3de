//! Drawing: a pure function from a world and a [`View`] to a [`DrawList`], which a renderer turns into pixels.

mod art;
mod canvas;
mod crowd;
mod curve;
mod lens;
mod list;
mod map;
mod order;
mod paint;
mod pen;
mod scene;
mod screen;
mod shape;
mod slices;

pub use self::art::{Art, Page, Piece, Region, Regions};
pub use self::lens::small_direction;
pub use self::list::{Batch, Contents, DrawList, Pass, PixelRect, Quad, QuadKind, Target, Vertex};
pub use self::paint::Paint;
pub use self::pen::Pen;
pub use self::scene::{Painter, View};
pub use self::screen::{Fit, Screen};
