//! A frame's order: targets, and then each layer through each camera, with its materials and its light.

use glam::Vec2;

use super::art::Art;
use super::canvas::Output;
use super::curve::Polygons;
use super::lights::Lamps;
use super::list::DrawList;
use super::order::Order;
use super::pen::Pen;
use super::scene::{Callback, Host, Scene};
use super::screen::Screen;
use crate::behavior::Hook;
use crate::geometry::Pose;
use crate::shell::Shown;
use crate::{Camera, Color, SpriteId, Target, World};

/// All that a picture depends on, apart from the world and its art.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// How the game fits the window.
    pub screen: Screen,
    /// How far to draw back from the last tick toward the one before, from 0 to 1.
    pub lag: f32,
    /// Counts frames, for flicker. Without a window it is the tick.
    pub frame: u64,
    /// Whether the renderer can draw materials.
    pub shaded: bool,
}

impl View {
    /// A run that is held is drawn as its last tick left it.
    pub(super) fn of(self, shown: Shown) -> Self {
        Self { lag: if shown.ticked { self.lag } else { 0.0 }, ..self }
    }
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
    staged: Vec<super::list::Quad>,
    lamps: Lamps,
}

/// One world's part in a frame.
#[derive(Clone, Copy)]
struct Subject<'a> {
    shown: Shown<'a>,
    /// A ghost's world, and the row of its sprite.
    ghost: Option<(Shown<'a>, usize)>,
    view: View,
    plan: bool,
    /// What is behind it, unless another world is.
    background: u32,
}

impl Painter {
    /// Draws `world`. If it is a shell, the run that it shows goes under it.
    pub fn paint(&mut self, world: &World, view: &View, art: &mut dyn Art) -> &DrawList {
        let is_shell = world.rules.runs.is_some();
        let game = if is_shell { world.shown_run() } else { Some(Shown { world, ticked: true }) };
        let background = Color { a: 255, ..game.map_or(world, |game| game.world).background };
        let (regions, background) = (art.regions(), if self.plan { 0 } else { background.to_pixel() });
        let output = Output::new(&mut self.list, view.screen, background);
        let mut pen = Pen::new(output, art, &regions, &mut self.polygons, world, *view);
        if let Some(shown) = game {
            let row = |(ghost, sprite): (Shown, SpriteId)| ghost.world.sprites.index(sprite);
            let ghost = world.shown_ghost().and_then(|ghost| Some((ghost.0, row(ghost)?)));
            self.scratch.draw(&mut pen, Subject { shown, ghost, view: *view, plan: self.plan, background });
            pen.output.add_bars();
        }
        if is_shell {
            let (shown, view) = (Shown { world, ticked: true }, View { screen: view.screen.for_shell(), ..*view });
            pen.output.go_over(view.screen);
            self.scratch.draw(&mut pen, Subject { shown, ghost: None, view, plan: false, background: 0 });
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
    fn draw<'a>(&mut self, pen: &mut Pen<'a>, subject: Subject<'a>) {
        let world = subject.shown.world;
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

        pen.turn_to(subject.shown, subject.view);
        pen.targets = [None; _];
        for (name, target) in world.effects.targets.iter().take(World::MOST_TARGETS) {
            let Some((place, camera)) = world.target_named(name).filter(|_| pen.output.list.has_room()) else {
                continue;
            };
            let screen = Screen::off(camera.viewport, subject.view.screen.density());
            let (canvas, outer) = pen.output.enter(screen, target.background.to_pixel());
            self.draw_layers(pen, subject, Some((target, camera)));
            pen.output.leave(outer);
            pen.targets[place] = Some(canvas);
        }
        pen.shaded(None, world.screen(), subject.background, &mut |pen| self.draw_layers(pen, subject, None));
        if let Some(fade) = world.effects.fade {
            let color = fade.color(world.ticks(), subject.view.of(subject.shown).lag);
            pen.output.cover(pen.output.pixels_of(world.screen()).to_rect(), color.to_pixel());
        }
    }

    /// Draws the layers of a target through its camera, or else those of the screen through its cameras.
    fn draw_layers<'a>(&mut self, pen: &mut Pen<'a>, subject: Subject<'a>, into: Option<(&Target, &Camera)>) {
        let (world, lag) = (subject.shown.world, subject.view.of(subject.shown).lag);
        let targets = || world.effects.targets.iter().map(|(_, target)| target);
        let cameras = world.cameras.iter().filter(|&camera| match into {
            Some((_, own)) => std::ptr::eq(camera, own) && camera.active,
            None => world.is_on_screen(camera),
        });
        let frame = into.map_or(world.screen(), |(_, camera)| camera.viewport);
        for place in 0..self.order.layers.len() {
            let layer = self.order.layers[place];
            let (name, settings) = &world.layers.0[usize::from(layer)];
            let belongs = match into {
                Some((target, _)) => target.lists(name) || (target.layers.is_empty() && !settings.fixed),
                None => !targets().any(|target| target.camera.is_none() && target.lists(name)),
            };
            let through = cameras.clone().filter(|_| !settings.fixed).map(|camera| {
                let pose = camera.drawn_pose(world.ticks(), lag);
                (camera.projection(pose, settings), camera.viewport, Some(pose.position).filter(|_| !subject.plan))
            });
            let aims =
                settings.fixed.then_some((Pose::ORIGIN, frame, None)).into_iter().chain(through).filter(|_| belongs);

            let is_drawn_on = |callback: &Callback| matches!(callback.on, Host::Layer(on, _) if on == layer);
            if belongs
                && (!self.order.rows[usize::from(layer)].is_empty() || self.callbacks.iter().rev().any(is_drawn_on))
            {
                pen.shaded(Some(layer), frame, 0, &mut |pen| {
                    for (projection, viewport, center) in aims.clone() {
                        pen.output.aim(projection, viewport);
                        self.draw_layer(pen, subject, layer, center);
                    }
                });
            }
            if let Some(lighting) = world.effects.lighting.as_ref().filter(|lighting| lighting.layer == name) {
                for (projection, viewport, _) in aims {
                    pen.output.aim(projection, viewport);
                    self.lamps.shine(pen, lighting);
                }
            }
        }
    }

    fn draw_layer<'a>(&mut self, pen: &mut Pen<'a>, subject: Subject<'a>, layer: u8, center: Option<Vec2>) {
        /// A ghost's opacity.
        const FAINT: u8 = 110;
        let Subject { shown, ghost, view, .. } = subject;
        Scene::new(pen, &self.callbacks, &mut self.children, center).draw_layer(layer, &self.order, &mut self.staged);
        if let Some((ghost, row)) = ghost.filter(|(ghost, row)| ghost.world.sprites.tags[*row].layer == layer) {
            pen.turn_to(ghost, view);
            Scene::new(pen, &[], &mut self.children, center).draw_family(row, Pose::ORIGIN, FAINT);
            pen.turn_to(shown, view);
        }
    }
}

impl<'a> Pen<'a> {
    fn turn_to(&mut self, shown: Shown<'a>, view: View) {
        (self.world, self.view) = (shown.world, view.of(shown));
    }
}
