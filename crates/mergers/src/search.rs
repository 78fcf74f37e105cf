//! The merge test, and the search for the pairs that pass it.

use crate::{MergeTest, MergerSettings, Pair};
use nullwell_core::World;
use nullwell_grid::{Disc, PairSearch};
use nullwell_model::{Constants, Torus, Vector, WellInfo};

/// All that the merge test needs to know of a body.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    /// Its wrapped place.
    pub at: Vector,
    /// In cells a step.
    pub velocity: Vector,
    /// Its mass.
    pub mass: f64,
}

impl From<&WellInfo> for Body {
    fn from(well: &WellInfo) -> Self {
        Self { at: well.at(), velocity: well.velocity(), mass: well.mass }
    }
}

struct Criterion<'a> {
    torus: Torus,
    constants: &'a Constants,
    settings: &'a MergerSettings,
    /// Whether the bodies have just moved by their velocities, and may have touched on the way.
    swept: bool,
}

impl Criterion<'_> {
    /// Two bodies merge if their horizons touch, or if they are bound and within reach.
    fn passes(&self, a: &Body, b: &Body) -> bool {
        let offset = self.torus.offset(a.at, b.at);
        let velocity = b.velocity - a.velocity;
        let mass = a.mass + b.mass;
        let distance = offset.length();
        let speed_squared = velocity.length_squared();
        let closest = match self.swept && speed_squared > 0.0 {
            true => (offset - velocity * (offset.dot(velocity) / speed_squared).clamp(0.0, 1.0)).length(),
            false => distance,
        };
        let touch = closest < self.settings.touch.max(self.constants.horizon(mass));
        let bound = self.settings.is_bound(self.constants, mass, distance, speed_squared);
        touch || bound && distance < self.constants.reach(a.mass) + self.constants.reach(b.mass)
    }

    /// A pair that passes is within the sum of its two discs' radii.
    #[inline]
    fn disc(&self, body: &Body) -> Disc {
        let path = if self.swept { body.velocity.length() } else { 0.0 };
        let touching = (self.settings.touch / 2.0).max(self.constants.horizon(body.mass)) + path;
        Disc { at: body.at, radius: touching.max(self.constants.rough_reach(body.mass)) }
    }
}

/// The search for merging pairs, and its buffers.
#[derive(Debug, Default)]
pub struct MergeSearch(PairSearch);

impl MergeSearch {
    /// Every pair `[a, b]`, with `a < b`, that passes the merge test at its current position.
    /// `describe` is called only if a mod overrides the test.
    pub fn standing(
        &mut self,
        world: &World,
        torus: Torus,
        bodies: &[Body],
        describe: impl Fn(usize) -> WellInfo,
    ) -> Vec<[u32; 2]> {
        self.find(world, torus, bodies, describe, false, usize::MAX)
    }

    /// The pairs that pass after a step's move; in a crowd, only a few for each body.
    pub(crate) fn after_move(
        &mut self,
        world: &World,
        torus: Torus,
        bodies: &[Body],
        describe: impl Fn(usize) -> WellInfo,
    ) -> Vec<[u32; 2]> {
        let settings = world.settings::<MergerSettings>();
        self.find(world, torus, bodies, describe, settings.swept, settings.partners as usize)
    }

    fn find(
        &mut self,
        world: &World,
        torus: Torus,
        bodies: &[Body],
        describe: impl Fn(usize) -> WellInfo,
        swept: bool,
        partners: usize,
    ) -> Vec<[u32; 2]> {
        let constants = world.settings::<Constants>();
        let settings = world.settings::<MergerSettings>();
        let rule = world.rule::<MergeTest>();
        let test = Criterion { torus, constants: &constants, settings: &settings, swept };
        let passes = |a: usize, b: usize| test.passes(&bodies[a], &bodies[b]);
        let mut pairs = self.0.find(torus, bodies.len(), |index| test.disc(&bodies[index]), partners, passes);
        if !rule.is_overridden() {
            return pairs;
        }
        // A mod is offered every pair that passes, and the near misses too: all of them, unless there is a crowd.
        const MAX_OFFERS: usize = 200_000;
        let widened = |index: usize| {
            let disc = test.disc(&bodies[index]);
            Disc { radius: disc.radius + settings.extra_reach / 2.0, ..disc }
        };
        let offers = partners.max(MAX_OFFERS / bodies.len().max(1));
        pairs.extend(
            self.0
                .find(torus, bodies.len(), widened, offers, |_, _| true)
                .into_iter()
                .filter(|&[a, b]| !passes(a as usize, b as usize)),
        );
        pairs.sort_unstable();
        pairs.retain(|pair| {
            let [a, b] = pair.map(|index| describe(index as usize));
            let pair = Pair { distance: torus.distance(a.at(), b.at()), a, b };
            rule.apply(&pair, |pair| test.passes(&(&pair.a).into(), &(&pair.b).into()))
        });
        pairs
    }
}
