//! Telling behaviors of bodies that meet and part.

use glam::Vec2;

use crate::behavior::Call;
use crate::{BehaviorId, SpriteId, World};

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
    #[doc(hidden)]
    pub fn swapped(self) -> Self {
        Self { sprite: self.other, other: self.sprite, normal: -self.normal, ..self }
    }
}

/// The two sprites that are being told of a contact, and the despawns that must wait for that.
#[derive(Clone, Default)]
pub(crate) struct Meeting {
    parties: Option<[SpriteId; 2]>,
    doomed: Vec<SpriteId>,
}

impl World {
    /// If despawning a sprite would take one of two that are meeting, puts it off, and tells whether that was news.
    pub(crate) fn put_off_despawn(&mut self, index: usize) -> Option<bool> {
        let (id, mut parties) = (self.sprites.ids[index], self.meeting.parties?.into_iter());
        let takes = parties.any(|party| {
            self.sprites.index(party).is_some_and(|party| self.sprites.lineage(party).any(|row| row == index))
        });
        let news = takes.then(|| !self.meeting.doomed.contains(&id))?;
        self.meeting.doomed.extend(news.then_some(id));
        Some(news)
    }

    /// Sends `begin_contact` to both sprites and then to free behaviors, unless either sprite has been despawned. If that
    /// despawns one of the two, it goes only once all have been told.
    ///
    /// Returns the newest behavior that could hear, for [`end_contact`](Self::end_contact).
    pub fn begin_contact(&mut self, contact: Contact) -> Option<BehaviorId> {
        let Contact { sprite, other, .. } = contact;
        self.sprite(sprite).and(self.sprite(other))?;
        let newest = self.behaviors.newest();
        let outer =
            std::mem::replace(&mut self.meeting, Meeting { parties: Some([sprite, other]), doomed: Vec::new() });
        for (hearer, contact) in [(sprite, contact), (other, contact.swapped()), (SpriteId::NONE, contact)] {
            self.call_up_to(hearer, newest, Call::BeginContact(contact));
        }
        std::mem::replace(&mut self.meeting, outer).doomed.into_iter().for_each(|id| _ = self.despawn(id));
        self.keep_to_caps();
        Some(newest)
    }

    /// Sends `end_contact` to whichever of two sprites is still there, and then to free behaviors, up to the `newest`.
    pub fn end_contact(&mut self, [sprite, other]: [SpriteId; 2], newest: BehaviorId) {
        for (hearer, pair) in [(sprite, [sprite, other]), (other, [other, sprite]), (SpriteId::NONE, [sprite, other])] {
            if hearer == SpriteId::NONE || self.sprite(hearer).is_some() {
                self.call_up_to(hearer, newest, Call::EndContact(pair));
            }
        }
    }
}
