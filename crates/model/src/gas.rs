use crate::{Amount, Torus, Vector, WellId};
use nullwell_grid::{Mesh, Stencil};

/// What a well asks of the gas in one step, and what it is given.
#[derive(Clone, Copy, Debug)]
pub struct Meal {
    /// Who asks.
    pub well: WellId,
    /// Where.
    pub at: Vector,
    /// How far off it takes gas from, in cells.
    pub radius: f64,
    /// The mass that it asks for.
    pub wanted: f64,
    /// What was taken from the gas for it, which may be less.
    pub served: Amount,
}

/// The gas of this step, as a local value of the world.
///
/// It is published in `Stage::Measure`. Wells add their meals in `Stage::Demand`, they are
/// served in `Stage::Supply`, and wells take them once the gas has paid, in `Stage::Move`. Nothing of it outlasts the step.
#[derive(Debug, Default)]
pub struct GasField {
    /// The field that it covers.
    pub torus: Torus,
    /// The mass at each node. It has no nodes while there is no gas.
    pub mesh: Mesh<f32>,
    /// The surface density above which gas is dense: it forms stars and bears wells.
    pub dense_above: f64,
    /// This step's meals.
    pub meals: Vec<Meal>,
}

impl GasField {
    /// The cells that a node stands for.
    pub fn node_area(&self) -> f64 {
        self.torus.cells() as f64 / self.mesh.shape().cells() as f64
    }

    /// The nodes that a meal is taken from, with weights that add up to 1.
    pub fn table(&self, at: Vector, radius: f64) -> Vec<([u32; 2], f32)> {
        /// A narrower meal would fall between the nodes, and a wider one would be slow to serve. In nodes.
        const RADII: [f64; 2] = [1.5, 24.0];
        let (shape, spacing) = (self.mesh.shape(), self.node_area().sqrt());
        if self.mesh.nodes().is_empty() {
            return Vec::new();
        } else if radius < RADII[0] * spacing {
            return Stencil::<2>::new(shape, self.torus.spot(at)).nodes().collect();
        }
        let (radius, mut nodes) = (radius.min(RADII[1] * spacing), Vec::new());
        self.torus.nodes_within(shape, at, radius, |node, step| {
            nodes.push((node, (1.0 - step.length_squared() / (radius * radius)) as f32));
        });
        let whole: f32 = nodes.iter().map(|(_, weight)| weight).sum();
        nodes.into_iter().map(|(node, weight)| (node, weight / whole)).collect()
    }

    /// The mean surface density over a meal's [table](Self::table), in mass a cell.
    pub fn density_within(&self, at: Vector, radius: f64) -> f64 {
        let masses = self.table(at, radius).into_iter().map(|(node, weight)| self.mesh[node] * weight);
        masses.fold(0.0, |sum, mass| sum + f64::from(mass) / self.node_area())
    }

    /// The parcels' masses round as they shrink, so the wells get just what was really `eaten`.
    pub(crate) fn settle(&mut self, eaten: Amount) {
        let planned: Amount = self.meals.iter().map(|meal| meal.served).sum();
        for meal in self.meals.iter_mut().filter(|meal| meal.served.mass > 0.0) {
            meal.served = meal.served + (eaten - planned) * (meal.served.mass / planned.mass);
        }
    }

    /// The surface density at a place, in mass a cell.
    #[inline]
    pub fn density(&self, at: Vector) -> f64 {
        if self.mesh.nodes().is_empty() {
            return 0.0;
        }
        f64::from(self.mesh.sample(self.torus.spot(at))) / self.node_area()
    }
}
