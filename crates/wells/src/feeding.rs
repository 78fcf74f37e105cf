//! Accretion. Each well requests a meal, the mass of gas to eat in this step, and then digests what it is served.

use crate::WellSettings;
use crate::kerr;
use nullwell_core::{Error, Result, Rule, World};
use nullwell_model::{Amount, Constants, GasField, Ledger, Meal, Well, WellInfo, Wells, spin_size};

nullwell_core::message! {
    /// A well that is about to feed.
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
        let max = *Well::MASSES.end();
        if (0.0..=max).contains(mass) {
            Ok(())
        } else {
            Err(Error(format!("a meal must be from 0 to {max:e}, not {mass}")))
        }
    }
}

pub(crate) fn ask(world: &World) {
    let settings = world.settings::<WellSettings>();
    let g = world.settings::<Constants>().g;
    let rule = world.rule::<FeedingRule>();
    let bondi =
        |feeding: &Feeding| (settings.feeding * g * feeding.well.mass * feeding.density).min(feeding.limit);
    let mut gas = world.local::<GasField>();
    gas.meals.clear();
    for well in world.read::<Wells>().born() {
        let radius = 2.0 * g * well.mass / (settings.gas_speed * settings.gas_speed);
        let density = gas.density_within(well.at, radius);
        if density > 0.0 {
            let wanted = rule
                .apply(&Feeding { well: well.into(), density, limit: well.mass / settings.e_fold }, bondi);
            gas.meals.push(Meal { well: well.id, at: well.at, radius, wanted, served: Amount::default() });
        }
    }
}

pub(crate) fn digest(world: &World) {
    let settings = world.settings::<WellSettings>();
    let mut wells = world.write::<Wells>();
    let mut ledger = world.write::<Ledger>();
    wells.update(|well| well.eddington = 0.0);
    for meal in world.local::<GasField>().meals.drain(..) {
        // If a mod has just removed the well, its whole meal leaves as light.
        let kept =
            wells.get_mut(meal.well).map_or_else(Amount::default, |well| eat(well, meal.served, &settings));
        ledger.light += meal.served - kept;
    }
}

/// Feeds a well from a disc that turns about the normal, and returns the part of the meal that it keeps.
fn eat(well: &mut Well, meal: Amount, settings: &WellSettings) -> Amount {
    if meal.mass <= 0.0 {
        return Amount::default();
    }
    let before = well.mass;
    let [across_rows, across_cols, along] = well.spin;
    let (growth, along) = kerr::feed(along, meal.mass / before);
    // Clamped because, for a tiny meal, rounding error would be mistaken for light.
    let light = (1.0 - (growth - 1.0) * before / meal.mass).clamp(0.0, kerr::MAX_EFFICIENCY);
    let kept = meal * (1.0 - settings.light_scale * light);
    well.eddington = meal.mass * settings.e_fold / before;
    well.set_amount(well.amount() + kept);
    well.suns *= well.mass / before;
    // Spin is angular momentum over mass squared, so its tilted part shrinks by the square of the growth.
    let spin = [across_rows / (growth * growth), across_cols / (growth * growth), along];
    well.spin = spin.map(|part| part * (Well::MAX_SPIN / spin_size(spin)).min(1.0));
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use approx::assert_relative_eq;
    use nullwell_core::settings::SettingsGroup;
    use nullwell_model::Vector;

    #[test]
    fn a_meal_grows_a_well_by_bardeens_law_and_draws_its_spin_to_the_normal() {
        let mut well = Well { mass: 100.0, suns: 1e8, spin: [0.72, 0.0, 0.0], ..Well::default() };
        let kept =
            eat(&mut well, Amount::moving(21.503_980_984, Vector::new(6.0, 0.0)), &WellSettings::at_level(6));
        assert_relative_eq!(
            &[kept.mass, well.mass, well.suns, well.velocity.row][..],
            &[20.0, 120.0, 1.2e8, 1.0][..],
            max_relative = 1e-7
        );
        assert_relative_eq!(&well.spin[..], &[0.5, 0.0, 0.516_862_51][..], max_relative = 1e-7);
    }
}
