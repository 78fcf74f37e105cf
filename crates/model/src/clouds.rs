//! The meshes of each species. One pass over the parcels fills them, and every law of the step works from them.

use crate::batch::Batch;
use crate::{Parcels, Physics, Species};
use glam::{Vec2, Vec4};
use nullwell_core::{Snapshot, World};
use nullwell_grid::{BATCH, Mesh, PARALLEL_GRAIN, Shape, Strip, Strips, widest};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::Arc;

/// The mesh on which fluids are measured. The plugin that gives them their pressure and drag
/// [provides](nullwell_core::Builder::provide) it.
pub struct FluidMesh(pub fn(&Snapshot) -> Shape);

/// The meshes of one species, measured at the midpoint of a step.
pub struct Cloud {
    /// The species.
    pub species: Species,
    /// For a fluid, the momentum at each node of the [`FluidMesh`]. Otherwise it has no nodes.
    pub momentum: Mesh<Vec2>,
    /// A fluid's effect on its own parcels. It is set in `Stage::Supply`, and applied in `Stage::Move`.
    pub kick: Option<Kick>,
    /// The indices of its parcels when they were measured.
    pub(crate) run: Range<usize>,
    /// Its mass on each mesh that has been asked for in this step.
    masses: Vec<Mesh<f32>>,
    /// The previous step's mass meshes, kept for reuse.
    spares: Vec<Mesh<f32>>,
    flow_strips: Strips<Vec4>,
    mass_strips: Strips<f32>,
}

/// A fluid's drag, pressure and losses.
pub struct Kick {
    /// At each node: the change of velocity along rows and columns, the mass that wells ask for, and the share that is
    /// eaten. The change includes each of the [`Forces`](crate::Forces) on the fluid whose mesh this one nests.
    pub mesh: Arc<Mesh<Vec4>>,
    /// Subtracted from every change of velocity, so that total momentum is conserved.
    pub net: Vec2,
    /// A parcel that is eaten down to this mass is swallowed whole.
    pub crumb: f32,
}

/// A [`Cloud`] for each species that has parcels, as a local value of the world. Valid from `Stage::Pull` on.
#[derive(Default)]
pub struct Clouds {
    /// In the order of [`Parcels::counts`].
    pub each: Vec<Cloud>,
    /// [`World::writes`] of the parcels when they were measured.
    pub(crate) measured_at: u64,
}

/// Where one share of a species' parcels is deposited.
pub(crate) struct Deposit<'a> {
    flow: Option<&'a mut Strip<Vec4>>,
    mass: Option<&'a mut Strip<f32>>,
}

impl Deposit<'_> {
    #[inline(always)]
    pub fn add(&mut self, Batch { places, v_rows, v_cols, masses, nodes }: &mut Batch) {
        if let Some(strip) = &mut self.flow {
            for (at, node) in bytemuck::cast_slice_mut::<_, [f32; 4]>(nodes)[..BATCH].iter_mut().enumerate() {
                *node = [v_rows[at] * masses[at], v_cols[at] * masses[at], masses[at], masses[at]];
            }
            strip.deposit(places, nodes);
        }
        if let Some(strip) = &mut self.mass {
            strip.deposit(places, masses);
        }
    }
}

impl Clouds {
    /// Measures every species. `pass` receives the species' parcel indices, the length of a share, and one deposit to
    /// fill for each share.
    pub(crate) fn measure(&mut self, world: &World, mut pass: impl FnMut(Range<usize>, usize, Vec<Deposit>)) {
        let runs = world.read::<Parcels>().by_species(world);
        let fluid_mesh = world.registry().provided().next().map(|FluidMesh(shape)| shape(world));
        let gravity_mesh = Physics::mesh(world).map(|(_, shape)| shape);
        self.each.truncate(runs.len());
        for (index, (species, run)) in runs.into_iter().enumerate() {
            if index == self.each.len() {
                self.each.push(Cloud::new(species.clone()));
            }
            let flow = fluid_mesh.filter(|_| species.is_fluid());
            let mass = gravity_mesh.filter(|shape| flow.is_none_or(|flow| !flow.nests(*shape)));
            let cloud = &mut self.each[index];
            (cloud.species, cloud.run, cloud.kick) = (species, run, None);
            cloud.measure(flow, mass, &mut pass);
        }
        self.measured_at = world.writes::<Parcels>();
    }

