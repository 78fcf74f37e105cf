//! No setting is dead, and none breaks a life. The looks have their like in `pictures`.

use crate::support::*;
use nullwell::core::settings::{Declaration, Kind};
use nullwell::core::{Configure, Rules, Value};
use nullwell::model::{Ledger, Wells};
use nullwell::scene::{Scene, Shot, Viewport};
use nullwell::script::{LoadMod, ModSource, SwitchMod};
use rayon::prelude::*;
use serde_json::json;

/// The ends of a setting's range, or its other choices.
fn extremes(declaration: &Declaration) -> Vec<Value> {
    let values = match (&declaration.kind, declaration.range) {
        // The ends that cost gigabytes are lived by `benches/scaling.rs`.
        (_, Some((least, _))) if declaration.name == "matter.parcels" => vec![least.into(), 50_000.into()],
        (_, Some((least, most))) => vec![least.into(), most.into()],
        (Kind::Choice(words), _) => words.iter().map(|word| word.as_str().into()).collect(),
        (Kind::Switch, _) => vec![true.into(), false.into()],
        _ => vec![json!([{ "name": "Only", "from": 0, "color": "#fff" }])],
    };
    values.into_iter().filter(|value| *value != declaration.default).collect()
}

/// Lives a short life in which everything happens, and gives a digest of all that could be seen of it.
fn digest(change: Option<Configure>, has_mod: bool) -> Vec<u64> {
    let mut simulation = universe(
        2,
        4,
        json!({ "matter.parcels": 1200, "protos.count": 150, "matter.resolution": 1, "halos.size": 4, "matter.expansion": 0.02, "field.lifetime": 330, "field.sources": 12, "matter.star_rate": 0.02, "matter.death_rate": 0.003, "wells.birth_rate": 0.05, "gravity.softening": 1, "mergers.inspiral_every": 20, "ripples.trains": 999 }),
    );
    // The halos' light takes long at this size. It is no part of the digest, and only their laws bear on it.
    let is_of_halos = |name: &str| name.starts_with("halos.") || name.starts_with("gravity.");
    if !change.as_ref().is_some_and(|change| is_of_halos(&change.assignments[0].name)) {
        tune(&mut simulation, json!({ "look.halos.glow": 0, "look.halos.cores": 0 }));
    }
    change.map(|change| simulation.apply(change).unwrap());
    let source = ModSource::single(
        "eager",
        "function rules.mergers.merges(pair, default) return default(pair) or pair.distance > 9 and pair.b.mass > 9000 end",
    );
    let mut seen = Vec::new();
    for round in 0..12 {
        steps(&mut simulation, 40);
        if round == 6 {
            let crowd = (0..30).map(|place| at(30.0 + 0.01 * f64::from(place * 7 % 30), 9.0, 1.0));
            let fast = [(0.0, 1.0), (1.0, -1.0)].map(|(row, way)| nullwell::wells::SpawnWell {
                v_col: 5.0 * way,
                ..at(50.0 + row, 60.0 - 2.5 * way, 1.0)
            });
            let wells = crowd.chain(fast).chain([at(9.0, 9.0, 9500.0), at(9.0, 10.0, 9000.0)]).collect();
            simulation.apply(nullwell::wells::PlaceWells { wells }).unwrap();
            if has_mod {
                simulation.apply(LoadMod { source: source.clone() }).unwrap();
                steps(&mut simulation, 2);
                simulation.apply(SwitchMod { name: "eager".into(), on: false }).unwrap();
            }
        }
        let snapshot = simulation.snapshot();
        let scene = Scene::compose(&Shot::new(snapshot, &Rules::default(), Viewport::new(64, 36)));
        seen.extend([snapshot.hash(), scene.sprites.len() as u64]);
        assert!(
            Ledger::mass_error(snapshot) < 1e-6
                && snapshot.read::<Wells>().iter().all(|well| well.velocity.length().is_finite())
        );
    }
    let first = wells(&simulation).into_iter().find(|well| well.rank == 1);
    seen.extend(first.and_then(|well| {
        simulation.world().ask("child_of", &json!({ "id": well.id })).unwrap()["level"].as_u64()
    }));
    seen
}

#[test]
fn every_setting_changes_a_life_and_at_either_end_of_its_range_the_life_goes_on() {
    let settings = small(1).snapshot().all_settings();
    let plain = [false, true].map(|has_mod| digest(None, has_mod));
    let of_the_universe: Vec<_> = settings
        .iter()
        .map(|setting| &setting.declaration)
        .filter(|declaration| !declaration.name.starts_with("look."))
        .collect();
    let is_dead = |declaration: &&&Declaration| {
        // This one tells only which pairs a mod is asked about.
        let has_mod = declaration.name == "mergers.extra_reach";
        let digest_with = |value: Value| {
            let change = Configure::live(&declaration.name, value.clone());
            let outcome = std::thread::spawn(move || on_threads(1, || digest(Some(change), has_mod))).join();
            outcome.unwrap_or_else(|_| panic!("{} = {value}", declaration.name))
        };
        extremes(declaration)
            .into_iter()
            .map(digest_with)
            .filter(|digest| *digest != plain[usize::from(has_mod)])
            .count()
            == 0
    };
    let pool = rayon::ThreadPoolBuilder::new().build().unwrap();
    let dead: Vec<_> = pool.install(|| {
        of_the_universe.par_iter().filter(is_dead).map(|declaration| &declaration.name).collect()
    });
    assert!(dead.is_empty(), "{dead:?}");
}
