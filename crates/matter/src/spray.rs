use crate::MatterSettings;
use nullwell_core::{Error, Result, World};
use nullwell_model::commands::Spray;
use nullwell_model::{Epoch, Ledger, Life, Parcel, Parcels, Species, Vector, Well};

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
    world.read::<Parcels>().has_room_for(count as usize)?;

    let (mut random, mass, since) = (world.random(), (puff.mass / count) as f32, world.step() as u32);
    let gas = (0..count as usize).map(|_| {
        let at = middle + Vector::at_angle(random.angle()) * (puff.radius * random.unit().sqrt());
        Parcel { spot: torus.spot(torus.wrap(at)), velocity: velocity.narrow().into(), mass, since }
    });
    world.write::<Ledger>().added += world.write::<Parcels>().add(Species::GAS, gas);
    Ok(())
}
