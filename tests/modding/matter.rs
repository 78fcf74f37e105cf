//! A mod's species, its work by region, its data on wells, and its metrics.

use crate::desk::{Desk, ROUGH, console, live, universe_with};
use crate::support::*;
use approx::assert_relative_eq;
use nullwell::core::{Random, Simulation};
use nullwell::model::{Parcel, Parcels};
use nullwell::script::{LoadMod, ModSource, SwitchMod};

/// An empty level 4 universe with no gravity, and a mod.
fn still(text: &str) -> Simulation {
    let mut simulation = universe_with(&format!("settings.gravity.g = 0 species.dust = {{}} {text}"));
    console(&mut simulation, "world.skip_to_matter()");
    simulation
}

#[track_caller]
fn number(simulation: &mut Simulation, expression: &str) -> f64 {
    console(simulation, expression).parse().unwrap()
}

#[test]
fn regions_wrap_and_all_that_is_done_to_them_is_booked() {
    let mut simulation = still("");
    let corner = "row = 0, col = 0, radius = 5";
    console(
        &mut simulation,
        &format!("world.add_matter({{ species = 'dust', mass = 100, count = 1000, {corner} }})"),
    );
    console(
        &mut simulation,
        "world.add_parcels({ species = 'gas', parcels = { { row = 63, col = 127, mass = 7 }, { row = 30, col = 30, mass = 9 } } })",
    );
    assert_relative_eq!(
        number(&mut simulation, &format!("world.matter({{ {corner} }}).mass")),
        107.0,
        epsilon = 1e-4
    );

    assert_eq!(
        number(
            &mut simulation,
            &format!("world.tint_matter({{ species = 'gas', color = '#f00', {corner} }})")
        ),
        7.0
    );
    console(
        &mut simulation,
        &format!("world.convert_matter({{ to = 'stars', share = 0.5, species = 'dust', {corner} }})"),
    );
    assert_relative_eq!(
        number(&mut simulation, "world.matter({ species = 'stars' }).count"),
        500.0,
        epsilon = 50.0
    );
    assert_eq!(number(&mut simulation, "world.convert_matter({ to = 'dust', tinted = '#f00' })"), 7.0);
    console(
        &mut simulation,
        &format!("world.push_matter({{ v_col = 0.01, outward = 0.02, around = 0.03, {corner} }})"),
    );
    let ring =
        "world.profile({ id = world.spawn_well(0, 0, 1), radius = 5, rings = 1, species = 'stars' })[1]";
    assert_relative_eq!(number(&mut simulation, &format!("{ring}.around")), 0.03, epsilon = 1e-3);
    assert_relative_eq!(number(&mut simulation, "world.flow_at(30, 30).density"), 9.0, epsilon = 1e-4);
    assert_eq!(number(&mut simulation, "world.remove_matter({ species = 'gas' })"), 9.0);

    live(&mut simulation, 25);
    assert_eq!(number(&mut simulation, "world.matter({ species = 'dust', tinted = '#f00' }).mass"), 7.0);
    assert_books_close(simulation.snapshot());
}

#[test]
fn to_add_and_take_parcels_keeps_each_with_its_species_and_tint() {
    let mut random = Random::keyed("parcels", &[]);
    let mut parcels = Parcels::default();
    let names = ["a", "b", "c"];
    let mut expected = Vec::new();
    for since in 0..400 {
        let species = random.index(3);
        let tint = [since as u8, 0, 0, 1].map(|part| part * u8::from(since > 50));
        parcels.add_tinted(
            names[species],
            [(Parcel { spot: [0; 2], velocity: [0.0; 2], mass: 1.0, since }, tint)],
        );
        expected.push((since, names[species], tint));
        let doomed: Vec<_> = (0..parcels.len()).filter(|_| random.chance(0.01)).collect();
        let taken = parcels.take(&doomed);
        expected.retain(|(since, ..)| taken.iter().all(|(parcel, _)| parcel.since != *since));
    }
    let parcels = &parcels;
    let each = parcels
        .runs()
        .flat_map(|(name, run)| run.map(move |index| (parcels.since[index], name, parcels.tint(index))));
    let mut found: Vec<_> = each.collect();
    found.sort();
    assert_eq!(found, expected);
}

#[test]
fn a_conversion_keeps_its_rate_and_its_conditions() {
    let left = |conditions: &str| {
        let mut simulation = still(&format!(
            "species.ash = {{}} conversions.burn = {{ from = 'dust', to = 'ash', rate = 0.01, {conditions} }}"
        ));
        console(&mut simulation, "world.add_matter({ species = 'dust', mass = 8192, count = 20000 })");
        live(&mut simulation, 100);
        number(&mut simulation, "world.matter({ species = 'dust' }).mass") / 8192.0
    };
    assert_relative_eq!(left(""), 0.99f64.powi(100), epsilon = 0.01);
    assert_relative_eq!(left("older_than = 50"), 0.99f64.powi(50), epsilon = 0.01);
    assert_relative_eq!(left("denser_than = 20"), 1.0, epsilon = 1e-4);
    assert_relative_eq!(left("thinner_than = 0.1, density_of = 'gas'"), left(""));
}

