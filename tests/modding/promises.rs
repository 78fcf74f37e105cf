//! What is documented holds inside a handler, and what has no effect says so.

use crate::desk::{Desk, SMALL, live, universe_with};
use nullwell::model::Wells;
use nullwell::script::{ModFiles, Watcher};
use nullwell::session::{Family, Options, Request, Session};
use std::time::Instant;

#[test]
fn wells_are_in_order_and_ranked_wherever_a_mod_asks() {
    let mut life = universe_with(
        "local function own(well) return well.mass / (if well.kind == 'stellar' then settings.wells.star_mult else 1) end
        local function check()
            local wells, ranked = world.wells(), {}
            for place, well in wells do
                assert(place == 1 or wells[place - 1].mass >= well.mass, 'not heaviest first')
                ranked[well.rank] = well
            end
            for rank = 2, #wells do assert(own(ranked[rank - 1]) >= own(ranked[rank]), 'a rank is stale') end
            if #wells > 0 then assert(world.well(wells[#wells].id).rank == wells[#wells].rank) end
            return wells
        end
        on('well_born', check) on('merger', check)
        on('step', function(now)
            local wells = check()
            if now.step % 50 == 0 and #wells > 1 then world.change_well({ id = wells[#wells].id, mass = 2 * wells[1].mass }) check() end
        end)",
    );
    live(&mut life, 300);
    let wells = life.snapshot().read::<Wells>();
    assert!(wells.len() > 20);
    assert!(wells.by_rank().into_iter().eq(wells.heaviest_first(&life.snapshot().settings())));
}

#[test]
fn a_handler_can_put_its_own_switch_back_and_is_told_once_of_what_it_cannot_change() {
    let desk = Desk::new();
    desk.write(
        "b.lua",
        "setting('b.go', { default = false })
        on('step', function()
            if settings.b.go then settings.b.go = false print('went') end
            settings.gravity.g = 0
        end)",
    );
    let told =
        desk.run(0, &format!("run {SMALL} --mod b.lua --set b.go=true --set gravity.g=1e-5 --steps 5")).1;
    assert_eq!(told, "went\nb.lua:4: gravity.g stays 0.00001, as set by --set\n");
}

#[test]
fn a_setting_whose_time_has_passed_says_so() {
    let desk = Desk::new();
    let outcome = desk.outcome("--steps 140 --set matter.swirl=0.1 --save mid.nullwell");
    assert_eq!(desk.json("run mid.nullwell --steps 0 --set matter.swirl=0.1"), outcome);
    desk.write("late.lua", "on('step', function() settings.protos.count = 9 end)");
    for (code, options, words) in [
        (1, "mid.nullwell --set matter.swirl=1", "matter.swirl has no effect after the Physical Nova"),
        (0, "mid.nullwell --mod late.lua", "late.lua:1: protos.count has no effect after the Data Nova"),
        (0, "binary --set matter.swirl=1", "this life starts after it"),
    ] {
        let told = desk.run(code, &format!("run {options} --steps 2")).1;
        assert_eq!(told.matches(words).count(), 1, "{told}");
    }
}

#[test]
fn a_rewind_to_before_a_save_says_that_the_mod_is_not_in_force() {
    let desk = Desk::new();
    let files = ModFiles::find([desk.write("a.lua", "store.x = 1").path("a.lua")], []).unwrap();
    let mut family = Family::new(nullwell::app().maker(), 1, 3).unwrap();
    (0..5).for_each(|_| _ = family.timeline_mut().step());
    let mut session =
        Session::new(family, Options { watcher: Some(Watcher::new(files)), ..Options::default() });
    session.tick(Instant::now());
    assert!(session.status().watching[0].to_string().starts_with("Watching"));
    session.ask(Request::Seek(2));
    while session.is_busy() {
        session.tick(Instant::now());
    }
    assert!(session.status().watching[0].to_string().contains("Save it again"));
}

#[test]
fn check_does_not_vouch_for_what_never_ran() {
    let desk = Desk::new();
    desk.write("a.lua", "on('step', function() end)\non('other.event', function() oops() end)");
    let (verdict, told) = desk.run(0, &format!("check a.lua {SMALL} --set field.lifetime=50"));
    assert!(
        !verdict.contains("is sound") && told.contains(r#"a.lua:2: on("other.event") never ran"#),
        "{verdict}{told}"
    );
}
