//! Ranks and counts wells, for comparison with the Progeny Count Law.

use nullwell_core::{Error, Report, Result, Rule, Snapshot, World};
use nullwell_model::{Activity, Census, Ledger, Thresholds, Well, WellKind, Wells};

/// The Progeny Count Law.
pub struct ProgenyLaw;

impl Rule for ProgenyLaw {
    const NAME: &'static str = "wells.progeny_law";
    const HELP: &'static str = "How many wells a universe of a level should have.";
    type Input = u32;
    type Output = f64;

    fn check(count: &f64) -> Result {
        if count.is_finite() && *count > 0.0 {
            Ok(())
        } else {
            Err(Error(format!("a count must be above 0, not {count}")))
        }
    }
}

/// Whether masses have changed since the wells were ranked. A mod may change each well in turn, so ranking is deferred
/// until a rule could see the ranks, or the step or command is over.
#[derive(Default)]
pub(crate) struct RanksStale(pub bool);

pub(crate) fn rank_if_due(world: &World) {
    if world.local::<RanksStale>().0 {
        rank(world);
    }
}

pub(crate) fn rank(world: &World) {
    world.local::<RanksStale>().0 = false;
    world.spend(world.read::<Wells>().len() as u64);
    world.write::<Wells>().rank(&world.settings::<Thresholds>());
}

pub(crate) fn update(world: &World) {
    rank(world);
    let level = world.level();
    let rule = world.rule::<ProgenyLaw>();
    let [law, modelled] =
        [level.own, level.field].map(|level| rule.apply(&level, |level| libm::exp2(f64::from(*level) + 1.0)));
    *world.write::<Census>() = Census { law, well_mult: law / modelled };
}

pub(crate) fn report(snapshot: &Snapshot, report: &mut Report) {
    let wells = snapshot.read::<Wells>();
    let thresholds = snapshot.settings::<Thresholds>();
    let mut count = |name: &str, matches: &dyn Fn(&Well) -> bool| {
        report.insert(name.into(), wells.iter().filter(|well| matches(well)).count().into());
    };
    for (name, kind) in
        [("sites", WellKind::Site), ("wells", WellKind::Well), ("stellar_wells", WellKind::Stellar)]
    {
        count(name, &|well| well.kind == kind);
    }
    for (name, activity) in
        [("dark_wells", Activity::Dark), ("seyferts", Activity::Seyfert), ("quasars", Activity::Quasar)]
    {
        count(name, &|well| well.kind == WellKind::Well && thresholds.activity(well) == activity);
    }
    count("ascendants", &|well| well.ascendant);
    let first = wells.with_rank(1);
    report.insert(
        "top_share".into(),
        first.map_or(0.0, |well| snapshot.read::<Ledger>().share(well, &thresholds)).into(),
    );
    report.insert("well_mult".into(), snapshot.read::<Census>().well_mult.into());
}
