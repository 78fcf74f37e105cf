use crate::{FilamentInfo, StringSettings};
use nullwell_core::settings::{Kind, SettingType};
use nullwell_core::{Color, Error, Result, Rule, World};
use serde::{Deserialize, Serialize};

/// One tier of rarity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    /// Its name.
    pub name: String,
    /// The minimum length of its strings.
    pub from: f64,
    /// The hue of its strings.
    pub color: Color,
    /// Whether a string of this tier pops a notice.
    #[serde(default)]
    pub pops: bool,
}

/// The tiers, shortest first. There is at least one, and the first also applies below its `from`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Tier>")]
pub struct Tiers(Vec<Tier>);

impl SettingType for Tiers {
    fn kind() -> Kind {
        Kind::Table
    }
}

impl Default for Tiers {
    fn default() -> Self {
        let tier = |name: &str, from, color, pops| Tier {
            name: name.to_owned(),
            from,
            color: Color::hex(color),
            pops,
        };
        Self(vec![
            tier("Common", 0.0, 0xc9d3dc, false),
            tier("Uncommon", 16.0, 0x6fe39a, false),
            tier("Rare", 24.0, 0x5fb4ff, false),
            tier("Epic", 48.0, 0xc58bff, true),
            tier("Legendary", 96.0, 0xffb347, true),
        ])
    }
}

impl TryFrom<Vec<Tier>> for Tiers {
    type Error = Error;

    fn try_from(mut tiers: Vec<Tier>) -> Result<Self> {
        const MAX_TIERS: usize = 256;
        if !(1..=MAX_TIERS).contains(&tiers.len()) {
            return Err(Error(format!("there must be from 1 to {MAX_TIERS} tiers, not {}", tiers.len())));
        }
        tiers.sort_by(|a, b| a.from.total_cmp(&b.from));
        match tiers.windows(2).find(|pair| pair[0].from == pair[1].from) {
            Some([a, b]) => {
                Err(Error(format!("the tiers {:?} and {:?} both start from {}", a.name, b.name, a.from)))
            }
            _ => Ok(Self(tiers)),
        }
    }
}

impl Tiers {
    /// The index of the tier for this length.
    pub fn grade(&self, length: f64) -> u32 {
        self.0.iter().rposition(|tier| length >= tier.from).unwrap_or(0) as u32
    }

    /// The tier at this index, or the last tier if the index is too large.
    pub fn get(&self, grade: u32) -> &Tier {
        &self.0[(grade as usize).min(self.0.len() - 1)]
    }
}

/// How rare a string is.
pub struct Rarity;

impl Rule for Rarity {
    const NAME: &'static str = "strings.rarity";
    const HELP: &'static str = "A string's tier, as a whole number: its place in `strings.tiers`, from 0. Past the last, it is the last.";
    type Input = FilamentInfo;
    type Output = u32;
}

/// Grades a filament by the tiers and rule in force.
pub fn grade(world: &World, filament: &FilamentInfo) -> u32 {
    let tiers = &world.settings::<StringSettings>().tiers;
    world
        .rule::<Rarity>()
        .apply(filament, |filament| tiers.grade(filament.length))
        .min(tiers.0.len() as u32 - 1)
}
