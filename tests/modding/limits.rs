//! A mod that is slow or greedy, as each command and the timeline meet it.

use crate::desk::{Desk, SMALL, universe_with};
use crate::support::heard;
use nullwell::core::Simulation;
use nullwell::script::{LoadMod, ModFailed, ModSource};
use nullwell::timeline::{self, Timeline};

/// It overruns in step 5, and at once.
const GREEDY: &str = "on('step', function(now) if now.step == 5 then table.create(6e7, 1) end end)";

#[test]
fn run_and_sweep_exit_with_1_and_name_the_mod() {
    let desk = Desk::new();
    desk.write(
        "slow.lua",
        "on('step', function() local a = string.rep('a', 2e7) for _ = 1, 1e6 do a:upper() end end)",
    );
    for line in [format!("run {SMALL} --json"), "sweep --level 3 --seeds 1 --vary gravity.g=1,2".into()] {
        let (out, error) = desk.run(1, &format!("{line} --mod slow.lua"));
        assert!(
            out.is_empty() && error.contains("slow.lua:1: the mod was stopped: it took too long"),
            "{error}"
        );
    }
}

#[test]
fn a_run_in_which_a_mod_was_set_aside_replays_and_one_that_cannot_be_lived_here_says_why() {
    let desk = Desk::new();
    let outcome = desk.write("a.lua", GREEDY).outcome("--watch --mod a.lua --steps 9 --save s.nullwell");
    assert_eq!(desk.json("replay s.nullwell"), outcome);

    // As if it came from a machine with no such limit.
    let mut save = timeline::read(&std::fs::read(desk.path("s.nullwell")).unwrap()).unwrap();
    save.universes[0].branch.log.last_mut().unwrap().step += 3;
    std::fs::write(desk.path("s.nullwell"), timeline::write(&save).unwrap()).unwrap();
    assert!(desk.run(1, "replay s.nullwell").1.contains("a.lua:1: the mod was stopped"));
}

#[test]
fn a_timeline_rewinds_through_an_overrun() {
    let mut timeline = Timeline::new(nullwell::app().simulation(1, 3).unwrap(), &[]);
    timeline.edit(|simulation| simulation.apply(LoadMod { source: ModSource::single("a", GREEDY) })).unwrap();
    (0..10).for_each(|_| assert_eq!(timeline.step(), None));
    let end = (timeline.snapshot().step(), timeline.snapshot().hash());
    timeline.seek(2).and_then(|()| timeline.seek(9)).unwrap();
    assert_eq!(((9, timeline.snapshot().hash()), timeline.kept().len()), (end, 0));
}

#[test]
fn a_limit_holds_by_every_route() {
    let desk = Desk::new();
    for (text, words) in [
        ("settings.matter.resolution = 0.01", "may set matter.resolution from"),
        ("settings.mergers.partners = 1000", "may set mergers.partners from 1 to 64"),
        ("settings.matter.parcels = 5e7", "may set matter.parcels from 0 to 2000000"),
        ("settings.gravity.softening = 0.01", "may set gravity.softening from 0.125"),
        ("for i = 1, 5000 do forces[`f{i}`] = { on = 'gas', field = print } end", "at most 100 forces"),
        (
            "function rules.look.overlay() return table.create(9000, { shape = 'ring', row = 1, col = 1, radius = 0, width = 100 }) end",
            "cover the field",
        ),
        (
            "function rules.field.fold_radius() return 500 end on('begun', function() world.skip_to_matter() world.place_wells({ wells = table.create(500, { row = 1, col = 1, mass = 1 }) }) end)",
            "with so many wells",
        ),
        (
            "on('start', function() local id = world.spawn_well(1, 1, 1) for i = 1, 99 do world.set_well_data(id, `a.{i}`, 1) end end)",
            "may keep 64 values",
        ),
        ("for i = 1, 1e5 do on('step', print) end", "at most 10000 handlers"),
        (
            "on('step', function() emit('a.' .. string.rep('x', 1e6)) end)",
            "a name may have at most 200 bytes",
        ),
        (
            "function rules.look.overlay() return table.create(5000, { shape = 'glow', row = 1, col = 1, radius = 100 }) end",
            "cover the field",
        ),
    ] {
        let error = desk
            .write("a.lua", text)
            .run(1, &format!("run {SMALL} --steps 1 --png a.png --size 64x64 --mod a.lua"))
            .1;
        assert!(error.contains("a.lua:1: ") && error.contains(words), "{text}\n{error}");
    }
}

#[test]
fn a_stroke_that_a_mod_cannot_pay_for_is_not_begun() {
    let cells = |simulation: &Simulation| simulation.snapshot().read::<nullwell::field::Painted>().0.count();
    let mut modded = universe_with(
        "on('step', function()
            local points = {} for i = 1, 9000 do points[i] = { row = i % 2 * 30, col = i % 2 * 60 } end
            world.paint({ points = points, radius = 16 })
        end)",
    );
    let mut plain = universe_with("");
    [&mut modded, &mut plain].into_iter().for_each(Simulation::step);
    assert_eq!(cells(&modded), cells(&plain));
}

#[test]
fn wells_that_come_and_go_cannot_fill_the_chronicle() {
    let mut simulation = universe_with("on('step', function() world.spawn_well(1, 1, 1) end)");
    simulation.begin();
    let mut stored = simulation.snapshot().store();
    let added = stored.states.iter_mut().find(|state| state.name == "wells_added_by_mods").unwrap();
    // 499,999, as postcard writes it.
    added.bytes = vec![0x9f, 0xc2, 0x1e];
    let blank = nullwell::app().simulation(1, 4).unwrap().snapshot().clone();
    simulation.restore(blank.filled_with(stored, &Default::default()).unwrap(), Vec::new());
    let mut failures = || {
        simulation.step();
        heard::<ModFailed>(&mut simulation)
    };
    assert_eq!(failures(), []);
    assert!(failures()[0].1.message.contains("more than 500000 wells"));
}
