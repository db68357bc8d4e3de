//! Walking a world's layers, cameras and sprites.

use glam::Vec2;

use super::art::{Art, Regions};
use super::canvas::Output;
use super::crowd::Crowd;
use super::curve::Polygons;
use super::list::{Contents, DrawList};
use super::order::Order;
use super::pen::{Ink, Pen};
use super::screen::Screen;
use crate::behavior::{At, Hook};
use crate::facts::AssetId;
use crate::geometry::Pose;
use crate::shell::Shown;
use crate::sprite::{Figure, Sprites};
use crate::{BehaviorId, Blend, Color, SpriteId, World};

/// All that a picture depends on, apart from the world and its art.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// How the game fits the window.
    pub screen: Screen,
    /// How far to draw back from the last tick toward the one before, from 0 to 1.
    pub lag: f32,
    /// Counts frames, for flicker. Without a window it is the tick.
    pub frame: u64,
}

/// Turns worlds into draw lists. It keeps its storage, so a steady frame allocates nothing.
#[derive(Default)]
pub struct Painter {
    /// Draws as an editor exports: on a clear background, and with no parallax in maps.
    pub plan: bool,
    /// A message for the developer, drawn over the game.
    pub notice: String,
    list: DrawList,
    polygons: Polygons,
    scratch: Scratch,
}

/// What drawing one world needs room for.
#[derive(Default)]
struct Scratch {
    order: Order,
    callbacks: Vec<Callback>,
    children: Vec<usize>,
}

/// A behavior that draws. They sort by what they draw on, then by age.
#[derive(Clone, Copy)]
struct Callback {
    on: Host,
    id: BehaviorId,
    at: At,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Host {
    Sprite(usize),
    /// A layer, and a level of the stack of states.
    Layer(u8, u8),
}

impl Painter {
    /// Draws `world`. If it is a shell, the run that it shows goes under it.
    pub fn paint(&mut self, world: &World, view: &View, art: &mut dyn Art) -> &DrawList {
        let is_shell = world.rules.runs.is_some();
        let game = if is_shell { world.shown_run() } else { Some(Shown { world, ticked: true }) };
        let background = Color { a: 255, ..game.map_or(world, |game| game.world).background };
        let regions = art.regions();
        let output = Output::new(&mut self.list, view.screen, if self.plan { 0 } else { background.to_pixel() });
        let mut pen = Pen::new(output, art, &regions, &mut self.polygons, world, *view);
        if let Some(game) = game {
            self.scratch.draw(&mut pen, game, world.shown_ghost(), *view, self.plan);
            pen.output.add_bars();
        }
        if is_shell {
            let screen = view.screen.for_shell();
            pen.output.go_over(screen);
            self.scratch.draw(&mut pen, Shown { world, ticked: true }, None, View { screen, ..*view }, false);
        }
        if !self.notice.is_empty() {
            pen.output.aim_at_window();
            pen.put_notice(&self.notice);
        }
        self.list.close();
        &self.list
    }

