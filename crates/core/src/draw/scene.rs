//! Walking a layer's sprites.

use glam::Vec2;

use super::art::Regions;
use super::crowd::Crowd;
use super::list::{Contents, Quad};
use super::lone::{self, Lone, Sorted};
use super::order::Order;
use super::painter::View;
use super::pen::{Ink, Pen};
use crate::behavior::At;
use crate::facts::AssetId;
use crate::geometry::Pose;
use crate::sprite::{Figure, Sprites};
use crate::{BehaviorId, Blend, Color, World};

/// A behavior that draws. They sort by what they draw on, then by age.
#[derive(Clone, Copy)]
pub(super) struct Callback {
    pub on: Host,
    pub id: BehaviorId,
    pub at: At,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Host {
    Sprite(usize),
    /// A layer, and a level of the stack of states.
    Layer(u8, u8),
}

pub(super) struct Scene<'s, 'a> {
    world: &'a World,
    view: View,
    pub pen: &'s mut Pen<'a>,
    regions: &'a Regions,
    callbacks: &'s [Callback],
    /// A stack of the children still to draw, for each generation in progress.
    children: &'s mut Vec<usize>,
    /// The middle of the view, which a map's parallax goes by.
    center: Option<Vec2>,
}

impl<'s, 'a> Scene<'s, 'a> {
    pub fn new(
        pen: &'s mut Pen<'a>,
        callbacks: &'s [Callback],
        children: &'s mut Vec<usize>,
        center: Option<Vec2>,
    ) -> Self {
        Self { world: pen.world, view: pen.view, regions: pen.regions, pen, callbacks, children, center }
    }

    fn callbacks_on(&self, host: Host) -> &'s [Callback] {
        let from = &self.callbacks[self.callbacks.partition_point(|callback| callback.on < host)..];
        &from[..from.partition_point(|callback| callback.on == host)]
    }

    /// `staged` is room to work in.
    pub fn draw_layer(&mut self, layer: u8, order: &Order, staged: &mut Vec<Quad>) {
        let World { states, sprites, .. } = self.world;
        let (mut rows, top) = (&order.rows[usize::from(layer)][..], states.level(states.current));
        staged.clear();
        if let unsorted @ [_, ..] = &order.unsorted[usize::from(layer)][..] {
            let output = &mut self.pen.output;
            output.select(Contents::Quads, false);
            let (quads, places) = (&mut output.list.quads, &order.places[..]);
            let (first, sorted) =
                (quads.len(), Sorted { sprites, rows: unsorted, places, regions: self.regions, view: self.view });
            let mut ready = sorted.stage(output.lens, quads) && top == 0;
            for callback in self.callbacks {
                if let Host::Sprite(row) = callback.on
                    && rows.get(places[row] as usize) == Some(&(row as u32))
                {
                    (quads[first + places[row] as usize].kind, ready) = (lone::OTHER, false);
                }
            }
            if ready { rows = &[] } else { staged.extend(quads.drain(first..)) }
        }
        for level in 0..=top {
            let mut own;
            (own, rows) =
                rows.split_at(rows.partition_point(|&row| states.level(sprites.tags[row as usize].state) <= level));
            while let [row, rest @ ..] = match staged.len().checked_sub(own.len() + rows.len()) {
                Some(done) => &own[self.draw_staged(&staged[done..][..own.len()])..],
                None => self.draw_plain(own),
            } {
                self.draw_family(*row as usize, Pose::ORIGIN, 255);
                own = rest;
            }
            self.run_callbacks(Host::Layer(layer, level), Pose::ORIGIN, 255);
        }
    }

    /// Draws sprites for as long as their quads have been made, and returns how many that was.
    fn draw_staged(&mut self, staged: &[Quad]) -> usize {
        let (output, mut seen) = (&mut self.pen.output, 0);
        output.select(Contents::Quads, false);
        let made = staged.iter().take_while(|quad| quad.kind != lone::OTHER).inspect(|_| seen += 1);
        output.list.quads.extend(made.filter(|quad| quad.kind != lone::UNSEEN));
        seen
    }

