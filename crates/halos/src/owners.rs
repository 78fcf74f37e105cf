//! Assigns halos to their owners, and follows the owners through mergers and removal.

use crate::{Halo, HaloSettings, Halos};
use nullwell_core::{Error, Result, World};
use nullwell_model::commands::AddHalo;
use nullwell_model::events::{Merger, SiteJoined, WellRemoved};
use nullwell_model::{Ledger, Life, Vector, Well, WellId, Wells};

/// At the Physical Nova, gives each site a halo, whose `matter` is the site's share of the nova's gas.
pub(crate) fn give_to_sites(world: &World) {
    if world.step() != world.read::<Life>().physical_nova {
        return;
    }
    let wells = world.read::<Wells>();
    let power = world.settings::<HaloSettings>().mass_power;
    let sites = wells.iter().filter(|well| well.is_site());
    let weight = |site: &Well| libm::pow(site.mass, power);
    let gas = world.read::<Ledger>().nova.mass - sites.clone().map(|site| site.mass).sum::<f64>();
    let unit = gas / sites.clone().map(weight).sum::<f64>();
    let halos = sites.map(|site| (site.id, Halo { matter: weight(site) * unit, ..Halo::default() }));
    world.write::<Halos>().0.extend(halos.filter(|(_, halo)| halo.matter > 0.0));
}

pub(crate) fn add(AddHalo { id, matter }: AddHalo, world: &World) -> Result {
    let velocity = world.read::<Wells>().require(id)?.velocity;
    let (min, max) = Well::MASSES.into_inner();
    if !Well::MASSES.contains(&matter) {
        return Err(Error(format!("matter must be from {min:e} to {max:e}, not {matter}")));
    }
    world.write::<Halos>().0.entry(id).or_insert(Halo { matter: 0.0, velocity, placed: true }).matter +=
        matter;
    Ok(())
}

/// Records each halo's velocity before bodies merge.
pub(crate) fn record_velocities(world: &World) {
    let wells = world.read::<Wells>();
    for (id, halo) in &mut world.write::<Halos>().0 {
        halo.velocity = wells.get(*id).map_or(halo.velocity, |owner| owner.velocity);
    }
}

pub(crate) fn follow_merger(world: &World, merger: &Merger) {
    let (heavier, lighter) = (&merger.heavier, &merger.lighter);
    let owners_velocity = (heavier.velocity() * heavier.mass + lighter.velocity() * lighter.mass)
        / (heavier.mass + lighter.mass);
    join(world, merger.id, lighter.id, owners_velocity, lighter.heart);
}

pub(crate) fn follow_site(world: &World, joined: &SiteJoined) {
    let owners_velocity = world.read::<Wells>().get(joined.id).map(|host| host.velocity);
    join(world, joined.id, joined.site, owners_velocity.unwrap_or_default(), false);
}

pub(crate) fn follow_removal(world: &World, removed: &WellRemoved) {
    world.write::<Halos>().0.remove(&removed.id);
}

/// Joins two halos. They carry momentum besides that of their owners, which now move at `owners_velocity`, so the
/// survivor is brought to the mean velocity of both owners and both halos. Any recoil stays on top of that.
///
/// A placed well gains no halo, unless it replaces a galaxy's heart: without the halo, that galaxy would fly apart.
fn join(world: &World, id: WellId, gone: WellId, owners_velocity: Vector, was_heart: bool) {
    let mut halos = world.write::<Halos>();
    let mut wells = world.write::<Wells>();
    let both = [id, gone].map(|id| halos.0.remove(&id).unwrap_or_default());
    let matter = both[0].matter + both[1].matter;
    let weight = world.settings::<HaloSettings>().mass;
    if let Some(well) =
        wells.get_mut(id).filter(|well| matter > 0.0 && (!well.placed || both[0].matter > 0.0 || was_heart))
    {
        let excess: Vector = both.iter().map(|halo| (halo.velocity - owners_velocity) * halo.matter).sum();
        let change = excess * (weight / (weight * matter + well.mass));
        well.velocity += change;
        world.write::<Ledger>().halos -= change * well.mass;
        let placed = both[usize::from(both[1].matter > both[0].matter)].placed;
        halos.0.insert(id, Halo { matter, velocity: well.velocity, placed });
    }
}
