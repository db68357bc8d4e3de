//! Crowds: many discs that push each other apart, far more cheaply than bodies do.

use dacapo_core::prelude::*;

/// A sprite's footprint in a crowd.
#[data(name = "kit.Disc")]
#[derive(Copy)]
pub struct Disc {
    /// How far it reaches from the sprite's position. With 0 it is left out.
    pub radius: f32,
    /// Of two that overlap, the lighter gives way more.
    pub weight: f32,
}

/// What a crowd does to one of its members, from [`jostle`](crate::KitVerbs::jostle).
#[data(name = "kit.Jostle")]
#[derive(Copy, Default)]
pub struct Jostle {
    /// The way out of its neighbours.
    pub push: Vec2,
    /// How much it gives way to them in all, in radii. At 1 it is too hemmed in to walk.
    pub squeeze: f32,
}

impl Jostle {
    /// Where one gets to who takes a `step`, being slowed and pushed, and sliding along whatever place isn't `open`.
    ///
    /// Since those at the back stop pressing, even a very deep crowd keeps its spacing.
    #[inline]
    pub fn walk(self, from: Vec2, step: Vec2, open: impl Fn(Vec2) -> bool) -> Vec2 {
        let to = from + step * (1.0 - self.squeeze).max(0.0) + self.push;
        [to, vec2(to.x, from.y), vec2(from.x, to.y)].into_iter().find(|&place| open(place)).unwrap_or(from)
    }
}

/// Each meets at most this many in a row of cells, so that a heap on one spot costs no more than a crowd.
const MOST_MET: usize = 48;

/// What these do to each other, in their order.
pub(crate) fn jostles(members: &[(Vec2, Disc)]) -> Vec<Jostle> {
    let mut jostles = vec![Jostle::default(); members.len()];
    let counted = members.iter().enumerate().filter(|(_, (at, disc))| disc.radius > 0.0 && at.is_finite());
    let (count, radii) = counted.clone().fold((0, 0.0), |(count, sum), (_, (_, disc))| (count + 1, sum + disc.radius));
    if count < 2 {
        return jostles;
    }
    let bounds = Rect::enclosing(counted.clone().map(|(_, (at, _))| *at));
    // Cells are just wider than a usual member, unless that would make many more of them than members.
    let most_across = (count as f32).sqrt() * 2.0;
    let side = (2.1 * radii / count as f32).max(bounds.size().max_element() / most_across);
    let (cells_to_a_unit, last) =
        (side.recip(), (bounds.size() / side).as_ivec2().min(IVec2::splat(most_across as i32)));
    let cell = |at: Vec2| ((at - bounds.min) * cells_to_a_unit).as_ivec2().clamp(IVec2::ZERO, last);
    let number = |x: i32, y: i32| y as usize * (last.x as usize + 1) + x as usize;

    let mut starts = vec![0u32; number(last.x, last.y) + 3];
    let homes: Vec<usize> = counted.clone().map(|(_, (at, _))| cell(*at)).map(|cell| number(cell.x, cell.y)).collect();
    homes.iter().for_each(|home| starts[home + 2] += 1);
    (2..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
    let mut sorted = vec![(Vec2::ZERO, Disc { radius: 0.0, weight: 0.0 }, 0); count];
    for ((index, &(at, disc)), home) in counted.zip(homes) {
        sorted[starts[home + 1] as usize] = (at, Disc { weight: disc.weight.clamp(1e-6, 1e9), ..disc }, index as u32);
        starts[home + 1] += 1;
    }

    let (mut sums, mut met) = (vec![Jostle::default(); count], [0; MOST_MET + 1]);
    for (own, &(at, disc, _)) in sorted.iter().enumerate() {
        // Two that are no wider than a cell are seen to by the later, which looks only back. Any other pair is seen to by the
        // larger, which needs to look no further than its own width.
        let is_small = disc.radius <= side / 2.0;
        let (sight, largest) =
            if is_small { (disc.radius + side / 2.0, side / 2.0) } else { (2.0 * disc.radius, disc.radius) };
        let (from, to) = (cell(at - sight), cell(at + vec2(sight, if is_small { 0.0 } else { sight })));
        for y in from.y..=to.y {
            let (start, end) = (starts[number(from.x, y)] as usize, starts[number(to.x, y) + 1] as usize);
            let end = if is_small { end.min(own) } else { end };
            let start = own.saturating_sub(MOST_MET / 2).clamp(start, end.saturating_sub(MOST_MET).max(start));
            // Whether two overlap can't be predicted, so those that do are listed with no branch.
            let mut count = 0;
            for (other, &(there, theirs, _)) in (start..end).zip(&sorted[start..]).take(MOST_MET) {
                let (reach, is_own) = (
                    disc.radius + theirs.radius,
                    (theirs.radius < largest) | (theirs.radius == largest) & (other < own),
                );
                met[count] = other;
                count += usize::from((at.distance_squared(there) < reach * reach) & is_own);
            }
            for &other in &met[..count] {
                let (there, theirs, _) = sorted[other];
                let distance = at.distance(there);
                let way = if distance > 0.0 {
                    (at - there) * distance.recip()
                } else {
                    Vec2::from_angle((own + other) as f32)
                };
                let overlap = disc.radius + theirs.radius - distance;
                let share = overlap * theirs.weight / (disc.weight + theirs.weight);
                for (who, way, amount) in [(own, way, share), (other, -way, overlap - share)] {
                    sums[who].push += way * amount;
                    sums[who].squeeze += amount;
                }
            }
        }
    }
    for ((_, disc, index), sum) in sorted.into_iter().zip(sums) {
        // Each neighbour is moving too, so going all the way would overshoot.
        jostles[index as usize] =
            Jostle { push: (sum.push * 0.5).clamp_length_max(disc.radius), squeeze: sum.squeeze / disc.radius };
    }
    jostles
}
