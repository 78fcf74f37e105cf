use crate::support::*;
use approx::assert_relative_eq;
use nullwell::model::events::ProtoFailed;
use nullwell::model::{Epoch, Lit, Torus, WebDensity};
use nullwell::protos::Protos;
use serde_json::json;

#[test]
fn protos_form_pulse_by_pulse_at_the_densest_places_seven_cells_apart() {
    let mut simulation = universe(3, 6, json!({ "protos.dimensions": 64 }));
    run_until(&mut simulation, Epoch::Proto);
    steps(&mut simulation, 70);
    // At pulse 432 the overflow is 433² ÷ 131,072 − 1 = 0.4304 of χ, and all have formed by 0.85.
    assert_eq!(simulation.snapshot().read::<Protos>().standing.len(), 203);
    steps(&mut simulation, 78);

    let protos = simulation.snapshot().read::<Protos>().standing.clone();
    let torus = Torus::with_rows(256);
    assert_eq!(protos.len(), 400);
    assert!(protos.iter().all(|a| protos.iter().all(|b| a.id == b.id || torus.distance(a.at, b.at) >= 7.0)));
    let web = WebDensity::new(&simulation.snapshot().read::<Lit>(), 3.0).mesh;
    let density = |place: usize| f64::from(web[[protos[place].at.row as u32, protos[place].at.col as u32]]);
    assert_eq!(density(0), f64::from(web.nodes().iter().copied().fold(0.0, f32::max)));
    assert_relative_eq!(
        protos[399].mass / protos[0].mass,
        (density(399) / density(0)).powi(12),
        max_relative = 1e-9
    );
}

#[test]
fn one_in_eight_fails_before_the_physical_nova() {
    let mut failures = Vec::new();
    for seed in 1..=10 {
        let mut simulation = universe(seed, 5, json!({ "matter.parcels": 10 }));
        run_until(&mut simulation, Epoch::Physical);
        failures.extend(heard::<ProtoFailed>(&mut simulation));
    }
    // 4,000 protos at 2⁻³: 500, with a deviation of 21.
    assert!((437..=563).contains(&failures.len()), "{}", failures.len());
    assert!(failures.iter().all(|(step, _)| *step < 255));
}

#[test]
fn survivors_become_sites_that_hold_eighteen_percent_and_are_not_ranked() {
    let mut simulation = universe(1, 6, json!({ "wells.birth_rate": 0 }));
    run_until(&mut simulation, Epoch::Physical);
    let sites = wells(&simulation);
    let protos = simulation.snapshot().read::<Protos>().clone();
    assert_eq!((sites.len() as u64, protos.standing.len()), (protos.formed - protos.failed, 0));
    assert!(sites.iter().all(|site| site.is_site() && site.rank == 0));
    assert_relative_eq!(sites.iter().map(|site| site.mass).sum::<f64>(), 5400.0, max_relative = 1e-7);
}
