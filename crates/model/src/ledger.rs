use crate::{Parcels, Thresholds, Vector, Well, Wells};
use nullwell_core::{Error, Result, Snapshot, State};
use serde::{Deserialize, Serialize};
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

/// A mass with its momentum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Amount {
    /// The mass.
    pub mass: f64,
    /// The momentum.
    pub momentum: Vector,
}

impl Amount {
    /// A mass that moves at this velocity.
    #[inline]
    pub fn moving(mass: f64, velocity: Vector) -> Self {
        Self { mass, momentum: velocity * mass }
    }
}

impl Add for Amount {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { mass: self.mass + other.mass, momentum: self.momentum + other.momentum }
    }
}

impl Sub for Amount {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Amount {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self { mass: self.mass * factor, momentum: self.momentum * factor }
    }
}

impl AddAssign for Amount {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Amount {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl std::iter::Sum for Amount {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::default(), Add::add)
    }
}

/// Where mass and momentum came from and went. Any code that adds or removes either must book it here.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ledger {
    /// What the Physical Nova brought.
    pub nova: Amount,
    /// What the player and mods put in, less what they took out.
    pub added: Amount,
    /// What left as the light of feeding wells.
    pub light: Amount,
    /// What left as gravitational waves.
    pub waves: Amount,
    /// The momentum that the expansion of space took.
    pub expansion: Amount,
    /// The most mass that the universe has held (matterMax), as of the last step.
    pub matter_max: f64,
    /// The momentum that the lattice's turning took.
    pub turning: Vector,
    /// The momentum that gas left behind in the fountain.
    pub fountain: Vector,
    /// The momentum that dark halos took. Their own mass and momentum are not in the ledger.
    pub halos: Vector,
    /// The momentum that the brake on halos took from their sites and wells.
    pub brake: Vector,
    /// The momentum lost to gravity that has no reaction, from species that only pull or are only pulled.
    pub one_sided: Vector,
}

impl State for Ledger {
    const NAME: &'static str = "ledger";
    const VERSION: u32 = 2;

    /// Version 1 ended with `matter_max`.
    fn upgrade(_version: u32, bytes: &[u8]) -> Result<Self> {
        let ([nova, added, light, waves, expansion], matter_max) =
            postcard::from_bytes(bytes).map_err(|_| Error::new("it is damaged"))?;
        Ok(Self { nova, added, light, waves, expansion, matter_max, ..Self::default() })
    }
}

impl Ledger {
    /// The mass and momentum that the bodies should hold, according to the ledger.
    pub fn balance(&self) -> Amount {
        let momentum = self.turning + self.fountain + self.halos + self.brake + self.one_sided;
        self.nova + self.added - self.light - self.waves - self.expansion - Amount { mass: 0.0, momentum }
    }

    /// The mass that shares of the universe are measured against: max(matterMax, matterTotal).
    pub fn reference_mass(&self) -> f64 {
        self.matter_max.max(self.balance().mass)
    }

    /// A well's share of its universe.
    pub fn share(&self, well: &Well, thresholds: &Thresholds) -> f64 {
        thresholds.own_mass(well) / self.reference_mass()
    }

    /// The mass and momentum that the bodies really hold, summed one by one.
    pub fn held(snapshot: &Snapshot) -> Amount {
        snapshot.read::<Parcels>().total() + snapshot.read::<Wells>().iter().map(Well::amount).sum()
    }

    /// The difference between the bodies' mass and the ledger's, as a share of the universe's mass.
    pub fn mass_error(snapshot: &Snapshot) -> f64 {
        let ledger = snapshot.read::<Self>();
        (Self::held(snapshot).mass - ledger.balance().mass).abs()
            / ledger.reference_mass().max(f64::MIN_POSITIVE)
    }

    /// Brings [`matter_max`](Self::matter_max) up to date.
    pub fn update_matter_max(&mut self) {
        self.matter_max = self.reference_mass();
    }
}
