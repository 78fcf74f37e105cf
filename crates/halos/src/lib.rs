//! Dark halos. Each belongs to a site or well and moves with it. When two owners join, so do their halos.
//!
//! They give galaxies their flat rotation curves (`pull.rs`), and their friction brings wells together (`friction.rs`).
//! They do not count towards the universe's mass, so the momentum they give to bodies is booked in the ledger.

#[expect(clippy::disallowed_methods, reason = "drawing need not be exact")]
mod draw;
mod friction;
mod owners;
mod pull;

use nullwell_core::{Builder, Plugin, Result, Snapshot, Stage, State, ensure};
use nullwell_model::queries::{AskHalo, Sphere};
use nullwell_model::{Epoch, PullField, Vector, WellId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const DEFAULT_MASS: f64 = 3.8;

nullwell_core::settings! {
    /// How dark halos pull, meet and slow.
    pub struct HaloSettings in "halos" for level {
        /// How much dark matter there is: the halos' mass, over that of their gas and stars.
        mass: f64 = DEFAULT_MASS => range(0.0, 1000.0).slider(0.0, 12.0).featured().in_older_saves(0.0);
        /// The radius of the middle one of a halo's three Plummer spheres.
        size: f64 = 8.0 * level.scale() => range(0.01, 100_000.0).slider(3.0 * level.scale(), 20.0 * level.scale()).unit("cells").in_older_saves(8.0 * level.scale());
        /// At the Physical Nova, the mass of a site's halo is proportional to the site's mass to this power.
        mass_power: f64 = 0.16 => range(0.0, 4.0).in_older_saves(0.16).until(Epoch::PHYSICAL_NOVA);
        /// How fast the velocities of two overlapping halos converge.
        friction: f64 = 0.04 => range(0.0, 1.0).slider(0.0, 0.2).unit("a step").in_older_saves(0.04);
        /// How fast halos are slowed by the end of a life, so that galaxies stay apart. Placed ones are not.
        brake: f64 = 0.018 => range(0.0, 1.0).slider(0.0, 0.1).unit("a step").in_older_saves(0.018);
    }
}

impl HaloSettings {
    /// Each sphere's share of the mass, and its radius in halo sizes. Together they give a flat rotation curve.
    const SPHERES: [(f64, f64); 3] = [(0.1, 0.375), (0.35, 1.0), (0.55, 2.5)];

    fn spheres(&self, mass: f64) -> [Sphere; 3] {
        Self::SPHERES.map(|(share, radius)| Sphere { mass: share * mass, radius: radius * self.size })
    }
}

/// The halo of one site or well.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Halo {
    /// The mass of ordinary matter assigned to the halo. Its own mass is this times `halos.mass`.
    pub matter: f64,
    /// The owner's velocity after its last move, used when two halos join.
    pub velocity: Vector,
    /// Whether it was placed, and so is not braked.
    pub placed: bool,
}

/// All halos, by the ids of their owners.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Halos(pub BTreeMap<WellId, Halo>);

impl Halos {
    fn mass_of(&self, id: WellId, settings: &HaloSettings) -> f64 {
        self.0.get(&id).map_or(0.0, |halo| settings.mass * halo.matter)
    }
}

impl State for Halos {
    const NAME: &'static str = "halos";

    fn check(&self, _snapshot: &Snapshot) -> Result {
        ensure(self.0.values().all(|halo| halo.matter > 0.0 && halo.matter.is_finite()), "a halo has no mass")
    }
}

/// Dark halos, as a plugin.
pub struct HalosPlugin;

impl Plugin for HalosPlugin {
    fn name(&self) -> &'static str {
        "halos"
    }

    fn build(&self, builder: &mut Builder) {
        builder.settings::<HaloSettings>().state::<Halos>().local(pull::Buffers::default());
        builder.system(Stage::Form, owners::give_to_sites).carry_out(owners::add).answer(spheres_of);
        builder
            .system(Stage::Move, owners::record_velocities)
            .on(owners::follow_merger)
            .on(owners::follow_site)
            .on(owners::follow_removal);
        builder
            .system(Stage::Lead, pull::note_velocities)
            .system(Stage::Pull, pull::pull)
            .provide(PullField(pull::field));
        let mut search = Default::default();
        builder.system(Stage::Push, move |world| friction::slow(world, &mut search));
        draw::register(builder);
    }
}

fn spheres_of(AskHalo { id }: AskHalo, snapshot: &Snapshot) -> Vec<Sphere> {
    let settings = snapshot.settings::<HaloSettings>();
    let halos = snapshot.read::<Halos>();
    halos.0.get(&id).into_iter().flat_map(|halo| settings.spheres(settings.mass * halo.matter)).collect()
}
