//! The kinds of parcel. Gravity, forces, the ledger, saves, tables and drawing work for any declared species.

use nullwell_core::{Builder, Color, Result, Snapshot, ensure, unknown};
use serde::{Deserialize, Serialize};

/// What the parcels of one kind do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Species {
    /// Its name in saves, tables and forces.
    pub name: String,
    /// Whether its gravity pulls others.
    pub pulls: bool,
    /// Whether gravity pulls it.
    pub pulled: bool,
    /// The speed of sound in it, in cells a step. At 0 it has no pressure.
    pub sound_speed: f64,
    /// The share of its difference from the local flow that it loses in a step. At 0 it is collisionless.
    pub drag: f64,
    /// The lights that it gives, which add up.
    pub glows: Vec<Glow>,
    /// How much of it shows as nebula where it is thin and as dust where it is dense: 1 for gas. The nebula has
    /// the colour of its first glow or, with none, those of gas.
    pub cloud: f64,
}

/// One light of a [`Species`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Glow {
    /// Its colour.
    pub color: Color,
    /// Its brightness for a unit of mass, where that of old stars is 1.
    pub strength: f64,
    /// The time that it takes to brighten after a parcel joins this species, in steps.
    pub rises: f64,
    /// The time that it takes to fade to 1/e, in steps.
    pub lasts: f64,
    /// Whether it comes from a few bright knots, and not from every parcel alike.
    pub knotted: bool,
}

impl Glow {
    /// A glow that does not change with age.
    pub const fn steady(color: Color, strength: f64) -> Self {
        Self { color, strength, rises: 0.0, lasts: f64::INFINITY, knotted: false }
    }
}

impl Species {
    /// The name of the species that wells eat and stars form from.
    pub const GAS: &str = "gas";
    /// The name of the species that makes galaxies.
    pub const STARS: &str = "stars";
    /// The maximum number of species in a universe.
    pub const LIMIT: usize = 256;
    /// The maximum number of species that commands and conversions may add to a life. Each needs its own meshes.
    pub const MAX_ADDED: usize = 16;

    /// A species that pulls and is pulled, is collisionless, and shines white.
    pub fn named(name: &str) -> Self {
        let glows = vec![Glow::steady(Color::hex(0xffffff), 1.0)];
        Self { name: name.into(), pulls: true, pulled: true, sound_speed: 0.0, drag: 0.0, glows, cloud: 0.0 }
    }

    /// Whether it is measured as a flow: if it has pressure or drag, or is the gas that wells eat.
    pub fn is_fluid(&self) -> bool {
        self.sound_speed > 0.0 || self.drag > 0.0 || self.name == Self::GAS
    }

    /// Every species that plugins and mods have declared, under the settings in force.
    pub fn declared(snapshot: &Snapshot) -> Vec<Self> {
        snapshot.declared()
    }

    /// Refuses an undeclared name, unless parcels of that species remain from a mod that was removed.
    pub fn require(snapshot: &Snapshot, name: &str) -> Result {
        let declared = Self::declared(snapshot);
        let parcels = snapshot.read::<crate::Parcels>();
        let names =
            || declared.iter().map(|species| &*species.name).chain(parcels.runs().map(|(name, _)| name));
        if names().any(|known| known == name) { Ok(()) } else { Err(unknown("species", name, names())) }
    }
}

nullwell_core::message! {
    /// How one species turns into another. It is applied to each parcel in every turnover.
    pub struct Conversion {
        /// The species that changes.
        pub from: String,
        /// What it becomes.
        pub to: String,
        /// The share that changes in a step, of the parcels that meet the conditions below.
        pub rate: f64,
        /// Only parcels that have been of their species for more than this many steps.
        #[serde(default)]
        pub older_than: Option<f64>,
        /// Only where the density is above this, in mass a cell.
        #[serde(default)]
        pub denser_than: Option<f64>,
        /// Only where the density is below this.
        #[serde(default)]
        pub thinner_than: Option<f64>,
        /// The species whose density is tested. By default it is `from`.
        #[serde(default)]
        pub density_of: Option<String>,
    }
}

impl Conversion {
    /// Refuses an invalid conversion.
    pub fn check(&self) -> Result {
        ensure((0.0..=1.0).contains(&self.rate), "`rate` must be from 0 to 1")
    }

    /// The species that it names.
    pub fn species(&self) -> impl Iterator<Item = &String> {
        [&self.from, &self.to].into_iter().chain(&self.density_of)
    }
}

/// Lets a plugin declare a species. A [`Conversion`] is [declared](Builder::declare) in the same way.
pub trait DeclareSpecies {
    /// `describe` is called in each step and frame, so it may read settings. The name must not change.
    fn species(&mut self, describe: fn(&Snapshot) -> Species) -> &mut Self;
}

impl DeclareSpecies for Builder {
    fn species(&mut self, describe: fn(&Snapshot) -> Species) -> &mut Self {
        self.declare(move |snapshot| [describe(snapshot)])
    }
}
