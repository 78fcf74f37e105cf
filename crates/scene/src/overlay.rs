//! How mods draw.

use crate::{Ink, Label, Lie, Line, Profile, Readout, Ring, Scene, Shot, Size, Sprite};
use nullwell_core::{Color, Error, Result, Rule, ensure, ensure_finite};
use nullwell_grid::{Torus, Vector};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::f64::consts::{PI, TAU};

/// The rule `look.overlay`.
pub struct Overlay;

impl Overlay {
    /// The most marks that a frame takes.
    pub const LIMIT: usize = 20_000;
    /// The most readouts among them.
    pub const READOUTS: usize = 100;
    /// The most bytes of text in them.
    pub const TEXT: usize = 200_000;
    /// How many times over they may cover the field.
    pub const COATS: f64 = 100.0;

    fn check_cover(marks: &[Mark], torus: Torus) -> Result {
        let coats = marks.iter().map(|mark| mark.cover(torus)).sum::<f64>();
        let refusal = format!(
            "its marks would cover the field {coats:.0} times over, and the limit is {}",
            Self::COATS
        );
        ensure(coats <= Self::COATS, &refusal)
    }
}

/// When the frame is drawn.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct OverlayTime {
    /// The step, with its fraction. It holds in a pause.
    pub tempo: f64,
    /// How far it is to the next step, from 0 to 1.
    pub fraction: f64,
    /// The viewer's clock.
    pub seconds: f64,
}

/// Something that a mod draws.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Mark {
    /// What it is; by default, a dot.
    pub shape: MarkShape,
    /// Its row. All but a readout need a place.
    pub row: Option<f64>,
    /// Its column.
    pub col: Option<f64>,
    /// The row at which a line ends.
    pub to_row: Option<f64>,
    /// The column at which a line ends.
    pub to_col: Option<f64>,
    /// The radius of a glow, dot or ring, in cells.
    pub radius: f64,
    /// The width of a line or ring, in points.
    pub width: f64,
    /// Its colour.
    pub color: Color,
    /// How strongly it shows, from 0 to 1.
    pub opacity: f64,
    /// The words of a label or readout.
    pub text: String,
    /// What a readout means.
    pub tooltip: String,
}

/// What a [`Mark`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "schemas list undocumented variants as plain words")]
pub enum MarkShape {
    Glow,
    Dot,
    Ring,
    Line,
    Label,
    Readout,
}

impl Default for Mark {
    fn default() -> Self {
        Self {
            shape: MarkShape::Dot,
            row: None,
            col: None,
            to_row: None,
            to_col: None,
            radius: 2.0,
            width: 1.5,
            color: Color::hex(0xffffff),
            opacity: 1.0,
            text: String::new(),
            tooltip: String::new(),
        }
    }
}

impl Mark {
    fn place(&self) -> Vector {
        Vector::new(self.row.unwrap_or_default(), self.col.unwrap_or_default())
    }

    fn end(&self) -> Vector {
        Vector::new(self.to_row.unwrap_or_default(), self.to_col.unwrap_or_default())
    }

    /// The share of the field that it paints, when all of that is in view.
    fn cover(&self, torus: Torus) -> f64 {
        /// The field's height in such a view, and the least width that a stroke costs, in points.
        const POINTS: (f64, f64) = (600.0, 8.0);
        let width = self.width.max(POINTS.1) * torus.size().row / POINTS.0;
        let cells = match self.shape {
            MarkShape::Glow | MarkShape::Dot => PI * self.radius * self.radius,
            MarkShape::Ring => TAU * (self.radius.min(torus.size().col) + width) * width,
            MarkShape::Line => {
                (torus.offset(torus.wrap(self.place()), torus.wrap(self.end())).length() + width) * width
            }
            MarkShape::Label | MarkShape::Readout => 0.0,
        };
        (cells / torus.cells() as f64).min(1.0)
    }
}

impl Rule for Overlay {
    const NAME: &'static str = "look.overlay";
    const HELP: &'static str = "The glows, dots, rings, lines, labels and readouts that mods add to a frame.";
    type Input = OverlayTime;
    type Output = Vec<Mark>;

    fn check(marks: &Vec<Mark>) -> Result {
        if marks.len() > Self::LIMIT {
            return Err(Error(format!("an overlay may have {} marks, not {}", Self::LIMIT, marks.len())));
        }
        let readouts = marks.iter().filter(|mark| mark.shape == MarkShape::Readout).count();
        let text: usize = marks.iter().map(|mark| mark.text.len() + mark.tooltip.len()).sum();
        let refusal =
            format!("an overlay may have {} readouts, and {} bytes of text", Self::READOUTS, Self::TEXT);
        ensure(readouts <= Self::READOUTS && text <= Self::TEXT, &refusal)?;
        marks.iter().try_for_each(|mark| {
            let places =
                [("row", mark.row), ("col", mark.col), ("to_row", mark.to_row), ("to_col", mark.to_col)];
            let needed = match mark.shape {
                MarkShape::Readout => 0,
                MarkShape::Line => 4,
                _ => 2,
            };
            for (name, place) in &places[..needed] {
                let missing = || Error(format!("a {:?} needs `{name}`", mark.shape).to_lowercase());
                ensure_finite([(*name, place.ok_or_else(missing)?)])?;
            }
            ensure_at_most([
                ("radius", mark.radius, 1e5),
                ("width", mark.width, 100.0),
                ("opacity", mark.opacity, 4.0),
            ])
        })
    }
}

/// Refuses the first of the named numbers that is not between 0 and its most: for `look.` rules' answers.
pub fn ensure_at_most<'a>(numbers: impl IntoIterator<Item = (&'a str, f64, f64)>) -> Result {
    match numbers.into_iter().find(|(_, value, most)| !(0.0..=*most).contains(value)) {
        Some((name, value, most)) => Err(Error(format!("{name} must be from 0 to {most}, not {value}"))),
        None => Ok(()),
    }
}

pub(crate) fn paint(shot: &Shot, scene: &mut Scene) {
    let time = OverlayTime { tempo: shot.tempo(), fraction: shot.time.fraction, seconds: shot.time.seconds };
    let surface = scene.projection.surface;
    let check = |marks: &Vec<Mark>| Overlay::check_cover(marks, surface.torus);
    for mark in shot.rules.get::<Overlay>(shot.snapshot).apply_checked(&time, |_| Vec::new(), check) {
        let (at, ink) = (surface.torus.wrap(mark.place()), Ink::new(mark.color, mark.opacity));
        let radius = Size::Units(mark.radius as f32 * surface.cell_width());
        let (width, Mark { text, tooltip, color, .. }) = (Size::Points(mark.width as f32), mark.clone());
        match mark.shape {
            MarkShape::Glow => scene.sprites.push(Sprite { at, radius, ink, profile: Profile::Glow }),
            MarkShape::Dot => scene.sprites.push(Sprite { at, radius, ink, profile: Profile::Dot }),
            MarkShape::Ring => scene.rings.push(Ring { at, radius, width, ink, lie: Lie::Skin }),
            MarkShape::Line => scene.lines.push(Line::new(vec![at, mark.end()], width, ink)),
            MarkShape::Label => scene.labels.push(Label { at, text, color, clearance: 0.0, precedence: 0 }),
            MarkShape::Readout => scene.readouts.push(Readout { text, tooltip }),
        }
    }
}