    /// The last frame, to add to.
    pub fn list(&mut self) -> &mut DrawList {
        &mut self.list
    }
}

impl Scratch {
    fn draw<'a>(
        &mut self,
        pen: &mut Pen<'a>,
        shown: Shown<'a>,
        ghost: Option<(Shown<'a>, SpriteId)>,
        view: View,
        plan: bool,
    ) {
        /// A ghost's opacity.
        const FAINT: u8 = 110;
        let world = shown.world;
        self.order.sort(world);
        self.callbacks.clear();
        for (at, meta) in world.behaviors.listening(Hook::Draw).filter(|(_, meta)| world.states.is_shown(meta.state)) {
            let on = match world.behaviors.column(at).free_layer {
                Some(layer) => Host::Layer(world.layer_index(layer), world.states.level(meta.state)),
                None => Host::Sprite(world.sprites.row(meta.sprite)),
            };
            self.callbacks.push(Callback { on, id: meta.id, at });
        }
        self.callbacks.sort_unstable_by_key(|callback| (callback.on, callback.id));
        let ghost = ghost.and_then(|(ghost, sprite)| Some((ghost, ghost.world.sprites.index(sprite)?)));

        for &layer in &self.order.layers {
            let (rows, settings) = (&self.order.rows[usize::from(layer)], world.layers.get(layer));
            if rows.is_empty()
                && !self.callbacks.iter().rev().any(|callback| matches!(callback.on, Host::Layer(on, _) if on == layer))
            {
                continue;
            }
            let mut draw = |projection, viewport, center| {
                pen.output.aim(projection, viewport);
                Scene::new(pen, shown, view, &self.callbacks, &mut self.children, center).draw_layer(layer, rows);
                if let Some((ghost, row)) = ghost.filter(|(ghost, row)| ghost.world.sprites.tags[*row].layer == layer) {
                    Scene::new(pen, ghost, view, &[], &mut self.children, center).draw_family(row, Pose::ORIGIN, FAINT);
                }
            };
            if settings.fixed {
                draw(Pose::ORIGIN, world.screen(), None);
            }
            for camera in world.cameras.iter().filter(|camera| camera.active && !settings.fixed) {
                let pose = camera.drawn_pose(world.ticks(), view.of(shown).lag);
                draw(camera.projection(pose, settings), camera.viewport, Some(pose.position).filter(|_| !plan));
            }
        }
    }
}

impl View {
    /// A run that is held is drawn as its last tick left it.
    fn of(self, shown: Shown) -> Self {
        Self { lag: if shown.ticked { self.lag } else { 0.0 }, ..self }
    }
}

struct Scene<'s, 'a> {
    world: &'a World,
    view: View,
    pen: &'s mut Pen<'a>,
    regions: &'a Regions,
    callbacks: &'s [Callback],
    /// A stack of the children still to draw, for each generation in progress.
    children: &'s mut Vec<usize>,
    /// The middle of the view, which a map's parallax goes by.
    center: Option<Vec2>,
}

impl<'s, 'a> Scene<'s, 'a> {
    fn new(
        pen: &'s mut Pen<'a>,
        shown: Shown<'a>,
        view: View,
        callbacks: &'s [Callback],
        children: &'s mut Vec<usize>,
        center: Option<Vec2>,
    ) -> Self {
        (pen.world, pen.view) = (shown.world, view.of(shown));
        Self { world: pen.world, view: pen.view, regions: pen.regions, pen, callbacks, children, center }
    }

    fn callbacks_on(&self, host: Host) -> &'s [Callback] {
        let from = &self.callbacks[self.callbacks.partition_point(|callback| callback.on < host)..];
        &from[..from.partition_point(|callback| callback.on == host)]
    }

    fn draw_layer(&mut self, layer: u8, mut rows: &[u32]) {
        let World { states, sprites, .. } = self.world;
        for level in 0..=states.level(states.current) {
            let mut own;
            (own, rows) =
                rows.split_at(rows.partition_point(|&row| states.level(sprites.tags[row as usize].state) <= level));
            while let [row, rest @ ..] = self.draw_plain(own) {
                self.draw_family(*row as usize, Pose::ORIGIN, 255);
                own = rest;
            }
            self.run_callbacks(Host::Layer(layer, level), Pose::ORIGIN, 255);
        }
    }

