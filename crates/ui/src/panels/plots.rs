//! The life so far. A future that is being compared is drawn dashed on the same axes.

use super::theme::{self, CYAN, GOLD, GREEN, RED, VIOLET, dim};
use crate::Player;
use egui_plot::{Line, LineStyle, Plot};
use nullwell_model::queries::{AskSeries, Sample};
use nullwell_scene::egui::{Color32, Ui};

type Curve = (&'static str, Color32, fn(&Sample) -> f64);

const PLOTS: [(&str, &[Curve]); 3] = [
    (
        "Mass, %",
        &[
            ("gas", CYAN, |sample| 100.0 * sample.gas_share),
            ("stars", GOLD, |sample| 100.0 * sample.star_share),
            ("wells", RED, |sample| 100.0 * sample.well_share),
            ("Well #1", VIOLET, |sample| 100.0 * sample.top_share),
        ],
    ),
    (
        "Now",
        &[
            ("wells", RED, |sample| sample.wells as f64),
            ("galaxies", GOLD, |sample| sample.galaxies as f64),
            ("quasars", CYAN, |sample| sample.quasars as f64),
        ],
    ),
    (
        "So far",
        &[
            ("mergers", CYAN, |sample| sample.mergers as f64),
            ("strings", GREEN, |sample| sample.strings as f64),
        ],
    ),
];

pub(super) fn show(ui: &mut Ui, player: &Player) {
    let Some(samples) = theme::answer(ui, &player.status.snapshot, AskSeries {}) else { return };
    let other = player.status.other.as_ref().and_then(|other| other.query(AskSeries {}));
    let futures: Vec<_> = [samples].into_iter().chain(other).collect();
    if futures[0].is_empty() {
        ui.label(dim("The plots begin at the Physical Nova."));
        return;
    }
    if futures.len() > 1 {
        ui.label(dim("The other future is dashed."));
    }
    for (title, curves) in PLOTS {
        ui.horizontal_wrapped(|ui| {
            ui.label(theme::dim(title));
            curves.iter().for_each(|(name, color, _)| _ = ui.colored_label(*color, *name));
        });
        theme::still(Plot::new(title).height(130.0).include_y(0.0)).show(ui, |plot| {
            for (samples, style) in futures.iter().zip([LineStyle::Solid, LineStyle::dashed_dense()]) {
                for (name, color, value) in curves {
                    let points: Vec<_> =
                        samples.iter().map(|sample| [sample.step as f64, value(sample)]).collect();
                    plot.line(Line::new(*name, points).color(*color).style(style));
                }
            }
        });
    }
}