    /// Draws sprites for as long as each is a lone image, as most are, and returns the rest.
    fn draw_plain<'r>(&mut self, mut rows: &'r [u32]) -> &'r [u32] {
        let Sprites { records, tags, before, .. } = &self.world.sprites;
        let View { lag, frame, .. } = self.view;
        let mut last = (AssetId::NONE, None);
        let mut next_callback = 0..0;
        while let Some(row) = rows.first().map(|&row| row as usize) {
            let sprite = &records[row];
            if last.0 != sprite.image {
                last = (sprite.image, Lone::of(sprite.image, self.regions));
            }
            if !next_callback.contains(&row) {
                next_callback = row..self.next_with_callback(row);
            }
            let plain = Lone::is_all_of(sprite, tags[row], frame) && next_callback.contains(&row);
            let Some(lone) = last.1.filter(|_| plain) else { break };

            let (pose, ink) = (sprite.drawn_pose(before.get(row), lag), Ink::new(sprite.tint, sprite.blend));
            let output = &mut self.pen.output;
            output.select(Contents::Quads, ink.multiply);
            let stamp = output.lens.stamp(lone.piece, Vec2::ZERO, pose, ink.color, lone.filter(sprite).into());
            let corner = lone.region.corner() * pose.scale;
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
    pub fn draw_family(&mut self, row: usize, parent: Pose, opacity: u8) {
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
        match sprites.tables.dresses.get(sprites.ids[row]) {
            Some(dress) => self.draw_dressed(row, dress, pose, tint),
            None => self.draw_look(row, pose, tint, sprite.blend),
        }
        self.run_callbacks(Host::Sprite(row), pose, tint.a);
        (in_front..self.children.len()).for_each(|at| self.draw_family(self.children[at], pose, tint.a));
        self.children.truncate(first);
    }

    pub fn draw_look(&mut self, row: usize, pose: Pose, tint: Color, blend: Blend) {
        let (sprites, id) = (&self.world.sprites, self.world.sprites.ids[row]);
        let (sprite, pivot) = (&sprites.records[row], sprites.tables.pivots.get(id).copied());
        match sprites.tables.figures.get(id) {
            Some(Figure::Shape(shape)) => self.pen.put_shape(shape, pose, pivot, tint, blend),
            Some(Figure::Text(text)) => self.pen.put_text(text, pose, pivot, tint, blend),
            Some(Figure::Tiles(tiles)) => {
                let ticks = self.world.states.now(sprites.tags[row].state).0;
                self.pen.put_tiles(tiles, pose, tint, blend, sprite.filter, ticks);
            }
            Some(Figure::Backdrop(backdrop)) => self.pen.put_backdrop(backdrop, pose, tint, blend, sprite.filter),
            Some(Figure::Target(name)) => self.pen.put_target(name, pose, pivot, Ink::new(tint, blend), sprite.filter),
            None if sprite.image == AssetId::NONE => {}
            None if self.regions.get(sprite.image).pieces.is_empty() => self.pen.miss(sprite.image),
            None if let Some(&size) = sprites.tables.sizes.get(id) => {
                let (region, output) = (self.regions.get(sprite.image), &mut self.pen.output);
                let corner = region.facts.extent(pivot, Some(size)).min;
                let pose = Pose { position: output.lens.snapped(pose.position, corner * pose.scale), ..pose };
                let (ink, kind) = (Ink::new(tint, blend), sprite.filter.unwrap_or(region.filter).into());
                region.resized(size, |piece| output.put_piece(piece, corner, pose, ink, kind));
            }
            None => {
                let region = self.regions.get(sprite.image);
                let shift = pivot.map_or(Vec2::ZERO, |pivot| (region.facts.pivot - pivot) * region.facts.size);
                self.pen.put_image(region, pose, shift, tint, blend, sprite.filter);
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
