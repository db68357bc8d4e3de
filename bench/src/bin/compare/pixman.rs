//! pixman, loaded at run time, so that `LD_LIBRARY_PATH` can choose its version.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null_mut;

use dacapo::{Picture, Vec2};
use dacapo_bench::{HEIGHT, Placed, SIDE, WIDTH};
use libloading::Library;

use crate::raster::{Peer, Style};

type Image = *mut c_void;

const A8R8G8B8: u32 = 0x2002_8888;
const OVER: u32 = 3;
const BILINEAR: u32 = 4;

pub struct Pixman {
    name: String,
    frame: Vec<u32>,
    target: Image,
    source: Image,
    composite: unsafe extern "C" fn(u32, Image, Image, Image, i32, i32, i32, i32, i32, i32, i32, i32),
    set_transform: unsafe extern "C" fn(Image, *const [i32; 9]) -> i32,
    set_filter: unsafe extern "C" fn(Image, u32, *const i32, i32) -> i32,
    /// What the source shows, and the image as it is.
    texels: [Picture; 2],
    _library: Library,
}

impl Pixman {
    pub fn new() -> Self {
        let (mut frame, mut texels) = (vec![0; (WIDTH * HEIGHT) as usize], dacapo_bench::picture(0));
        // SAFETY: the signatures are those of pixman.h. The library and both buffers are kept for as long as the images.
        unsafe {
            let library = Library::new("libpixman-1.so.0").expect("pixman is installed (Debian: libpixman-1-0)");
            let known = "pixman has this function";
            let version =
                *library.get::<unsafe extern "C" fn() -> *const c_char>(b"pixman_version_string").expect(known);
            let create = *library
                .get::<unsafe extern "C" fn(u32, u32, u32, *mut u32, u32) -> Image>(b"pixman_image_create_bits")
                .expect(known);
            Self {
                name: format!("pixman {}", CStr::from_ptr(version()).to_string_lossy()),
                target: create(A8R8G8B8, WIDTH, HEIGHT, frame.as_mut_ptr(), WIDTH * 4),
                source: create(A8R8G8B8, SIDE, SIDE, texels.pixels_mut().as_mut_ptr(), SIDE * 4),
                composite: *library.get(b"pixman_image_composite32").expect(known),
                set_transform: *library.get(b"pixman_image_set_transform").expect(known),
                set_filter: *library.get(b"pixman_image_set_filter").expect(known),
                frame,
                texels: [texels, dacapo_bench::picture(0)],
                _library: library,
            }
        }
    }
}

/// For a peer with no tint of its own: multiplies the first three channels of an image into a copy.
pub fn tint(image: &[u8], copy: &mut [u8], [first, second, third]: [u8; 3]) {
    let factors: [u16; 32] = std::array::from_fn(|at| u16::from([first, second, third, 255][at % 4]) + 1);
    for (to, from) in copy.as_chunks_mut::<32>().0.iter_mut().zip(image.as_chunks::<32>().0) {
        *to = std::array::from_fn(|at| ((u16::from(from[at]) * factors[at]) >> 8) as u8);
    }
}

impl Peer for Pixman {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn draw(&mut self, sprites: &[Placed], style: Style) -> bool {
        if style == Style::Line {
            return false;
        }
        self.frame.fill(0xff00_0000);
        let half = SIDE as f32 / 2.0;
        for sprite in sprites {
            let mut reach = half;
            if style == Style::Tinted {
                let ([copy, image], [r, g, b]) = (&mut self.texels, sprite.tint);
                tint(bytemuck::cast_slice(image.pixels()), bytemuck::cast_slice_mut(copy.pixels_mut()), [b, g, r]);
            } else if style == Style::Rotated {
                let Vec2 { x: cos, y: sin } = Vec2::from_angle(sprite.angle);
                reach = ((cos.abs() + sin.abs()) * half * sprite.scale).ceil();
                let (cos, sin) = (cos / sprite.scale, sin / sprite.scale);
                let to_source =
                    [cos, sin, half - (cos + sin) * reach, -sin, cos, half - (cos - sin) * reach, 0.0, 0.0, 1.0];
                // SAFETY: the image is alive, and the matrix is nine 16.16 numbers.
                unsafe {
                    (self.set_filter)(self.source, BILINEAR, std::ptr::null(), 0);
                    (self.set_transform)(self.source, &to_source.map(|entry| (entry * 65536.0) as i32));
                }
            }
            let (corner, side) = (sprite.position - reach, reach as i32 * 2);
            // SAFETY: both images are alive, and pixman clips to them.
            unsafe {
                (self.composite)(
                    OVER,
                    self.source,
                    null_mut(),
                    self.target,
                    0,
                    0,
                    0,
                    0,
                    corner.x as i32,
                    corner.y as i32,
                    side,
                    side,
                )
            };
        }
        true
    }

    fn pixels(&self) -> Vec<u32> {
        self.frame.clone()
    }
}
