//! One thing that a mod draws.

use crate::screen::rounded_rect;
use crate::{
    Align, Figure, Ink, Label, Line, Orientation, Polygon, Profile, Projection, Readout, Ring, Scene, Size,
    Sprite, View, Words,
};
use glam::Vec2;
use nullwell_core::{Color, Error, Result, ensure, ensure_at_most, ensure_finite};
use nullwell_grid::{Torus, Vector};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::f64::consts::{PI, TAU};

const MAX_POINTS: usize = 1000;
/// The limit on a radius, on the offset of a point, and on a place on the screen.
const MAX_DISTANCE: f64 = 1e5;

/// Something that a mod draws, either on the field at `row` and `col`, or on the screen at `x` and `y`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Mark {
    /// Its shape; by default, a dot. A disc or a polygon covers what is behind it, while the others add their light.
    pub shape: MarkShape,
    /// Its row. All but a readout need a place.
    pub row: Option<f64>,
    /// Its column.
    pub col: Option<f64>,
    /// Its place on the screen, in points from the left.
    pub x: Option<f64>,
    /// Its place on the screen, in points from the top.
    pub y: Option<f64>,
    /// The row at which a line ends, unless it has `points`.
    pub to_row: Option<f64>,
    /// The column at which a line ends.
    pub to_col: Option<f64>,
    /// Up to 1,000 corners of a polygon or line, as offsets from its place: `{ rows, columns }`, or on the screen `{ x,
    /// y }`.
    pub points: Vec<[f64; 2]>,
    /// The angle by which `points` are turned, in radians, from the first axis towards the second.
    pub turn: f64,
    /// The radius of a glow, dot, disc or ring: in cells, or on the screen in points.
    pub radius: f64,
    /// The width of a line or ring, in points.
    pub width: f64,
    /// Its colour.
    pub color: Color,
    /// How strongly it shows, from 0 to 1.
    pub opacity: f64,
    /// The text of a label or readout.
    pub text: String,
    /// A label's font size, in points. If it is given, a label on the field is drawn right at its place, with no plate.
    pub size: Option<f64>,
    /// Which part of a label is at its place, if it is on the screen or has a size; by default, the middle.
    pub align: Align,
    /// A readout's tooltip.
    pub tooltip: String,
}

/// What a [`Mark`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "schemas list undocumented variants as plain words")]
pub enum MarkShape {
    Glow,
    Dot,
    Disc,
    Ring,
    Line,
    Polygon,
    Label,
    Readout,
}

impl Default for Mark {
    fn default() -> Self {
        Self {
            shape: MarkShape::Dot,
            row: None,
            col: None,
            x: None,
            y: None,
            to_row: None,
            to_col: None,
            points: Vec::new(),
            turn: 0.0,
            radius: 2.0,
            width: 1.5,
            color: Color::hex(0xffffff),
            opacity: 1.0,
            text: String::new(),
            size: None,
            align: Align::Middle,
            tooltip: String::new(),
        }
    }
}

impl Mark {
    fn place(&self) -> Vector {
        Vector::new(self.row.unwrap_or_default(), self.col.unwrap_or_default())
    }

    fn is_on_screen(&self) -> bool {
        self.x.or(self.y).is_some()
    }

    /// The offsets in `points`, rotated by `turn`.
    fn steps(&self) -> impl Iterator<Item = Vector> {
        let (sin, cos) = self.turn.sin_cos();
        self.points
            .iter()
            .map(move |[first, second]| Vector::new(first * cos - second * sin, first * sin + second * cos))
    }

    /// The places of a line or polygon on the field.
    fn path(&self) -> Vec<Vector> {
        match self.to_row.zip(self.to_col).filter(|_| self.points.is_empty()) {
            Some((row, col)) => vec![self.place(), Vector::new(row, col)],
            None => self.steps().map(|step| self.place() + step).collect(),
        }
    }

    /// Whether a ring must be drawn as a line through the cells. Otherwise a wide one would be warped, and one at the
    /// flat view's edge would be cut off.
    fn needs_line_ring(&self, projection: &Projection) -> bool {
        let torus = projection.surface.torus;
        let out = torus.offset(projection.centre, torus.wrap(self.place()));
        let half = torus.size() / 2.0;
        let is_at_edge = out.row.abs() + self.radius > half.row || out.col.abs() + self.radius > half.col;
        self.radius > half.row / 8.0 || projection.view == View::Flat && is_at_edge
    }

    pub(crate) fn check(&self) -> Result {
        let needs = |what: &str| Error(format!("a {:?} needs {what}", self.shape).to_lowercase());
        let places = match self.is_on_screen() {
            true => [("x", self.x), ("y", self.y), ("points", None), ("points", None)],
            false => [("row", self.row), ("col", self.col), ("to_row", self.to_row), ("to_col", self.to_col)],
        };
        let needed = match self.shape {
            MarkShape::Readout => 0,
            MarkShape::Line if self.points.is_empty() => 4,
            MarkShape::Polygon if self.points.len() < 3 => return Err(needs("three `points` or more")),
            _ => 2,
        };
        for (name, place) in &places[..needed] {
            ensure_finite([(*name, place.ok_or_else(|| needs(&format!("`{name}`")))?)])?;
        }
        ensure(self.points.len() <= MAX_POINTS, &format!("a mark may have at most {MAX_POINTS} points"))?;
        let mut steps = self.points.iter().flatten().chain(&self.x).chain(&self.y);
        ensure(
            steps.all(|step| step.abs() <= MAX_DISTANCE),
            &format!("`x`, `y` and `points` must be within ±{MAX_DISTANCE}"),
        )?;
        ensure_at_most([
            ("radius", self.radius, MAX_DISTANCE),
            ("width", self.width, 100.0),
            ("opacity", self.opacity, 4.0),
            ("size", self.size.unwrap_or_default(), Words::MAX_SIZE),
        ])
    }