    /// Draws sprites for as long as each is a lone image, as most are, and returns the rest.
    fn draw_plain<'r>(&mut self, mut rows: &'r [u32]) -> &'r [u32] {
        let Sprites { records, tags, before, .. } = &self.world.sprites;
        let View { lag, frame, .. } = self.view;
        let mut last = (AssetId::NONE, &self.regions.stand_in);
        let mut next_callback = 0..0;
        while let Some(row) = rows.first().map(|&row| row as usize) {
            let sprite = &records[row];
            if last.0 != sprite.image {
                last = (sprite.image, self.regions.get(sprite.image));
            }
            if !next_callback.contains(&row) {
                next_callback = row..self.next_with_callback(row);
            }
            let plain = tags[row].flags == 0
                && sprite.image != AssetId::NONE
                && sprite.shows_on(frame)
                && next_callback.contains(&row);
            let (region, [piece], true) = (last.1, &last.1.pieces[..], plain) else { break };

            let (pose, ink) = (sprite.drawn_pose(before.get(row), lag), Ink::new(sprite.tint, sprite.blend));
            let output = &mut self.pen.output;
            output.select(Contents::Quads, ink.multiply);
            let stamp =
                output.lens.stamp(piece, Vec2::ZERO, pose, ink.color, sprite.filter.unwrap_or(region.filter).into());
            let corner = region.corner() * pose.scale;
            output.list.quads.extend(stamp.at(output.lens.snapped(pose.position, corner), &output.lens));
            rows = &rows[1..];
            if rows.first().is_some_and(|&next| next as usize == row + 1 && records[row + 1].looks_like(sprite)) {
                let crowd =
                    Crowd { sprites: &self.world.sprites, leader: row, end: next_callback.end, lag, stamp, corner };
                rows = &rows[crowd.draw(rows, output.lens, &mut output.list.quads)..];
            }
        }
        rows
    }

    /// The first row from `row` on that has a behavior that draws.
    fn next_with_callback(&self, row: usize) -> usize {
        match self.callbacks.get(self.callbacks.partition_point(|callback| callback.on < Host::Sprite(row))) {
            Some(&Callback { on: Host::Sprite(next), .. }) => next,
            _ => usize::MAX,
        }
    }

    /// Draws a sprite of any sort, with its children around it.
    #[inline(never)]
    fn draw_family(&mut self, row: usize, parent: Pose, opacity: u8) {
        let sprites = &self.world.sprites;
        let sprite = &sprites.records[row];
        if !sprite.shows_on(self.view.frame) {
            return;
        }
        let own = sprite.drawn_pose(sprites.before.get(row), self.view.lag);
        let mut pose = sprites.parent(row).map_or(own, |(_, upright)| parent.carry(own, upright));
        if let Some(layer) = sprites.tables.mapped.get(sprites.ids[row]).filter(|layer| layer.parallax != Vec2::ONE) {
            pose.position +=
                self.center.map_or(Vec2::ZERO, |center| (center - layer.parallax_origin) * (1.0 - layer.parallax));
        }
        let tint = sprite.tint.faded(opacity);

        let first = self.children.len();
        self.children.extend(sprites.children(row));
        self.children[first..].sort_unstable_by_key(|&child| (sprites.tags[child].depth, child));
        let in_front = first + self.children[first..].partition_point(|&child| sprites.tags[child].depth < 0);
        (first..in_front).for_each(|at| self.draw_family(self.children[at], pose, tint.a));
        self.draw_look(row, sprites.ids[row], pose, tint);
        self.run_callbacks(Host::Sprite(row), pose, tint.a);
        (in_front..self.children.len()).for_each(|at| self.draw_family(self.children[at], pose, tint.a));
        self.children.truncate(first);
    }

    fn draw_look(&mut self, row: usize, id: SpriteId, pose: Pose, tint: Color) {
        let sprites = &self.world.sprites;
        let (sprite, pivot) = (&sprites.records[row], sprites.tables.pivots.get(id).copied());
        match sprites.tables.figures.get(id) {
            Some(Figure::Shape(shape)) => self.pen.put_shape(shape, pose, pivot, tint, sprite.blend),
            Some(Figure::Text(text)) => self.pen.put_text(text, pose, pivot, tint, sprite.blend),
            Some(Figure::Tiles(tiles)) => {
                let ticks = self.world.states.now(sprites.tags[row].state).0;
                self.pen.put_tiles(tiles, pose, tint, sprite.blend, sprite.filter, ticks);
            }
            Some(Figure::Backdrop(backdrop)) => {
                self.pen.put_backdrop(backdrop, pose, tint, sprite.blend, sprite.filter)
            }
            None if sprite.image == AssetId::NONE => {}
            None if let Some(&size) = sprites.tables.sizes.get(id) => {
                let (region, output) = (self.regions.get(sprite.image), &mut self.pen.output);
                let corner = region.facts.extent(pivot, Some(size)).min;
                let pose = Pose { position: output.lens.snapped(pose.position, corner * pose.scale), ..pose };
                let (ink, kind) = (Ink::new(tint, sprite.blend), sprite.filter.unwrap_or(region.filter).into());
                region.resized(size, |piece| output.put_piece(piece, corner, pose, ink, kind));
            }
            None => {
                let region = self.regions.get(sprite.image);
                let shift = pivot.map_or(Vec2::ZERO, |pivot| (region.facts.pivot - pivot) * region.facts.size);
                self.pen.put_image(region, pose, shift, tint, sprite.blend, sprite.filter);
            }
        }
    }

    fn run_callbacks(&mut self, host: Host, pose: Pose, opacity: u8) {
        for callback in self.callbacks_on(host) {
            (self.pen.pose, self.pen.opacity, self.pen.blend) = (pose, opacity, Blend::Normal);
            self.pen.state = self.world.behaviors.meta(callback.at).state;
            (self.world.behaviors.column(callback.at).code.draw)(self.world, callback.at, self.pen);
        }
    }
}