    /// Measures every species again if anything has changed the parcels.
    pub(crate) fn refresh(&mut self, world: &World) {
        if self.measured_at != world.writes::<Parcels>() {
            self.measure(world, |run, share, deposits| {
                let Parcels { spots, velocities, masses, .. } = &*world.read::<Parcels>();
                deposits.into_par_iter().enumerate().for_each(|(index, mut deposit)| {
                    let end = run.end.min(run.start + (index + 1) * share);
                    let mut batch = Batch::default();
                    widest!(for first in (run.start + index * share..end).step_by(BATCH) {
                        let range = first..end.min(first + BATCH);
                        batch.load(&spots[range.clone()], &velocities[range.clone()], &masses[range]);
                        deposit.add(&mut batch);
                    })
                });
            });
        }
    }

    /// Reshapes `mesh` and fills it with the mass of every species that pulls.
    pub fn pulling_mass(world: &World, shape: Shape, mesh: &mut Mesh<f32>) {
        let mut clouds = world.local::<Self>();
        clouds.refresh(world);
        mesh.reset(shape);
        for cloud in clouds.each.iter_mut().filter(|cloud| cloud.species.pulls) {
            let mass = cloud.mass_on(shape, &world.read::<Parcels>());
            mesh.fill_rows(shape, |row, sums| widest!(mass.add_refined_row(row, sums)));
        }
    }
}

impl Cloud {
    fn new(species: Species) -> Self {
        let (momentum, masses, spares, flow_strips, mass_strips) = Default::default();
        Self { species, momentum, kick: None, run: 0..0, masses, spares, flow_strips, mass_strips }
    }

    fn measure(
        &mut self,
        flow: Option<Shape>,
        mass: Option<Shape>,
        pass: &mut impl FnMut(Range<usize>, usize, Vec<Deposit>),
    ) {
        self.spares = std::mem::take(&mut self.masses);
        let share = Strips::<f32>::share(self.run.len());
        let shares = self.run.len().div_ceil(share);
        let mut flow_strips = flow.map(|shape| self.flow_strips.cleared(shape, shares)).into_iter().flatten();
        let mut mass_strips = mass.map(|shape| self.mass_strips.cleared(shape, shares)).into_iter().flatten();
        let deposit = |_| Deposit { flow: flow_strips.next(), mass: mass_strips.next() };
        pass(self.run.clone(), share, (0..shares).map(deposit).collect());

        if let Some(shape) = mass {
            let mut mesh = self.take_spare(shape);
            self.mass_strips.sum(&mut mesh);
            self.masses.push(mesh);
        }
        self.momentum.reshape(flow.unwrap_or_default());
        if let Some(shape) = flow {
            let mut mesh = self.take_spare(shape);
            let cols = shape.cols as usize;
            let strips = &self.flow_strips;
            let rows =
                self.momentum.nodes_mut().par_chunks_mut(cols).zip(mesh.nodes_mut().par_chunks_mut(cols));
            rows.enumerate().with_min_len(PARALLEL_GRAIN.div_ceil(4 * cols)).for_each_init(
                || vec![Vec4::ZERO; cols],
                |sums, (row, (momenta, masses))| {
                    widest!({
                        strips.sum_row(row, sums);
                        for ((momentum, mass), sum) in momenta.iter_mut().zip(masses).zip(&*sums) {
                            (*momentum, *mass) = (Vec2::new(sum.x, sum.y), sum.z);
                        }
                    })
                },
            );
            self.masses.push(mesh);
        }
    }

    /// A mesh of this shape to overwrite.
    fn take_spare(&mut self, shape: Shape) -> Mesh<f32> {
        let found = self.spares.iter().position(|mesh| mesh.shape() == shape);
        found.map_or_else(|| Mesh::new(shape), |index| self.spares.remove(index))
    }

    /// A fluid's mass at each node of its [momentum](Self::momentum).
    pub fn mass(&self) -> Option<&Mesh<f32>> {
        self.masses.iter().find(|mesh| mesh.shape() == self.momentum.shape())
    }

    /// The species' mass on a mesh of any shape. This takes another pass over the parcels only if no measured mesh
    /// nests that shape.
    pub(crate) fn mass_on(&mut self, shape: Shape, parcels: &Parcels) -> &Mesh<f32> {
        if let Some(index) = self.masses.iter().position(|mesh| mesh.shape() == shape) {
            return &self.masses[index];
        }
        let mut mesh = self.take_spare(shape);
        if self.masses.iter().any(|finer| finer.shape().nests(shape)) {
            self.mass_on(Shape::with_rows(2 * shape.rows), parcels).coarsen(&mut mesh);
        } else {
            let spots = &parcels.spots[self.run.clone()];
            let masses = &parcels.masses[self.run.clone()];
            self.mass_strips.fill::<2>(&mut mesh, shape, spots, |at| masses[at]);
        }
        self.masses.push(mesh);
        &self.masses[self.masses.len() - 1]
    }
}
