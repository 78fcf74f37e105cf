//! The mean and 95% interval of each outcome, at each point of a sweep.

use crate::output::brief;
use nullwell_core::{Report, Value};
use serde_json::json;

#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub lives: usize,
    pub mean: f64,
    /// Half the width of Student's 95% interval. One life gives none.
    pub margin: Option<f64>,
}

impl Estimate {
    fn of(values: &[f64]) -> Option<Self> {
        let (lives, count) = (values.len(), values.len() as f64);
        let mean = values.iter().sum::<f64>() / count;
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let margin =
            (lives > 1).then(|| distrs::StudentsT::ppf(0.975, count - 1.0) * (variance / count).sqrt());
        (lives > 0).then_some(Self { lives, mean, margin })
    }

    pub fn interval(self) -> [f64; 2] {
        [-1.0, 1.0].map(|side| self.mean + side * self.margin.unwrap_or(0.0))
    }
}

/// An outcome, with an estimate for each point that has lives.
pub(super) struct Outcome {
    pub name: String,
    pub estimates: Vec<Option<Estimate>>,
}

impl Outcome {
    /// The lowest and highest that its intervals reach.
    pub fn span(&self) -> (f64, f64) {
        let ends = self.estimates.iter().flatten().flat_map(|estimate| estimate.interval());
        ends.fold((f64::MAX, f64::MIN), |(low, high), end| (low.min(end), high.max(end)))
    }

    /// Whether there is anything to plot.
    pub fn varies(&self) -> bool {
        self.span().1 - self.span().0 > 1e-9
    }
}

pub(super) fn summarise<'a>(points: usize, lives: impl Iterator<Item = (usize, &'a Report)>) -> Vec<Outcome> {
    let mut samples: Vec<(&String, Vec<Vec<f64>>)> = Vec::new();
    for (point, report) in lives {
        let numbers = report.iter().filter(|(name, _)| !["seed", "level"].contains(&name.as_str()));
        for (place, (name, number)) in
            numbers.filter_map(|(name, value)| Some((name, value.as_f64()?))).enumerate()
        {
            if place == samples.len() {
                samples.push((name, vec![Vec::new(); points]));
            }
            samples[place].1[point].push(number);
        }
    }
    samples
        .into_iter()
        .map(|(name, values)| Outcome {
            name: name.clone(),
            estimates: values.iter().map(|values| Estimate::of(values)).collect(),
        })
        .collect()
}

pub(super) fn as_json(labels: &[String], outcomes: &[Outcome]) -> Value {
    let describe = |name: &str, value: &String, estimate: Estimate| {
        let [low, high] = estimate.interval().map(|end| estimate.margin.map(|_| end));
        json!({ "outcome": name, "value": value, "lives": estimate.lives, "mean": estimate.mean, "low": low, "high": high })
    };
    let each = outcomes
        .iter()
        .flat_map(|outcome| labels.iter().zip(&outcome.estimates).map(move |point| (outcome, point)));
    each.filter_map(|(outcome, (label, estimate))| Some(describe(&outcome.name, label, (*estimate)?)))
        .collect()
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

#[cfg(test)]
mod tests {
    use super::Estimate;

    #[test]
    fn the_interval_is_students() {
        // The deviation is √2.5, and t at 4 degrees of freedom is 2.7764.
        let estimate = Estimate::of(&[1.0, 2.0, 3.0, 4.0, 5.0]).unwrap();
        assert_eq!(estimate.mean, 3.0);
        approx::assert_abs_diff_eq!(estimate.margin.unwrap(), 2.7764 * 0.5f64.sqrt(), epsilon = 1e-4);
    }
}
