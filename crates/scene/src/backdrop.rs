//! The lattice's lines, which show the shape of the skin where nothing else does.

use crate::{Ink, Line, Scene, Shot, Size, SurfaceLook};
use nullwell_grid::Vector;

pub(crate) fn paint(shot: &Shot, scene: &mut Scene) {
    let look = shot.snapshot.settings::<SurfaceLook>();
    let size = scene.projection.surface.torus.size();
    let spacing = size.row / f64::from(look.lattice_lines);
    let mut add_loop = |from: Vector, circuit: Vector| {
        let path = (0..=4).map(|quarter| from + circuit * (f64::from(quarter) / 4.0)).collect();
        scene.lines.push(Line::new(path, Size::Points(1.0), Ink::new(look.rim_color, look.lattice)));
    };
    for line in 0..2 * look.lattice_lines {
        let along = (f64::from(line) + 0.5) * spacing;
        add_loop(Vector::new(0.0, along), Vector::new(size.row, 0.0));
        if line < look.lattice_lines {
            add_loop(Vector::new(along, 0.0), Vector::new(0.0, size.col));
        }
    }
}
