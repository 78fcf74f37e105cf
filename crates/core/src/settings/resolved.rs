use super::baseline::{Baseline, MODEL_LEVEL, Ranges, Recorded};
use super::{Assignment, Declaration, Group, Layers, Setting, SettingsGroup, UniverseSettings};
use crate::{Error, Level, Result};
use std::any::{Any, TypeId, type_name};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Every setting, resolved. It never changes: an edit makes a new one.
#[derive(Clone)]
pub struct Settings {
    groups: Vec<Group>,
    baseline: Arc<Baseline>,
    layers: Layers,
    level: Level,
    by_name: BTreeMap<String, Setting>,
    /// One struct for each group.
    typed: Vec<Arc<dyn Any + Send + Sync>>,
}

impl Settings {
    pub(crate) fn new(groups: Vec<Group>, level: u32) -> Result<Self> {
        let level = Level { own: level, field: level };
        Self::resolve(groups, Arc::default(), Layers::default(), level)
    }

    /// The same settings, resolved from other layers.
    ///
    /// An assignment to an undeclared name is kept but has no effect, since its mod may be loaded again.
    pub fn with_layers(&self, layers: Layers) -> Result<Self> {
        Self::resolve(self.groups.clone(), self.baseline.clone(), layers, self.level)
    }

    fn resolve(groups: Vec<Group>, baseline: Arc<Baseline>, layers: Layers, level: Level) -> Result<Self> {
        let no_layers = Layers::default();
        let resolve_group = |declarations: Vec<Declaration>, level: Level| -> Result<Vec<Setting>> {
            let resolve = |declaration: Declaration| {
                let saved = baseline.default_of(&declaration, level).cloned();
                let layers = if baseline.shadowed.contains(&declaration.name) { &no_layers } else { &layers };
                let clamps = baseline.clamped.contains(&declaration.name);
                Setting::resolve(baseline.widen(declaration), saved.as_ref(), layers, clamps)
            };
            declarations.into_iter().map(resolve).collect()
        };
        let values =
            |settings: &[Setting]| settings.iter().map(|setting| setting.value.clone()).collect::<Vec<_>>();

        let universe = values(&resolve_group(UniverseSettings::declarations(level), level)?);
        let field = level.own.min(UniverseSettings::from_values(&universe).model_level);
        let level = Level { field, ..level };
        let mut all = Vec::new();
        let mut typed = Vec::new();
        for group in &groups {
            let settings = resolve_group((group.declarations)(level), level)?;
            typed.push((group.build)(&values(&settings)));
            all.extend(settings);
        }
        all.retain(|setting| !baseline.shadowed.contains(&setting.declaration.name));
        let is_undeclared =
            |retired: &Declaration| layers.declarations().all(|known| known.name != retired.name);
        for declaration in
            layers.declarations().cloned().chain(baseline.retired_declarations().filter(is_undeclared))
        {
            all.push(Setting::resolve(declaration, None, &layers, false)?);
        }

        let mut by_name = BTreeMap::new();
        for setting in all {
            if let Some(duplicate) = by_name.insert(setting.declaration.name.clone(), setting) {
                return Err(Error(format!("the setting `{}` is declared twice", duplicate.declaration.name)));
            }
        }
        Ok(Self { groups, baseline, layers, level, by_name, typed })
    }

    /// Every setting, as a save holds it.
    pub(crate) fn record(&self) -> BTreeMap<String, Recorded> {
        let record = |Setting { declaration, value, .. }: &Setting| {
            let default = self.baseline.default_of(declaration, self.level).unwrap_or(&declaration.default);
            (declaration.name.clone(), Recorded { default: default.clone(), value: Some(value.clone()) })
        };
        self.iter().map(record).collect()
    }

    /// The settings of a save. `self` must come from a universe to which no command has been applied.
    pub(crate) fn loaded(
        &self,
        layers: Layers,
        recorded: BTreeMap<String, Recorded>,
        released: &Ranges,
    ) -> Result<Self> {
        let mod_names: BTreeSet<_> = layers.declarations().map(|declaration| &declaration.name).collect();
        let is_plugin_setting = |name: &&String| self.by_name.contains_key(*name);
        let retired =
            recorded.iter().filter(|(name, _)| !is_plugin_setting(name) && !mod_names.contains(name));
        let model_level = recorded.get(MODEL_LEVEL).and_then(|recorded| recorded.value.as_ref()?.as_u64());
        let field = model_level.map_or(self.level.own, |model| model.min(self.level.own.into()) as u32);
        let mut baseline = Baseline {
            retired: retired.map(|(name, recorded)| (name.clone(), recorded.default.clone())).collect(),
            shadowed: mod_names
                .into_iter()
                .filter(is_plugin_setting)
                .filter(|name| *name != MODEL_LEVEL)
                .cloned()
                .collect(),
            ranges: released.clone(),
            clamped: self.by_name.keys().cloned().collect(),
            defaults: Some((recorded, field)),
        };
        // Keep clamping only the settings that need it, so that the others still refuse a bad edit.
        let clamped = Self::resolve(self.groups.clone(), baseline.clone().into(), layers, self.level)?;
        let is_refused = |Setting { declaration, .. }: &&Setting| {
            let saved = clamped.baseline.default_of(declaration, clamped.level);
            Setting::resolve(declaration.clone(), saved, &clamped.layers, false).is_err()
        };
        baseline.clamped =
            clamped.iter().filter(is_refused).map(|setting| setting.declaration.name.clone()).collect();
        clamped.over(baseline)
    }

    pub(crate) fn baseline(&self) -> &Baseline {
        &self.baseline
    }

    /// The same layers, over another baseline.
    pub(crate) fn over(&self, baseline: Baseline) -> Result<Self> {
        Self::resolve(self.groups.clone(), baseline.into(), self.layers.clone(), self.level)
    }

    /// Whether `name` is a setting from an older save that no longer has any effect.
    pub fn is_retired(&self, name: &str) -> bool {
        self.baseline.retired.contains_key(name) && self.layers.declarations().all(|known| known.name != name)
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

    /// One setting, or an error that suggests the nearest name.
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
