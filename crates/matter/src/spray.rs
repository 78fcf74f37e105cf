use crate::MatterSettings;
use nullwell_core::{Command, Error, Result, World};
use nullwell_model::{Epoch, Ledger, Life, Parcel, Parcels, Vector, Well};

nullwell_core::message! {
    /// A puff of gas.
    pub struct Spray {
        /// The row of its middle.
        pub row: f64,
        /// The column of its middle.
        pub col: f64,
        /// Its radius, in cells.
        pub radius: f64,
        /// Its mass.
        pub mass: f64,
        /// Its speed along rows, in cells a step.
        #[serde(default)]
        pub v_row: f64,
        /// Its speed along columns, in cells a step.
        #[serde(default)]
        pub v_col: f64,
    }
}

/// A heavier puff is made of heavier parcels.
const MOST_PARCELS_A_PUFF: f64 = 10_000.0;

impl Command for Spray {
    const NAME: &'static str = "spray";
    const HELP: &'static str = "Adds a puff of gas, once the Physical Nova has passed.";
    type Output = ();

    fn apply(self, world: &World) -> Result {
        let Life { torus, epoch, .. } = *world.read::<Life>();
        if epoch < Epoch::Physical {
            return Err(Error::new("there can be no gas before the Physical Nova"));
        }
        let (middle, velocity) = (Vector::new(self.row, self.col), Vector::new(self.v_row, self.v_col));
        Well { at: middle, velocity, mass: self.mass, ..Well::default() }.check()?;
        let count =
            (self.mass / world.settings::<MatterSettings>().parcel_mass()).ceil().min(MOST_PARCELS_A_PUFF);
        if world.read::<Parcels>().len() + count as usize > Parcels::LIMIT {
            return Err(Error(format!("a universe may hold at most {} parcels", Parcels::LIMIT)));
        }

        let (mut parcels, mut ledger, mut random) =
            (world.write::<Parcels>(), world.write::<Ledger>(), world.random());
        for _ in 0..count as usize {
            let at = middle + Vector::at_angle(random.angle()) * (self.radius * random.unit().sqrt());
            let parcel = Parcel {
                spot: torus.spot(torus.wrap(at)),
                velocity: [velocity.row as f32, velocity.col as f32],
                mass: (self.mass / count) as f32,
                since: world.step() as u32,
            };
            parcels.add_gas(parcel);
            ledger.added += parcel.amount();
        }
        Ok(())
    }
}
