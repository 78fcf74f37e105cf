//! On a well's card: its merger tree, with each merger's signature and wave.

use super::button;
use super::theme::{self, CYAN, dim, rounded};
use crate::{Capture, Player, Waveform};
use nullwell_model::WellId;
use nullwell_model::events::Merger;
use nullwell_model::queries::AskMergers;
use nullwell_scene::egui::{CollapsingHeader, Sense, Shape, Ui, pos2, vec2};

/// How many ringdown periods the drawn wave spans, before and after its peak.
const DRAWN_PERIODS: [f64; 2] = [34.0, 6.0];

pub(super) fn show(ui: &mut Ui, player: &mut Player, well: WellId) {
    ui.spacing_mut().indent = 9.0;
    CollapsingHeader::new("Merger tree").id_salt(well).show(ui, |ui| branches(ui, player, well));
}

/// A well's mergers, latest first. Each expands to show the mergers of the well that was absorbed.
fn branches(ui: &mut Ui, player: &mut Player, well: WellId) {
    let Some(mergers) = theme::answer(ui, &player.status.snapshot, AskMergers { id: well }) else { return };
    if mergers.is_empty() {
        ui.label(dim(format!("{well} had no earlier mergers.")).small());
    }
    for merger in mergers.iter().rev() {
        let title = format!(
            "{} (then #{}), mass {}",
            merger.lighter.id,
            merger.lighter.rank,
            rounded(merger.lighter.mass)
        );
        CollapsingHeader::new(title).id_salt(merger.lighter.id).show(ui, |ui| {
            signature(ui, merger);
            let waveform = Waveform::of(merger);
            wave(ui, &waveform);
            if button(ui, "Save as WAV", false, "Write this wave as a sound, pitched for the ear") {
                player.captures.push(Capture::Sound(waveform.sound()));
            }
            branches(ui, player, merger.lighter.id);
        });
    }
}

fn signature(ui: &mut Ui, merger: &Merger) {
    let percent = |share: f64| format!("{}%", rounded(100.0 * share));
    let rows = [
        ("Ranks", format!("#{} and #{}, q {}", merger.heavier.rank, merger.lighter.rank, rounded(merger.q))),
        ("Shares", format!("{} and {}", percent(merger.heavier_share), percent(merger.lighter_share))),
        ("Spins", format!("{:.2} and {:.2}, at {:.0}°", merger.a1, merger.a2, merger.theta.to_degrees())),
        (
            "Radiated",
            format!(
                "{}, spin {:.2}",
                percent(merger.radiated / (merger.mass + merger.radiated)),
                merger.spin_out
            ),
        ),
        (
            "Remnant",
            format!(
                "spin {:.2}, tilted {:.0}°",
                merger.final_spin,
                merger.axis[2].clamp(-1.0, 1.0).acos().to_degrees()
            ),
        ),
        ("Kick", format!("{} cells a step", rounded(merger.kick))),
        ("When", format!("{:.0}% through the life", 100.0 * merger.life)),
    ];
    theme::table(ui, 42.0, rows.iter().map(|(name, value)| (*name, value.as_str())));
}

fn wave(ui: &mut Ui, waveform: &Waveform) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::hover());
    let [before, after] = DRAWN_PERIODS;
    let count = 600;
    let point = |index: u16| {
        let along = f32::from(index) / f32::from(count);
        let strain = waveform.strain((f64::from(along) * (before + after) - before) * waveform.period());
        pos2(area.left() + along * area.width(), area.center().y - strain as f32 * area.height() / 2.0)
    };
    ui.painter().add(Shape::line((0..=count).map(point).collect(), (1.0, CYAN)));
}
