use super::{Assignment, Change, Declaration, Group, Kind, Layers, SettingsGroup, UniverseSettings};
use crate::{Error, Level, Result, Value};
use std::any::{Any, TypeId, type_name};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A setting with the value in force.
#[derive(Clone, Debug)]
pub struct Setting {
    /// What it is.
    pub declaration: Declaration,
    /// The value in force.
    pub value: Value,
    /// Where that came from.
    pub source: String,
    /// For a per-life setting that has been changed since the life began, the next life's value.
    pub pending: Option<Value>,
}

impl Setting {
    fn resolve(declaration: Declaration, layers: &Layers) -> Result<Self> {
        let (mut value, mut source) = (declaration.default.clone(), "default");
        for assignment in layers.assignments().filter(|assignment| assignment.name == declaration.name) {
            value = changed(&declaration, &value, &assignment.change)
                .map_err(|error| error.at(&assignment.source))?;
            source = &assignment.source;
        }
        let mut pending = None;
        let fixed =
            layers.fixed.iter().flatten().find(|fixed| !declaration.live && fixed.name == declaration.name);
        if let Some(fixed) = fixed {
            let first = changed(&declaration, &value, &fixed.change)?;
            if first != value {
                (pending, source) = (Some(std::mem::replace(&mut value, first)), &fixed.source);
            }
        }
        Ok(Self { declaration, value, source: source.to_owned(), pending })
    }
}

fn changed(declaration: &Declaration, below: &Value, change: &Change) -> Result<Value> {
    match (change, below.as_f64()) {
        (Change::Set(value), _) => declaration.check(value),
        (Change::Scale(factor), Some(number)) if declaration.kind == Kind::Integer => {
            declaration.check(&(number * factor).round().into())
        }
        (Change::Scale(factor), Some(number)) => declaration.check(&(number * factor).into()),
        (Change::Scale(_), None) => {
            Err(Error(format!("{} is no number, so it cannot be multiplied", declaration.name)))
        }
    }
}

/// Every setting, resolved. It never changes: an edit makes a new one.
#[derive(Clone)]
pub struct Settings {
    groups: Vec<Group>,
    layers: Layers,
    level: Level,
    by_name: BTreeMap<String, Setting>,
    /// One struct for each group.
    typed: Vec<Arc<dyn Any + Send + Sync>>,
}

impl Settings {
    pub(crate) fn new(groups: Vec<Group>, level: u32) -> Result<Self> {
        let level = Level { own: level, field: level };
        Self { groups, layers: Layers::default(), level, by_name: BTreeMap::new(), typed: Vec::new() }
            .with_layers(Layers::default())
    }

    /// The same settings, resolved from other layers.
    ///
    /// An assignment to a name that nothing declares lies dormant: its mod may come back.
    pub fn with_layers(&self, layers: Layers) -> Result<Self> {
        let resolve_all = |declarations: Vec<Declaration>| -> Result<Vec<Setting>> {
            declarations.into_iter().map(|declaration| Setting::resolve(declaration, &layers)).collect()
        };
        let values =
            |settings: &[Setting]| settings.iter().map(|setting| setting.value.clone()).collect::<Vec<_>>();

        let universe =
            UniverseSettings::from_values(&values(&resolve_all(UniverseSettings::declarations(self.level))?));
        let level = Level { own: self.level.own, field: self.level.own.min(universe.model_level) };
        let (mut all, mut typed) = (Vec::new(), Vec::new());
        for group in &self.groups {
            let settings = resolve_all((group.declarations)(level))?;
            typed.push((group.build)(&values(&settings)));
            all.extend(settings);
        }
        all.extend(resolve_all(layers.mods.iter().flat_map(|layer| layer.declarations.clone()).collect())?);

        let mut by_name = BTreeMap::new();
        for setting in all {
            if let Some(twin) = by_name.insert(setting.declaration.name.clone(), setting) {
                return Err(Error(format!("the setting `{}` is declared twice", twin.declaration.name)));
            }
        }
        Ok(Self { groups: self.groups.clone(), layers, level, by_name, typed })
    }

    /// The layers that the values came from.
    pub fn layers(&self) -> &Layers {
        &self.layers
    }

    /// The level that the defaults are for.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Every setting, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = &Setting> {
        self.by_name.values()
    }

    /// One setting, or a refusal that offers the nearest name.
    pub fn get(&self, name: &str) -> Result<&Setting> {
        self.by_name
            .get(name)
            .ok_or_else(|| crate::unknown("setting", name, self.by_name.keys().map(String::as_str)))
    }

    /// Refuses the first assignment of the scenario or the command line whose name nothing declares.
    pub fn check_names(&self) -> Result {
        let mut assignments = self.layers.scenario.iter().chain(&self.layers.arguments);
        assignments.try_for_each(|assignment| {
            self.get(&assignment.name).map(drop).map_err(|error| error.at(&assignment.source))
        })
    }

    /// The values of one group, as its struct.
    pub fn group<T: SettingsGroup>(&self) -> Arc<T> {
        let index = self.groups.iter().position(|group| group.type_id == TypeId::of::<T>());
        let typed = index.and_then(|index| self.typed[index].clone().downcast().ok());
        typed.unwrap_or_else(|| panic!("no plugin declared `{}`", type_name::<T>()))
    }

    pub(crate) fn per_life_values(&self) -> Vec<Assignment> {
        (self.iter().filter(|setting| !setting.declaration.live))
            .map(|setting| Assignment::set(&setting.declaration.name, setting.value.clone(), &setting.source))
            .collect()
    }
}
