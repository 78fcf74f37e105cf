use nullwell_core::{Rule, World};
use nullwell_model::events::{Ascendant, Merger};
use nullwell_model::{Ledger, Thresholds, Vector, Wells};

/// Whether a merger makes an Ascendant Well.
pub struct Ascendancy;

impl Rule for Ascendancy {
    const NAME: &'static str = "wells.ascendant";
    const HELP: &'static str = "Whether a merger makes its remnant an Ascendant Well.";
    type Input = Merger;
    type Output = bool;
}

pub(crate) fn judge(world: &World, merger: &Merger) {
    let factor = world.settings::<Thresholds>().ascendant_factor;
    let ascends = world.read::<Wells>().get(merger.id).is_some_and(|well| !well.ascendant)
        && world.rule::<Ascendancy>().apply(merger, |merger| factor * merger.share >= 1.0);
    if let Some(well) = world.write::<Wells>().get_mut(merger.id).filter(|_| ascends) {
        well.ascendant = true;
        let &Merger { id, row, col, share, radiated, .. } = merger;
        world.emit(Ascendant { id, row, col, share, radiated });
    }
}

/// A well that passes the threshold by feeding is Ascendant too, unless a mod overrides the rule.
pub(crate) fn judge_fed(world: &World) {
    if world.rule::<Ascendancy>().is_overridden() {
        return;
    }
    let thresholds = world.settings::<Thresholds>();
    let ledger = world.read::<Ledger>();
    world.write::<Wells>().update(|well| {
        let share = ledger.share(well, &thresholds);
        if well.eddington > 0.0 && !well.ascendant && thresholds.ascendant_factor * share >= 1.0 {
            let Vector { row, col } = well.at;
            well.ascendant = true;
            world.emit(Ascendant { id: well.id, row, col, share, radiated: 0.0 });
        }
    });
}
