//! Cameras.

use compact_str::CompactString;
use dacapo_macros::verbs;
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::geometry::Pose;
use crate::{Error, Layer, Rect, SpriteId, Ticks, World};

/// A view of the world on part of the screen. Every world has one called `"main"`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Camera {
    /// The point of the world in the middle of the viewport. It starts where world and screen line up.
    pub position: Vec2,
    /// 2 makes everything twice as large.
    pub zoom: f32,
    /// The camera's own turn, clockwise in radians.
    pub angle: f32,
    /// The part of the screen that it fills, in logical units.
    pub viewport: Rect,
    /// The part of the world that the view stays inside.
    pub bounds: Option<Rect>,
    /// The sprite that it goes after.
    pub follow: Option<Follow>,
    /// A camera that is off draws nothing.
    pub active: bool,
    name: CompactString,
    shake: Shake,
    /// Where it was at the start of the tick, unless it has teleported since.
    #[serde(skip)]
    before: Option<Pose>,
}

/// How a camera goes after a sprite.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Follow {
    /// The sprite.
    pub target: SpriteId,
    /// The share of the remaining way that the camera moves on each tick. 1 sticks to the sprite.
    pub speed: f32,
    /// Added to the sprite's position, to look ahead of it.
    pub offset: Vec2,
    /// How far the sprite can stray from the middle, in x and y, before the camera moves.
    pub slack: Vec2,
}

