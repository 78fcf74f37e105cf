//! The two rules that change gravity. Each is tabulated, so no rule is called per parcel.

use crate::{Constants, Torus};
use nullwell_core::{Builder, Result, Rule, RuleHandle, Snapshot, State, World, ensure, message};
use nullwell_fourier::{Cached, Curve, Green, Law, inverse_square};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::Arc;

/// How many entries of a table are re-evaluated in each step. If any has changed, the table is rebuilt.
const PROBES: usize = 6;
/// The pulls that the response is tabulated for, in cells a step².
const PULLS: Range<f64> = 1e-11..1e2;
/// The largest magnitude that either rule may return.
const MAX_ANSWER: f64 = 1e6;

message! {
    /// Two bodies, of which one pulls the other.
    pub struct Separation {
        /// How far apart they are, in cells.
        pub distance: f64,
    }

    /// The gravity at a body's place.
    pub struct LocalPull {
        /// Its strength, in cells a step².
        pub pull: f64,
    }
}

/// The rule `gravity.law`.
pub struct GravityLaw;

impl Rule for GravityLaw {
    const NAME: &'static str = "gravity.law";
    const HELP: &'static str = "The pull of a unit mass at a distance, before it is multiplied by G. The default is softened, and fades. Halos follow it too.";
    type Input = Separation;
    type Output = f64;

    fn check(pull: &f64) -> Result {
        ensure(pull.abs() <= MAX_ANSWER, "a pull must be within ±1,000,000")
    }
}

/// The rule `gravity.response`.
pub struct GravityResponse;

impl Rule for GravityResponse {
    const NAME: &'static str = "gravity.response";
    const HELP: &'static str = "A body's acceleration under the summed pull of parcels and wells; by default, that pull. The pull of halos is added after it.";
    type Input = LocalPull;
    type Output = f64;

    fn check(acceleration: &f64) -> Result {
        GravityLaw::check(acceleration)
    }
}

/// A rule, tabulated as factors of the inverse square (for the law) or of the local pull (for the response).
#[derive(Clone, Serialize, Deserialize)]
struct Table {
    range: Range<f64>,
    factors: Arc<Curve>,
    /// Whether the rule gave its default everywhere. The table is then ignored, so that no bit changes.
    is_idle: bool,
}

/// The tables of [`GravityLaw`] and [`GravityResponse`], while they are overridden.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Laws {
    law: Option<Table>,
    response: Option<Table>,
}

impl State for Laws {
    const NAME: &'static str = "laws";
    const HASHED: bool = false;

    fn check(&self, _snapshot: &Snapshot) -> Result {
        let is_sound = |table: &Table| {
            let factors = table.factors.values();
            !factors.is_empty() && factors.iter().all(|factor| factor.is_finite())
        };
        ensure(self.law.iter().chain(&self.response).all(is_sound), "a law's table is damaged")
    }
}

/// The cached share of the inverse square that fading leaves at each distance.
#[derive(Default)]
struct Faded(Cached<(Torus, Green), Curve>);

pub(crate) fn register(builder: &mut Builder) {
    builder.state::<Laws>().rule::<GravityLaw>().rule::<GravityResponse>().local(Faded::default());
}

impl Laws {
    /// How the pull of a mass falls off.
    pub fn law(snapshot: &Snapshot) -> Law {
        let scaled = active_factors(&snapshot.read::<Self>().law).map(Law::Scaled);
        scaled.unwrap_or_else(|| Law::Fading(snapshot.settings::<Constants>().fading))
    }

    /// The factor for a local pull of each strength, or `None` if the response is the default.
    pub fn response(snapshot: &Snapshot) -> Option<Arc<Curve>> {
        active_factors(&snapshot.read::<Self>().response)
    }

    /// Updates the tables from the rules. `supported` is an error if the physics cannot follow another law.
    pub(crate) fn refresh(world: &World, torus: Torus, supported: &Result) {
        let Self { law, response } = world.read::<Self>().clone();
        let law_rule = world.rule::<GravityLaw>();
        let response_rule = world.rule::<GravityResponse>();
        if law.is_none() && response.is_none() && !law_rule.is_overridden() && !response_rule.is_overridden()
        {
            return;
        }
        let law = law_rule.is_overridden().then(|| tabulate_law(world, torus, &law_rule, supported, law));
        let answer = |pull| (response_rule.apply(&LocalPull { pull }, |local| local.pull) / pull, 1.0);
        let response = response_rule.is_overridden().then(|| tabulate(response, PULLS, world.step(), answer));
        *world.write::<Self>() = Self { law, response };
    }
}

fn active_factors(table: &Option<Table>) -> Option<Arc<Curve>> {
    table.as_ref().filter(|table| !table.is_idle).map(|table| table.factors.clone())
}

fn tabulate_law(
    world: &World,
    torus: Torus,
    rule: &RuleHandle<GravityLaw>,
    supported: &Result,
    cached: Option<Table>,
) -> Table {
    let Constants { softening, fading, .. } = *world.settings();
    // The pull of far images counts too.
    let distances = softening.min(torus.size().row) / 8.0..16.0 * torus.size().col;
    let green = Green { softening, fading };
    let mut faded = world.local::<Faded>();
    let faded = &*faded.0.get_or_make((torus, green), || green.factors(distances.clone()));
    let default = |pair: &Separation| inverse_square(pair.distance, softening) * faded.at(pair.distance);
    tabulate(cached, distances, world.step(), |distance| {
        let pair = Separation { distance };
        let unscaled = inverse_square(distance, softening);
        (rule.apply_checked(&pair, default, |_| supported.clone()) / unscaled, default(&pair) / unscaled)
    })
}

/// Returns `cached` if it still matches, or else a new table. `answer` gives the rule's factor and the default's.
fn tabulate(
    cached: Option<Table>,
    range: Range<f64>,
    step: u64,
    answer: impl Fn(f64) -> (f64, f64),
) -> Table {
    let places = Curve::places(range.clone());
    let is_current = |table: &Table| {
        // A prime stride, so that the probes of a few steps are spread evenly.
        let factors = table.factors.values();
        let gap = places.len().div_ceil(PROBES);
        let mut probes = places.iter().zip(factors).skip(step as usize % gap * 1009 % gap).step_by(gap);
        table.range == range
            && probes.all(|(place, cached_factor)| {
                let (factor, default) = answer(*place);
                factor == *cached_factor && (factor == default || !table.is_idle)
            })
    };
    cached.filter(is_current).unwrap_or_else(|| {
        let (factors, defaults): (Vec<_>, Vec<_>) = places.iter().map(|place| answer(*place)).unzip();
        Table { range, is_idle: factors == defaults, factors: Curve::new(&places, factors).into() }
    })
}
