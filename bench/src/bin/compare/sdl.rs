//! SDL 3's software blitter, loaded at run time. It has no smooth lines, and rotates by a far slower way than the others.

use std::ffi::c_void;
use std::ptr::null;

use dacapo_bench::{HEIGHT, Placed, SIDE, WIDTH};
use libloading::Library;

use crate::raster::{Peer, Style};

type Surface = *mut c_void;

const XRGB8888: u32 = 0x1616_1804;
const ARGB8888: u32 = 0x1636_2004;

pub struct Sdl {
    version: i32,
    frame: Vec<u32>,
    target: Surface,
    source: Surface,
    blit: unsafe extern "C" fn(Surface, *const [i32; 4], Surface, *const [i32; 4]) -> bool,
    set_tint: unsafe extern "C" fn(Surface, u8, u8, u8) -> bool,
    _texels: Vec<u32>,
    _library: Library,
}

impl Sdl {
    pub fn new() -> Self {
        let mut frame = vec![0; (WIDTH * HEIGHT) as usize];
        let straight = |&[r, g, b, a]: &[u8; 4]| u32::from_le_bytes([b, g, r, a]);
        let mut texels: Vec<u32> = dacapo_bench::image(0).as_chunks().0.iter().map(straight).collect();
        // SAFETY: the signatures are those of SDL_surface.h. The library and both buffers are kept for as long as the surfaces.
        unsafe {
            let library = Library::new("libSDL3.so.0").expect("SDL 3 is installed (Debian: libsdl3-0)");
            let known = "SDL has this function";
            let create = *library
                .get::<unsafe extern "C" fn(u32, u32, u32, *mut u32, u32) -> Surface>(b"SDL_CreateSurfaceFrom")
                .expect(known);
            Self {
                version: library.get::<unsafe extern "C" fn() -> i32>(b"SDL_GetVersion").expect(known)(),
                target: create(WIDTH, HEIGHT, XRGB8888, frame.as_mut_ptr(), WIDTH * 4),
                source: create(SIDE, SIDE, ARGB8888, texels.as_mut_ptr(), SIDE * 4),
                blit: *library.get(b"SDL_BlitSurface").expect(known),
                set_tint: *library.get(b"SDL_SetSurfaceColorMod").expect(known),
                frame,
                _texels: texels,
                _library: library,
            }
        }
    }
}

impl Peer for Sdl {
    fn name(&self) -> String {
        format!("SDL {}.{}", self.version / 1_000_000, self.version / 1000 % 1000)
    }

    fn draw(&mut self, sprites: &[Placed], style: Style) -> bool {
        if !matches!(style, Style::Upright | Style::Tinted) {
            return false;
        }
        self.frame.fill(0xff00_0000);
        for sprite in sprites {
            let (corner, [r, g, b]) = ((sprite.position - SIDE as f32 / 2.0).as_ivec2(), sprite.tint);
            // SAFETY: both surfaces are alive, and SDL clips to them.
            unsafe {
                if style == Style::Tinted {
                    (self.set_tint)(self.source, r, g, b);
                }
                (self.blit)(self.source, null(), self.target, &[corner.x, corner.y, SIDE as i32, SIDE as i32]);
            }
        }
        true
    }

    fn pixels(&self) -> Vec<u32> {
        self.frame.iter().map(|pixel| pixel | 0xff00_0000).collect()
    }
}
