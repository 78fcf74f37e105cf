//! The Void: wells fold lit cells into it, which cuts the web into strings.

use crate::FieldSettings;
use nullwell_core::{Error, Result, Rule, Snapshot, State, World, ensure_countable, message};
use nullwell_model::events::{StringFound, WellBorn};
use nullwell_model::{Lit, Vector, Well, WellInfo, WellKind, Wells};
use serde::{Deserialize, Serialize};
use std::f64::consts::PI;

/// The Void's ledger.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Void {
    /// How many cells have been folded into the Void.
    pub folded: u64,
    /// How many strings have been drawn out of the Void.
    pub strings: u64,
}

impl State for Void {
    const NAME: &'static str = "void";

    fn check(&self, _snapshot: &Snapshot) -> Result {
        ensure_countable([self.folded, self.strings])
    }
}

message! {
    /// A well that is about to fold cells.
    pub struct Folding {
        /// The well.
        pub well: WellInfo,
        /// True at the well's birth; false when it moves in a step.
        pub born: bool,
    }
}

/// Which cells a well folds.
pub struct FoldRule;

impl Rule for FoldRule {
    const NAME: &'static str = "field.fold_radius";
    const HELP: &'static str =
        "How far from its path a well folds lit cells: 0 for those it crosses, below 0 for none.";
    type Input = Folding;
    type Output = f64;

    fn check(radius: &f64) -> Result {
        if *radius <= 500.0 {
            Ok(())
        } else {
            Err(Error(format!("the radius must be at most 500 cells, not {radius}")))
        }
    }
}

/// The maximum number of cells that a rule may make all wells sweep in one step.
const MAX_SWEPT_CELLS: f64 = 1e8;

pub(crate) fn fold_at_birth(world: &World, event: &WellBorn) {
    fold(world, world.read::<Wells>().get(event.id).into_iter(), true);
}

pub(crate) fn fold_crossed(world: &World) {
    fold(world, world.read::<Wells>().born(), false);
}

fn fold<'a>(world: &World, wells: impl Iterator<Item = &'a Well>, born: bool) {
    let settings = world.settings::<FieldSettings>();
    let rule = world.rule::<FoldRule>();
    let default = |folding: &Folding| match folding.well.kind {
        WellKind::Well if folding.born => settings.birth_fold,
        WellKind::Well => 0.0,
        WellKind::Stellar | WellKind::Site => -1.0,
    };
    let max_radius =
        (MAX_SWEPT_CELLS / (PI * world.read::<Wells>().len() as f64)).sqrt().max(settings.birth_fold);
    let check = |radius: &f64| match *radius <= max_radius {
        true => Ok(()),
        false => Err(Error(format!("with so many wells, the radius must be at most {max_radius:.0} cells"))),
    };
    let mut taken = Vec::new();
    for well in wells {
        let radius = rule.apply_checked(&Folding { well: well.into(), born }, default, check);
        let lit = &world.read::<Lit>().0;
        if radius >= 0.0 {
            let back = if born { Vector::ZERO } else { -well.velocity };
            lit.torus().stroke(well.at, back, radius, |cell| taken.extend(lit.get(cell).then_some(cell)));
        }
    }
    // Written only when it changes, so that snapshots go on sharing the grid.
    for cell in taken {
        world.write::<Void>().folded += u64::from(world.write::<Lit>().0.set(cell, false));
    }
}

pub(crate) fn count_string(world: &World, _: &StringFound) {
    world.write::<Void>().strings += 1;
}
