//! Replaces each merging pair with one body.

use crate::{Binary, Body, MergeSearch, MergerCount, MergerSettings, Outcome, outcome};
use nullwell_core::World;
use nullwell_model::events::{Merger, SiteJoined};
use nullwell_model::{
    Constants, Ledger, Life, Spin, Thresholds, Torus, Vector, Well, WellKind, Wells, spin_size,
};

/// The limits, in G·M/c², on the separation used for a binary's angular momentum. No orbit is closer than the first.
const SEPARATION_LIMITS: [f64; 2] = [2.0, 1e12];

pub(crate) fn meet(world: &World, search: &mut MergeSearch) {
    let torus = world.read::<Life>().torus;
    let mut allowed = world.settings::<MergerSettings>().most_a_step;
    for [a, b] in closest_first(world, torus, search) {
        let (heavier, lighter) = if a.mass >= b.mass { (a, b) } else { (b, a) };
        match (heavier.is_site(), lighter.is_site()) {
            (_, true) => absorb_site(world, torus, &heavier, &lighter),
            (true, false) => absorb_site(world, torus, &lighter, &heavier),
            (false, false) if allowed > 0 => {
                allowed -= 1;
                merge(world, torus, &heavier, &lighter);
            }
            (false, false) => {}
        }
    }
}

/// The pairs that pass the merge test, closest first, with no body twice.
fn closest_first(world: &World, torus: Torus, search: &mut MergeSearch) -> Vec<[Well; 2]> {
    let wells = world.read::<Wells>();
    let wells: Vec<&Well> = wells.iter().collect();
    let bodies: Vec<_> =
        wells.iter().map(|well| Body { at: well.at, velocity: well.velocity, mass: well.mass }).collect();
    let pairs = search.after_move(world, torus, &bodies, |index| wells[index].into()).into_iter();
    let mut pairs: Vec<_> =
        pairs.map(|[a, b]| (torus.distance(bodies[a as usize].at, bodies[b as usize].at), [a, b])).collect();
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut taken = vec![false; wells.len()];
    let mut chosen = Vec::new();
    for [a, b] in pairs.into_iter().map(|(_, pair)| pair.map(|index| index as usize)) {
        if !taken[a] && !taken[b] {
            (taken[a], taken[b]) = (true, true);
            chosen.push([wells[a].clone(), wells[b].clone()]);
        }
    }
    chosen
}

/// The two bodies combined, with the id of `first`, at their centre of mass and with their total momentum.
fn joined(torus: Torus, first: &Well, second: &Well) -> Well {
    let both = first.amount() + second.amount();
    let mut well = Well {
        at: torus.between(first.at, second.at, second.mass / both.mass),
        suns: first.suns + second.suns,
        galaxy: first.galaxy.max(second.galaxy),
        heart: first.heart || second.heart,
        ascendant: first.ascendant || second.ascendant,
        placed: first.placed,
        // A stellar well that absorbs a site stays stellar, since only a birth or a merger makes a full well.
        kind: if second.kind == WellKind::Well { WellKind::Well } else { first.kind },
        ..first.clone()
    };
    well.set_amount(both);
    well
}

fn replace(world: &World, well: Well, gone: &Well) {
    let mut wells = world.write::<Wells>();
    wells.remove(gone.id);
    wells.insert(well);
}

/// A site or well absorbs a site. Nothing is radiated.
fn absorb_site(world: &World, torus: Torus, host: &Well, site: &Well) {
    let mut well = joined(torus, host, site);
    if !well.is_site() {
        well.suns += site.mass * world.settings::<Thresholds>().suns_per_mass;
    }
    replace(world, well, site);
    world.emit(SiteJoined { id: host.id, site: site.id });
}

fn merge(world: &World, torus: Torus, heavier: &Well, lighter: &Well) {
    let constants = world.settings::<Constants>();
    let offset = torus.offset(heavier.at, lighter.at);
    let mass = heavier.mass + lighter.mass;
    // A clockwise orbit's axis is the reversed normal. Half a turn about the row axis maps to its frame, and back.
    let sense = if offset.cross(lighter.velocity - heavier.velocity) < 0.0 { -1.0 } else { 1.0 };
    let reorient = |[x, y, z]: Spin| [x, sense * y, sense * z];
    let separation = (2.0 * offset.length() / constants.horizon(mass).max(f64::MIN_POSITIVE))
        .clamp(SEPARATION_LIMITS[0], SEPARATION_LIMITS[1]);
    let binary = Binary {
        m1: heavier.mass,
        m2: lighter.mass,
        chi1: reorient(heavier.spin),
        chi2: reorient(lighter.spin),
        separation,
    };
    let Outcome { radiated, remnant } = outcome(world, &binary);

    let mut well = joined(torus, heavier, lighter);
    let before = well.amount();
    let kick = remnant.kick * constants.light_speed;
    well.mass *= 1.0 - radiated;
    well.suns *= 1.0 - radiated;
    well.spin = reorient(remnant.spin);
    well.velocity += Vector::at_angle(world.random().angle()) * kick;
    world.write::<Ledger>().waves += before - well.amount();
    world.write::<MergerCount>().0 += 1;

    world.emit(signature(world, [heavier, lighter], &binary, &well, kick));
    replace(world, well, lighter);
}

fn signature(
    world: &World,
    [heavier, lighter]: [&Well; 2],
    binary: &Binary,
    remnant: &Well,
    kick: f64,
) -> Merger {
    let ledger = world.read::<Ledger>();
    let thresholds = world.settings::<Thresholds>();
    let [a1, a2, final_spin] = [heavier, lighter, remnant].map(Well::spin_size);
    let alignment = (0..3).map(|axis| heavier.spin[axis] * lighter.spin[axis]).sum::<f64>() / (a1 * a2);
    let kept = remnant.mass / (heavier.mass + lighter.mass);
    Merger {
        id: remnant.id,
        row: remnant.at.row,
        col: remnant.at.col,
        mass: remnant.mass,
        share: ledger.share(remnant, &thresholds),
        heavier: heavier.into(),
        lighter: lighter.into(),
        heavier_share: ledger.share(heavier, &thresholds),
        lighter_share: ledger.share(lighter, &thresholds),
        q: lighter.mass / heavier.mass,
        a1,
        a2,
        theta: if a1 * a2 > 0.0 { libm::acos(alignment.clamp(-1.0, 1.0)) } else { 0.0 },
        radiated: heavier.mass + lighter.mass - remnant.mass,
        spin_out: spin_size(binary.angular_momentum()) - final_spin * kept * kept,
        final_spin,
        axis: if final_spin > 0.0 { remnant.spin.map(|part| part / final_spin) } else { [0.0, 0.0, 1.0] },
        kick,
        life: world.read::<Life>().progress(world.step()),
    }
}
