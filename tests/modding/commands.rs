use crate::desk::{Desk, ROUGH, SMALL};

#[test]
fn new_writes_a_mod_that_checks_and_never_overwrites() {
    let desk = Desk::new();
    for name in ["gravity", "2nd-try"] {
        desk.run(0, &format!("new {name}"));
        assert!(desk.run(0, &format!("check {name} {ROUGH}")).0.contains("is sound"));
    }
    assert!(std::fs::read_to_string(desk.path("gravity/nullwell.d.luau")).unwrap().contains("quasar_ratio"));
    assert!(desk.write("gravity/init.lua", "mine").run(1, "new gravity").1.contains("exists already"));
    assert_eq!(std::fs::read_to_string(desk.path("gravity/init.lua")).unwrap(), "mine");
}

#[test]
fn check_finds_faults_at_load_in_the_life_and_in_drawing() {
    for fault in [
        "settings.gravity.gg = 1",
        "on('merger', function(merger) print(merger.nothing.here) end)",
        "function rules.look.overlay() return { { shape = 'square' } } end",
    ] {
        let (_, error) =
            Desk::new().write("a.lua", &format!("\n{fault}")).run(1, &format!("check a.lua {ROUGH}"));
        assert!(error.contains("a.lua:2: "), "{error}");
    }
}

#[test]
fn a_plain_run_gives_no_result_from_a_mod_that_fails() {
    for fault in ["error('no')", "on('step', function() while true do end end)"] {
        let (out, error) =
            Desk::new().write("a.lua", fault).run(1, &format!("run {SMALL} --json --mod a.lua"));
        assert!(out.is_empty() && error.contains("a.lua:1: "), "{out}{error}");
    }
}

#[test]
fn a_mod_gives_the_hash_of_the_same_values_from_the_command_line() {
    let desk = Desk::new();
    desk.write("a.lua", "settings.gravity.g *= 2 settings.look.background = '#fff' print('hello')");
    assert_eq!(desk.outcome("--steps 400 --mod a.lua"), desk.outcome("--steps 400 --set gravity.g*=2"));
}

#[test]
fn pairs_order_is_the_same_in_every_process() {
    let desk = Desk::new();
    desk.write(
        "a.lua",
        "on('physical_nova', function()
            for name, col in pairs({ north = 1, south = 30, east = 60, west = 90, [2.5] = 120 }) do
                world.spawn_well(math.random(60), col, #tostring(name))
            end
        end)",
    );
    let [one, two] =
        [1, 2].map(|threads| desk.outcome(&format!("--steps 200 --mod a.lua --threads {threads}")));
    assert_eq!(one, two);
}

#[test]
fn check_names_the_field_at_fault_and_lists_what_a_mod_did() {
    let desk = Desk::new();
    let overlay = |marks: &str| format!("function rules.look.overlay(): any return {{ {marks} }} end");
    for (text, code, told) in [
        (
            overlay(r#"{ row = 1, col = 1 }, { shape = "readout", text = 2.5 }"#),
            1,
            "entry 2: `text`: found the number `2.5`, expected a string",
        ),
        (overlay(r#"{ shape = "line", row = 3, col = 4 }"#), 1, "a line needs `to_row`"),
        (overlay(r#"{ shape = "readout", text = "Score 3" }"#), 0, "readout: Score 3"),
        (
            r#"on("data_nova", function() emit("m.won", {}) world.add_find({ title = "Won" }) end)"#.into(),
            0,
            "event: m.won (×1)\nfind: Won (×1)",
        ),
    ] {
        let error = desk.write("m.lua", &text).run(code, "check m.lua --set field.lifetime=1").1;
        assert!(error.contains(told), "{error}");
    }
}
