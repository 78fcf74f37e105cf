use crate::{Amount, Torus, Vector, WellId};
use glam::Vec4;
use nullwell_grid::Mesh;

/// What a well asks of the gas in one step, and what it is given.
#[derive(Clone, Copy, Debug)]
pub struct Meal {
    /// Who asks.
    pub well: WellId,
    /// Where.
    pub at: Vector,
    /// The mass that it asks for.
    pub wanted: f64,
    /// What was taken from the gas for it, which may be less.
    pub served: Amount,
}

/// The gas of this step, as a local value of the world.
///
/// It is published in `Stage::Measure`. Wells add their meals in `Stage::Demand`, the gas pays for
/// them in `Stage::Supply`, and wells take them after that. Nothing of it outlasts the step.
#[derive(Debug, Default)]
pub struct GasField {
    /// The field that it covers.
    pub torus: Torus,
    /// At each node: flow along rows, flow along columns, mass, and the share of it being eaten.
    /// It has no nodes while there is no gas.
    pub mesh: Mesh<Vec4>,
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

    /// The surface density at a place, in mass a cell.
    pub fn density(&self, at: Vector) -> f64 {
        if self.mesh.nodes().is_empty() {
            return 0.0;
        }
        f64::from(self.mesh.sample(self.torus.spot(at)).z) / self.node_area()
    }
}
