//! Queries that measure parcels: in a region, at a place, and in rings round a middle.

use crate::MatterSettings;
use crate::region::{Region, regional};
use glam::Vec4;
use nullwell_core::{Builder, Query, Result, Snapshot, ensure, message};
use nullwell_grid::{Mesh, Strips};
use nullwell_model::{Life, Parcels, Species, Vector, WellId, Wells};
use std::f64::consts::PI;

regional! {
    /// Asks about the parcels of a region.
    pub struct AskMatter {}
}

message! {
    /// The parcels of a region, summed.
    pub struct MatterInfo {
        /// Their mass.
        pub mass: f64,
        /// How many there are.
        pub count: u64,
        /// The row of their centre of mass, where each is taken at its nearest to the region's middle.
        pub row: f64,
        /// The column of that centre.
        pub col: f64,
        /// Their mean speed along rows, in cells a step.
        pub v_row: f64,
        /// Their mean speed along columns.
        pub v_col: f64,
        /// The spread of their speeds along each axis.
        pub dispersion: f64,
    }

    /// Asks about the matter at a place.
    pub struct AskFlow {
        /// The place's row.
        pub row: f64,
        /// The place's column.
        pub col: f64,
        /// Only this species; by default, all.
        #[serde(default)]
        pub species: Option<String>,
    }

    /// The matter at a place, smoothed over twice `matter.resolution`.
    pub struct Flow {
        /// Its mass a cell.
        pub density: f64,
        /// Its speed along rows, in cells a step.
        pub v_row: f64,
        /// Its speed along columns.
        pub v_col: f64,
    }

    /// Asks for the matter round a site or well.
    pub struct AskProfile {
        /// Its id.
        pub id: WellId,
        /// How far out to go, in cells; by default, three times `matter.galaxy_radius`.
        #[serde(default)]
        pub radius: Option<f64>,
        /// How many rings of equal width to cut that into, up to 1,000; by default, 12.
        #[serde(default)]
        pub rings: Option<u32>,
        /// Only this species; by default, all.
        #[serde(default)]
        pub species: Option<String>,
    }

    /// One ring of a profile. Speeds are relative to the site or well, in cells a step.
    pub struct ProfileRing {
        /// Its middle radius, in cells.
        pub radius: f64,
        /// Its mass.
        pub mass: f64,
        /// Its mass a cell.
        pub density: f64,
        /// Its mean speed round the middle, from rows towards columns.
        pub around: f64,
        /// Its mean speed away from the middle.
        pub outward: f64,
        /// The spread of its speeds along each axis.
        pub dispersion: f64,
    }
}

pub(crate) fn register(builder: &mut Builder) {
    builder.query::<AskMatter>().query::<AskFlow>().query::<AskProfile>();
}

/// Sums over parcels, each weighted by its mass.
#[derive(Clone, Copy, Default)]
struct Moments {
    count: u64,
    mass: f64,
    offset: Vector,
    velocity: Vector,
    speed_squared: f64,
}

impl Moments {
    #[inline]
    fn of(mass: f32, offset: Vector, velocity: Vector) -> Self {
        let mass = f64::from(mass);
        Self {
            count: 1,
            mass,
            offset: offset * mass,
            velocity: velocity * mass,
            speed_squared: velocity.length_squared() * mass,
        }
    }

    #[inline]
    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.mass += other.mass;
        self.offset += other.offset;
        self.velocity += other.velocity;
        self.speed_squared += other.speed_squared;
    }

    /// The mean offset, the mean velocity, and the dispersion.
    fn means(self) -> (Vector, Vector, f64) {
        let mass = self.mass.max(f64::MIN_POSITIVE);
        let velocity = self.velocity / mass;
        (
            self.offset / mass,
            velocity,
            ((self.speed_squared / mass - velocity.length_squared()).max(0.0) / 2.0).sqrt(),
        )
    }
}

impl Query for AskMatter {
    const NAME: &'static str = "matter";
    const HELP: &'static str = "The mass and motion of the parcels in a region, or in the whole field. Each call visits the parcels; for many places, ask `flow_at`.";
    type Answer = MatterInfo;

    fn check(&self, snapshot: &Snapshot) -> Result {
        self.region(snapshot).map(drop)
    }

    fn answer(self, snapshot: &Snapshot) -> MatterInfo {
        let Ok(region) = self.region(snapshot) else { return MatterInfo::default() };
        let torus = snapshot.read::<Life>().torus;
        let parcels = &*snapshot.read::<Parcels>();
        let mut sums = Moments::default();
        let count = |sums: &mut Moments, index: usize, offset: glam::Vec2| {
            sums.add(Moments::of(parcels.masses[index], offset.into(), parcels.get(index).velocity()))
        };
        region.tally(parcels, Moments::default, count).into_iter().for_each(|block| sums.add(block));
        let (offset, Vector { row: v_row, col: v_col }, dispersion) = sums.means();
        let middle = self.row.zip(self.col).map_or(torus.size() / 2.0, |(row, col)| Vector::new(row, col));
        let Vector { row, col } = torus.wrap(middle + offset);
        MatterInfo { mass: sums.mass, count: sums.count, row, col, v_row, v_col, dispersion }
    }
}

