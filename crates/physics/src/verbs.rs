//! What gameplay calls.

use dacapo_core::Hit;
use dacapo_core::part::Part;
use dacapo_core::prelude::*;

use crate::body::{check_metre, sane};
use crate::physics::{Link, Physics};
use crate::{Body, BodyKind, Cast, Joint};

/// What a sprite can do with a body. Its velocity, spin, acceleration and drag are its `motion()`, as without one.
pub trait BodyVerbs {
    /// Gives the sprite a body, or another in place of the one that it has. Its joints and contacts carry over. A dynamic
    /// one that is made fixed stops.
    fn body(&mut self, body: Body) -> &mut Self;

    /// Takes away its body, and its joints.
    fn remove_body(&mut self) -> &mut Self;

    /// Pushes it for this tick. Its velocity gains `push` divided by its mass.
    fn push(&mut self, push: impl Into<Vec2>) -> &mut Self;

    /// Pushes it at a point in the world, which turns it too.
    fn push_at(&mut self, push: impl Into<Vec2>, point: impl Into<Vec2>) -> &mut Self;

    /// Joins its body to another sprite's, until either is gone.
    fn join(&mut self, other: SpriteId, joint: Joint) -> &mut Self;

    /// Takes away the joints between it and another sprite.
    fn unjoin(&mut self, other: SpriteId) -> &mut Self;
}

impl BodyVerbs for Me<'_> {
    fn body(&mut self, body: Body) -> &mut Self {
        let id = self.id();
        if body.kind == BodyKind::Fixed
            && self.value_mut::<Physics>().bodies.get(&id).is_some_and(|row| row.body.is_dynamic())
        {
            self.moving_with(default());
        }
        self.set_driven(body.is_dynamic());
        self.value_mut::<Physics>().put(id, body, false);
        self
    }

    fn remove_body(&mut self) -> &mut Self {
        let id = self.id();
        self.set_driven(false);
        let physics = self.value_mut::<Physics>();
        physics.unjoin(|link| link.sprite == id || link.other == id);
        physics.remove(id);
        self
    }

    fn push(&mut self, push: impl Into<Vec2>) -> &mut Self {
        add_push(self, (push.into(), Vec2::ZERO, 0.0))
    }

    fn push_at(&mut self, push: impl Into<Vec2>, point: impl Into<Vec2>) -> &mut Self {
        let push = push.into();
        add_push(self, (push, push, (point.into() - self.position).perp_dot(push)))
    }

    fn join(&mut self, other: SpriteId, joint: Joint) -> &mut Self {
        let sprite = self.id();
        self.value_mut::<Physics>().joints.push(Link { sprite, other, joint, turned: None, handle: None });
        self
    }

    fn unjoin(&mut self, other: SpriteId) -> &mut Self {
        let id = self.id();
        self.value_mut::<Physics>().unjoin(|link| link.joins(id, other));
        self
    }
}

fn add_push<'m, 'w>(me: &'m mut Me<'w>, (all, pointed, moment): (Vec2, Vec2, f32)) -> &'m mut Me<'w> {
    let id = me.id();
    match me.value_mut::<Physics>().bodies.get_mut(&id) {
        Some(row) if row.body.is_dynamic() => {
            row.pushes = (row.pushes.0 + all, row.pushes.1 + pointed, row.pushes.2 + moment)
        }
        Some(_) => {}
        None => me
            .to_ref()
            .world()
            .report_mistake(format_args!("{} can't be pushed: it has no body", me.to_ref().description())),
    }
    me
}

/// The physics' settings, on a [`World`] and on [`Me`].
pub trait PhysicsVerbs {
    #[doc(hidden)]
    fn physical_world(&mut self) -> &mut World;

    /// Sets what is added to each dynamic body's velocity on a tick. It starts as `[0.0, 0.25]`.
    fn set_gravity(&mut self, gravity: impl Into<Vec2>) {
        let (world, gravity) = (self.physical_world(), gravity.into());
        match sane("strength", gravity) {
            Ok(()) => world.value_mut::<Physics>().gravity = gravity,
            Err(cause) => world.report_mistake(format_args!("gravity can't be set: {cause}")),
        }
    }

    /// Says how many units the game's usual thing is across, which the solver's tolerances go by. It starts as 50.
    fn set_metre(&mut self, metre: f32) {
        let world = self.physical_world();
        if let Err(cause) = check_metre(metre) {
            return world.report_mistake(format_args!("the physics can't be scaled: {cause}"));
        }
        let physics = world.value_mut::<Physics>();
        if std::mem::replace(&mut physics.metre, metre) != metre {
            physics.forget_caches();
        }
    }
}

impl PhysicsVerbs for World {
    fn physical_world(&mut self) -> &mut World {
        self
    }
}

impl PhysicsVerbs for Me<'_> {
    fn physical_world(&mut self) -> &mut World {
        self.world()
    }
}

/// Questions about bodies, on a [`World`], a [`SpriteRef`] and [`Me`]. A sprite's own casts pass through it.
pub trait PhysicsQueries {
    #[doc(hidden)]
    fn asker(&self) -> (&World, SpriteId);

    /// The first body on the line from one point to another. Bodies are where their last step left them.
    fn cast(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<Hit> {
        self.cast_with(from, to, Cast::default())
    }

    /// Like [`cast`](Self::cast), for a shape or for some groups.
    fn cast_with(&self, from: impl Into<Vec2>, to: impl Into<Vec2>, cast: Cast) -> Option<Hit> {
        let (world, asker) = self.asker();
        cast.run(world, from.into(), to.into(), asker).unwrap_or_else(|cause| {
            let who = world.sprite(asker).map_or("the game".into(), |sprite| sprite.description());
            world.report_mistake(format_args!("{who} can't make its cast: {cause}"));
            None
        })
    }

    /// The world's gravity.
    fn gravity(&self) -> Vec2 {
        self.asker().0.value::<Physics>().map_or(Physics::default().gravity, |physics| physics.gravity)
    }

    /// The sprites whose bodies are touching a sprite's, or overlap it as sensors, oldest first.
    fn in_contact_with(&self, sprite: SpriteId) -> Vec<SpriteId> {
        let (world, _) = self.asker();
        let pairs = world.value::<Physics>().into_iter().flat_map(|physics| physics.touching.keys());
        let others = pairs.filter_map(|&[(_, a), (_, b)]| (a == sprite).then_some(b).or((b == sprite).then_some(a)));
        others.filter(|other| world.sprite(*other).is_some()).collect()
    }

    /// Whether a joint holds two sprites.
    fn are_joined(&self, a: SpriteId, b: SpriteId) -> bool {
        let (world, _) = self.asker();
        let joins = |physics: &Physics| physics.joints.iter().any(|link| link.joins(a, b));
        world.sprite(a).and(world.sprite(b)).is_some() && world.value().is_some_and(joins)
    }
}

impl PhysicsQueries for World {
    fn asker(&self) -> (&World, SpriteId) {
        (self, SpriteId::NONE)
    }
}

impl PhysicsQueries for SpriteRef<'_> {
    fn asker(&self) -> (&World, SpriteId) {
        (self.world(), self.id())
    }
}

impl PhysicsQueries for Me<'_> {
    fn asker(&self) -> (&World, SpriteId) {
        (self.to_ref().world(), self.id())
    }
}
