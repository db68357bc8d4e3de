//! From the solver's changes to events: one beginning and one end for each pair of sprites, in a fixed order.

use std::collections::BTreeMap;

use dacapo_core::prelude::*;

use crate::physics::{Party, Physics};
use crate::solver::Change;

#[derive(Default)]
pub(crate) struct Events {
    begun: Vec<([Party; 2], Contact)>,
    ended: Vec<[Party; 2]>,
}

impl Physics {
    /// `stepped` is whether the solver has seen all that was done to it.
    pub(crate) fn sort_out(&mut self, changes: Vec<Change>, stepped: bool) -> Events {
        let mut pairs = BTreeMap::<[Party; 2], Option<Contact>>::new();
        for (sprites, contact) in changes {
            let [Some(a), Some(b)] = sprites.map(|id| self.party(id)) else { continue };
            let first = pairs.entry([a.min(b), a.max(b)]).or_default();
            *first = first.or(contact.map(|contact| if a < b { contact } else { contact.swapped() }));
        }
        let mut events = Events::default();
        let Some(solver) = self.solver.as_deref_mut() else { return events };
        if !solver.disturbed.is_empty() {
            solver.disturbed.sort_unstable();
            let disturbed = self
                .touching
                .keys()
                .filter(|pair| pair.iter().any(|(_, id)| solver.disturbed.binary_search(id).is_ok()));
            disturbed.for_each(|pair| _ = pairs.entry(*pair).or_default());
            solver.disturbed.retain(|id| !stepped && self.bodies.contains_key(id));
        }
        for (pair, contact) in pairs {
            events.begun.extend(contact.filter(|_| !self.touching.contains_key(&pair)).map(|contact| (pair, contact)));
            let solved = pair.map(|(number, id)| self.bodies.get(&id).filter(|row| row.number == number)?.solved);
            let holds = match solved {
                // What is frozen stays as it was.
                [Some(a), Some(b)] => !(stepped && a.active && b.active) || solver.are_touching([a.handle, b.handle]),
                _ => false,
            };
            events.ended.extend((!holds).then_some(pair));
        }
        events
    }
}

impl Events {
    pub(crate) fn deliver(self, world: &mut World) {
        for (pair, contact) in self.begun {
            // An earlier contact may have taken a body away.
            let physics = world.value_mut::<Physics>();
            if pair.iter().all(|&(number, id)| physics.party(id) == Some((number, id))) {
                physics.touching.insert(pair, None);
                let heard = world.begin_contact(contact);
                world.value_mut::<Physics>().touching.insert(pair, heard);
            }
        }
        for pair in self.ended {
            if let Some(Some(newest)) = world.value_mut::<Physics>().touching.remove(&pair) {
                world.end_contact(pair.map(|(_, id)| id), newest);
            }
        }
    }
}
