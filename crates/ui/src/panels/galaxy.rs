//! The part of a well's card that describes the galaxy whose heart it is.

use super::theme::{self, CYAN, GOLD, dim, rounded};
use egui_plot::{Line, Plot};
use nullwell_core::Snapshot;
use nullwell_model::WellId;
use nullwell_model::queries::AskGalaxies;
use nullwell_scene::egui::{RichText, Ui};

pub(super) fn show(ui: &mut Ui, snapshot: &Snapshot, heart: WellId) {
    let Some(galaxy) = snapshot.query(AskGalaxies { id: Some(heart) }).and_then(|mut found| found.pop())
    else {
        return;
    };
    ui.label(RichText::new(format!("Its galaxy: {}", galaxy.kind.word())).color(GOLD));
    let halo = (galaxy.halo > 0.0).then_some(("halo", &galaxy.halo));
    let masses = galaxy.masses.iter().map(|(species, mass)| (species.as_str(), mass)).chain(halo);
    let mut facts: Vec<_> = masses.map(|(name, mass)| (name, rounded(*mass))).collect();
    facts.push(("rotation", format!("{:.0}% of its motion", 100.0 * galaxy.rotation)));
    theme::table(ui, 56.0, facts.iter().map(|(name, value)| (*name, value.as_str())));
    let fastest = galaxy.curve.iter().map(|[_, speed]| *speed).fold(0.0, f64::max);
    ui.label(
        dim(format!("Speed round the heart, by radius in cells. At most {} cells a step.", rounded(fastest)))
            .small(),
    );
    let plot = Plot::new("rotation curve").height(90.0).include_x(0.0).include_y(0.0);
    super::chart::fixed(plot).show(ui, |plot| plot.line(Line::new("speed", galaxy.curve).color(CYAN)));
}
