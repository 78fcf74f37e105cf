use crate::{Finds, series};
use nullwell_core::{Query, Snapshot};
use nullwell_model::{Ledger, Life};

/// The run summary, as rows of a heading and a line.
fn summary(snapshot: &Snapshot) -> Vec<[String; 2]> {
    let (now, finds, ledger) =
        (series::sample(snapshot), snapshot.read::<Finds>(), snapshot.read::<Ledger>());
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let lost = |mass: f64| percent(mass / ledger.whole().max(f64::MIN_POSITIVE));
    let best = finds.best_string.as_ref().map(|(_, tier)| format!(" · best {tier}")).unwrap_or_default();
    let epoch = snapshot.read::<Life>().epoch.word();
    [
        (
            "Universe",
            format!(
                "seed {} · level {} · Tempo {} · {epoch} epoch",
                snapshot.seed(),
                snapshot.level().own,
                now.step
            ),
        ),
        (
            "Wells",
            format!("{} born · {} left · Well #1 holds {}", finds.births, now.wells, percent(now.top_share)),
        ),
        (
            "Sky",
            format!(
                "{} · {}",
                counted(now.galaxies, "galaxy", "galaxies"),
                counted(now.quasars, "quasar", "quasars")
            ),
        ),
        (
            "Matter",
            format!(
                "{} gas · {} stars · {} wells",
                percent(now.gas_share),
                percent(now.star_share),
                percent(now.well_share)
            ),
        ),
        ("Shed", format!("{} as light · {} as waves", lost(ledger.light.mass), lost(ledger.waves.mass))),
        (
            "Finds",
            format!(
                "↻ {} · 〰 {}{best} · ⅛ {}",
                counted(finds.mergers, "merger", "mergers"),
                counted(finds.strings, "string", "strings"),
                counted(finds.ascendants, "Ascendant Well", "Ascendant Wells"),
            ),
        ),
    ]
    .map(|(heading, line)| [heading.to_owned(), line])
    .into()
}

fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

nullwell_core::message! {
    /// Asks for the run summary.
    pub struct AskSummary {}
}

impl Query for AskSummary {
    const NAME: &'static str = "summary";
    const HELP: &'static str = "The run summary, as rows of a heading and a line.";
    type Answer = Vec<[String; 2]>;

    fn answer(self, snapshot: &Snapshot) -> Self::Answer {
        summary(snapshot)
    }
}
