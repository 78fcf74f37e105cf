//! Plots with numbered axes, which cannot be dragged or zoomed.

use super::theme::{self, DIM, TRACK};
use egui_plot::{AxisHints, GridInput, GridMark, Plot};
use nullwell_scene::egui::FontId;

fn with_tick_labels(axis: AxisHints) -> AxisHints {
    let axis =
        axis.label_spacing(1.0..=2.0).tick_label_color(DIM).tick_label_font(FontId::proportional(10.5));
    axis.formatter(|mark, _| tick(mark))
}

pub(super) fn fixed(plot: Plot) -> Plot {
    let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    let plot = plot.allow_axis_zoom_drag(false).x_grid_spacer(round_marks).y_grid_spacer(round_marks);
    let plot = plot
        .custom_x_axes(vec![with_tick_labels(AxisHints::new_x())])
        .custom_y_axes(vec![with_tick_labels(AxisHints::new_y())]);
    plot.grid_spacing(1.0..=30.0).grid_color(TRACK)
}

/// Extends the y axis to round numbers below and above these values. Only those two are labelled, so that they show
/// even in a short plot.
pub(super) fn with_round_range(plot: Plot, values: impl Iterator<Item = f64>) -> Plot {
    let Some(([low, high], step_size)) = round_range(values) else { return plot };
    let margin = 0.18 * (high - low);
    let plot = plot.include_y(low - margin).include_y(high + margin);
    plot.y_grid_spacer(move |_| [low, high].map(|value| GridMark { value, step_size: high - low }).into())
        .custom_y_axes(vec![
            with_tick_labels(AxisHints::new_y())
                .formatter(move |mark, _| tick(GridMark { step_size, ..mark })),
        ])
}

/// The round numbers that enclose the values, and the step that both are multiples of.
fn round_range(values: impl Iterator<Item = f64>) -> Option<([f64; 2], f64)> {
    let (low, high) = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let (low, high) =
        if low == high { (low.min(0.0), high.max(0.0) + f64::from(low == 0.0)) } else { (low, high) };
    let step = round_step((high - low) / 4.0)?;
    Some(([(low / step).floor() * step, (high / step).ceil() * step], step))
}

/// The smallest step of 1, 2 or 5 times a power of ten that is at least `min`.
fn round_step(min: f64) -> Option<f64> {
    let power = 10f64.powf(min.log10().floor());
    [1.0, 2.0, 5.0, 10.0].map(|factor| factor * power).into_iter().find(|step| *step >= min)
}

/// Two to five grid marks, at round numbers.
fn round_marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let step = round_step((high - low) / 4.9);
    let marks = step.into_iter().flat_map(|step_size| {
        let values = (0..5).map(move |mark| ((low / step_size).ceil() + f64::from(mark)) * step_size);
        values.map(move |value| GridMark { value, step_size })
    });
    marks.filter(|mark| mark.value <= high).collect()
}

/// A tick's label, with enough decimals to tell it from the next.
fn tick(GridMark { value, step_size }: GridMark) -> String {
    match -step_size.log10().floor() {
        decimals if value.abs() < 1e6 && decimals <= 5.0 => format!("{:.*}", decimals as usize, value + 0.0),
        _ => theme::signed(value),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_lies_between_round_numbers_even_if_it_is_flat() {
        let ends = |values: [f64; 2]| round_range(values.into_iter()).unwrap().0;
        assert_eq!(
            [[17.4, 34.8], [2.0, 2.0], [0.0, 0.0], [-3.0, -3.0]].map(ends),
            [[15.0, 35.0], [0.0, 2.0], [0.0, 1.0], [-3.0, 0.0]]
        );
    }

    #[test]
    fn every_axis_has_at_least_two_numbers_and_all_differ() {
        let ticks = |bounds| {
            round_marks(GridInput { bounds, base_step_size: 1.0 }).into_iter().map(tick).collect::<Vec<_>>()
        };
        assert_eq!(ticks((-0.3, 7.0)), ["0", "2", "4", "6"]);
        assert_eq!(ticks((0.011, 0.0153)), ["0.011", "0.012", "0.013", "0.014", "0.015"]);
        for span in (-20..60).map(|power| 1.3f64.powi(power)) {
            let mut numbers = ticks((0.37 * span, 1.37 * span));
            let count = numbers.len();
            numbers.dedup();
            assert!(numbers.len() == count && count >= 2, "{numbers:?}");
        }
    }
}
