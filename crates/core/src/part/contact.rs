//! Telling behaviors of bodies that meet and part.

use glam::Vec2;

use crate::behavior::{Call, Order};
use crate::{SpriteId, World};

/// Two bodies have met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The sprite that is being told. For a free behavior, the one that has had its body longer.
    pub sprite: SpriteId,
    /// The sprite that it met.
    pub other: SpriteId,
    /// Where they met. With a sensor, where the other body's sprite is.
    pub point: Vec2,
    /// The unit vector out of the other, toward the sprite. With a sensor it is zero.
    pub normal: Vec2,
    /// How fast they were closing, for the loudness of a knock or the harm of a fall.
    pub speed: f32,
    /// Whether either is a sensor, so that they pass through each other.
    pub sensor: bool,
}

impl Contact {
    /// The contact as the other sprite has it.
    pub fn swapped(self) -> Self {
        Self { sprite: self.other, other: self.sprite, normal: -self.normal, ..self }
    }
}

/// The two sprites that are being told of a contact, and whether each has been despawned meanwhile.
#[derive(Clone, Default)]
pub(crate) struct Meeting([(SpriteId, bool); 2]);

impl Meeting {
    /// If the sprite is one of the two, puts off its despawning and tells whether that was news.
    pub fn put_off(&mut self, sprite: SpriteId) -> Option<bool> {
        self.0.iter_mut().find(|(party, _)| *party == sprite).map(|(_, doomed)| !std::mem::replace(doomed, true))
    }
}

impl World {
    /// Sends `begin_contact` to both sprites and then to free behaviors, unless either sprite has been despawned.
    /// Returns whether it did.
    ///
    /// If that despawns one of the two, it goes only once all have been told.
    pub fn begin_contact(&mut self, contact: Contact) -> bool {
        let Contact { sprite, other, .. } = contact;
        if self.sprite(sprite).and(self.sprite(other)).is_none() {
            return false;
        }
        let outer = std::mem::replace(&mut self.meeting, Meeting([(sprite, false), (other, false)]));
        self.call_on_sprite(sprite, Call::BeginContact(contact));
        self.call_on_sprite(other, Call::BeginContact(contact.swapped()));
        self.call_free(Call::BeginContact(contact), Order::Oldest);
        for (party, doomed) in std::mem::replace(&mut self.meeting, outer).0 {
            if doomed {
                self.despawn(party);
            }
        }
        true
    }

    /// Sends `end_contact` to whichever of two sprites is still there, and then to free behaviors.
    pub fn end_contact(&mut self, pair: [SpriteId; 2]) {
        for [sprite, other] in [pair, [pair[1], pair[0]]] {
            if self.sprite(sprite).is_some() {
                self.call_on_sprite(sprite, Call::EndContact([sprite, other]));
            }
        }
        self.call_free(Call::EndContact(pair), Order::Oldest);
    }
}
