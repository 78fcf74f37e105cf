//! The mean and 95% interval of each outcome, at each point of a sweep.

use super::effects::Effect;
use super::estimate::{Estimate, is_outcome};
use crate::output::brief;
use nullwell_core::{Report, Value};
use serde_json::json;
use std::collections::HashMap;

/// An outcome, with an estimate for each point that has lives.
pub(super) struct Outcome {
    pub name: String,
    pub estimates: Vec<Option<Estimate>>,
}

impl Outcome {
    /// The lowest and highest values that the outcome's intervals reach.
    pub fn span(&self) -> (f64, f64) {
        let ends = self.estimates.iter().flatten().flat_map(|estimate| estimate.interval());
        ends.fold((f64::MAX, f64::MIN), |(low, high), end| (low.min(end), high.max(end)))
    }

    /// Whether there is anything to plot.
    pub fn varies(&self) -> bool {
        self.span().1 - self.span().0 > 1e-9
    }
}

/// Summarises each numeric column. A mod's metric is missing from the lives that lack the mod.
pub(super) fn summarise(columns: &Report, points: usize, lives: &[(usize, &Report)]) -> Vec<Outcome> {
    let outcome = |name: &String| {
        let mut values = vec![Vec::new(); points];
        lives
            .iter()
            .for_each(|(point, report)| values[*point].extend(report.get(name).and_then(Value::as_f64)));
        Outcome { name: name.clone(), estimates: values.iter().map(|values| Estimate::of(values)).collect() }
    };
    let outcomes = columns.keys().filter(|name| is_outcome(name)).map(outcome);
    outcomes.filter(|outcome| outcome.estimates.iter().any(Option::is_some)).collect()
}

/// One object for each outcome at each point, with the `effects` that end there. `effects` must be in order of rank.
pub(super) fn as_json(labels: &[String], outcomes: &[Outcome], effects: &[Effect]) -> Value {
    let mut differences = HashMap::<_, Vec<_>>::new();
    for (rank, Effect { contrast, outcome, difference, .. }) in (1..).zip(effects) {
        let [low, high] = difference.ends();
        let Estimate { lives, mean, .. } = *difference;
        let from = &labels[contrast.from];
        let described =
            json!({ "from": from, "seeds": lives, "mean": mean, "low": low, "high": high, "rank": rank });
        differences.entry((*outcome, contrast.to)).or_default().push(described);
    }
    let mut rows = Vec::new();
    for Outcome { name, estimates } in outcomes {
        for (point, estimate) in
            estimates.iter().enumerate().filter_map(|(point, estimate)| Some((point, (*estimate)?)))
        {
            let [low, high] = estimate.ends();
            let differences = differences.remove(&(name.as_str(), point)).unwrap_or_default();
            rows.push(json!({
                "outcome": name, "value": labels[point], "lives": estimate.lives, "mean": estimate.mean,
                "low": low, "high": high, "differences": differences,
            }));
        }
    }
    rows.into()
}

/// A table, with each interval drawn beside its figures.
pub(super) fn as_text(varied: &str, labels: &[String], outcomes: &[Outcome]) -> String {
    const WIDTH: usize = 32;
    let mut lines = vec![format!("Mean ± 95% interval, by {varied}")];
    let label_width = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    for outcome in outcomes.iter().filter(|outcome| outcome.varies()) {
        lines.push(outcome.name.clone());
        let (low, high) = outcome.span();
        let column = |value: f64| ((value - low) / (high - low) * (WIDTH - 1) as f64).round() as usize;
        for (label, estimate) in
            labels.iter().zip(&outcome.estimates).filter_map(|(label, estimate)| Some((label, (*estimate)?)))
        {
            let [from, to] = estimate.interval().map(column);
            let bar: String = (0..=to)
                .map(|at| {
                    if at == column(estimate.mean) {
                        '●'
                    } else if at >= from {
                        '─'
                    } else {
                        ' '
                    }
                })
                .collect();
            let margin =
                estimate.margin.map(|margin| format!("± {}", brief(&margin.into()))).unwrap_or_default();
            lines.push(format!(
                "  {label:<label_width$} {:>10} {margin:<11} {bar}",
                brief(&estimate.mean.into())
            ));
        }
    }
    let steady = outcomes
        .iter()
        .filter(|outcome| !outcome.varies())
        .map(|outcome| format!("{} {}", outcome.name, brief(&outcome.span().1.into())));
    lines.push(format!("The same in every life: {}", steady.collect::<Vec<_>>().join(", ")));
    lines.join("\n")
}
