//! From the Data Nova to the Physical Nova: protos form, some fail, and the rest become sites.

use crate::{Proto, ProtoSettings, Protos, places};
use nullwell_core::{Error, Query, Result, Rule, Snapshot, World, message};
use nullwell_model::events::{DataNova, ProtoFailed, ProtoFormed};
use nullwell_model::{Epoch, Ledger, Life, Lit, WebDensity, Well, WellId, WellKind, Wells};

message! {
    /// A Proto Well, as mods see it.
    pub struct ProtoInfo {
        /// Its id, which its site and well will keep.
        pub id: WellId,
        /// Its row.
        pub row: f64,
        /// Its column.
        pub col: f64,
        /// Its mass of data. The mean is 1.
        pub mass: f64,
    }

    /// Asks for the Proto Wells.
    pub(crate) struct AskProtos {}
}

impl From<&Proto> for ProtoInfo {
    fn from(proto: &Proto) -> Self {
        Self { id: proto.id, row: proto.at.row, col: proto.at.col, mass: proto.mass }
    }
}

impl Query for AskProtos {
    const NAME: &'static str = "protos";
    const HELP: &'static str = "The Proto Wells that exist now.";
    type Answer = Vec<ProtoInfo>;

    fn answer(self, snapshot: &Snapshot) -> Vec<ProtoInfo> {
        snapshot.read::<Protos>().standing.iter().map(ProtoInfo::from).collect()
    }
}

/// The Dimensional Failure Law.
pub struct Failure;

impl Rule for Failure {
    const NAME: &'static str = "protos.failure";
    const HELP: &'static str = "The probability that a Proto Well fails, asked as it forms.";
    type Input = ProtoInfo;
    type Output = f64;

    fn check(chance: &f64) -> Result {
        if (0.0..=1.0).contains(chance) {
            Ok(())
        } else {
            Err(Error(format!("a probability must be from 0 to 1, not {chance}")))
        }
    }
}

/// Picks where each proto forms, and when: at the pulse by which enough data has overflowed to fill it.
pub(crate) fn plan(world: &World, _: &DataNova) {
    let settings = world.settings::<ProtoSettings>();
    let life = world.read::<Life>();
    let web = WebDensity::new(&world.read::<Lit>(), settings.blur);
    let places = places::densest(&web, life.torus, settings.count as usize, settings.spacing);
    let weight = |density: f64| libm::pow(density / places[0].1, settings.density_power);
    let count = places.len() as f64;
    let mean = places.iter().map(|(_, density)| weight(*density)).sum::<f64>() / count;

    let mut wells = world.write::<Wells>();
    let mut forms = world.step();
    let planned = places.iter().enumerate().map(|(earlier, &(at, density))| {
        while overflow(&life, forms) < settings.formed_by * earlier as f64 / count {
            forms += 1;
        }
        Proto { id: wells.fresh_id(), at, mass: weight(density) / mean, forms, fails: None }
    });
    let mut protos = world.write::<Protos>();
    protos.waiting = planned.collect();
    protos.waiting.reverse();
}

pub(crate) fn advance(world: &World) {
    let Life { epoch, physical_nova, .. } = *world.read::<Life>();
    if epoch == Epoch::Proto {
        form(world, physical_nova.saturating_sub(1));
        let mut protos = world.write::<Protos>();
        let failing = protos.standing.extract_if(.., |proto| proto.fails == Some(world.step()));
        protos.failed += failing.map(|proto| world.emit(ProtoFailed { id: proto.id })).count() as u64;
    } else if !world.read::<Protos>().standing.is_empty() {
        become_sites(world);
    }
}

/// Forms the protos that are due. At the `last` pulse of the epoch, that is all that are left.
fn form(world: &World, last: u64) {
    let pulse = world.step();
    let rule = world.rule::<Failure>();
    let mut random = world.random();
    let default_chance = libm::exp2(-world.settings::<ProtoSettings>().dimensions);
    let next = || world.write::<Protos>().waiting.pop_if(|proto| proto.forms.min(last) <= pulse);
    for mut proto in std::iter::from_fn(next) {
        let roll = random.unit();
        let delay = 1 + random.index(last.saturating_sub(pulse) as usize) as u64;
        if roll < rule.apply(&(&proto).into(), |_| default_chance) {
            proto.fails = Some(last.min(pulse + delay));
        }
        world.emit(ProtoFormed { id: proto.id, row: proto.at.row, col: proto.at.col });
        let mut protos = world.write::<Protos>();
        protos.standing.push(proto);
        protos.formed += 1;
    }
}

fn become_sites(world: &World) {
    let mut protos = world.write::<Protos>();
    let mut wells = world.write::<Wells>();
    let mut ledger = world.write::<Ledger>();
    protos.waiting.clear();
    let total_data: f64 = protos.standing.iter().map(|proto| proto.mass).sum();
    let mass_of_sites = world.settings::<ProtoSettings>().site_share * ledger.nova.mass;
    for Proto { id, at, mass, .. } in protos.standing.drain(..) {
        let site = Well {
            id,
            kind: WellKind::Site,
            at,
            mass: mass_of_sites * mass / total_data,
            born: world.step(),
            ..Well::default()
        };
        if site.mass >= *Well::MASSES.start() {
            ledger.nova += site.amount();
            wells.insert(site);
        }
    }
}

/// The data that overflows the field's χ cells at this pulse, (n + 1)² − χ, as a share of χ. It is negative until the
/// Data Nova, and reaches 1 at the Physical Nova.
fn overflow(life: &Life, pulse: u64) -> f64 {
    let side = pulse as f64 + 1.0;
    side * side / life.torus.cells() as f64 - 1.0
}
