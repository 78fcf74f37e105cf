use crate::{Finds, series};
use nullwell_core::Snapshot;
use nullwell_model::queries::AskSummary;
use nullwell_model::{Ledger, Life, Parcels, Species, WellKind, Wells};

/// The run summary, as rows of a heading and a line.
pub(crate) fn summary(_: AskSummary, snapshot: &Snapshot) -> Vec<[String; 2]> {
    let now = series::sample(snapshot);
    let finds = snapshot.read::<Finds>();
    let ledger = snapshot.read::<Ledger>();
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let whole = ledger.reference_mass().max(f64::MIN_POSITIVE);
    let best = finds.best_string.as_ref().map(|(_, tier)| format!(" · best {tier}")).unwrap_or_default();
    let epoch = snapshot.read::<Life>().epoch.word();
    let count_of_kind =
        |kind| snapshot.read::<Wells>().iter().filter(|well| well.kind == kind).count() as u64;
    let [stellar, sites] = [WellKind::Stellar, WellKind::Site].map(count_of_kind);
    let if_any = |count: u64, words: String| if count > 0 { format!(" · {words}") } else { String::new() };
    let site_mass: f64 =
        snapshot.read::<Wells>().iter().filter(|well| well.is_site()).map(|site| site.mass).sum();
    let parcels = snapshot.read::<Parcels>();
    let added = parcels
        .runs()
        .filter(|(name, run)| ![Species::GAS, Species::STARS].contains(name) && !run.is_empty());
    let others: String =
        added.map(|(name, run)| format!(" · {} {name}", percent(parcels.amount(run).mass / whole))).collect();
    let site_share = if_any(sites, format!("{} sites", percent(site_mass / whole)));
    let ascendants =
        if_any(finds.ascendants, pluralise(finds.ascendants, "Ascendant Well", "Ascendant Wells"));
    let [mergers, strings] =
        [pluralise(finds.mergers, "merger", "mergers"), pluralise(finds.strings, "string", "strings")];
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
            format!(
                "{}{} · Well #1 holds {}",
                now.wells,
                if_any(stellar, format!("{stellar} more from stars")),
                percent(now.top_share)
            ),
        ),
        (
            "Sky",
            format!(
                "{} · {}",
                pluralise(now.galaxies, "galaxy", "galaxies"),
                pluralise(now.quasars, "quasar", "quasars")
            ),
        ),
        (
            "Matter",
            format!(
                "{} gas · {} stars · {} wells{site_share}{others}",
                percent(now.gas_share),
                percent(now.star_share),
                percent(now.well_share)
            ),
        ),
        (
            "Shed",
            format!(
                "{} as light · {} as waves",
                percent(ledger.light.mass / whole),
                percent(ledger.waves.mass / whole)
            ),
        ),
        ("Finds", format!("↻ {mergers} · 〰 {strings}{best}{ascendants}")),
    ]
    .map(|(heading, line)| [heading.to_owned(), line])
    .into()
}

fn pluralise(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
