//! The rule by which mods draw.

use crate::{Mark, MarkShape, Scene, Shot};
use nullwell_core::{Error, Result, Rule, ensure};
use nullwell_grid::Torus;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The rule `look.overlay`.
pub struct Overlay;

impl Overlay {
    /// The limit on marks in one frame.
    pub const MAX_MARKS: usize = 20_000;
    /// The limit on readouts among the marks.
    pub const MAX_READOUTS: usize = 100;
    /// The limit on the marks' text and tooltips together.
    pub const MAX_TEXT_BYTES: usize = 200_000;
    /// How many times over the marks may cover the field.
    pub const MAX_OVERDRAW: f64 = 100.0;

    fn check_coverage(marks: &[Mark], torus: Torus) -> Result {
        let overdraw = marks.iter().map(|mark| mark.coverage(torus)).sum::<f64>();
        let message = format!(
            "its marks would cover the field {overdraw:.0} times over, and the limit is {}",
            Self::MAX_OVERDRAW
        );
        ensure(overdraw <= Self::MAX_OVERDRAW, &message)
    }
}

/// When the frame is drawn, and how large.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct OverlayTime {
    /// The step, with its fraction. It stops in a pause.
    pub tempo: f64,
    /// How far it is to the next step, from 0 to 1.
    pub fraction: f64,
    /// The viewer's clock.
    pub seconds: f64,
    /// The width of the screen, in points.
    pub width: f64,
    /// The height of the screen, in points.
    pub height: f64,
}

impl OverlayTime {
    pub(crate) fn of(shot: &Shot) -> Self {
        let [width, height] = (shot.viewport.size() / shot.viewport.scale).to_array().map(f64::from);
        Self { tempo: shot.tempo(), fraction: shot.time.fraction, seconds: shot.time.seconds, width, height }
    }
}

impl Rule for Overlay {
    const NAME: &'static str = "look.overlay";
    const HELP: &'static str = "The glows, dots, rings, lines, polygons, labels and readouts that mods add to a frame, on the field or on the screen.";
    type Input = OverlayTime;
    type Output = Vec<Mark>;

    fn check(marks: &Vec<Mark>) -> Result {
        if marks.len() > Self::MAX_MARKS {
            return Err(Error(format!(
                "an overlay may have at most {} marks, not {}",
                Self::MAX_MARKS,
                marks.len()
            )));
        }
        let readouts = marks.iter().filter(|mark| mark.shape == MarkShape::Readout).count();
        let text: usize = marks.iter().map(|mark| mark.text.len() + mark.tooltip.len()).sum();
        let message = format!(
            "an overlay may have at most {} readouts, and {} bytes of text",
            Self::MAX_READOUTS,
            Self::MAX_TEXT_BYTES
        );
        ensure(readouts <= Self::MAX_READOUTS && text <= Self::MAX_TEXT_BYTES, &message)?;
        marks.iter().try_for_each(Mark::check)
    }
}

pub(crate) fn paint(shot: &Shot, scene: &mut Scene) {
    let torus = scene.projection.surface.torus;
    let check = |marks: &Vec<Mark>| Overlay::check_coverage(marks, torus);
    let marks =
        shot.rules.get::<Overlay>(shot.snapshot).apply_checked(&OverlayTime::of(shot), |_| Vec::new(), check);
    marks.into_iter().for_each(|mark| mark.paint(scene));
}
