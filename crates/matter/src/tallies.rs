//! The counts shown beside the sliders of matter's thresholds.

use crate::MatterSettings;
use crate::surveys::cached_flow_mesh;
use nullwell_core::Snapshot;
use nullwell_model::{Life, Species, Wells};

pub(crate) fn tally_dense_gas(snapshot: &Snapshot) -> String {
    let settings = snapshot.settings::<MatterSettings>();
    let gas = cached_flow_mesh(snapshot, Some(Species::GAS));
    let cells = snapshot.read::<Life>().torus.cells();
    let above = |times: f64| {
        let densities = gas.nodes().iter().map(|node| f64::from(node.z));
        densities
            .filter(|density| *density > times * settings.mass / cells as f64)
            .fold(0.0, |sum, density| sum + density)
    };
    let [dense, stiff] = [settings.dense, settings.stiff_above]
        .map(|times| 100.0 * above(times) / above(0.0).max(f64::MIN_POSITIVE));
    format!("About {dense:.0}% of the gas is dense, and {stiff:.0}% stiff")
}

pub(crate) fn tally_galaxies(snapshot: &Snapshot) -> String {
    let min_mass = snapshot.settings::<MatterSettings>().galaxy_mass;
    let count = snapshot.read::<Wells>().iter().filter(|well| well.heart && well.galaxy >= min_mass).count();
    format!("Galaxies: {count}")
}