/// At each node, per cell: the momentum in `x` and `y` and the mass in `z`, of one species or of all.
pub(crate) fn flow_mesh(snapshot: &Snapshot, species: Option<&str>) -> Mesh<Vec4> {
    let torus = snapshot.read::<Life>().torus;
    let parcels = &*snapshot.read::<Parcels>();
    let shape = torus.mesh(2.0 * snapshot.settings::<MatterSettings>().resolution);
    let mut mesh = Mesh::default();
    let run = species.map_or(0..parcels.len(), |name| parcels.of(name));
    let nodes_per_cell = shape.cells() as f32 / torus.cells() as f32;
    Strips::default().fill::<2>(&mut mesh, shape, &parcels.spots[run.clone()], |index| {
        let [down, across] = parcels.velocities[run.start + index];
        Vec4::new(down, across, 1.0, 0.0) * (parcels.masses[run.start + index] * nodes_per_cell)
    });
    mesh
}

/// [`flow_mesh`], cached until the universe next changes.
pub(crate) fn cached_flow_mesh(snapshot: &Snapshot, species: Option<&str>) -> std::sync::Arc<Mesh<Vec4>> {
    snapshot.derived(&format!("flow of {species:?}"), || flow_mesh(snapshot, species))
}

impl Query for AskFlow {
    const NAME: &'static str = "flow_at";
    const HELP: &'static str = "The density and velocity of matter at a place. The first call after any change visits the parcels, and further ones cost next to nothing.";
    type Answer = Flow;

    fn check(&self, snapshot: &Snapshot) -> Result {
        self.species.iter().try_for_each(|name| Species::require(snapshot, name))
    }

    fn answer(self, snapshot: &Snapshot) -> Flow {
        let torus = snapshot.read::<Life>().torus;
        let species = self.species.as_deref();
        let mesh = cached_flow_mesh(snapshot, species);
        let [down, across, density, _] =
            mesh.sample(torus.spot(torus.wrap(Vector::new(self.row, self.col)))).to_array().map(f64::from);
        let mass = density.max(f64::MIN_POSITIVE);
        Flow { density, v_row: down / mass, v_col: across / mass }
    }
}

impl AskProfile {
    /// The region, its middle's velocity, and the width and count of its rings.
    fn plan(&self, snapshot: &Snapshot) -> Result<(Region, Vector, f64, usize)> {
        let well = snapshot.read::<Wells>().require(self.id)?.clone();
        let radius = self.radius.unwrap_or(3.0 * snapshot.settings::<MatterSettings>().galaxy_radius);
        let rings = self.rings.unwrap_or(12);
        ensure((1e-6..=1e6).contains(&radius), "`radius` must be above 0, and at most 1,000,000")?;
        ensure((1..=1000).contains(&rings), "`rings` must be from 1 to 1000")?;
        let region = Region::new(snapshot, self.species.as_deref(), Some((well.at, radius)), None)?;
        Ok((region, well.velocity, radius / f64::from(rings), rings as usize))
    }
}

impl Query for AskProfile {
    const NAME: &'static str = "profile";
    const HELP: &'static str =
        "The matter round a galaxy's heart, or any site or well, ring by ring from the inside.";
    type Answer = Vec<ProfileRing>;

    fn check(&self, snapshot: &Snapshot) -> Result {
        self.plan(snapshot).map(drop)
    }

    fn answer(self, snapshot: &Snapshot) -> Vec<ProfileRing> {
        let Ok((region, well_velocity, width, count)) = self.plan(snapshot) else { return Vec::new() };
        let parcels = &*snapshot.read::<Parcels>();
        let empty = || vec![Moments::default(); count];
        let blocks = region.tally(parcels, empty, |rings, index, offset| {
            let out = Vector::from(offset.normalize_or_zero());
            let velocity = parcels.get(index).velocity() - well_velocity;
            let polar = Vector::new(out.dot(velocity), out.cross(velocity));
            let ring = ((f64::from(offset.length()) / width) as usize).min(count - 1);
            rings[ring].add(Moments::of(parcels.masses[index], Vector::ZERO, polar));
        });
        let describe = |ring: usize| {
            let mut sums = Moments::default();
            blocks.iter().for_each(|block| sums.add(block[ring]));
            let (_, Vector { row: outward, col: around }, dispersion) = sums.means();
            let radius = (ring as f64 + 0.5) * width;
            ProfileRing {
                radius,
                mass: sums.mass,
                density: sums.mass / (2.0 * PI * radius * width),
                around,
                outward,
                dispersion,
            }
        };
        (0..count).map(describe).collect()
    }
}
