use crate::registry::{decode, encode};
use crate::{Color, Error, Result, Snapshot, Value};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// What a setting holds, which decides its checks and its widget.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// Any number in its range.
    Number,
    /// A whole number in its range.
    Integer,
    /// True or false.
    Switch,
    /// A [`Color`].
    Color,
    /// One of these words.
    Choice(Vec<String>),
    /// A list of records, whose shape the declaring crate checks.
    Table,
}

/// A type that a setting can have.
pub trait SettingType: Serialize + DeserializeOwned {
    /// How users see it.
    fn kind() -> Kind;
}

macro_rules! setting_types {
    ($($type:ty => $kind:ident),*) => {$(
        impl SettingType for $type {
            fn kind() -> Kind {
                Kind::$kind
            }
        }
    )*};
}

setting_types!(f64 => Number, u32 => Integer, bool => Switch, Color => Color);

/// Declares an enum whose variants are a setting's choices, each with the word that users write.
#[macro_export]
macro_rules! choice {
    ($(#[$meta:meta])* $visibility:vis enum $type:ident { $($(#[$doc:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, ::serde::Serialize, ::serde::Deserialize)]
        $visibility enum $type { $($(#[$doc])* #[serde(rename = $word)] $variant),+ }

        impl $crate::settings::SettingType for $type {
            fn kind() -> $crate::settings::Kind {
                $crate::settings::Kind::Choice(vec![$($word.into()),+])
            }
        }
    };
}

type Normalise = fn(&Value) -> Result<Value>;

/// The one point in a life at which a setting is used.
#[derive(Clone, Copy, Debug)]
pub struct Occasion {
    /// Its name, such as "the Physical Nova".
    pub name: &'static str,
    /// Whether it is over.
    pub has_passed: fn(&Snapshot) -> bool,
}

/// Everything about a setting except its value.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Declaration {
    /// Its dotted name.
    pub name: String,
    /// One line on what it does.
    pub help: String,
    /// What it holds.
    pub kind: Kind,
    /// Its default at this universe's level.
    pub default: Value,
    /// The minimum and maximum, for a number.
    pub range: Option<(f64, f64)>,
    /// The part of the range that a slider covers, if not all.
    pub slider: Option<(f64, f64)>,
    /// Its unit, if it has one.
    pub unit: String,
    /// Whether a change takes effect at once, rather than with the next life.
    pub live: bool,
    /// Whether panels show it first.
    pub featured: bool,
    /// Its default in a universe that was saved before it existed, if that is not the usual one.
    #[serde(skip)]
    pub older: Option<Value>,
    /// The part of the range that a mod may use, if other values would evade its time or memory limits.
    #[serde(skip)]
    pub for_mods: Option<(f64, f64)>,
    /// When it is used, if that is only once in a life.
    #[serde(skip)]
    pub occasion: Option<Occasion>,
    /// For a threshold: a short summary of what meets it in the current universe.
    #[serde(skip)]
    pub tally: Option<fn(&Snapshot) -> String>,
    #[serde(skip)]
    normalise: Option<Normalise>,
}

impl Declaration {
    /// A live setting with no range or unit.
    pub fn new<T: SettingType>(name: impl Into<String>, help: &str, default: T) -> Self {
        let normalise: Normalise = |value| decode::<T>(value).map(encode);
        Self { default: encode(default), normalise: Some(normalise), ..Self::untyped(name, help, T::kind()) }
    }

    /// Like [`new`](Self::new), for a setting with no Rust type, such as a mod's. The caller must set the default.
    pub fn untyped(name: impl Into<String>, help: &str, kind: Kind) -> Self {
        Self {
            name: name.into(),
            help: help.trim().to_owned(),
            kind,
            default: Value::Null,
            range: None,
            slider: None,
            unit: String::new(),
            live: true,
            featured: false,
            older: None,
            for_mods: None,
            occasion: None,
            tally: None,
            normalise: None,
        }
    }

    /// Sets the minimum and maximum.
    pub fn range(self, min: f64, max: f64) -> Self {
        Self { range: Some((min, max)), ..self }
    }

    /// Narrows its slider.
    pub fn slider(self, min: f64, max: f64) -> Self {
        Self { slider: Some((min, max)), ..self }
    }

    /// Names its unit.
    pub fn unit(self, unit: &str) -> Self {
        Self { unit: unit.to_owned(), ..self }
    }

    /// Freezes the value when a life begins.
    pub fn per_life(self) -> Self {
        Self { live: false, ..self }
    }

    /// Sets the value for saves that predate this setting, chosen so that they behave as before. For a new law, that is
    /// the value that switches it off.
    pub fn in_older_saves(self, value: impl SettingType) -> Self {
        Self { older: Some(encode(value)), ..self }
    }

    /// Narrows the range that a mod may use.
    pub fn for_mods(self, min: f64, max: f64) -> Self {
        Self { for_mods: Some((min, max)), ..self }
    }

    /// Marks the setting as having no effect once `occasion` has passed.
    pub fn until(self, occasion: Occasion) -> Self {
        Self { occasion: Some(occasion), ..self }
    }

    /// The reason, if any, that changing the setting can no longer affect this life.
    pub fn too_late(&self, snapshot: &Snapshot) -> Option<String> {
        if !self.live && snapshot.all_settings().layers().begun() {
            return Some(format!("{} is fixed when a life begins", self.name));
        }
        let passed = self.occasion.filter(|occasion| (occasion.has_passed)(snapshot))?;
        Some(format!("{} has no effect after {}", self.name, passed.name))
    }

    /// Makes panels show a [`tally`](Self::tally) beside the setting.
    pub fn counting(self, tally: fn(&Snapshot) -> String) -> Self {
        Self { tally: Some(tally), ..self }
    }

    /// Shows it first in panels.
    pub fn featured(self) -> Self {
        Self { featured: true, ..self }
    }

    /// The value in its one canonical form, or why this setting cannot take it.
    pub fn check(&self, value: &Value) -> Result<Value> {
        let must_be = |wanted: &str| Error(format!("{} must be {wanted}, not {value}", self.name));
        let named = |error: Error| error.at(&self.name);
        let (min, max) = self.range.unwrap_or((f64::MIN, f64::MAX));
        let span = self.range.map(|_| format!(" from {min} to {max}")).unwrap_or_default();
        let number = value.as_f64().filter(|number| (min..=max).contains(number));
        match &self.kind {
            Kind::Number => number.map(Value::from).ok_or_else(|| must_be(&format!("a number{span}"))),
            Kind::Integer => (number.filter(|number| number.fract() == 0.0))
                .map(|number| Value::from(number as i64))
                .ok_or_else(|| must_be(&format!("a whole number{span}"))),
            Kind::Switch => value.as_bool().map(Value::from).ok_or_else(|| must_be("true or false")),
            Kind::Color => {
                decode::<Color>(value).map(encode).map_err(|_| must_be("a colour such as \"#ffb347\""))
            }
            Kind::Choice(words) if words.iter().any(|word| value == word) => Ok(value.clone()),
            Kind::Choice(words) => Err(must_be(&format!("one of {words:?}"))),
            Kind::Table => {
                self.normalise.map_or_else(|| Ok(value.clone()), |normalise| normalise(value).map_err(named))
            }
        }
    }
}
