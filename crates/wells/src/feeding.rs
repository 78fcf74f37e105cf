//! Wells ask the gas for their meals, and digest what it serves.

use crate::WellSettings;
use nullwell_core::{Error, Result, Rule, World};
use nullwell_model::{Amount, Constants, GasField, Ledger, Meal, Well, WellInfo, Wells};

nullwell_core::message! {
    /// A well at the table.
    pub struct Feeding {
        /// The well.
        pub well: WellInfo,
        /// The gas's surface density round it, in mass a cell.
        pub density: f64,
        /// Its Eddington rate, in mass a step.
        pub limit: f64,
    }
}

/// How much a well feeds.
pub struct FeedingRule;

impl Rule for FeedingRule {
    const NAME: &'static str = "wells.feeding";
    const HELP: &'static str = "The mass that a well with gas round it asks for in a step.";
    type Input = Feeding;
    type Output = f64;

    fn check(mass: &f64) -> Result {
        let most = *Well::MASSES.end();
        if (0.0..=most).contains(mass) {
            Ok(())
        } else {
            Err(Error(format!("a meal must be from 0 to {most:e}, not {mass}")))
        }
    }
}

pub(crate) fn ask(world: &World) {
    let (settings, g, rule) =
        (world.settings::<WellSettings>(), world.settings::<Constants>().g, world.rule::<FeedingRule>());
    let bondi =
        |feeding: &Feeding| (settings.feeding * g * feeding.well.mass * feeding.density).min(feeding.limit);
    let mut gas = world.local::<GasField>();
    gas.meals.clear();
    for well in world.read::<Wells>().born() {
        let density = gas.density(well.at);
        if density > 0.0 {
            let wanted = rule
                .apply(&Feeding { well: well.into(), density, limit: well.mass / settings.e_fold }, bondi);
            gas.meals.push(Meal { well: well.id, at: well.at, wanted, served: Amount::default() });
        }
    }
}

pub(crate) fn digest(world: &World) {
    let (settings, mut wells, mut ledger) =
        (world.settings::<WellSettings>(), world.write::<Wells>(), world.write::<Ledger>());
    wells.update(|well| well.eddington = 0.0);
    for meal in world.local::<GasField>().meals.drain(..) {
        // The meal of a well that a mod has just removed all leaves as light.
        let kept =
            wells.get_mut(meal.well).map_or_else(Amount::default, |well| eat(well, meal.served, &settings));
        ledger.light += meal.served - kept;
    }
}

/// Feeds a well, and gives the part of the meal that it keeps.
fn eat(well: &mut Well, meal: Amount, settings: &WellSettings) -> Amount {
    let (before, kept) = (well.mass, meal * (1.0 - settings.efficiency));
    well.eddington = meal.mass * settings.e_fold / before;
    well.hold(well.amount() + kept);
    let growth = well.mass / before;
    well.suns *= growth;
    // A spin is angular momentum over mass squared, so what it had thins by the growth, twice.
    let old_share = 1.0 / (growth * growth);
    well.spin = well.spin.map(|part| part * old_share);
    well.spin[2] += settings.fed_spin * (1.0 - old_share);
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use approx::assert_relative_eq;
    use nullwell_core::settings::SettingsGroup;
    use nullwell_model::Vector;

    #[test]
    fn a_meal_adds_mass_suns_and_momentum_less_a_tenth_and_rights_the_spin() {
        let mut well = Well { mass: 90.0, suns: 9e7, spin: [0.6, 0.0, 0.0], ..Well::default() };
        let kept = eat(&mut well, Amount::moving(100.0, Vector::new(2.0, 0.0)), &WellSettings::at_level(6));
        assert_eq!((kept.mass, well.mass, well.suns, well.velocity.row), (90.0, 180.0, 1.8e8, 1.0));
        assert_relative_eq!(&well.spin[..], &[0.15, 0.0, 0.675][..]);
    }
}
