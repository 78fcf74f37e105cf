//! Corrections to the mesh near wells. Each is applied to both bodies, so momentum is conserved.

use glam::Vec2;
use nullwell_fourier::{Law, Solver};
use nullwell_grid::{Disc, Mesh, PairSearch, Shape, Stencil};
use nullwell_model::{HeavyBody, LightBodies, Spot, Torus, Vector, plummer};

/// In a dense cluster, a well's pull is corrected for at most this many others.
pub(crate) const MAX_PARTNERS: usize = 32;
/// The maximum number of nodes corrected round all giants together, which bounds the time of a step.
const MAX_NODES: f64 = 2e7;
/// A correction fades out over this last share of its range, so that the force has no jump.
const FADE: f64 = 0.3;

pub(crate) struct NearField<const WIDTH: usize> {
    pub torus: Torus,
    pub shape: Shape,
    /// The softening of the mesh.
    pub softening: f64,
    pub g: f64,
    /// The range of the corrections, in softening lengths.
    pub range: f64,
    pub law: Law,
}

impl<const WIDTH: usize> NearField<WIDTH> {
    fn range_of(&self, softening: f64) -> f64 {
        (self.range * softening.max(self.softening)).min(f64::from(self.torus.rows) / 2.0)
    }

    /// The change in the pull towards a unit mass one `step` away, when `softening` replaces the mesh's softening.
    fn softening_correction(&self, step: Vector, softening: f64) -> Vector {
        (plummer(step, softening) - plummer(step, self.softening))
            * (self.g * fade(step, self.range_of(softening)) * self.law.factor(step.length()))
    }

    /// The sorted indices of the giants: bodies whose softening exceeds the mesh's. If there are too many, only those
    /// with the largest softening.
    fn giants(&self, heavy: &[HeavyBody]) -> Vec<usize> {
        let mut giants: Vec<_> =
            (0..heavy.len()).filter(|index| heavy[*index].softening > self.softening).collect();
        giants.sort_by(|a, b| heavy[*b].softening.total_cmp(&heavy[*a].softening));
        let nodes_per_cell = self.shape.size().row / self.torus.size().row;
        let mut nodes = 0.0;
        giants.retain(|index| {
            let width = 2.0 * self.range_of(heavy[*index].softening) * nodes_per_cell;
            nodes += width * width;
            nodes <= MAX_NODES
        });
        giants.sort_unstable();
        giants
    }

    /// Visits the nodes round a giant, with the correction towards each.
    fn visit_giant_nodes(&self, body: HeavyBody, mut visit: impl FnMut([u32; 2], Vector)) {
        let correct = |node, step| visit(node, self.softening_correction(step, body.softening));
        self.torus.nodes_within(self.shape, body.at, self.range_of(body.softening), correct);
    }

    /// Corrects the parcels' pull on giants. `parcels` must hold only the parcels' mass.
    pub fn soften_parcels_on_giants(&self, parcels: &Mesh<f32>, heavy: &mut [HeavyBody]) {
        for index in self.giants(heavy) {
            let body = &mut heavy[index];
            self.visit_giant_nodes(*body, |node, correction| {
                body.velocity += correction * f64::from(parcels[node])
            });
        }
    }

    /// Corrects the giants' pull on parcels. Afterwards `pull` is valid only for parcels.
    pub fn soften_giants_on_parcels(&self, heavy: &[HeavyBody], pull: &mut Mesh<Vec2>) {
        for body in self.giants(heavy).into_iter().map(|index| heavy[index]) {
            self.visit_giant_nodes(body, |node, correction| {
                pull[node] -= (correction * body.mass).narrow();
            });
        }
    }

    /// Corrects close pairs of parcels as well as wells, for a mesh that is too coarse for the parcels' `softening`.
    pub fn correct_all_pairs(
        &self,
        solver: &mut Solver,
        search: &mut PairSearch,
        heavy: &mut [HeavyBody],
        light: LightBodies,
        softening: f64,
    ) {
        const MAX_PAIRS: usize = 30_000_000;
        let parcel =
            |(spot, mass): (&Spot, &f32)| HeavyBody::of_parcel(self.torus.place(*spot), *mass, softening);
        let mut all: Vec<_> =
            light.spots.iter().zip(light.masses).map(parcel).chain(heavy.iter().copied()).collect();
        let partners = (MAX_PAIRS / all.len().max(1)).clamp(1, 8 * MAX_PARTNERS);
        self.correct_pairs(solver, search, &mut all, partners);
        heavy.copy_from_slice(&all[light.spots.len()..]);
        for (velocity, body) in light.velocities.iter_mut().zip(all) {
            *velocity = (Vec2::from(*velocity) + body.velocity.narrow()).into();
        }
    }

    /// Replaces the mesh's pull between close wells with the exact pull.
    pub fn correct_pairs(
        &self,
        solver: &mut Solver,
        search: &mut PairSearch,
        heavy: &mut [HeavyBody],
        partners: usize,
    ) {
        let mesh_range = self.range_of(self.softening);
        let disc = |index: usize| Disc {
            at: heavy[index].at,
            radius: self.range_of(heavy[index].softening) - mesh_range / 2.0,
        };
        for pair in search.find(self.torus, heavy.len(), disc, partners, |_, _| true) {
            let [a, b] =
                heavy.get_disjoint_mut(pair.map(|index| index as usize)).expect("a pair is two bodies");
            let step = self.torus.offset(a.at, b.at);
            let exact = plummer(step, self.softening) * self.law.factor(step.length());
            let mesh_error = self.mesh_pull(solver.unit_pull(), a.at, b.at) - exact;
            let correction = self.softening_correction(step, a.softening.max(b.softening))
                - mesh_error * (self.g * fade(step, mesh_range));
            a.velocity += correction * b.mass;
            b.velocity -= correction * a.mass;
        }
    }

    /// The pull that the mesh gives at `at` from a unit mass at `source`, with G = 1.
    fn mesh_pull(&self, unit_pull: &Mesh<Vec2>, at: Vector, source: Vector) -> Vector {
        let [row, col] = self.torus.spot(at);
        let spot_of = |node: u32, nodes: u32| ((u64::from(node) << 32) / u64::from(nodes)) as u32;
        let from_node = |([node_row, node_col], weight): ([u32; 2], f32)| {
            let spot = [
                row.wrapping_sub(spot_of(node_row, self.shape.rows)),
                col.wrapping_sub(spot_of(node_col, self.shape.cols)),
            ];
            unit_pull.read::<WIDTH>(spot) * weight
        };
        Stencil::<WIDTH>::new(self.shape, self.torus.spot(source)).nodes().map(from_node).sum::<Vec2>().into()
    }
}

fn fade(step: Vector, range: f64) -> f64 {
    let inside = if step.length() < range { ((1.0 - step.length() / range) / FADE).min(1.0) } else { 0.0 };
    inside * inside * (3.0 - 2.0 * inside)
}
