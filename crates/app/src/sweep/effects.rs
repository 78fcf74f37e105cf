//! The effect of each change on each outcome. Lives are paired by seed, which cancels the noise that they share.

use super::design::Contrast;
use super::estimate::{Estimate, is_outcome};
use crate::output::brief;
use nullwell_core::Report;

/// The most effects that the text lists.
const MAX_LISTED: usize = 25;

/// The mean difference that one change makes to one outcome.
pub(super) struct Effect<'a> {
    pub contrast: &'a Contrast,
    pub outcome: &'a str,
    pub difference: Estimate,
    /// The outcome's mean without the change.
    before: f64,
}

impl Effect<'_> {
    /// The mean's distance from 0, in half widths of its interval. With only one seed this is 0.
    fn significance(&self) -> f64 {
        let Estimate { mean, margin, .. } = self.difference;
        margin.filter(|_| mean != 0.0).map_or(0.0, |margin| mean.abs() / margin)
    }

    fn share(&self) -> f64 {
        self.difference.mean / self.before.abs()
    }
}

/// All effects, the most significant first. `life` gives the report for a point and a seed, if that has been run.
pub(super) fn measure<'a>(
    contrasts: &'a [Contrast],
    outcomes: &'a Report,
    seeds: u64,
    life: impl Fn(usize, u64) -> Option<&'a Report>,
) -> Vec<Effect<'a>> {
    let mut effects = Vec::new();
    for contrast in contrasts {
        let pairs: Vec<_> =
            (1..=seeds).filter_map(|seed| life(contrast.from, seed).zip(life(contrast.to, seed))).collect();
        for outcome in outcomes.keys().filter(|name| is_outcome(name) && *name != "mass_error") {
            let number = |report: &Report| report.get(outcome)?.as_f64();
            let numbers = pairs.iter().filter_map(|(from, to)| number(from).zip(number(to)));
            let (befores, differences): (Vec<_>, Vec<_>) =
                numbers.map(|(from, to)| (from, to - from)).unzip();
            let estimates = Estimate::of(&differences).zip(Estimate::of(&befores));
            effects.extend(estimates.map(|(difference, before)| Effect {
                contrast,
                outcome,
                difference,
                before: before.mean,
            }));
        }
    }
    let size = |effect: &Effect| effect.share().abs().max(0.0);
    effects.sort_by(|a, b| b.significance().total_cmp(&a.significance()).then(size(b).total_cmp(&size(a))));
    effects
}

pub(super) fn as_text(effects: &[Effect]) -> String {
    let is_nothing =
        |effect: &&Effect| effect.difference.mean == 0.0 && effect.difference.margin.unwrap_or(0.0) == 0.0;
    let changed: Vec<_> = effects.iter().filter(|effect| !is_nothing(effect)).collect();
    if changed.is_empty() {
        return if effects.is_empty() { String::new() } else { "No outcome differs on any seed.".into() };
    }
    let clear = changed.iter().filter(|effect| effect.significance() > 1.0).count();
    let listed = &changed[..clear.clamp(5, MAX_LISTED).min(changed.len())];
    let width = listed.iter().map(|effect| effect.outcome.chars().count()).max().unwrap_or(0);
    let line = |effect: &&Effect| {
        let Estimate { mean, margin, .. } = effect.difference;
        let mark = if effect.significance() > 1.0 { '*' } else { ' ' };
        let sign = if mean > 0.0 { "+" } else { "" };
        let mean = format!("{sign}{}", brief(&mean.into()));
        let margin = margin.map(|margin| format!("± {}", brief(&margin.into()))).unwrap_or_default();
        let share = Some(100.0 * effect.share())
            .filter(|share| share.is_finite())
            .map(|share| format!("{share:+.0}%"));
        let share = share.unwrap_or_default();
        format!(
            "{mark} {:<width$} {mean:>10} {margin:<11} {share:>7}  {}\n",
            effect.outcome, effect.contrast.words
        )
    };
    format!(
        "Differences, paired by seed, ± 95% interval; the clearest first\n{}\
         * The interval leaves 0 out: {clear} of {}. Where a change does nothing, chance marks one in twenty.",
        listed.iter().map(line).collect::<String>(),
        changed.len()
    )
}