#[test]
fn a_species_outlasts_its_mod_and_an_older_mod_may_use_the_new_names() {
    let mut simulation = still("species.dust = { pulls = false }");
    console(&mut simulation, "world.add_matter({ species = 'dust', mass = 1 })");
    simulation.apply(SwitchMod { name: "a".into(), on: false }).unwrap();
    assert!(!simulation.snapshot().read::<Parcels>().by_species(simulation.snapshot())[0].0.pulls);

    let older = "species, conversions, metric = { 1 }, 2, 3 on('step', function() store.sum = species[1] + conversions + metric end)";
    simulation.apply(LoadMod { source: ModSource::single("older", older) }).unwrap();
    live(&mut simulation, 1);
    assert_eq!(simulation.snapshot().read::<nullwell::script::Stores>().to_json("older")["sum"], 6);
}

#[test]
fn a_slip_names_its_line_and_cause() {
    let desk = Desk::new();
    for (text, words) in [
        ("species.dust = { colour = '#fff' }", "unknown field `colour`"),
        ("species.gas = {}", "built in"),
        ("species.dust = { drag = 2 }", "from 0 to 1"),
        ("conversions.a = { from = 'gass', to = 'stars', rate = 1 }", "did you mean `gas`"),
        ("forces.a = { on = { 'gas', 'dust' }, field = print }", "no species `dust`"),
        ("metric('mass', print)", "dots between"),
        ("metric('a.b', function() return 'many' end)", "must return a number"),
        ("on('step', function() world.matter({ species = 'star' }) end)", "did you mean `stars`"),
        ("on('step', function() world.remove_matter({ row = 1, col = 1 }) end)", "`radius`"),
        ("claim_key('q', 'Quack')", "stay the player's"),
        ("claim_key('Left', 'Turn')", "one of left"),
    ] {
        let error =
            desk.write("a.lua", &format!("\n{text}")).run(1, &format!("run {ROUGH} --steps 1 --mod a.lua")).1;
        assert!(error.contains("a.lua:2: ") && error.contains(words), "{text}\n{error}");
    }
}

#[test]
fn a_life_has_at_most_16_added_species() {
    let mut simulation = still("");
    let load = |count: u32| LoadMod {
        source: ModSource::single("b", &format!("for i = 1, {count} do species[`s{{i}}`] = {{}} end")),
    };
    assert!(simulation.apply(load(16)).unwrap_err().0.contains("may have at most 16 species"));
    simulation.apply(load(15)).unwrap();
}

#[test]
fn a_force_may_name_several_kinds_and_is_told_which_well() {
    let mut simulation = still(
        "forces.a = { on = { 'dust', 'stars', 'wells' }, field = function(_, _, _, _, id) return 0, 0.001 * (id or 5) end }",
    );
    console(&mut simulation, "world.spawn_well(1, 1, 1) world.spawn_well(20, 1, 1)");
    console(
        &mut simulation,
        "for _, species in { 'dust', 'stars', 'gas' } do world.add_matter({ species = species, mass = 1, count = 1 }) end",
    );
    live(&mut simulation, 1);
    assert_eq!(wells(&simulation).iter().map(|well| well.velocity.col).collect::<Vec<_>>(), [0.001, 0.002]);
    for (species, speed) in [("dust", 0.005), ("stars", 0.005), ("gas", 0.0)] {
        assert_relative_eq!(
            number(&mut simulation, &format!("world.matter({{ species = '{species}' }}).v_col")),
            speed,
            epsilon = 1e-6
        );
    }
    assert_books_close(simulation.snapshot());
}

#[test]
fn data_follows_a_well_through_a_merger_and_goes_with_it() {
    let mut simulation = still(
        "on('physical_nova', function() world.spawn_well(9, 9, 20) end)
        on('well_born', function(well) world.set_well_data(well.id, 'a.by', well.placed_by or 'nobody') end)",
    );
    simulation.apply(at(9.0, 9.0, 10.0)).unwrap();
    assert_eq!(console(&mut simulation, "`{world.placer_of(1)} {world.placer_of(2)}`"), "a player");
    console(&mut simulation, "world.set_well_data(2, 'a.cargo', { 4, 5 })");
    live(&mut simulation, 1);
    assert_eq!(
        console(
            &mut simulation,
            "`{world.well_data(1)['a.by']} {world.well_data(1)['a.cargo'][2]} {next(world.well_data(2))}`"
        ),
        "a 5 nil"
    );
    assert_eq!(console(&mut simulation, "world.remove_well(1) return #world.wells_with('a.by')"), "0");
    assert_eq!(console(&mut simulation, "(next(world.well_data(1)))"), "nil");
}

#[test]
fn a_metric_is_in_the_report_the_series_and_sweeps_and_changes_nothing() {
    let desk = Desk::new();
    desk.write("a.lua", "metric('a.twice', function() return 2 * world.life().step end) metric('a.none', function() return 0 / 0 end)");
    let run = |options: &str| desk.json(&format!("run {ROUGH} --steps 165 {options}"));
    let report = run("--mod a.lua --series-out s.csv");
    assert_eq!(
        (&report["a.twice"], &report["a.none"], &report["hash"]),
        (&330.0.into(), &().into(), &run("")["hash"])
    );
    let series = desk.read("s.csv");
    assert!(series.contains("top_share,a.twice,a.none\n") && series.ends_with(",320.0,\n"), "{series}");

    for _ in ["at first", "going on"] {
        let out =
            desk.run(0, "sweep --level 3 --steps 5 --seeds 2 --vary gravity.g=1,2 --mod a.lua --out t.csv").0;
        assert!(out.contains("a.twice 10") && desk.read("t.csv").contains(",a.twice,a.none,"), "{out}");
    }
}
