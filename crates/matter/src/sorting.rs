//! Parcels are sorted by species and then into bands of rows, so that neighbours in memory touch the same nodes.

use nullwell_grid::PARALLEL_GRAIN;
use nullwell_model::{Parcels, Spot};
use rayon::prelude::*;

const BAND_BITS: u32 = 7;
const BANDS: usize = 1 << BAND_BITS;

/// Where a parcel belongs.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Bin(u16);

impl Bin {
    /// The bin of parcels that have no mass left.
    pub const GONE: Self = Self(u16::MAX);

    /// `species` is an index into [`Parcels::counts`].
    #[inline(always)]
    pub fn new(species: usize, [row, _]: Spot) -> Self {
        Self((species * BANDS) as u16 | (row >> (u32::BITS - BAND_BITS)) as u16)
    }
}

#[derive(Default)]
pub(crate) struct Sorter {
    /// One for each parcel.
    pub bins: Vec<Bin>,
    /// For each new index, the parcel's old index.
    sources: Vec<u32>,
    /// Scratch space, big enough for any column.
    spare: Vec<u32>,
}

impl Sorter {
    pub fn sort(&mut self, parcels: &mut Parcels) {
        let gone_slot = parcels.counts.len() * BANDS;
        let slot = |bin: &Bin| (bin.0 as usize).min(gone_slot);
        #[expect(clippy::disallowed_methods, reason = "the sort is stable, however it is split")]
        let threads = rayon::current_num_threads();
        let chunks = self.bins.par_chunks(self.bins.len().div_ceil(threads).max(PARALLEL_GRAIN));
        let counts: Vec<_> = (chunks.clone())
            .map(|bins| {
                let mut counts = vec![0; gone_slot + 1];
                bins.iter().for_each(|bin| counts[slot(bin)] += 1);
                counts
            })
            .collect();

        // Each chunk gets its own run of indices in each bin, so the order is the same for any number of chunks.
        self.sources.resize(self.bins.len(), 0);
        let mut rest = &mut self.sources[..];
        let mut runs = Vec::from_iter(counts.iter().map(|_| Vec::new()));
        for bin in 0..=gone_slot {
            for (runs, counts) in runs.iter_mut().zip(&counts) {
                runs.push(rest.split_off_mut(..counts[bin]).expect("they were counted").iter_mut());
            }
        }
        let starts = counts
            .iter()
            .scan(0, |end, counts| Some(std::mem::replace(end, *end + counts.iter().sum::<usize>())));
        chunks.zip(runs).zip(starts.collect::<Vec<_>>()).for_each(|((bins, mut runs), first)| {
            for (source, bin) in (first as u32..).zip(bins) {
                *runs[slot(bin)].next().expect("it was counted") = source;
            }
        });

        for (species, (_, count)) in parcels.counts.iter_mut().enumerate() {
            *count = counts.iter().flat_map(|counts| &counts[species * BANDS..][..BANDS]).sum();
        }
        let sources = &self.sources[..parcels.counts.iter().map(|(_, count)| count).sum()];
        rearrange(&mut parcels.spots, sources, &mut self.spare);
        rearrange(&mut parcels.velocities, sources, &mut self.spare);
        rearrange(&mut parcels.masses, sources, &mut self.spare);
        rearrange(&mut parcels.since, sources, &mut self.spare);
        if !parcels.tints.is_empty() {
            rearrange(&mut parcels.tints, sources, &mut self.spare);
        }
    }
}

fn rearrange<T: bytemuck::Pod + Send + Sync>(column: &mut Vec<T>, sources: &[u32], spare: &mut Vec<u32>) {
    spare.resize(spare.len().max(size_of_val(&column[..]) / 4), 0);
    let sorted = &mut bytemuck::cast_slice_mut(&mut spare[..size_of::<T>() / 4 * sources.len()]);
    sorted.par_chunks_mut(PARALLEL_GRAIN).zip(sources.par_chunks(PARALLEL_GRAIN)).for_each(
        |(sorted, sources)| {
            sorted.iter_mut().zip(sources).for_each(|(value, source)| *value = column[*source as usize]);
        },
    );
    column.truncate(sources.len());
    let blocks = column.par_chunks_mut(PARALLEL_GRAIN).zip(sorted.par_chunks(PARALLEL_GRAIN));
    blocks.for_each(|(column, sorted)| column.copy_from_slice(sorted));
}
