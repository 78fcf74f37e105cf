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

/// The one time in a life at which a setting is used.
#[derive(Clone, Copy, Debug)]
pub struct Occasion {
    /// Its name, such as "the Physical Nova".
    pub name: &'static str,
    /// Whether it is over.
    pub has_passed: fn(&Snapshot) -> bool,
}

/// All that is known of a setting but its value.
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
    /// The least and most that a number may be.
    pub range: Option<(f64, f64)>,
    /// The part of the range that a slider covers, if not all.
    pub slider: Option<(f64, f64)>,
    /// Its unit, if it has one.
    pub unit: String,
    /// Whether a change takes effect at once, and not with the next life.
    pub live: bool,
    /// Whether panels show it first.
    pub featured: bool,
    /// Its default in a universe that was saved before it existed, if that is not the usual one.
    #[serde(skip)]
    pub older: Option<Value>,
    /// The part of the range that a mod may use, if the rest would get round its limits of time or memory.
    #[serde(skip)]
    pub for_mods: Option<(f64, f64)>,
    /// When it is used, if that is only once in a life.
    #[serde(skip)]
    pub occasion: Option<Occasion>,
    /// Says in a few words what it counts as the universe stands, if it is a threshold.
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

    /// The same for a setting that has no Rust type, such as a mod's. Its default is still to be set.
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

    /// Sets the least and most that it accepts.
    pub fn range(self, least: f64, most: f64) -> Self {
        Self { range: Some((least, most)), ..self }
    }

    /// Narrows its slider.
    pub fn slider(self, least: f64, most: f64) -> Self {
        Self { slider: Some((least, most)), ..self }
    }

    /// Names its unit.
    pub fn unit(self, unit: &str) -> Self {
        Self { unit: unit.to_owned(), ..self }
    }

    /// Fixes it when a life begins.
    pub fn per_life(self) -> Self {
        Self { live: false, ..self }
    }

    /// Gives the value under which a universe that was saved before it existed goes on as it was: for
    /// a new law, the one that switches the law off.
    pub fn in_older_saves(self, value: impl SettingType) -> Self {
        Self { older: Some(encode(value)), ..self }
    }

    /// Narrows the range that a mod may use.
    pub fn for_mods(self, least: f64, most: f64) -> Self {
        Self { for_mods: Some((least, most)), ..self }
    }

    /// Says that it is used only on one occasion.
    pub fn until(self, occasion: Occasion) -> Self {
        Self { occasion: Some(occasion), ..self }
    }

    /// Why a change to it can do nothing to this life, if that is so.
    pub fn too_late(&self, snapshot: &Snapshot) -> Option<String> {
        if !self.live && snapshot.all_settings().layers().begun() {
            return Some(format!("{} is fixed when a life begins", self.name));
        }
        let passed = self.occasion.filter(|occasion| (occasion.has_passed)(snapshot))?;
        Some(format!("{} has no effect after {}", self.name, passed.name))
    }

    /// Has panels show what it counts beside it.
    pub fn counting(self, tally: fn(&Snapshot) -> String) -> Self {
        Self { tally: Some(tally), ..self }
    }

    /// Shows it first in panels.
    pub fn featured(self) -> Self {
        Self { featured: true, ..self }
    }

    /// The value in its one canonical form, or why this setting cannot take it.
    pub fn check(&self, value: &Value) -> Result<Value> {
        let refuse = |wanted: &str| Error(format!("{} must be {wanted}, not {value}", self.name));
        let named = |error: Error| error.at(&self.name);
        let (least, most) = self.range.unwrap_or((f64::MIN, f64::MAX));
        let span = self.range.map(|_| format!(" from {least} to {most}")).unwrap_or_default();
        let number = value.as_f64().filter(|number| (least..=most).contains(number));
        match &self.kind {
            Kind::Number => number.map(Value::from).ok_or_else(|| refuse(&format!("a number{span}"))),
            Kind::Integer => (number.filter(|number| number.fract() == 0.0))
                .map(|number| Value::from(number as i64))
                .ok_or_else(|| refuse(&format!("a whole number{span}"))),
            Kind::Switch => value.as_bool().map(Value::from).ok_or_else(|| refuse("true or false")),
            Kind::Color => {
                decode::<Color>(value).map(encode).map_err(|_| refuse("a colour such as \"#ffb347\""))
            }
            Kind::Choice(words) if words.iter().any(|word| value == word) => Ok(value.clone()),
            Kind::Choice(words) => Err(refuse(&format!("one of {words:?}"))),
            Kind::Table => {
                self.normalise.map_or_else(|| Ok(value.clone()), |normalise| normalise(value).map_err(named))
            }
        }
    }
}
