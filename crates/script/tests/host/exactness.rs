use crate::comets::{Universe, assert_fails};
use nullwell_core::{Configure, State, World};
use nullwell_script::{Mods, Stores};

/// It leans on all that could differ in a rebuilt state: what it saw at load, key order, shared tables.
const RESTLESS: &str = "
    local began_with, luck, ratio = store.count or 0, math.random(), settings.wells.quasar_ratio
    store.loads, store.marks = (store.loads or 0) + 1, store.marks or {}
    function rules.comets.glow(comet, default) return default(comet) + math.random() end
    on('step', function(now)
        store.count = (store.count or 0) + 1
        store.marks[`k{math.random(20)}`], store.marks[`k{math.random(20)}`] = now.step, nil
        store.left = store.left or { 0 }
        store.right = store.right or store.left
        store.left[1] += 1
        if store.fixed then store.fixed[1] += 1 end
        store.fixed = if now.step % 3 == 0 then table.freeze({ 0 }) else store.fixed
        for _, mark in store.marks do world.throw(mark + began_with + luck + ratio + store.right[1]) end
    end)";

fn restless(steps: u64) -> Universe {
    let mut universe = Universe::with(RESTLESS);
    universe.run(5).load("a", RESTLESS).unwrap();
    universe.0.apply(Configure::live("wells.quasar_ratio", 0.5)).unwrap();
    universe.load("a", "broken").unwrap_err();
    universe.console("world.throw(math.random())");
    universe.run(steps);
    universe
}

#[test]
fn a_restored_run_goes_on_with_the_same_bits() {
    let mut whole = restless(30);
    assert_eq!(whole.failures().len(), 1);
    for stop in [0, 1, 17] {
        let before = restless(stop);
        let mut after = Universe::new();
        after.0.restore(before.0.snapshot().clone(), before.0.log().to_vec());
        assert_eq!(after.run(30 - stop).hash(), whole.hash(), "restored after {stop} steps");
    }
}

#[test]
fn a_mod_is_rebuilt_from_the_bytes_of_its_state() {
    fn recode<T: State>(world: &World) {
        let bytes = postcard::to_vec(&*world.read::<T>()).unwrap();
        *world.write::<T>() = postcard::from_bytes(&bytes).unwrap();
    }
    let before = restless(3);
    let mut after = Universe::new();
    recode::<Mods>(before.0.world());
    recode::<Stores>(before.0.world());
    after.0.restore(before.0.snapshot().clone(), Vec::new());
    assert_eq!(after.run(7).hash(), restless(10).hash());
}

#[test]
fn the_log_replays_the_run() {
    let first = restless(10);
    let mut again = Universe::new();
    for logged in first.0.log() {
        again.run(logged.step - again.0.snapshot().step()).0.apply(logged.order.clone()).unwrap();
    }
    assert_eq!(again.run(10).hash(), first.hash());
}

#[test]
fn a_mod_that_only_sets_is_not_in_the_hash() {
    assert_eq!(Universe::with("settings.gravity.g = 1").run(2).hash(), Universe::new().run(2).hash());
    assert_ne!(Universe::with("store.x = 1").run(2).hash(), Universe::new().run(2).hash());
}

#[test]
fn each_mod_has_its_own_random_numbers() {
    let draw = "on('step', function() store.x = math.random() end)";
    let mut crowded = Universe::new();
    crowded.load("b", draw).unwrap();
    crowded.load("a", draw).unwrap();
    assert_eq!(crowded.run(1).store("a"), Universe::with(draw).run(1).store("a"));
    assert_ne!(crowded.store("a"), crowded.store("b"));
}

#[test]
fn keys_come_in_order() {
    for visit in ["pairs(t)", "t", "next, t"] {
        let text = format!(
            "local t = {{ z = 1, [7] = 1, a = 1, [true] = 1, 1, m = 1 }} for key in {visit} do print(key) end"
        );
        assert_eq!(Universe::with(&text).printed(), ["1", "7", "a", "m", "z", "true"]);
    }
    assert_fails("for _ in { [{}] = 1, [{}] = 2 } do end", 1, "use ids as keys");
}

#[test]
fn state_outside_the_store_is_refused_at_load_by_name() {
    for text in [
        "local count = 0\non('step', function() count += 1 end)",
        "count = 0\non('step', function() count = count + 1 end)",
        "local count = {}\non('step', function(now) count[now.step] = true end)",
        "local function counter(count)\nreturn function() count += 1 end end on('step', counter(0))",
        "local count local tools = {}\nfunction tools.bump() count = 1 end on('step', function() tools.bump() end)",
        "local __probing, count = false, 0\non('step', function(now) if not now then return {} end count += 1 end)",
    ] {
        assert!(Universe::new().load("a", text).is_err(), "{text}");
        assert_fails(text, 2, "`count` would change");
    }
    assert_fails("local seen = {}\non('step', function() table.insert(seen, 1) end)", 2, "insert(seen, 1)");
    let kept_iterator = "local word = ('a b'):gmatch('%a') on('step', function() word() end)";
    assert!(Universe::new().load("a", kept_iterator).unwrap_err().0.contains("iterator"));
}

#[test]
fn locals_of_a_handler_and_of_loading_may_change() {
    let mut universe = Universe::with(
        "local total, kept = 0, store
        local function add(n: number): () total += n end
        add(2)
        on('step', function()
            local total2 = total
            pcall(function() total2 += 1 end)
            for total = 1, 2 do total *= 2 total2 += total end
            kept.sum = total2
        end)",
    );
    assert_eq!(universe.run(1).store("a")["sum"], 9);
}

#[test]
fn a_store_holds_only_plain_data() {
    for (value, words) in
        [("print", "store.x must be a number"), ("store", "holds itself"), ("{ 0 / 0 }", "store.x[1]")]
    {
        assert_fails(
            &format!("store.y = 1\non('step', function()\nstore.x = {value}\nstore.z = 1 end)"),
            3,
            words,
        );
    }
    assert_fails("\non('step', function()\nrawset(store, 'x', print) end)", 2, "store.x must be");
}
