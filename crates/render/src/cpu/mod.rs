//! The CPU renderer: the frame is cut into bands that stay in cache, and threads take a band each.

mod image;
mod light;
mod shape;
mod span;
mod triangle;

use dacapo_core::UVec2;
use dacapo_core::draw::{Contents, DrawList, Page, Pass, QuadKind, Surface};
use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use self::image::Texels;
use self::span::Band;

/// Rows in a band.
const BAND: usize = 64;

/// Draws with no GPU. The bytes that come out are the same on every CPU and with any number of threads.
pub struct CpuRenderer {
    level: Level,
    threaded: bool,
    bins: Vec<Vec<Run>>,
    /// Each is taken out while it is drawn on.
    canvases: Vec<Option<Page>>,
}

/// Consecutive things of one batch that reach into a band.
#[derive(Clone, Copy)]
struct Run {
    batch: u32,
    first: u32,
    end: u32,
}

impl Default for CpuRenderer {
    fn default() -> Self {
        Self { level: Level::new(), threaded: true, bins: Vec::new(), canvases: Vec::new() }
    }
}

impl CpuRenderer {
    /// A renderer that uses every core and the widest vector instructions that the CPU has.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps it to the calling thread.
    pub fn on_one_thread(self) -> Self {
        Self { threaded: false, ..self }
    }

    /// A renderer for each set of vector instructions that this CPU has, narrowest first, for comparing them.
    pub fn for_each_instruction_set() -> Vec<Self> {
        let best = Level::new();
        let mut levels = vec![Level::baseline()];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        levels.extend([best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)].into_iter().flatten());
        levels.push(best);
        levels.dedup_by_key(|level| std::mem::discriminant(level));
        levels.into_iter().map(|level| Self { level, ..Self::new() }).collect()
    }

    /// Draws `list` into `frame`, whose pixels are `0xAARRGGBB`, row by row.
    ///
    /// # Panics
    /// If `frame` isn't of the list's size.
    pub fn render(&mut self, list: &DrawList, pages: &[Page], frame: &mut [u32]) {
        assert_eq!(frame.len(), list.size.element_product() as usize, "the frame isn't of the draw list's size");
        self.canvases.resize_with(list.canvases.len(), || None);
        for pass in &list.passes {
            let Surface::Canvas(place) = pass.surface else {
                self.draw_pass(list, pass, pages, frame);
                continue;
            };
            let (old, size) = (self.canvases[usize::from(place)].take(), list.size_of(pass.surface));
            let mut canvas = old.filter(|canvas| canvas.size() == size).unwrap_or_else(|| Page::new(size));
            self.draw_pass(list, pass, pages, canvas.pixels_mut());
            self.canvases[usize::from(place)] = Some(canvas);
        }
    }

    fn draw_pass(&mut self, list: &DrawList, pass: &Pass, pages: &[Page], target: &mut [u32]) {
        /// Waking the other threads costs about as much as drawing this many pixels.
        const WORTH_THREADS: f32 = 300_000.0;
        let size = list.size_of(pass.surface);
        let work = self.bin(list, pass, size);
        let (level, width) = (self.level, size.x as usize);
        let draw = |(index, (pixels, runs)): (usize, (&mut [u32], &Vec<Run>))| {
            let job = Job { list, pages, canvases: &self.canvases, runs, clear: pass.clear };
            dispatch!(level, simd => job.run(simd, pixels, width, index * BAND));
        };
        if self.threaded && work > WORTH_THREADS && rayon::current_num_threads() > 1 {
            target.par_chunks_mut(width * BAND).zip(&self.bins).enumerate().for_each(draw);
        } else {
            target.chunks_mut(width * BAND).zip(&self.bins).enumerate().for_each(draw);
        }
    }

    /// Files the pass's quads and triangles under the bands that they reach. Returns about how many pixels they cover.
    fn bin(&mut self, list: &DrawList, pass: &Pass, size: UVec2) -> f32 {
        let bands = (size.y as usize).div_ceil(BAND);
        self.bins.resize_with(bands.max(self.bins.len()), || Vec::with_capacity(256));
        self.bins.iter_mut().for_each(Vec::clear);
        let mut work = 0.0;
        for index in pass.batches.clone() {
            let batch = &list.batches[index];
            let (clip_top, clip_bottom) = (batch.manner.clip.min.y as f32, batch.manner.clip.max.y as f32 - 0.125);
            let mut file = |item: usize, top: f32, bottom: f32, area: f32| {
                let (top, bottom) = (
                    if top > clip_top { top } else { clip_top },
                    if bottom < clip_bottom { bottom } else { clip_bottom },
                );
                if top > bottom {
                    return;
                }
                work += area.abs();
                for bin in &mut self.bins[top as usize / BAND..=bottom as usize / BAND] {
                    match bin.last_mut() {
                        Some(run) if run.end == item as u32 && run.batch == index as u32 => run.end += 1,
                        _ => bin.push(Run { batch: index as u32, first: item as u32, end: item as u32 + 1 }),
                    }
                }
            };
            if batch.manner.contents == Contents::Triangles {
                for item in batch.range.start / 3..batch.range.end / 3 {
                    let [a, b, c] = &list.vertices.as_chunks().0[item];
                    let (a, b, c) = (a.position, b.position, c.position);
                    file(item, a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y), (b - a).perp_dot(c - a));
                }
                continue;
            }
            for (item, quad) in batch.range.clone().zip(&list.quads[batch.range.clone()]) {
                if batch.manner.contents == Contents::Lights {
                    // A pixel of light takes several times the work of a texel.
                    file(
                        item,
                        light::bounds(quad).min.y,
                        light::bounds(quad).max.y,
                        quad.across.perp_dot(quad.down) * 2.0,
                    );
                    continue;
                }
                let middle = quad.origin.y + (quad.across.y + quad.down.y) * 0.5;
                let reach = (quad.across.y.abs() + quad.down.y.abs()) * 0.5
                    + if quad.kind() == QuadKind::Shape { 1.0 } else { -0.25 };
                file(item, middle - reach, middle + reach, quad.across.perp_dot(quad.down));
            }
        }
        work
    }
}

