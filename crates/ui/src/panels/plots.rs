//! The life so far, a plot for each measure. Green lines mark the edits.

use super::chart;
use super::theme::{self, GREEN, dim, signed};
use crate::Player;
use egui_plot::{Line, Plot, VLine};
use nullwell_core::Snapshot;
use nullwell_model::queries::{AskMetrics, AskSeries, Sample};
use nullwell_scene::egui::{Label, Ui};
use nullwell_scene::palette::FUTURES;
use nullwell_session::History;

/// A game's key presses are edits too, and more lines than this would hide the curves.
const MAX_EDIT_LINES: usize = 40;

type Reading = fn(&Sample) -> f64;

const BUILT_IN: [(&str, Reading); 9] = [
    ("Stars, % of all mass", |sample| 100.0 * sample.star_share),
    ("Galaxies", |sample| sample.galaxies as f64),
    ("Quasars", |sample| sample.quasars as f64),
    ("Mergers so far", |sample| sample.mergers as f64),
    ("Wells", |sample| sample.wells as f64),
    ("Wells, % of all mass", |sample| 100.0 * sample.well_share),
    ("Well #1, % of all mass", |sample| 100.0 * sample.top_share),
    ("Gas, % of all mass", |sample| 100.0 * sample.gas_share),
    ("Strings so far", |sample| sample.strings as f64),
];

/// One quantity, with its steps and values in each future.
pub(super) struct Measure {
    name: String,
    curves: [Vec<[f64; 2]>; 2],
}

impl Measure {
    /// The mods' metrics, and then the built-in counts.
    pub fn all<'a>(futures: impl IntoIterator<Item = &'a Snapshot> + Clone) -> Vec<Self> {
        // One future may be ahead of the other, which is catching up.
        let now = futures.clone().into_iter().map(Snapshot::step).min().unwrap_or(0) as f64;
        let mut all: Vec<Self> = Vec::new();
        let mut add = |future: usize, name: &str, mut curve: Vec<[f64; 2]>| {
            curve.retain(|[step, _]| *step <= now);
            let known = all.iter().position(|measure| measure.name == name).unwrap_or_else(|| {
                all.push(Self { name: name.to_owned(), curves: Default::default() });
                all.len() - 1
            });
            all[known].curves[future] = curve;
        };
        for (future, snapshot) in futures.clone().into_iter().enumerate() {
            let metrics = snapshot.query(AskMetrics {}).into_iter().flatten();
            metrics.for_each(|metric| add(future, &metric.name, metric.points));
        }
        for (future, snapshot) in futures.into_iter().enumerate() {
            let samples = snapshot.query(AskSeries {}).unwrap_or_default();
            for (name, read) in BUILT_IN {
                add(future, name, samples.iter().map(|sample| [sample.step as f64, read(sample)]).collect());
            }
        }
        all.retain(|measure| measure.curves.iter().any(|curve| !curve.is_empty()));
        all
    }

    pub fn first_difference(&self) -> Option<u64> {
        self.curves[0]
            .iter()
            .zip(&self.curves[1])
            .find(|(own, other)| own != other)
            .map(|([step, _], _)| *step as u64)
    }

    /// The name to display: `discs.rim_speed` becomes "Rim speed".
    fn title(&self) -> String {
        let mut letters = self.name.split_once('.').map_or(&*self.name, |(_, own)| own).chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        first.chain(letters).collect::<String>().replace(['_', '.'], " ")
    }

    /// Shows the measure's name, its latest values with their difference, and its plot starting at step `from`.
    pub fn show(&self, ui: &mut Ui, history: &History, from: u64, height: f32) {
        let latest = self.curves.each_ref().map(|curve| curve.last().map(|[_, value]| *value));
        ui.add(Label::new(self.title()).truncate()).on_hover_text(&self.name);
        ui.horizontal(|ui| {
            for (value, color) in latest.into_iter().zip(FUTURES) {
                value.inspect(|value| _ = ui.colored_label(theme::color(color), signed(*value)));
            }
            if let [Some(own), Some(other)] = latest {
                let words = match own - other {
                    0.0 => "the same".to_owned(),
                    gap => format!("left {}{}", if gap > 0.0 { "+" } else { "" }, signed(gap)),
                };
                ui.add(Label::new(dim(words).small()).truncate());
            }
        });
        let first = self
            .curves
            .iter()
            .filter_map(|curve| curve.first())
            .fold(f64::MAX, |first, [step, _]| first.min(*step));
        let is_shown = |step: f64| step >= first.max(from as f64);
        let values =
            self.curves.iter().flatten().filter(|[step, _]| is_shown(*step)).map(|[_, value]| *value);
        let plot = chart::fixed(Plot::new(&self.name).height(height));
        chart::with_round_range(plot, values.chain(latest[1].is_none().then_some(0.0))).show(ui, |plot| {
            for step in history
                .edits
                .iter()
                .rev()
                .take(MAX_EDIT_LINES)
                .map(|step| *step as f64)
                .filter(|step| is_shown(*step))
            {
                plot.vline(VLine::new("an edit", step).color(GREEN).width(1.0));
            }
            for (curve, color) in self.curves.iter().zip(FUTURES).rev() {
                let points: Vec<_> = curve.iter().copied().filter(|[step, _]| is_shown(*step)).collect();
                plot.line(Line::new(&self.name, points).color(theme::color(color)));
            }
        });
    }
}

pub(super) fn show(ui: &mut Ui, player: &Player) {
    let Some(samples) = theme::answer(ui, &player.status.snapshot, AskSeries {}) else { return };
    let key = if samples.is_empty() {
        "The plots begin at the Physical Nova."
    } else {
        "By Tempo. Green lines are your edits."
    };
    ui.label(dim(key));
    for measure in Measure::all([&player.status.snapshot]) {
        measure.show(ui, &player.status.history, 0, 90.0);
    }
}
