use super::Declaration;
use crate::{Level, Value};
use std::any::{Any, TypeId};
use std::sync::Arc;

/// A struct whose fields are settings. [`settings!`](crate::settings!) implements it.
pub trait SettingsGroup: Any + Send + Sync {
    /// One declaration for each field, with the defaults of this level.
    fn declarations(level: Level) -> Vec<Declaration>;
    /// The struct, from checked values in the order of the declarations.
    fn from_values(values: &[Value]) -> Self;

    /// The struct with the defaults of this level.
    fn at_level(level: u32) -> Self
    where
        Self: Sized,
    {
        let declarations = Self::declarations(Level { own: level, field: level });
        Self::from_values(
            &declarations.into_iter().map(|declaration| declaration.default).collect::<Vec<_>>(),
        )
    }

    #[doc(hidden)]
    fn field<T: serde::de::DeserializeOwned>(value: Option<&Value>) -> T {
        value.and_then(|value| T::deserialize(value).ok()).expect("a checked value fits its field")
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Group {
    pub type_id: TypeId,
    pub declarations: fn(Level) -> Vec<Declaration>,
    pub build: fn(&[Value]) -> Arc<dyn Any + Send + Sync>,
}

impl Group {
    pub fn of<T: SettingsGroup>() -> Self {
        Self {
            type_id: TypeId::of::<T>(),
            declarations: T::declarations,
            build: |values| Arc::new(T::from_values(values)),
        }
    }
}

/// Declares a struct of settings. A field's doc comment is its help, and the calls after `=>` are
/// those of [`Declaration`]. With `for level`, defaults may use the universe's [`Level`].
///
/// ```
/// nullwell_core::settings! {
///     /// How comets fly.
///     pub struct CometSettings in "comets" for level {
///         /// How fast a comet starts.
///         speed: f64 = 0.5 * level.scale() => range(0.0, 100.0).unit("cells a step");
///         /// Whether comets have tails.
///         tails: bool = true;
///     }
/// }
/// use nullwell_core::settings::SettingsGroup;
/// assert_eq!(CometSettings::at_level(7).speed, 1.0);
/// ```
#[macro_export]
macro_rules! settings {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $type:ident in $prefix:literal $(for $level:ident)? {$(
            $(#[doc = $help:literal])+
            $field:ident: $field_type:ty = $default:expr $(=> $($option:ident($($argument:expr),*)).+)?;
        )+}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        $visibility struct $type {$(
            $(#[doc = $help])+
            pub $field: $field_type,
        )+}

        impl $crate::settings::SettingsGroup for $type {
            fn declarations(_level: $crate::Level) -> Vec<$crate::settings::Declaration> {
                $(let $level = _level;)?
                vec![$(
                    $crate::settings::Declaration::new::<$field_type>(
                        concat!($prefix, ".", stringify!($field)),
                        concat!($($help),+),
                        $default,
                    )$($(.$option($($argument),*))+)?
                ),+]
            }

            fn from_values(values: &[$crate::Value]) -> Self {
                let mut values = values.iter();
                Self { $($field: Self::field(values.next())),+ }
            }
        }
    };
}
