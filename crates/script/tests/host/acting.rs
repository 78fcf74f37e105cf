use crate::comets::{Sighted, Universe, assert_fails};
use approx::assert_relative_eq;
use nullwell_model::{Ledger, Life, Parcel, Parcels, Vector, Well, Wells};
use serde_json::json;

#[test]
fn mods_act_ask_and_hear() {
    let mut universe = Universe::with(
        "on('step', function() world.throw({ mass = 2 }) world.throw(3, { 1, 0 }) end)
        on('sighted', function(comet) print(comet.mass, world.comets()[2].tail) end)",
    );
    assert_eq!(universe.run(1).printed(), ["2\t{ 1, 0 }", "3\t{ 1, 0 }"]);
}

#[test]
fn ten_reloads_leave_one_handler_and_the_store() {
    let mut universe = Universe::new();
    for _ in 0..10 {
        universe.load("a", "store.n = store.n or 0 on('step', function() store.n += 1 end)").unwrap();
        universe.run(1);
    }
    assert_eq!(universe.store("a"), json!({ "n": 10 }));
}

#[test]
fn mods_send_events_to_mods_and_plugins() {
    let mut universe = Universe::with("on('step', function() emit('a.ping', { size = 4 }) end)");
    universe.load("b", "on('a.ping', function(ping) emit('sighted', { mass = ping.size }) end)").unwrap();
    assert_eq!(universe.run(1).events::<Sighted>(), [Sighted { mass: 4.0 }]);
}

#[test]
fn bad_requests_are_refused_where_they_are_made() {
    for (request, words) in [
        ("world.throw({ mass = 0 / 0 })", "throw.mass must be a finite number"),
        ("world.throw(math.huge)", "mass must be a finite number"),
        ("world.throw({ mass = 1, tial = {} })", "did you mean `tail`?"),
        ("world.throw({})", "missing field `mass`"),
        ("world.trow(1)", "did you mean `throw`?"),
        ("world.configure({})", "no world function"),
        ("emit('begun')", "only the universe"),
        ("on('step', print)", "only while a mod loads"),
    ] {
        assert_fails(&format!("on('step', function()\n{request}\nend)"), 2, words);
    }
    assert_fails("world.comets()", 1, "no world yet");
}

#[test]
fn the_console_answers_acts_and_remembers() {
    let mut universe = Universe::new();
    assert_eq!(universe.console("x = { 20, a = 'b' }").text, "");
    assert_eq!(universe.console("x[1] + 1, x").text, "21\t{ [1] = 20, a = \"b\" }");
    universe.console("settings.gravity.g = 2");
    assert_eq!(universe.setting("gravity.g"), 2.0);
    let reply = universe.console("world.throw(1) print('thrown') error('no')");
    assert_eq!((reply.text.as_str(), reply.failed), ("thrown\nconsole:1: no", true));
    assert_eq!(universe.sky().comets.len(), 1);
}

#[test]
fn forces_push_their_own_bodies_and_are_booked() {
    let mut universe = Universe::with(
        "forces.wind = { on = 'gas', field = function(row, col) return 0, row / 8 end }
        forces.tide = { on = 'wells', field = function(row, col) return col, 0 end }
        settings.matter.turning = 0",
    );
    universe.0.begin();
    let world = universe.0.world();
    let spot = world.read::<Life>().torus.spot(Vector::new(5.0, 9.0));
    for species in ["gas", "stars"] {
        world.write::<Parcels>().add(species, [Parcel { spot, velocity: [0.0; 2], mass: 2.0, since: 0 }]);
    }
    world.write::<Wells>().insert(Well { at: Vector::new(1.0, 0.25), mass: 8.0, ..Well::default() });

    let snapshot = universe.run(2).0.snapshot();
    assert_relative_eq!(snapshot.read::<Parcels>().velocities[0][1], 1.25);
    assert_eq!(snapshot.read::<Parcels>().velocities[1], [0.0; 2], "the star is not gas");
    assert_eq!(Ledger::held(snapshot).momentum, Vector::new(4.0, 2.5));
    assert_eq!(snapshot.read::<Ledger>().added.momentum, Vector::new(4.0, 2.5));

    universe.load("a", "\nforces.x = { on = 'wells', field = function() return 0 / 0, 0 end }").unwrap();
    assert!(universe.run(1).failures()[0].starts_with("a.lua:2: a field must return two numbers"));
    assert_fails("forces.x = { on = 'gass', field = print }", 1, "did you mean `gas`?");
}