    /// The share of the field that the mark covers, when the whole field is in view.
    pub(crate) fn coverage(&self, torus: Torus) -> f64 {
        /// In points: the field's height in such a view, and the minimum width that a stroke is charged for.
        const FIELD_HEIGHT: f64 = 600.0;
        const MIN_WIDTH: f64 = 8.0;
        let torus = if self.is_on_screen() { Torus::with_rows(FIELD_HEIGHT as u32) } else { torus };
        let width = self.width.max(MIN_WIDTH) * torus.size().row / FIELD_HEIGHT;
        let stroke = || {
            let leg = |ends: &[Vector]| torus.distance(torus.wrap(ends[0]), torus.wrap(ends[1])) + width;
            self.path().windows(2).map(leg).sum::<f64>() * width
        };
        let disc = |radius: f64| (PI * radius * radius).min(torus.cells() as f64);
        let cells = match self.shape {
            MarkShape::Glow | MarkShape::Dot | MarkShape::Disc => disc(self.radius),
            MarkShape::Ring => TAU * (self.radius.min(torus.size().col) + width) * width,
            MarkShape::Line => stroke(),
            MarkShape::Polygon => stroke() + disc(self.steps().map(Vector::length).fold(0.0, f64::max)),
            MarkShape::Label | MarkShape::Readout => 0.0,
        };
        cells / torus.cells() as f64
    }

    pub(crate) fn paint(self, scene: &mut Scene) {
        let projection = scene.projection;
        let ink = Ink::new(self.color, self.opacity);
        if self.is_on_screen() && self.shape != MarkShape::Readout {
            return self.paint_on_screen(ink, scene);
        }
        let at = projection.surface.torus.wrap(self.place());
        let radius = Size::Units(self.radius as f32 * projection.surface.cell_width());
        let width = Size::Points(self.width as f32);
        let cells = self.radius.min(projection.surface.torus.size().col);
        let circle = |sides: u8| {
            (0..=sides).map(move |part| Vector::at_angle(TAU * f64::from(part) / f64::from(sides)) * cells)
        };
        match self.shape {
            MarkShape::Disc => {
                let sides =
                    (6.0 * (cells as f32 * projection.points_per_cell()).sqrt()).clamp(8.0, 128.0) as u8;
                scene.polygons.push(Polygon { at, corners: circle(sides).skip(1).collect(), ink })
            }
            MarkShape::Glow => scene.sprites.push(Sprite { at, radius, ink, profile: Profile::Glow }),
            MarkShape::Dot => scene.sprites.push(Sprite { at, radius, ink, profile: Profile::Dot }),
            MarkShape::Ring if self.needs_line_ring(&projection) => {
                scene.lines.push(Line::new(circle(128).map(|step| at + step).collect(), width, ink))
            }
            MarkShape::Ring => {
                scene.rings.push(Ring { at, radius, width, ink, orientation: Orientation::Skin })
            }
            MarkShape::Line => scene.lines.push(Line::new(self.path(), width, ink)),
            MarkShape::Polygon => scene.polygons.push(Polygon { at, corners: self.steps().collect(), ink }),
            MarkShape::Label if self.size.is_some() => {
                let projected = projection.project(at);
                let shows = projected.depth > Projection::NEAR && !projection.hides(at);
                scene.screen.words.extend(
                    shows.then(|| self.words(projected.pixel, scene.label_size, projection.viewport.scale)),
                );
            }
            MarkShape::Label => scene.labels.push(Label {
                at,
                text: self.text,
                color: self.color,
                clearance: 0.0,
                precedence: 0,
            }),
            MarkShape::Readout => scene.readouts.push(Readout { text: self.text, tooltip: self.tooltip }),
        }
    }

    fn paint_on_screen(self, ink: Ink, scene: &mut Scene) {
        let scale = scene.projection.viewport.scale;
        let at = Vector::new(self.x.unwrap_or_default(), self.y.unwrap_or_default()).narrow() * scale;
        let radius = self.radius as f32 * scale;
        let width = self.width as f32 * scale;
        let corners = self.steps().map(|step| at + step.narrow() * scale).collect();
        let circle = rounded_rect([at - radius, at + radius], radius);
        scene.screen.figures.push(match self.shape {
            MarkShape::Glow => Figure::Glow(at, radius, ink),
            MarkShape::Dot | MarkShape::Disc => Figure::Fill(circle, ink),
            MarkShape::Ring => Figure::Stroke([&circle[..], &circle[..1]].concat(), width, ink),
            MarkShape::Line => Figure::Stroke(corners, width, ink),
            MarkShape::Polygon => Figure::Fill(corners, ink),
            MarkShape::Label | MarkShape::Readout => {
                return scene.screen.words.push(self.words(at, scene.label_size, scale));
            }
        });
    }

    fn words(self, at: Vec2, default_size: f32, scale: f32) -> Words {
        let size = self.size.map_or(default_size, |size| size as f32) * scale;
        let color = Color(self.color.0.map(|channel| (f64::from(channel) * self.opacity) as u8));
        Words { text: self.text, at, align: self.align, size, color }
    }
}
