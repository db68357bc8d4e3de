//! Checking that a game depends on nothing but its world and its input.

use crate::replay::Origin;
use crate::{Error, Input, Result, World};

/// How many ticks run between one snapshot and the next.
const STRETCH: usize = 60;

/// Hashing the world after each of a tick's events would take for ever in a tick with thousands of them.
const MOST_EVENTS_TRACED: usize = 200;

/// The hash of the world after each piece of a tick.
#[derive(Clone, Default)]
pub(crate) struct Trace {
    points: Vec<Point>,
    /// An event since the last point went untraced.
    skipped: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Point {
    who: &'static str,
    method: Option<&'static str>,
    hash: u64,
    after_untraced: bool,
}

impl World {
    pub(crate) fn checkpoint(&mut self, who: &'static str) {
        self.add_point(who, None);
    }

    pub(crate) fn checkpoint_behavior(&mut self, name: &'static str, method: &'static str) {
        match &mut self.trace {
            Some(trace) if trace.points.len() >= MOST_EVENTS_TRACED && method != "tick" => trace.skipped = true,
            _ => self.add_point(name, Some(method)),
        }
    }

    fn add_point(&mut self, who: &'static str, method: Option<&'static str>) {
        if let Some(mut trace) = self.trace.take() {
            trace.points.push(Point {
                who,
                method,
                hash: self.hash(),
                after_untraced: std::mem::take(&mut trace.skipped),
            });
            self.trace = Some(trace);
        }
    }

    fn traced_tick(&mut self, input: &Input) -> Vec<Point> {
        self.trace = Some(Trace::default());
        self.tick(input);
        self.checkpoint("the end of the tick");
        self.trace.take().unwrap_or_default().points
    }
}

/// Some ticks as they were first run.
struct Stretch {
    snapshot: World,
    ticks: Vec<(Input, Vec<Point>)>,
}

/// Ticks a world, and as it goes restores snapshots and saves of it and runs them again.
pub struct Verifier {
    origin: Origin,
    /// The world that the origin first gave, with the trace of its building.
    opening: Vec<Point>,
    current: Stretch,
    /// Some earlier stretches, ever farther apart, to run once more at the end.
    kept: Vec<Stretch>,
    finished: u64,
}

impl Verifier {
    /// Starts checking `world`, which was just made from `origin`.
    pub fn new(origin: Origin, world: &World) -> Result<Self> {
        let opening = open(&origin, world)?;
        let verifier = Self { origin, opening, current: Stretch::from(world), kept: Vec::new(), finished: 0 };
        if verifier.opening.last().is_some_and(|point| point.hash != world.hash()) {
            verifier.reopen()?;
            return Err(outside("the start", None));
        }
        Ok(verifier)
    }

    /// Goes on from another tick of the same run.
    pub fn go_to(&mut self, world: &World) {
        self.current = Stretch::from(world);
    }

    /// Ticks `world`. Fails, naming the tick and the behavior, if a second run of some tick ends differently.
    pub fn tick(&mut self, world: &mut World, input: &Input) -> Result {
        self.current.ticks.push((input.clone(), world.traced_tick(input)));
        if self.current.ticks.len() < STRETCH {
            return Ok(());
        }
        let stretch = std::mem::replace(&mut self.current, Stretch::from(&*world));
        stretch.rerun()?;
        self.finished += 1;
        if self.finished.is_power_of_two() {
            self.kept.push(stretch);
        }
        Ok(())
    }

    /// Runs the start, the last ticks and some early ones again. Calling it a second after the last tick
    /// catches a behavior that reads only the clock's whole seconds.
    pub fn finish(&self) -> Result {
        self.reopen()?;
        self.kept.iter().chain([&self.current]).try_for_each(Stretch::rerun)
    }

    fn reopen(&self) -> Result {
        let again = open(&self.origin, &self.current.snapshot)?;
        first_difference(&self.opening, &again).map_or(Ok(()), |point| Err(outside("the start", Some(point))))
    }
}

/// Builds a world from `origin` with the rules of `like`, and returns the trace of that.
fn open(origin: &Origin, like: &World) -> Result<Vec<Point>> {
    let mut world = match origin {
        Origin::Start(start) => World::build(like.rules.clone(), start.clone(), Some(Trace::default())),
        Origin::Save(_) => origin.world(like.rules.clone())?,
    };
    world.trace.get_or_insert_default();
    world.checkpoint("the start");
    Ok(world.trace.unwrap_or_default().points)
}

impl From<&World> for Stretch {
    fn from(world: &World) -> Self {
        Self { snapshot: world.clone(), ticks: Vec::new() }
    }
}

impl Stretch {
    fn rerun(&self) -> Result {
        if let Some((tick, point)) = self.departure(self.snapshot.clone()) {
            return Err(outside(&format!("tick {tick}"), Some(point)));
        }
        let loaded = World::load(self.snapshot.rules.clone(), &self.snapshot.save()?)?;
        // A save is allowed to lack the caches of parts, so it is held to a snapshot that has lost them too.
        let mut bare = self.snapshot.clone();
        let bare = bare.forget_what_saves_lack().then(|| {
            let ticks = self.ticks.iter().map(|(input, _)| (input.clone(), bare.traced_tick(input))).collect();
            Self { ticks, snapshot: bare }
        });
        bare.as_ref().unwrap_or(self).departure(loaded).map_or(Ok(()), |(tick, point)| {
            Err(Error::new(format!(
                "tick {tick} differs after saving and loading, first in {point}: it depends on something that saves leave out, such as a #[serde(skip)] field"
            )))
        })
    }

    fn departure(&self, mut world: World) -> Option<(u64, Point)> {
        self.ticks.iter().find_map(|(input, first)| {
            let again = world.traced_tick(input);
            first_difference(first, &again).map(|point| (world.ticks(), point))
        })
    }
}

fn first_difference(first: &[Point], again: &[Point]) -> Option<Point> {
    first.iter().zip(again).find(|(first, again)| first != again).map(|(first, _)| *first)
}

fn outside(when: &str, point: Option<Point>) -> Error {
    let place = point.map_or(String::new(), |point| format!(", first in {point}"));
    Error::new(format!(
        "{when} differs when run again{place}: it reads something outside the world, such as a clock, a global, a file or a HashMap's order"
    ))
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.who)?;
        self.method.map_or(Ok(()), |method| write!(f, "::{method}"))?;
        f.write_str(if self.after_untraced { " or an event shortly before it" } else { "" })
    }
}
