//! A plot with numbered axes, which the pointer cannot move.

use super::theme::{self, DIM, TRACK};
use egui_plot::{AxisHints, GridInput, GridMark, Plot};
use nullwell_scene::egui::FontId;

pub(super) fn still(plot: Plot) -> Plot {
    let numbered = |axis: AxisHints<'static>| {
        let axis =
            axis.label_spacing(1.0..=2.0).tick_label_color(DIM).tick_label_font(FontId::proportional(10.5));
        vec![axis.formatter(|mark, _| tick(mark))]
    };
    let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    let plot = plot.allow_axis_zoom_drag(false).x_grid_spacer(round_marks).y_grid_spacer(round_marks);
    let plot = plot
        .custom_x_axes(numbered(AxisHints::new_x()))
        .custom_y_axes(numbered(AxisHints::new_y().min_thickness(30.0)));
    plot.grid_spacing(1.0..=30.0).grid_color(TRACK)
}

/// Two to five marks, at multiples of 1, 2 or 5 times a power of ten.
fn round_marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let least = (high - low) / 4.9;
    let power = 10f64.powf(least.log10().floor());
    let step = [1.0, 2.0, 5.0, 10.0].map(|factor| factor * power).into_iter().find(|step| *step >= least);
    let marks = step.into_iter().flat_map(|step_size| {
        let values = (0..5).map(move |mark| ((low / step_size).ceil() + f64::from(mark)) * step_size);
        values.map(move |value| GridMark { value, step_size })
    });
    marks.filter(|mark| mark.value <= high).collect()
}

/// With as many decimals as tell it from the next.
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
