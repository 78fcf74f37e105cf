//! The paint, and the web of lit cells.

use super::FieldLook;
use crate::Painted;
use nullwell_grid::{Mesh, Shape};
use nullwell_model::{BitGrid, Epoch, Life, Lit, Vector};
use nullwell_scene::{Ink, Line, Point, Scene, Shot, Size, Tracer, Vec2, Vec3A};
use std::f64::consts::TAU;

/// More cells than this in view are too dense to tell apart, and show only as haze.
const MAX_VISIBLE_CELLS: usize = 100_000;
/// The period of the haze's colour cycle.
const DRIFT_SECONDS: f64 = 6.0;
const HAZE_SHAPE: Shape = Shape::with_rows(128);

/// `heat` is how strongly a nova lights the web, from 0 to 1.
pub(super) fn paint(shot: &Shot, look: &FieldLook, heat: f64, scene: &mut Scene) {
    let life = shot.snapshot.read::<Life>();
    let matter = match life.epoch {
        Epoch::Data | Epoch::Proto => 0.0,
        Epoch::Physical | Epoch::Source => {
            (shot.age(life.physical_nova) / look.nova_duration.max(1e-9)).clamp(0.0, 1.0)
        }
    };
    let strength = 1.0 + (look.afterglow - 1.0) * matter;
    // The web brightens as the Data Nova nears, and dims after it so that the protos stand out.
    let charge =
        if life.epoch == Epoch::Data { (shot.tempo() / life.data_nova.max(1) as f64).min(1.0) } else { 0.0 };
    let lit = &shot.snapshot.read::<Lit>().0;
    let painted = &shot.snapshot.read::<Painted>().0;
    let visibility = scene.projection.visibility();
    let torus = lit.torus();
    let in_view = |cells: &BitGrid| -> Option<Vec<[u32; 2]>> {
        let shows = |cell: &[u32; 2]| visibility.may_show(torus.spot(Vector::centre_of(*cell)));
        Some(cells.cells().filter(shows).take(MAX_VISIBLE_CELLS).collect::<Vec<_>>())
            .filter(|cells| cells.len() < MAX_VISIBLE_CELLS)
    };

    let cell_points = scene.projection.points_per_cell();
    let ink = Ink::new(look.web_color, (0.62 + 0.38 * charge) * strength + heat);
    let paths = Tracer::new(lit).paths(in_view(lit).unwrap_or_default(), &scene.projection);
    scene
        .lines
        .extend(paths.into_iter().map(|path| Line::new(path, Size::Points(look.web_width as f32), ink)));
    let glow = (0.75 + 0.45 * charge * charge) * (1.0 - matter).powi(2) + heat;
    if glow > 0.0 {
        let [one, other] =
            [look.haze_color, look.haze_other_color].map(|color| Ink::new(color, glow).light());
        let drift = |col: u32| {
            (TAU * (2.0 * f64::from(col) / f64::from(HAZE_SHAPE.cols) - shot.time.seconds / DRIFT_SECONDS))
                .sin()
        };
        let lights: Vec<_> = (0..HAZE_SHAPE.cols)
            .map(|col| one.lerp(other, (0.5 + 0.5 * drift(col) as f32).powi(2)))
            .collect();
        haze(lit, |col| lights[col as usize], scene);
    }
    if matter < 1.0 {
        // Dots a cell apart add up to an even stroke.
        let radius = (1.3 * cell_points).max(2.4);
        let light = Ink::new(look.paint_color, 1.0 - matter).light();
        let dots = in_view(painted).unwrap_or_default().into_iter().map(Vector::centre_of);
        scene.points.extend(dots.map(|at| Point { at, streak: Vec2::ZERO, radius, light }));
        haze(painted, |_| light * 0.3, scene);
    }
}

/// Draws a glow round the cells. `light` gives the colour of each column of the haze.
fn haze(cells: &BitGrid, light: impl Fn(u32) -> Vec3A, scene: &mut Scene) {
    let torus = cells.torus();
    let mut near = Mesh::<f32>::new(HAZE_SHAPE);
    // A line of cells weighs the same at every level.
    let weight = HAZE_SHAPE.rows as f32 / torus.rows as f32;
    near.deposit_all(cells.cells().map(|cell| (torus.spot(Vector::centre_of(cell)), weight)));
    near.blur(0.7);
    let mut far = near.clone();
    far.blur(3.5);
    scene.skin.add_coarse(HAZE_SHAPE, |node| {
        let amount = 0.4 * near[node] + 1.7 * far[node];
        light(node[1]) * (amount * amount / (1.0 + amount * amount))
    });
}
