//! Commands that add parcels of any species.

use crate::MatterSettings;
use crate::nova::jittered_mass;
use crate::region::{WORK_PER_PASS, disc};
use nullwell_core::{Builder, Color, Command, Error, Result, World, ensure, message};
use nullwell_model::commands::Spray;
use nullwell_model::{Epoch, Ledger, Life, Parcel, Parcels, Species, Vector, Well, tint_of};

/// The limit on a cloud's parcels when no count is given. A heavier cloud gets heavier parcels.
const MAX_DEFAULT_COUNT: f64 = 10_000.0;
/// The most parcels that one cloud may be asked to have.
const MAX_COUNT: u32 = 2_000_000;

message! {
    /// One new parcel.
    pub struct NewParcel {
        /// Its row.
        pub row: f64,
        /// Its column.
        pub col: f64,
        /// Its mass.
        pub mass: f64,
        /// Its speed along rows, in cells a step.
        #[serde(default)]
        pub v_row: f64,
        /// Its speed along columns, in cells a step.
        #[serde(default)]
        pub v_col: f64,
    }

    /// Some new parcels.
    pub struct AddParcels {
        /// Their species.
        pub species: String,
        /// The parcels.
        pub parcels: Vec<NewParcel>,
        /// Their tint, if any.
        #[serde(default)]
        pub color: Option<Color>,
    }

    /// An even cloud of new parcels.
    pub struct AddMatter {
        /// Their species.
        pub species: String,
        /// Their total mass.
        pub mass: f64,
        /// The row of the cloud's middle. With no place, it covers the whole field.
        #[serde(default)]
        pub row: Option<f64>,
        /// The column of its middle.
        #[serde(default)]
        pub col: Option<f64>,
        /// Its radius, in cells.
        #[serde(default)]
        pub radius: Option<f64>,
        /// How many parcels it has, up to 2,000,000. By default each weighs as much as a gas parcel, but there are at
        /// most 10,000.
        #[serde(default)]
        pub count: Option<u32>,
        /// Its speed along rows, in cells a step.
        #[serde(default)]
        pub v_row: f64,
        /// Its speed along columns, in cells a step.
        #[serde(default)]
        pub v_col: f64,
        /// Its speed round its middle, from rows towards columns.
        #[serde(default)]
        pub around: f64,
        /// The spread of its parcels' speeds along each axis.
        #[serde(default)]
        pub dispersion: f64,
        /// Its tint, if any.
        #[serde(default)]
        pub color: Option<Color>,
    }
}

pub(crate) fn register(builder: &mut Builder) {
    builder.command::<AddParcels>().command::<AddMatter>().carry_out(spray);
}

/// Refuses a mass, place or speed that no body may have.
fn check(at: Vector, velocity: Vector, mass: f64) -> Result {
    Well { at, velocity, mass, ..Well::default() }.check().map(drop)
}

/// Adds parcels, each a place, a velocity and a mass, and books them in the ledger. Fails if there is no room.
fn add(
    world: &World,
    species: &str,
    color: Option<Color>,
    bodies: impl ExactSizeIterator<Item = (Vector, Vector, f32)>,
) -> Result {
    Species::require(world, species)?;
    let torus = world.read::<Life>().torus;
    let since = world.step() as u32;
    let mut parcels = world.write::<Parcels>();
    parcels.has_room_for(bodies.len()).and(parcels.has_room_for_species(species))?;
    let parcel = |(at, velocity, mass): (Vector, Vector, f32)| {
        (
            Parcel { spot: torus.spot(torus.wrap(at)), velocity: velocity.narrow().into(), mass, since },
            tint_of(color),
        )
    };
    world.write::<Ledger>().added += parcels.add_tinted(species, bodies.map(parcel));
    Ok(())
}

impl Command for AddParcels {
    const NAME: &'static str = "add_parcels";
    const HELP: &'static str = "Adds parcels of one species, all or none.";
    type Output = ();

    fn apply(self, world: &World) -> Result {
        let body =
            |new: &NewParcel| (Vector::new(new.row, new.col), Vector::new(new.v_row, new.v_col), new.mass);
        let bodies = self.parcels.iter().map(body);
        for ((at, velocity, mass), entry) in bodies.clone().zip(1..) {
            check(at, velocity, mass).map_err(|error| error.at(format_args!("entry {entry}")))?;
        }
        add(world, &self.species, self.color, bodies.map(|(at, velocity, mass)| (at, velocity, mass as f32)))
    }
}

impl Command for AddMatter {
    const NAME: &'static str = "add_matter";
    const HELP: &'static str = "Adds an even cloud of any species, in a disc or over the whole field.";
    type Output = ();

    fn apply(self, world: &World) -> Result {
        let disc = disc(self.row, self.col, self.radius)?;
        let flow = Vector::new(self.v_row, self.v_col);
        let fastest = Vector::new(flow.length() + self.around.abs() + self.dispersion.abs(), 0.0);
        check(disc.unwrap_or_default().0, fastest, self.mass)?;
        ensure(
            self.count.is_none_or(|count| (1..=MAX_COUNT).contains(&count)),
            &format!("`count` must be from 1 to {MAX_COUNT}"),
        )?;
        world.spend(WORK_PER_PASS);
        let default_count =
            (self.mass / world.settings::<MatterSettings>().parcel_mass()).ceil().min(MAX_DEFAULT_COUNT);
        let count = self.count.map_or(default_count, f64::from);
        let size = world.read::<Life>().torus.size();
        let mut random = world.random();
        let body = |index: usize| {
            let (at, out) = match disc {
                Some((middle, radius)) => {
                    let out = Vector::at_angle(random.angle());
                    (middle + out * (radius * random.unit().sqrt()), out)
                }
                None => (Vector::new(size.row * random.unit(), size.col * random.unit()), Vector::ZERO),
            };
            let random_velocity = Vector::new(random.normal(), random.normal()) * self.dispersion;
            let velocity = flow + Vector::new(-out.col, out.row) * self.around + random_velocity;
            // Drawing identifies points by their masses. Gas is not drawn as points, so it needs no jitter.
            let mass = (self.mass / count) as f32;
            (at, velocity, if self.species == Species::GAS { mass } else { jittered_mass(mass, index) })
        };
        add(world, &self.species, self.color, (0..count as usize).map(body))
    }
}

fn spray(Spray { row, col, radius, mass, v_row, v_col }: Spray, world: &World) -> Result {
    if world.read::<Life>().epoch < Epoch::Physical {
        return Err(Error::new("there can be no gas before the Physical Nova"));
    }
    let row = Some(row);
    let col = Some(col);
    let radius = Some(radius.abs());
    AddMatter { species: Species::GAS.into(), mass, row, col, radius, v_row, v_col, ..AddMatter::default() }
        .apply(world)
}
