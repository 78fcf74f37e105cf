//! Sweeps over mods, and their paired differences.

use crate::desk::Desk;
use approx::assert_relative_eq;
use nullwell::core::Value;

/// Its metric is the seed's luck plus G, and 5 more with the mod `boost`.
const LUCKY: &str = "local luck = math.random() * 1000
    setting('a.boost', { default = 0, min = 0, max = 9, help = 'More.' })
    metric('a.score', function() return luck + settings.gravity.g + settings.a.boost end)
    metric('a.noise', function() return (luck * (1 + settings.a.boost)) % 1 end)";
const BOOST: &str = "settings.a.boost = 5 metric('boost.own', function() return 7 end)";
const SWEEP: &str = "sweep --level 3 --steps 1 --seeds 4 --mod a.lua --vary-mod boost.lua";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("a.lua", LUCKY).write("boost.lua", BOOST);
    desk
}

#[test]
fn pairing_by_seed_finds_an_effect_that_luck_hides_and_lists_it_first() {
    let desk = desk();
    let rows = desk.json(&format!("{SWEEP} --vary gravity.g=1,3"));
    let row = |outcome: &str, value: &str| {
        rows.as_array()
            .unwrap()
            .iter()
            .find(|row| row["outcome"] == outcome && row["value"] == value)
            .cloned()
    };
    let both = row("a.score", "3, true").unwrap();
    let number = |value: &Value| value.as_f64().unwrap();
    assert!(number(&both["high"]) - number(&both["low"]) > 100.0);
    for (from, effect) in [("1, true", 2.0), ("3, false", 5.0)] {
        let paired =
            both["differences"].as_array().unwrap().iter().find(|paired| paired["from"] == from).unwrap();
        ["low", "mean", "high"]
            .iter()
            .for_each(|end| assert_relative_eq!(number(&paired[end]), effect, epsilon = 1e-9));
        assert!(paired["seeds"] == 4 && number(&paired["rank"]) <= 4.0, "{paired}");
    }
    assert!(row("boost.own", "1, false").is_none() && row("boost.own", "1, true").unwrap()["mean"] == 7.0);

    let text = desk.run(0, SWEEP).0;
    let mut listed = text.lines().skip_while(|line| !line.starts_with("Differences")).skip(1);
    let [first, second] = [(); 2].map(|()| listed.next().unwrap());
    assert!(
        first.starts_with("* a.score") && first.contains("+5") && first.ends_with("with boost"),
        "{text}"
    );
    assert!(second.starts_with("  a.noise"), "{text}");
}

#[test]
fn a_table_has_a_mods_metric_only_in_its_lives_and_is_taken_up_again() {
    let desk = desk();
    let whole = desk.run(0, &format!("{SWEEP} --out whole.csv")).0;
    let mut table = csv::Reader::from_path(desk.path("whole.csv")).unwrap();
    let column = table.headers().unwrap().iter().position(|name| name == "boost.own").unwrap();
    assert_eq!(&table.headers().unwrap()[0], "with_boost");
    for row in table.records().map(Result::unwrap) {
        assert_eq!(row[column].parse().ok(), (&row[0] == "true").then_some(7.0), "{row:?}");
    }
    desk.run(0, &format!("{SWEEP} --out parts.csv --shard 2/3"));
    assert_eq!(desk.run(0, &format!("{SWEEP} --out parts.csv")).0, whole);
    assert_eq!(desk.read("parts.csv"), desk.read("whole.csv"));
    assert!(desk.run(1, &format!("{SWEEP} --mod boost.lua")).1.contains("boost.lua is given twice"));
}
