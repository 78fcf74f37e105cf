//! Which sites and wells have a galaxy round them, and which is its heart.

use crate::MatterSettings;
use nullwell_core::World;
use nullwell_grid::{BitGrid, Mesh, Stencil};
use nullwell_model::{Life, Parcels, WellKind, Wells};

/// Stars are counted on a mesh with this many nodes per galaxy radius.
const NODES_PER_RADIUS: f64 = 4.0;

pub(crate) fn find(world: &World, settings: &MatterSettings) {
    let torus = world.read::<Life>().torus;
    let parcels = world.read::<Parcels>();
    let radius = settings.galaxy_radius;
    let shape = torus.mesh(radius / NODES_PER_RADIUS);
    let mut stars = Mesh::<f32>::new(shape);
    stars.deposit_all(parcels.each(parcels.stars()).map(|(spot, _, mass)| (spot, mass)));

    let mut wells = world.write::<Wells>();
    let mut claims = Vec::new();
    wells.update(|well| {
        let mut near = 0.0;
        torus.nodes_within(shape, well.at, radius, |node, _| near += f64::from(stars[node]));
        well.galaxy = if near >= settings.galaxy_mass { near } else { 0.0 };
        well.heart = false;
        if well.galaxy > 0.0 && well.kind != WellKind::Stellar {
            claims.push((well.mass, well.id));
        }
    });

    // The heaviest body in a galaxy is its heart.
    claims.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut claimed = BitGrid::new(shape);
    for (_, id) in claims {
        let well = wells.get_mut(id).expect("it was just listed");
        well.heart =
            !Stencil::<2>::new(shape, torus.spot(well.at)).nodes().all(|(node, _)| claimed.get(node));
        if well.heart {
            torus.nodes_within(shape, well.at, radius, |node, _| _ = claimed.set(node, true));
        }
    }
}
