//! A sweep's outcomes as a sheet of small charts.

use super::statistics::Outcome;
use crate::output;
use anyhow::{Result, anyhow};
use nullwell_files::Claim;
use nullwell_scene::Picture;
use plotters::prelude::*;

const CHART: (u32, u32) = (340, 230);
const ACROSS: usize = 4;

pub(super) fn write(claim: &Claim, varied: &str, labels: &[String], outcomes: &[Outcome]) -> Result<()> {
    plotters::style::register_font("sans-serif", FontStyle::Normal, epaint_default_fonts::UBUNTU_LIGHT)
        .map_err(|_| anyhow!("the font cannot be read"))?;
    let outcomes: Vec<_> = outcomes.iter().filter(|outcome| outcome.varies()).collect();
    let down = outcomes.len().div_ceil(ACROSS).max(1);
    let (width, height) = (ACROSS as u32 * CHART.0, down as u32 * CHART.1 + 40);
    let mut rgb = vec![255; 3 * (width * height) as usize];
    {
        let sheet = BitMapBackend::with_buffer(&mut rgb, (width, height)).into_drawing_area();
        let sheet = sheet.titled(&format!("Mean and 95% interval, by {varied}"), ("sans-serif", 24))?;
        for (area, outcome) in sheet.split_evenly((down, ACROSS)).iter().zip(outcomes) {
            let (low, high) = outcome.span();
            let mut chart = ChartBuilder::on(area);
            chart
                .caption(&outcome.name, ("sans-serif", 19))
                .margin(10)
                .x_label_area_size(22)
                .y_label_area_size(52);
            let mut chart = chart.build_cartesian_2d(
                -1..labels.len() as i32,
                low - (high - low) / 10.0..high + (high - low) / 10.0,
            )?;
            let label = |point: &i32| labels.get(*point as usize).cloned().unwrap_or_default();
            let mut mesh = chart.configure_mesh();
            mesh.disable_x_mesh()
                .light_line_style(WHITE)
                .y_labels(6)
                .x_labels(7)
                .x_label_formatter(&label)
                .label_style(("sans-serif", 15))
                .draw()?;
            let estimates =
                (0..).zip(&outcome.estimates).filter_map(|(point, estimate)| Some((point, (*estimate)?)));
            let ink = RGBColor(0x2f, 0x55, 0xb5).filled();
            chart.draw_series(estimates.map(|(point, estimate)| {
                let [low, high] = estimate.interval();
                ErrorBar::new_vertical(point, low, estimate.mean, high, ink, 9)
            }))?;
        }
    }
    output::images::write_png(claim, &Picture { width, height, rgb })
}
