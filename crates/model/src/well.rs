use crate::{Amount, Vector};
use nullwell_core::{Error, Result, ensure_finite};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A well's permanent id. No two wells of a universe ever share one.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(transparent)]
pub struct WellId(pub u64);

impl std::fmt::Display for WellId {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "W{}", self.0)
    }
}

/// A dimensionless spin along rows, columns and the normal. Its length is at most 1.
pub type Spin = [f64; 3];

/// The length of a spin.
pub fn spin_size(spin: Spin) -> f64 {
    spin.iter().map(|part| part * part).sum::<f64>().sqrt()
}

/// Refuses a spin that is longer than 1, by more than the rounding of its parts in a file.
pub fn check_spin(spin: Spin) -> Result {
    match spin_size(spin) {
        size if size <= 1.0 + 1e-5 => Ok(()),
        size => Err(Error(format!("a spin's length must be at most 1, not {size}"))),
    }
}

/// What a heavy body is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WellKind {
    /// Where a well will be born. It pulls, but does not shine and is not counted, drawn or ranked.
    Site,
    /// A black hole.
    #[default]
    Well,
    /// The many small black holes that dying stars left, as one body.
    Stellar,
}

/// How brightly a well feeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    /// Too little to see.
    Dark,
    /// A glow.
    Seyfert,
    /// Very bright, with jets.
    Quasar,
}

/// A site, a well or a stellar well.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Well {
    /// Its permanent id.
    pub id: WellId,
    /// What it is.
    pub kind: WellKind,
    /// Its wrapped place.
    pub at: Vector,
    /// In cells a step.
    pub velocity: Vector,
    /// Its mass, which is above zero.
    pub mass: f64,
    /// Its spin.
    pub spin: Spin,
    /// How fast it fed in the last step, as a share of its Eddington rate.
    pub eddington: f64,
    /// Its mass in Suns.
    pub suns: f64,
    /// The mass of the stars round it if they make a galaxy, and otherwise 0.
    pub galaxy: f64,
    /// Whether it is the heart of that galaxy.
    pub heart: bool,
    /// Whether a merger or a meal has carried it past an eighth of its universe.
    pub ascendant: bool,
    /// Whether the player, a scenario or a mod put it here.
    pub placed: bool,
    /// Its rank by mass, heaviest first, from 1. Sites have 0.
    pub rank: u32,
    /// The step of its birth.
    pub born: u64,
}

impl Well {
    /// The masses that may be given to a body.
    pub const MASSES: std::ops::RangeInclusive<f64> = 1e-12..=1e15;
    /// The greatest speed that may be given to a body, in cells a step.
    pub const MAX_SPEED: f64 = 1e9;
    /// Thorne's limit on the spin of a hole that a disc feeds (Thorne 1974, ApJ 191, 507).
    pub const MAX_SPIN: f64 = 0.998;

    /// Returns the well if its place, mass, velocity and spin are valid. Use it on values from outside.
    pub fn check(self) -> Result<Self> {
        let Vector { row, col } = self.at;
        let speed = self.velocity.length();
        ensure_finite([("row", row), ("col", col), ("mass", self.mass), ("the speed", speed)])?;
        let (min, max) = Self::MASSES.into_inner();
        if !Self::MASSES.contains(&self.mass) {
            Err(Error(format!("mass must be from {min:e} to {max:e}, not {}", self.mass)))
        } else if speed > Self::MAX_SPEED {
            Err(Error(format!("the speed must be at most {:e} cells a step, not {speed:e}", Self::MAX_SPEED)))
        } else {
            check_spin(self.spin).map(|()| self)
        }
    }

    /// Its mass and momentum.
    pub fn amount(&self) -> Amount {
        Amount::moving(self.mass, self.velocity)
    }

    /// Sets the well's mass and momentum.
    pub fn set_amount(&mut self, amount: Amount) {
        (self.mass, self.velocity) = (amount.mass, amount.momentum / amount.mass);
    }

    /// Whether it is still a site.
    pub fn is_site(&self) -> bool {
        self.kind == WellKind::Site
    }

    /// The length of its spin.
    pub fn spin_size(&self) -> f64 {
        spin_size(self.spin)
    }
}

/// A well as mods, events and tables see it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WellInfo {
    /// Its row.
    pub row: f64,
    /// Its column.
    pub col: f64,
    /// Its mass.
    pub mass: f64,
    /// Its speed along rows, in cells a step.
    pub v_row: f64,
    /// Its speed along columns, in cells a step.
    pub v_col: f64,
    /// Its spin along rows.
    pub spin_x: f64,
    /// Its spin along columns.
    pub spin_y: f64,
    /// Its spin along the normal.
    pub spin_z: f64,
    /// Its permanent id.
    pub id: WellId,
    /// What it is.
    pub kind: WellKind,
    /// Its rank by mass, heaviest first, from 1. Sites have 0.
    pub rank: u32,
    /// How fast it feeds, as a share of its Eddington rate.
    pub eddington: f64,
    /// Its mass in Suns.
    pub suns: f64,
    /// Whether it is a galaxy's heart.
    pub heart: bool,
    /// Whether it is an Ascendant Well.
    pub ascendant: bool,
    /// The step of its birth.
    pub born: u64,
}

impl From<&Well> for WellInfo {
    fn from(well: &Well) -> Self {
        let &Well { id, kind, at, velocity, mass, eddington, suns, heart, ascendant, rank, born, .. } = well;
        let Vector { row, col } = at;
        let Vector { row: v_row, col: v_col } = velocity;
        let [spin_x, spin_y, spin_z] = well.spin;
        Self {
            row,
            col,
            mass,
            v_row,
            v_col,
            spin_x,
            spin_y,
            spin_z,
            id,
            kind,
            rank,
            eddington,
            suns,
            heart,
            ascendant,
            born,
        }
    }
}

impl WellInfo {
    /// Its place.
    pub fn at(&self) -> Vector {
        Vector::new(self.row, self.col)
    }

    /// Its velocity.
    pub fn velocity(&self) -> Vector {
        Vector::new(self.v_row, self.v_col)
    }

    /// Its spin.
    pub fn spin(&self) -> Spin {
        [self.spin_x, self.spin_y, self.spin_z]
    }
}
