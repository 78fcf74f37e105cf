//! The life so far. A future that is being compared is drawn dashed on the same axes.

use super::theme::{self, CYAN, GOLD, GREEN, RED, VIOLET, dim};
use crate::Player;
use egui_plot::{Line, LineStyle, Plot};
use nullwell_model::queries::{AskMetrics, AskSeries, Sample};
use nullwell_scene::egui::{Color32, Ui};
use std::collections::BTreeSet;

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
    let snapshots = [&player.status.snapshot].into_iter().chain(&player.status.other);
    let metrics: Vec<_> =
        snapshots.map(|snapshot| snapshot.query(AskMetrics {}).unwrap_or_default()).collect();
    let names: BTreeSet<_> = metrics.iter().flatten().map(|metric| metric.name.as_str()).collect();
    for name in names {
        let points = |future: usize| {
            metrics[future].iter().find(|metric| metric.name == name).map(|metric| metric.points.clone())
        };
        let latest = points(0).and_then(|points| points.last().map(|[_, value]| signed(*value)));
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(GREEN, name);
            ui.label(dim(latest.unwrap_or_default()));
        });
        plot(ui, name, (0..metrics.len()).filter_map(|future| Some((future, name, GREEN, points(future)?))));
    }
    for (title, curves) in PLOTS {
        ui.horizontal_wrapped(|ui| {
            ui.label(theme::dim(title));
            curves.iter().for_each(|(name, color, _)| _ = ui.colored_label(*color, *name));
        });
        let lines = futures.iter().enumerate().flat_map(|(future, samples)| {
            let points = move |value: fn(&Sample) -> f64| {
                samples.iter().map(|sample| [sample.step as f64, value(sample)]).collect()
            };
            curves.iter().map(move |&(name, color, value)| (future, name, color, points(value)))
        });
        plot(ui, title, lines);
    }
}

fn signed(value: f64) -> String {
    if value.fract() == 0.0 && value.abs() < 1e6 {
        return value.to_string();
    }
    format!("{}{}", if value < 0.0 { "−" } else { "" }, theme::rounded(value.abs()))
}

/// Each line is its future's place, its name, its colour and its points.
fn plot<'a>(ui: &mut Ui, id: &str, lines: impl Iterator<Item = (usize, &'a str, Color32, Vec<[f64; 2]>)>) {
    theme::still(Plot::new(id).height(130.0).include_y(0.0)).show(ui, |plot| {
        for (future, name, color, points) in lines {
            let style = if future == 0 { LineStyle::Solid } else { LineStyle::dashed_dense() };
            plot.line(Line::new(name, points).color(color).style(style));
        }
    });
}