impl From<SpriteId> for Follow {
    fn from(target: SpriteId) -> Self {
        Self { target, speed: 0.15, offset: Vec2::ZERO, slack: Vec2::ZERO }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Shake {
    strength: f32,
    fade: f32,
}

impl Camera {
    pub(crate) fn new(name: &str, viewport: Rect) -> Self {
        Self {
            position: viewport.size() / 2.0,
            zoom: 1.0,
            angle: 0.0,
            viewport,
            bounds: None,
            follow: None,
            active: true,
            name: name.into(),
            shake: Shake::default(),
            before: None,
        }
    }

    /// Goes after a sprite, given by its id or by a [`Follow`] that says how.
    pub fn follow(&mut self, follow: impl Into<Follow>) -> &mut Self {
        self.follow = Some(follow.into());
        self
    }

    /// Moves at once, without being drawn on the way.
    pub fn teleport(&mut self, position: impl Into<Vec2>) -> &mut Self {
        (self.position, self.before) = (position.into(), None);
        self
    }

    /// Shakes the picture by up to `strength` units, fading over `time`. It moves nothing that a tick sees.
    pub fn shake(&mut self, strength: f32, time: Ticks) -> &mut Self {
        if strength >= self.shake.strength {
            self.shake = Shake { strength, fade: strength / time.0.max(1) as f32 };
        }
        self
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The part of the world that is in view, leaving the camera's angle aside.
    pub fn view(&self) -> Rect {
        Rect::around(self.position, self.viewport.size() / self.zoom)
    }

    pub(crate) fn pose(&self) -> Pose {
        Pose { position: self.position, scale: Vec2::splat(self.zoom), angle: self.angle }
    }

    /// The pose to draw from, `lag` of a tick before the end of tick number `tick`.
    pub(crate) fn drawn_pose(&self, tick: u64, lag: f32) -> Pose {
        let mut pose = self.before.map_or(self.pose(), |before| self.pose().lagging(&before, lag));
        if self.shake.strength > 0.0 {
            let time = (tick % 4096) as f32 - lag;
            let wobble = vec2(libm::sinf(time * 2.3), libm::sinf(time * 1.7 + 1.0));
            pose.position += wobble * self.shake.strength / self.zoom;
        }
        pose
    }

    /// Where the space of `layer` lies on the screen, seen from `pose`.
    pub(crate) fn projection(&self, pose: Pose, layer: &Layer) -> Pose {
        // With the camera at home, every layer lines up with the viewport whatever its parallax.
        let home = self.viewport.size() / 2.0;
        let center = home + (pose.position - home) * layer.parallax;
        let about_middle = Pose { position: self.viewport.center(), scale: pose.scale, angle: -pose.angle };
        Pose { position: about_middle.place(-center), ..about_middle }
    }

    pub(crate) fn start_tick(&mut self) {
        self.before = Some(self.pose());
        self.shake.strength = (self.shake.strength - self.shake.fade).max(0.0);
    }

    fn keep_in_bounds(&mut self) {
        let Some(bounds) = self.bounds else { return };
        // A view larger than its bounds is centred on them.
        let room = ((bounds.size() - self.view().size()) / 2.0).max(Vec2::ZERO);
        self.position = self.position.max(bounds.center() - room).min(bounds.center() + room);
    }
}

#[verbs(world)]
impl World {
    /// The main camera.
    pub fn camera(&mut self) -> &mut Camera {
        &mut self.cameras[0]
    }

    /// The part of the world that the main camera shows.
    pub fn view(&self) -> Rect {
        self.cameras[0].view()
    }

    /// The main camera's angle. What has this angle is upright on the screen.
    pub fn view_angle(&self) -> f32 {
        self.cameras[0].angle
    }

    /// Adds a camera on `viewport`, or starts the one with that name afresh. Two make a split screen.
    pub fn add_camera(&mut self, name: &str, viewport: Rect) -> &mut Camera {
        let index = self.cameras.iter().position(|camera| camera.name == name).unwrap_or(self.cameras.len());
        self.cameras.splice(index..self.cameras.len().min(index + 1), [Camera::new(name, viewport)]);
        &mut self.cameras[index]
    }

    /// A camera by name. An unknown name is reported, and gives the main camera.
    pub fn camera_named(&mut self, name: &str) -> &mut Camera {
        let index = self.cameras.iter().position(|camera| camera.name == name).unwrap_or_else(|| {
            self.report(Error::unknown("camera", name, self.cameras.iter().map(|camera| camera.name.as_str())));
            0
        });
        &mut self.cameras[index]
    }

    /// The place in the world that is under a point of the screen, through the camera that shows it.
    pub fn to_world(&self, on_screen: Vec2) -> Vec2 {
        self.to_layer(on_screen, &Layer::default())
    }

    /// Where on the screen the main camera shows a place in the world.
    pub fn to_screen(&self, in_world: Vec2) -> Vec2 {
        let camera = &self.cameras[0];
        camera.projection(camera.pose(), &Layer::default()).place(in_world)
    }

    pub(crate) fn to_layer(&self, on_screen: Vec2, layer: &Layer) -> Vec2 {
        self.projection_at(on_screen, layer).unplace(on_screen)
    }

    /// Where the space of `layer` lies on the screen, for the topmost camera that is nearest to a point.
    pub(crate) fn projection_at(&self, on_screen: Vec2, layer: &Layer) -> Pose {
        let distance =
            |camera: &Camera| on_screen.max(camera.viewport.min).min(camera.viewport.max).distance_squared(on_screen);
        let cameras = self.cameras.iter().rev().filter(|camera| self.is_on_screen(camera) && !layer.fixed);
        let nearest = cameras.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map_or(Pose::ORIGIN, |camera| camera.projection(camera.pose(), layer))
    }

    pub(crate) fn follow_with_cameras(&mut self) {
        for index in 0..self.cameras.len() {
            let Some(follow) = self.cameras[index].follow else { continue };
            let Some(target) = self.sprite(follow.target).map(|target| target.world_position()) else { continue };
            let camera = &mut self.cameras[index];
            let away = target + follow.offset - camera.position;
            camera.position += (away - away.max(-follow.slack).min(follow.slack)) * follow.speed;
        }
    }

    pub(crate) fn keep_cameras_in_bounds(&mut self) {
        self.cameras.iter_mut().for_each(Camera::keep_in_bounds);
    }

    /// A new scene shouldn't be drawn sliding in from where the last one ended.
    pub(crate) fn cut_cameras(&mut self) {
        self.cameras.iter_mut().for_each(|camera| camera.before = None);
    }
}
