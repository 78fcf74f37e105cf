//! What slows halos: friction between those that overlap, and a brake that grows through the life.

use crate::{HaloSettings, Halos};
use nullwell_core::World;
use nullwell_grid::{Disc, PairSearch};
use nullwell_model::{Ledger, Life, Vector, Well, Wells};

/// Halos drag on each other within this many halo sizes.
const OVERLAP_SIZES: f64 = 3.0;
/// A light halo raises only a small wake, so a pair's coupling is `COUPLING[0] + COUPLING[1] * share`, capped at 1,
/// where `share` is the lighter one's share of their mass.
const COUPLING: [f64; 2] = [0.1, 8.0];
/// In a crowd, a halo drags on at most this many others.
const MAX_PARTNERS: usize = 64;

pub(crate) fn slow(world: &World, search: &mut PairSearch) {
    if world.read::<Halos>().0.is_empty() || world.settings::<HaloSettings>().mass == 0.0 {
        return;
    }
    let settings = world.settings::<HaloSettings>();
    let life = world.read::<Life>();
    let halos = world.read::<Halos>();
    let mut wells = world.write::<Wells>();
    let mut ledger = world.write::<Ledger>();
    // Each owner, with the mass of its halo.
    let mut owners: Vec<(Well, f64)> = halos
        .0
        .iter()
        .filter_map(|(id, halo)| Some((wells.get(*id)?.clone(), settings.mass * halo.matter)))
        .collect();

    let disc = |index: usize| Disc { at: owners[index].0.at, radius: OVERLAP_SIZES * settings.size / 2.0 };
    for pair in search.find(life.torus, owners.len(), disc, MAX_PARTNERS, |_, _| true) {
        let [(a, halo_a), (b, halo_b)] =
            owners.get_disjoint_mut(pair.map(|index| index as usize)).expect("a pair is two");
        let apart = life.torus.distance(a.at, b.at) / settings.size;
        let share = (b.mass + *halo_b) / (a.mass + *halo_a + b.mass + *halo_b);
        let coupling = (COUPLING[0] + COUPLING[1] * share.min(1.0 - share)).min(1.0);
        let change =
            (b.velocity - a.velocity) * (settings.friction * coupling * libm::exp(-apart * apart / 2.0));
        a.velocity += change * share;
        b.velocity -= change * (1.0 - share);
    }

    let brake = settings.brake * life.progress(world.step());
    for (dragged, _) in owners {
        let well = wells.get_mut(dragged.id).expect("it was just listed");
        let braked =
            if well.placed || halos.0[&well.id].placed { Vector::ZERO } else { dragged.velocity * brake };
        ledger.halos += (well.velocity - dragged.velocity) * well.mass;
        ledger.brake += braked * well.mass;
        well.velocity = dragged.velocity - braked;
    }
}
