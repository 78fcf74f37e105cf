//! The changes of species that plugins and mods declare.

use crate::MatterSettings;
use crate::sorting::Bin;
use crate::surveys::flow_mesh;
use nullwell_core::{Random, World};
use nullwell_grid::PARALLEL_GRAIN;
use nullwell_model::{Conversion, Parcels};
use rayon::prelude::*;

/// Moves parcels to the bins of their new species, unless this turnover has already changed them.
pub(crate) fn apply(world: &World, settings: &MatterSettings, bins: &mut [Bin]) {
    for conversion in world.declared::<Conversion>() {
        let Conversion { from, to, older_than, denser_than, thinner_than, .. } = &conversion;
        let run = world.read::<Parcels>().of(from);
        if run.is_empty() || world.read::<Parcels>().has_room_for_species(to).is_err() {
            continue;
        }
        let density_species = conversion.density_of.as_ref().unwrap_or(from);
        let flow = denser_than.or(*thinner_than).map(|_| flow_mesh(world, Some(density_species)));
        let chance = settings.chance_per_turnover(conversion.rate);
        let key = world.random_for("conversions").bits();
        let parcels = &mut *world.write::<Parcels>();
        let step = world.step() as u32;
        let [from, to] = [from, to].map(|name| parcels.place_of(name));
        let blocks = (
            bins[run.clone()].par_chunks_mut(PARALLEL_GRAIN),
            parcels.since[run.clone()].par_chunks_mut(PARALLEL_GRAIN),
            parcels.spots[run].par_chunks(PARALLEL_GRAIN),
        );
        blocks.into_par_iter().enumerate().for_each(|(block, (bins, since, spots))| {
            let mut random = Random::keyed("conversion", &[key, block as u64]);
            for ((bin, since), spot) in bins.iter_mut().zip(since).zip(spots) {
                let density = || flow.as_ref().map_or(0.0, |flow| f64::from(flow.sample(*spot).z));
                if random.chance(chance)
                    && *bin == Bin::new(from, *spot)
                    && older_than.is_none_or(|age| f64::from(step.wrapping_sub(*since)) > age)
                    && denser_than.is_none_or(|min| density() > min)
                    && thinner_than.is_none_or(|max| density() < max)
                {
                    (*bin, *since) = (Bin::new(to, *spot), step);
                }
            }
        });
    }
}
