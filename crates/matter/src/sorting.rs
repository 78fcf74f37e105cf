//! Parcels are sorted by species and then into bands of rows, so that neighbours in memory touch the same nodes.

use nullwell_model::{Parcels, Species, Spot};

const BAND_BITS: u32 = 7;

/// Where a parcel belongs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bin(u16);

impl Bin {
    /// That of parcels that are used up.
    pub const GONE: Self = Self((Species::LIMIT << BAND_BITS) as u16);

    /// `species` is a place in [`Parcels::counts`].
    #[inline]
    pub fn new(species: usize, [row, _]: Spot) -> Self {
        Self((species << BAND_BITS) as u16 | (row >> (u32::BITS - BAND_BITS)) as u16)
    }
}

#[derive(Default)]
pub(crate) struct Sorter {
    /// One for each parcel.
    pub bins: Vec<Bin>,
    places: Vec<u32>,
    spare: Parcels,
}

impl Sorter {
    pub fn sort(&mut self, parcels: &mut Parcels) {
        let gone = parcels.counts.len() << BAND_BITS;
        let (mut next, slot) = (vec![0u32; gone + 2], |bin: &Bin| usize::from(bin.0).min(gone));
        self.bins.iter().for_each(|bin| next[slot(bin) + 1] += 1);
        (1..next.len()).for_each(|bin| next[bin] += next[bin - 1]);
        for (species, (_, count)) in parcels.counts.iter_mut().enumerate() {
            *count = (next[(species + 1) << BAND_BITS] - next[species << BAND_BITS]) as usize;
        }
        let kept = next[gone] as usize;
        self.places.clear();
        self.places.extend(self.bins.iter().map(|bin| {
            next[slot(bin)] += 1;
            next[slot(bin)] - 1
        }));

        let (places, spare) = (&self.places, &mut self.spare);
        rayon::join(
            || {
                rearrange(&mut parcels.spots, &mut spare.spots, places, kept);
                rearrange(&mut parcels.masses, &mut spare.masses, places, kept);
            },
            || {
                rearrange(&mut parcels.velocities, &mut spare.velocities, places, kept);
                rearrange(&mut parcels.since, &mut spare.since, places, kept);
            },
        );
    }
}

fn rearrange<T: Copy + Default>(column: &mut Vec<T>, spare: &mut Vec<T>, places: &[u32], kept: usize) {
    spare.resize(column.len(), T::default());
    column.iter().zip(places).for_each(|(value, place)| spare[*place as usize] = *value);
    spare.truncate(kept);
    std::mem::swap(column, spare);
}