/// What is drawn in one band.
struct Job<'a> {
    list: &'a DrawList,
    pages: &'a [Page],
    canvases: &'a [Option<Page>],
    runs: &'a [Run],
    clear: Option<u32>,
}

impl Job<'_> {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, pixels: &mut [u32], width: usize, top: usize) {
        if let Some(color) = self.clear {
            // Stores that straddle cache lines take twice as long.
            let (head, body) = pixels.split_at_mut(pixels.as_ptr().align_offset(64).min(pixels.len()));
            head.fill(color);
            body.fill(color);
        }
        for run in self.runs {
            let batch = &self.list.batches[run.batch as usize];
            let mut band = Band::new(simd, pixels, width, top, batch);
            let items = run.first as usize..run.end as usize;
            if batch.manner.contents == Contents::Triangles {
                for corners in &self.list.vertices.as_chunks().0[items] {
                    triangle::draw(&mut band, corners);
                }
                continue;
            }
            if batch.manner.contents == Contents::Lights {
                for quad in &self.list.quads[items] {
                    light::draw(&mut band, quad);
                }
                continue;
            }
            let canvas = if let Contents::CanvasQuads(place) = batch.manner.contents {
                self.canvases[usize::from(place)].as_ref()
            } else {
                None
            };
            for quad in &self.list.quads[items] {
                if quad.kind() == QuadKind::Shape {
                    shape::draw(&mut band, quad);
                    continue;
                }
                if let Some(page) = canvas.or(self.pages.get(usize::from(quad.page))) {
                    image::draw(&mut band, quad, Texels::of(page));
                }
            }
        }
    }
}
