//! One quantity in false colour, in place of the skin's light.

use crate::{Ink, Legend, Line, Look, Scene, Shot, Size};
use glam::Vec2;
use nullwell_core::Color;
use nullwell_grid::{Mesh, Spot, Vector};
use std::collections::BTreeSet;

/// Arrows stand at least this many points apart.
const ARROW_GAP: f32 = 22.0;

nullwell_core::choice! {
    /// What the skin shows.
    pub enum MapKind {
        /// Light, as the eye would see it.
        None = "none",
        /// The density of gas.
        Gas = "gas",
        /// How gas moves.
        Flow = "flow",
        /// The density of dark halos.
        Halos = "halos",
        /// The pull on a light body.
        Gravity = "gravity",
        /// The mean age of stars.
        Ages = "ages",
    }
}

impl MapKind {
    /// Every kind, with its value in `look.map` and its title.
    pub const ALL: [(Self, &str, &str); 6] = [
        (Self::None, "none", "Light"),
        (Self::Gas, "gas", "Gas density"),
        (Self::Flow, "flow", "Gas flow"),
        (Self::Halos, "halos", "Dark halos"),
        (Self::Gravity, "gravity", "Gravity"),
        (Self::Ages, "ages", "Star ages"),
    ];

    /// The kind that a shot asks for.
    pub fn of(shot: &Shot) -> Self {
        shot.snapshot.settings::<Look>().map
    }

    /// Its name on the screen.
    pub fn title(self) -> &'static str {
        Self::ALL[self as usize].2
    }
}

/// A quantity over the whole skin.
#[derive(Clone, Debug)]
pub struct Map {
    /// What its colours mean.
    pub legend: Legend,
    /// At each node, the quantity's position along the legend, and its brightness. Both are from 0 to 1.
    pub nodes: Mesh<Vec2>,
}

impl Map {
    /// `read` gives the quantity at a node of the mesh, and how brightly it shows.
    pub fn new<T: nullwell_grid::Node>(
        legend: Legend,
        mesh: &Mesh<T>,
        read: impl Fn(T) -> [f32; 2] + Sync,
    ) -> Self {
        let mut nodes = Mesh::default();
        nodes.fill_rows(mesh.shape(), |row, nodes| {
            for (node, source) in nodes.iter_mut().zip(mesh.row(row)) {
                let [quantity, brightness] = read(*source);
                *node = Vec2::new(legend.share(quantity), brightness);
            }
        });
        Self { legend, nodes }
    }
}

impl Scene {
    /// Adds arrows on a lattice that suits the zoom. `direction` gives each one's vector in rows and columns, which is
    /// clamped to a length of 1.
    pub fn add_arrows(&mut self, direction: impl Fn(Spot) -> Vec2) {
        let projection = self.projection;
        let torus = self.projection.surface.torus;
        let gap = f64::from((ARROW_GAP / projection.points_per_cell()).log2().ceil().exp2());
        let stride = (ARROW_GAP * projection.viewport.scale / 2.0).max(1.0) as usize;
        let pixels = (0..projection.viewport.height).step_by(stride).flat_map(|y| {
            (0..projection.viewport.width).step_by(stride).map(move |x| Vec2::new(x as f32, y as f32))
        });
        let places =
            pixels.filter_map(|pixel| projection.unproject(pixel)).map(|place| torus.wrap(place) / gap);
        let squares: BTreeSet<_> = places.map(|place| [place.row as u32, place.col as u32]).collect();
        let ink = Ink::new(Color::hex(0xffffff), 0.7);
        for middle in squares.into_iter().map(|square| Vector::centre_of(square) * gap) {
            let direction = direction(torus.spot(torus.wrap(middle))).clamp_length_max(1.0);
            if direction.length() > 0.12 {
                let half = Vector::from(direction) * (0.4 * gap);
                let tip = middle + half;
                let side = Vector::new(-half.col, half.row) * 0.3;
                let barb = middle + half * 0.35;
                let paths = [vec![middle - half, tip], vec![barb + side, tip, barb - side]];
                self.lines.extend(paths.map(|path| Line::new(path, Size::Points(1.1), ink)));
            }
        }
    }
}

/// Removes the lights that would distort a map's colours, and adds its legend.
pub(crate) fn finish(shot: &Shot, scene: &mut Scene) {
    let kind = MapKind::of(shot);
    if let Some(map) = &scene.map {
        map.legend.paint(kind.title(), shot.viewport, &mut scene.screen);
        (scene.nebula, scene.ground) = (None, Color::default());
        scene.lenses.clear();
        scene.points.clear();
        scene.sprites.clear();
        scene.disks.clear();
        scene.beams.clear();
        scene.flashes.clear();
    } else if kind != MapKind::None {
        scene.add_subtitle(&format!("{}: there is nothing to map yet", kind.title()));
    }
}
