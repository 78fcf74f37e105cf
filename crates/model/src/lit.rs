use crate::{BitGrid, Torus, Vector};
use nullwell_core::{Result, Snapshot, State, ensure};
use nullwell_grid::{Mesh, Shape};
use serde::{Deserialize, Serialize};

/// The lit cells: the web of folds, less what wells have taken into the void.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Lit(pub BitGrid);

impl State for Lit {
    const NAME: &'static str = "lit";
    const BULK: bool = true;

    fn check(&self, snapshot: &Snapshot) -> Result {
        ensure(self.0.covers(Torus::with_rows(snapshot.level().rows())), "it does not cover the field")
    }
}

/// The web, blurred: where data is dense. Its mesh is the same at every large level.
pub struct WebDensity {
    /// The density at each node, in no particular unit.
    pub mesh: Mesh<f32>,
    torus: Torus,
}

impl WebDensity {
    const MAX_ROWS: u32 = 256;

    /// Blurs the lit cells by a Gaussian whose standard deviation is `blur` cells.
    pub fn new(lit: &Lit, blur: f64) -> Self {
        let torus = lit.0.torus();
        let mut web = Self { mesh: Mesh::new(Shape::with_rows(torus.rows.min(Self::MAX_ROWS))), torus };
        let cells_per_node = web.spacing() as u32;
        for cell in lit.0.cells() {
            web.mesh[cell.map(|x| x / cells_per_node)] += 1.0;
        }
        web.mesh.blur(blur / web.spacing());
        web
    }

    /// The side of the square of cells that a node stands for.
    pub fn spacing(&self) -> f64 {
        f64::from(self.torus.rows / self.mesh.shape().rows)
    }

    /// The place `within` the square of the node at `index`; (0.5, 0.5) is its middle.
    pub fn place(&self, index: usize, within: Vector) -> Vector {
        let cols = self.mesh.shape().cols as usize;
        (Vector::new((index / cols) as f64, (index % cols) as f64) + within) * self.spacing()
    }
}
