use crate::{Amount, Torus, Vector, WellId};
use nullwell_grid::{Mesh, Stencil};

/// One well's request for gas in one step, and the amount that it receives.
#[derive(Clone, Copy, Debug)]
pub struct Meal {
    /// The well that is feeding.
    pub well: WellId,
    /// The well's place.
    pub at: Vector,
    /// The radius within which it takes gas, in cells.
    pub radius: f64,
    /// The mass that it asks for.
    pub wanted: f64,
    /// The amount taken from the gas for the well, which may be less than it wanted.
    pub served: Amount,
}

/// The gas of this step, as a local value of the world.
///
/// It is filled in `Stage::Measure`. Wells add their meals in `Stage::Demand`, and the meals are served in
/// `Stage::Supply`. Wells absorb them in `Stage::Move`, once the mass has been taken from the gas. Nothing here
/// outlasts the step.
#[derive(Debug, Default)]
pub struct GasField {
    /// The field that it covers.
    pub torus: Torus,
    /// The mass at each node. It has no nodes while there is no gas.
    pub mesh: Mesh<f32>,
    /// The surface density above which gas is dense: it forms stars and wells.
    pub dense_above: f64,
    /// This step's meals.
    pub meals: Vec<Meal>,
}

impl GasField {
    /// The area that one node covers, in cells.
    pub fn node_area(&self) -> f64 {
        self.torus.cells() as f64 / self.mesh.shape().cells() as f64
    }

    /// The nodes that a meal is taken from, with weights that add up to 1.
    pub fn meal_nodes(&self, at: Vector, radius: f64) -> Vec<([u32; 2], f32)> {
        /// The limits on the radius, in nodes. A narrower meal would fall between nodes, and a wider one would be slow.
        const RADIUS_LIMITS: [f64; 2] = [1.5, 24.0];
        let shape = self.mesh.shape();
        let spacing = self.node_area().sqrt();
        if self.mesh.nodes().is_empty() {
            return Vec::new();
        } else if radius < RADIUS_LIMITS[0] * spacing {
            return Stencil::<2>::new(shape, self.torus.spot(at)).nodes().collect();
        }
        let radius = radius.min(RADIUS_LIMITS[1] * spacing);
        let mut nodes = Vec::new();
        self.torus.nodes_within(shape, at, radius, |node, step| {
            nodes.push((node, (1.0 - step.length_squared() / (radius * radius)) as f32));
        });
        let total: f32 = nodes.iter().map(|(_, weight)| weight).sum();
        nodes.into_iter().map(|(node, weight)| (node, weight / total)).collect()
    }

    /// The mean surface density over a meal's [nodes](Self::meal_nodes), in mass per cell.
    pub fn density_within(&self, at: Vector, radius: f64) -> f64 {
        let masses = self.meal_nodes(at, radius).into_iter().map(|(node, weight)| self.mesh[node] * weight);
        masses.fold(0.0, |sum, mass| sum + f64::from(mass) / self.node_area())
    }

    /// Scales the meals to what was really `eaten`, which differs from the plan because parcels' masses are rounded.
    pub(crate) fn adjust_meals(&mut self, eaten: Amount) {
        let planned: Amount = self.meals.iter().map(|meal| meal.served).sum();
        for meal in self.meals.iter_mut().filter(|meal| meal.served.mass > 0.0) {
            meal.served = meal.served + (eaten - planned) * (meal.served.mass / planned.mass);
        }
    }

    /// The surface density at a place, in mass per cell.
    #[inline]
    pub fn density(&self, at: Vector) -> f64 {
        if self.mesh.nodes().is_empty() {
            return 0.0;
        }
        f64::from(self.mesh.sample(self.torus.spot(at))) / self.node_area()
    }
}
