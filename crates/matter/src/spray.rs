use crate::MatterSettings;
use nullwell_core::{Error, Result, World};
use nullwell_model::commands::Spray;
use nullwell_model::{Epoch, Ledger, Life, Parcel, Parcels, Vector, Well};

/// A heavier puff is made of heavier parcels.
const MOST_PARCELS_A_PUFF: f64 = 10_000.0;

pub(crate) fn spray(puff: Spray, world: &World) -> Result {
    let Life { torus, epoch, .. } = *world.read::<Life>();
    if epoch < Epoch::Physical {
        return Err(Error::new("there can be no gas before the Physical Nova"));
    }
    let (middle, velocity) = (Vector::new(puff.row, puff.col), Vector::new(puff.v_row, puff.v_col));
    Well { at: middle, velocity, mass: puff.mass, ..Well::default() }.check()?;
    let count =
        (puff.mass / world.settings::<MatterSettings>().parcel_mass()).ceil().min(MOST_PARCELS_A_PUFF);
    if world.read::<Parcels>().len() + count as usize > Parcels::LIMIT {
        return Err(Error(format!("a universe may hold at most {} parcels", Parcels::LIMIT)));
    }

    let (mut parcels, mut ledger, mut random) =
        (world.write::<Parcels>(), world.write::<Ledger>(), world.random());
    for _ in 0..count as usize {
        let at = middle + Vector::at_angle(random.angle()) * (puff.radius * random.unit().sqrt());
        let parcel = Parcel {
            spot: torus.spot(torus.wrap(at)),
            velocity: [velocity.row as f32, velocity.col as f32],
            mass: (puff.mass / count) as f32,
            since: world.step() as u32,
        };
        parcels.add_gas(parcel);
        ledger.added += parcel.amount();
    }
    Ok(())
}
