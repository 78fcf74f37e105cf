//! Measures galaxies: their masses, their rotation and their kinds. Nothing here changes the universe.

use crate::MatterSettings;
use crate::region::WORK_PER_PASS;
use nullwell_core::{Report, Snapshot};
use nullwell_grid::Mesh;
use nullwell_model::queries::{AskGalaxies, AskHalo, Galaxy, GalaxyKind};
use nullwell_model::{Ledger, Life, Parcels, Torus, Vector, Well, Wells};

/// A disc is measured out to `EXTENT` times `matter.galaxy_radius`, in `RINGS` rings.
const EXTENT: f64 = 3.0;
const RINGS: usize = 12;
/// Rotation is measured outside this many inner rings, where orbits are wider than the mesh spacing.
const CORE_RINGS: usize = 2;
const MIN_SPIRAL_ROTATION: f64 = 0.7;
/// A galaxy with less than this share of the universe is a dwarf.
const DWARF_SHARE: f64 = 0.01;
/// A galaxy is merging if a heart within its disc has this share of its stars.
const PARTNER_SHARE: f64 = 0.25;

/// The sums over one ring: of mass, of mass times tangential speed, and of mass times total speed.
#[derive(Clone, Copy, Default)]
struct Ring {
    mass: f64,
    tangential: f64,
    speed: f64,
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
    let torus = snapshot.read::<Life>().torus;
    let wells = snapshot.read::<Wells>();
    let parcels = snapshot.read::<Parcels>();
    let mut hearts: Vec<_> = wells.iter().filter(|well| well.heart).collect();
    let work = WORK_PER_PASS + (hearts.len() * (hearts.len() + RINGS * RINGS)) as u64;
    if hearts.is_empty() || snapshot.afford(work).is_err() {
        return Vec::new();
    }
    hearts.sort_by(|a, b| b.mass.total_cmp(&a.mass));
    let width = EXTENT * snapshot.settings::<MatterSettings>().galaxy_radius / RINGS as f64;
    let is_asked = |heart: &Well| id.is_none_or(|id| id == heart.id);
    let owners = owners(torus, &hearts, width);
    let mut galaxies = vec![Galaxy::default(); hearts.len()];
    let mut rings = vec![[Ring::default(); RINGS]; hearts.len()];
    for (species, run) in parcels.runs() {
        let mut masses = vec![0.0; hearts.len()];
        for (spot, velocity, mass) in parcels.each(run) {
            let Some(owner) =
                (owners.nearest(spot).x as usize).checked_sub(1).filter(|owner| is_asked(hearts[*owner]))
            else {
                continue;
            };
            let offset = torus.offset(hearts[owner].at, torus.place(spot));
            let mass = f64::from(mass);
            let velocity = Vector::from(velocity) - hearts[owner].velocity;
            let radius = offset.length().max(f64::MIN_POSITIVE);
            if let Some(ring) = rings[owner].get_mut((radius / width) as usize) {
                masses[owner] += mass;
                ring.mass += mass;
                ring.tangential += mass * offset.cross(velocity) / radius;
                ring.speed += mass * velocity.length();
            }
        }
        for (galaxy, mass) in galaxies.iter_mut().zip(masses).filter(|(_, mass)| *mass > 0.0) {
            galaxy.masses.insert(species.into(), mass);
        }
    }

    let dwarf = DWARF_SHARE * snapshot.read::<Ledger>().reference_mass();
    let measured = hearts.iter().zip(galaxies).zip(rings).filter(|((heart, _), _)| is_asked(heart));
    let describe = |((heart, Galaxy { masses, .. }), rings): ((&&Well, Galaxy), [Ring; RINGS])| {
        let rings = (0..).map(|ring| (f64::from(ring) + 0.5) * width).zip(rings);
        let moment = |of: fn(Ring) -> f64| {
            rings.clone().skip(CORE_RINGS).map(|(radius, ring)| radius * of(ring)).sum::<f64>()
        };
        let spin = moment(|ring| ring.tangential);
        let rotation = spin.abs() / moment(|ring| ring.speed).max(f64::MIN_POSITIVE);
        let is_partner = |other: &&Well| {
            other.id != heart.id
                && other.galaxy >= PARTNER_SHARE * heart.galaxy
                && torus.distance(heart.at, other.at) < width * RINGS as f64
        };
        let kind = match () {
            () if masses.values().sum::<f64>() < dwarf => GalaxyKind::Dwarf,
            () if hearts.iter().any(is_partner) => GalaxyKind::Merging,
            () if rotation >= MIN_SPIRAL_ROTATION => GalaxyKind::Spiral,
            () => GalaxyKind::Elliptical,
        };
        let filled = rings.filter(|(_, ring)| ring.mass > 0.0);
        let curve =
            filled.map(|(radius, ring)| [radius, spin.signum() * ring.tangential / ring.mass]).collect();
        let halo = snapshot
            .query(AskHalo { id: heart.id })
            .iter()
            .flatten()
            .fold(0.0, |sum, sphere| sum + sphere.mass);
        Galaxy { id: heart.id, kind, masses, halo, rotation, curve }
    };
    measured.map(describe).collect()
}

/// At each node: the 1-based index of the heart whose stars pull hardest there, or 0 for none, and that pull.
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
