//! Galaxies as they are measured: their masses, their rotation and their kinds. It changes nothing.

use crate::MatterSettings;
use crate::region::WORK_PER_PASS;
use nullwell_core::{Report, Snapshot};
use nullwell_grid::Mesh;
use nullwell_model::queries::{AskGalaxies, AskHalo, Galaxy, GalaxyKind};
use nullwell_model::{Ledger, Life, Parcels, Torus, Vector, Well, Wells};

/// A disc is measured out to so many times `matter.galaxy_radius`, in so many rings.
const EXTENT: f64 = 3.0;
const RINGS: usize = 12;
/// Its rotation is taken from outside this many of them, where orbits are wider than the mesh.
const CORE_RINGS: usize = 2;
/// The least rotation of a spiral.
const SPIRAL: f64 = 0.7;
/// A galaxy with less than this share of the universe is a dwarf.
const DWARF: f64 = 0.01;
/// A galaxy is merging if a heart within its disc has this share of its stars.
const PARTNER: f64 = 0.25;

/// The sums over one ring: mass, and mass times the speed round the heart and times the whole speed.
#[derive(Clone, Copy, Default)]
struct Ring {
    mass: f64,
    round: f64,
    moving: f64,
}

pub(crate) fn report(snapshot: &Snapshot, report: &mut Report) {
    let galaxies = measure(AskGalaxies::default(), snapshot);
    report.insert("galaxies".into(), galaxies.len().into());
    for kind in GalaxyKind::ALL {
        let count = galaxies.iter().filter(|galaxy| galaxy.kind == kind).count();
        report.insert(format!("{}_galaxies", kind.word()), count.into());
    }
}

pub(crate) fn measure(AskGalaxies { id }: AskGalaxies, snapshot: &Snapshot) -> Vec<Galaxy> {
    let (torus, wells, parcels) =
        (snapshot.read::<Life>().torus, snapshot.read::<Wells>(), snapshot.read::<Parcels>());
    let mut hearts: Vec<_> = wells.iter().filter(|well| well.heart).collect();
    let work = WORK_PER_PASS + (hearts.len() * (hearts.len() + RINGS * RINGS)) as u64;
    if hearts.is_empty() || snapshot.afford(work).is_err() {
        return Vec::new();
    }
    hearts.sort_by(|a, b| b.mass.total_cmp(&a.mass));
    let width = EXTENT * snapshot.settings::<MatterSettings>().galaxy_radius / RINGS as f64;
    let is_asked = |heart: &Well| id.is_none_or(|id| id == heart.id);
    let owners = owners(torus, &hearts, width);
    let (mut galaxies, mut rings) =
        (vec![Galaxy::default(); hearts.len()], vec![[Ring::default(); RINGS]; hearts.len()]);
    for (species, run) in parcels.runs() {
        let mut masses = vec![0.0; hearts.len()];
        for (spot, velocity, mass) in parcels.each(run) {
            let Some(owner) =
                (owners.nearest(spot).x as usize).checked_sub(1).filter(|owner| is_asked(hearts[*owner]))
            else {
                continue;
            };
            let (arm, mass) = (torus.offset(hearts[owner].at, torus.place(spot)), f64::from(mass));
            let (velocity, out) =
                (Vector::from(velocity) - hearts[owner].velocity, arm.length().max(f64::MIN_POSITIVE));
            if let Some(ring) = rings[owner].get_mut((out / width) as usize) {
                masses[owner] += mass;
                ring.mass += mass;
                ring.round += mass * arm.cross(velocity) / out;
                ring.moving += mass * velocity.length();
            }
        }
        for (galaxy, mass) in galaxies.iter_mut().zip(masses).filter(|(_, mass)| *mass > 0.0) {
            galaxy.masses.insert(species.into(), mass);
        }
    }

    let dwarf = DWARF * snapshot.read::<Ledger>().whole();
    let measured = hearts.iter().zip(galaxies).zip(rings).filter(|((heart, _), _)| is_asked(heart));
    let describe = |((heart, Galaxy { masses, .. }), rings): ((&&Well, Galaxy), [Ring; RINGS])| {
        let rings = (0..).map(|ring| (f64::from(ring) + 0.5) * width).zip(rings);
        let moment = |of: fn(Ring) -> f64| {
            rings.clone().skip(CORE_RINGS).map(|(out, ring)| out * of(ring)).sum::<f64>()
        };
        let spin = moment(|ring| ring.round);
        let rotation = spin.abs() / moment(|ring| ring.moving).max(f64::MIN_POSITIVE);
        let is_partner = |other: &&Well| {
            other.id != heart.id
                && other.galaxy >= PARTNER * heart.galaxy
                && torus.distance(heart.at, other.at) < width * RINGS as f64
        };
        let kind = match () {
            () if masses.values().sum::<f64>() < dwarf => GalaxyKind::Dwarf,
            () if hearts.iter().any(is_partner) => GalaxyKind::Merging,
            () if rotation >= SPIRAL => GalaxyKind::Spiral,
            () => GalaxyKind::Elliptical,
        };
        let filled = rings.filter(|(_, ring)| ring.mass > 0.0);
        let curve = filled.map(|(out, ring)| [out, spin.signum() * ring.round / ring.mass]).collect();
        let halo = snapshot
            .query(AskHalo { id: heart.id })
            .iter()
            .flatten()
            .fold(0.0, |sum, sphere| sum + sphere.mass);
        Galaxy { id: heart.id, kind, masses, halo, rotation, curve }
    };
    measured.map(describe).collect()
}

/// At each node, the place from 1 of the heart whose stars pull hardest there, and how hard. 0 is none.
fn owners(torus: Torus, hearts: &[&Well], width: f64) -> Mesh<glam::Vec2> {
    let mut owners = Mesh::<glam::Vec2>::new(torus.mesh(width));
    for (place, heart) in (1..).zip(hearts) {
        torus.nodes_within(owners.shape(), heart.at, width * (RINGS + 1) as f64, |node, step| {
            let pull = (heart.galaxy / (step.length_squared() + width * width)) as f32;
            if pull > owners[node].y {
                owners[node] = glam::Vec2::new(place as f32, pull);
            }
        });
    }
    owners
}
