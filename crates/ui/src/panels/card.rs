//! The card of the selected proto or well.

use super::button;
use super::theme::{self, GOLD, dim, rounded};
use crate::Player;
use nullwell_core::Snapshot;
use nullwell_model::queries::AskLifeLine;
use nullwell_model::{Activity, Ledger, Thresholds, Well, WellId, WellKind, Wells};
use nullwell_scene::Scene;
use nullwell_scene::egui::{RichText, Ui};
use nullwell_session::Request;

const LIFE_LINE_ROWS: usize = 6;

pub(super) fn show(ui: &mut Ui, player: &mut Player, scene: &Scene) {
    let Some(id) = player.selected else { return };
    let snapshot = player.status.snapshot.clone();
    let well = snapshot.read::<Wells>().get(WellId(id)).cloned();
    ui.separator();
    ui.label(
        RichText::new(title(WellId(id), well.as_ref(), scene.target(id).is_some())).heading().color(GOLD),
    );
    let born = well.filter(|well| !well.is_site());
    ui.horizontal(|ui| {
        if scene.target(id).is_some() && button(ui, "Follow", player.following, "Keep the camera on it (F)") {
            player.set_following(!player.following, scene);
        }
        if born.is_some() && button(ui, "Dive", false, "Open the universe within it (D)") {
            player.requests.push(Request::Dive(WellId(id)));
        }
        if button(ui, "Close", false, "Let go of it (Esc)") {
            player.deselect(scene);
        }
    });
    if let Some(well) = &born {
        theme::table(ui, 56.0, facts(&snapshot, well).iter().map(|(name, value)| (*name, value.as_str())));
    }
    theme::table(ui, 56.0, scene.card.iter().map(|row| (&*row.name, &*row.value)));
    if born.as_ref().is_some_and(|well| well.heart) {
        super::galaxy::show(ui, &snapshot, WellId(id));
    }

    if born.is_none() && scene.target(id).is_some() {
        ui.label("Gas will gather here, and may bear a well.");
    }
    let Some(line) = theme::answer(ui, &snapshot, AskLifeLine { id: WellId(id) }) else { return };
    let (earlier, latest) = line.split_at(line.len().saturating_sub(LIFE_LINE_ROWS));
    let show_moments =
        |ui: &mut Ui, moments: &[String]| moments.iter().for_each(|moment| _ = ui.label(dim(moment).small()));
    if !earlier.is_empty() {
        ui.collapsing(dim(format!("{} earlier", earlier.len())).small(), |ui| show_moments(ui, earlier));
    }
    show_moments(ui, latest);
    if born.is_some() {
        super::mergers::show(ui, player, WellId(id));
    }
}

fn title(id: WellId, well: Option<&Well>, is_present: bool) -> String {
    match well {
        Some(well) if well.ascendant => format!("Well #{} · Ascendant", well.rank),
        Some(well) => match well.kind {
            WellKind::Site => format!("Site {}, waiting", id.0),
            WellKind::Well => format!("Well #{}", well.rank),
            WellKind::Stellar => format!("Stellar well #{}", well.rank),
        },
        None if is_present => format!("Proto Well {}", id.0),
        None => format!("{id}, gone"),
    }
}

fn facts(snapshot: &Snapshot, well: &Well) -> Vec<(&'static str, String)> {
    let thresholds = snapshot.settings::<Thresholds>();
    let tilt = (well.spin[2] / well.spin_size().max(f64::MIN_POSITIVE)).clamp(-1.0, 1.0).acos().to_degrees();
    let activity = match thresholds.activity(well) {
        Activity::Dark => "dark",
        Activity::Seyfert => "Seyfert",
        Activity::Quasar => "quasar",
    };
    let suns = if well.heart { format!(", or {} Suns", rounded(well.suns)) } else { String::new() };
    let each = match well.kind {
        WellKind::Stellar => {
            format!(" for each of the {} wells that this one stands for", thresholds.star_mult)
        }
        _ => String::new(),
    };
    let mut facts = vec![
        ("Mass", format!("{}{suns}", rounded(well.mass))),
        (
            "Share",
            format!(
                "{}% of the universe{each}",
                rounded(100.0 * snapshot.read::<Ledger>().share(well, &thresholds))
            ),
        ),
        (
            "Spin",
            if well.spin_size() > 0.0 {
                format!("{:.2}, tilted {tilt:.0}°", well.spin_size())
            } else {
                "none".into()
            },
        ),
        ("Feeding", format!("{activity}, {:.1}% of Eddington", 100.0 * well.eddington)),
    ];
    if well.galaxy > 0.0 && !well.heart {
        facts.push(("Galaxy", format!("within one, of {} in stars", rounded(well.galaxy))));
    }
    facts
}
