//! `settings` and `setting`.

use super::Access;
use super::frame::{self, Frame, calling_line, refuse};
use crate::console;
use crate::datum::{Datum, is_name};
use mlua::{ExternalResult, Lua, Table, Value};
use nullwell_core::settings::{Assignment, Declaration, Kind, Settings};
use nullwell_core::{Color, Command, Configure, Error, Layer, Result, Value as Json, World, unknown};
use serde::{Deserialize, Serialize};

/// The work that is counted for a change, which resolves every setting anew.
const WORK_PER_CHANGE: u64 = 10_000;

/// What a dotted path leads to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Found {
    Value(Datum),
    Group,
    Nothing { refusal: String },
}

impl Found {
    pub fn among(settings: &Settings, path: &str) -> Self {
        let names = settings.iter().map(|setting| setting.declaration.name.as_str());
        match settings.iter().find(|setting| setting.declaration.name == path) {
            Some(setting) => Self::Value(Datum::from_json(&setting.value).unwrap_or_default()),
            None => check_group("setting", path, names)
                .map_or_else(|Error(refusal)| Self::Nothing { refusal }, |()| Self::Group),
        }
    }
}

/// Refuses a path that starts none of `names`, and offers the nearest that is as deep.
pub(super) fn check_group<'a>(what: &str, path: &str, names: impl Iterator<Item = &'a str>) -> Result {
    let depth = path.matches('.').count();
    let start = |name: &'a str| name.match_indices('.').nth(depth).map_or(name, |(end, _)| &name[..end]);
    let starts: Vec<&str> = names.map(start).collect();
    if starts.contains(&path) { Ok(()) } else { Err(unknown(what, path, starts)) }
}

pub(super) fn add(lua: &Lua, host: &Table) -> mlua::Result<()> {
    host.set("look_up_setting", frame::function(lua, look_up)?)?;
    host.set("assign_setting", frame::function(lua, assign)?)?;
    host.set("setting", frame::function(lua, declare)?)
}

fn look_up(lua: &Lua, frame: Frame, path: String) -> mlua::Result<(Value, bool)> {
    let found = match frame.access {
        Access::Load(_, loading) => loading.look_up(&path),
        access => Found::among(&access.snapshot().all_settings(), &path),
    };
    match found {
        // Read-only, since a change to this copy would be lost without a word.
        Found::Value(value) => Ok((value.to_lua(lua, true)?, false)),
        Found::Group => Ok((Value::Nil, true)),
        Found::Nothing { refusal } => refuse(refusal),
    }
}

fn assign(lua: &Lua, frame: Frame, (name, value): (String, Value)) -> mlua::Result<()> {
    frame.vm.meter.charge(WORK_PER_CHANGE)?;
    let (path, line) = calling_line(lua);
    let assignment = Assignment::set(&name, Datum::json_of(&value, &name)?, &format!("{path}:{line}"));
    match frame.access {
        Access::Load(_, loading) => loading.change(|layer, settings| {
            settings.get(&name)?;
            layer.assignments.push(assignment);
            Ok(())
        }),
        _ => assign_while_running(frame.acting("`settings.… =`")?, frame.vm.name(), assignment),
    }
    .into_lua_err()
}

/// A console line is a live edit. A handler edits its mod's own layer, and so goes with its mod.
fn assign_while_running(world: &World, name: &str, assignment: Assignment) -> Result {
    world.all_settings().get(&assignment.name)?;
    if name == console::NAME {
        return Configure { layer: Layer::Live, assignments: vec![assignment] }.apply(world);
    }
    world.configure(|layers| {
        let mut mods = layers.mods.clone();
        if let Some(layer) = mods.iter_mut().find(|layer| layer.name == name) {
            layer.assignments.retain(|earlier| earlier.name != assignment.name);
            layer.assignments.push(assignment);
        }
        layers.replace_mods(mods, None);
    })
}

/// What `setting` is told.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    default: Json,
    min: Option<f64>,
    max: Option<f64>,
    #[serde(default)]
    help: String,
    #[serde(default)]
    unit: String,
    #[serde(default)]
    integer: bool,
    choices: Option<Vec<String>>,
}

impl Options {
    fn kind(&self) -> Result<Kind> {
        Ok(match (&self.default, &self.choices) {
            (_, Some(choices)) => Kind::Choice(choices.clone()),
            (Json::Number(_), _) if self.integer => Kind::Integer,
            (Json::Number(_), _) => Kind::Number,
            (Json::Bool(_), _) => Kind::Switch,
            (Json::String(text), _) if Color::try_from(text.clone()).is_ok() => Kind::Color,
            (Json::String(_), _) => {
                return Err(Error::new("a word needs `choices`; a colour is \"#rrggbb\""));
            }
            _ => Kind::Table,
        })
    }

    fn declaration(self, name: &str) -> Result<Declaration> {
        if !name.contains('.') || !name.split('.').all(is_name) {
            return Err(Error::new("its name must be words with dots between, such as \"wind.strength\""));
        }
        let mut declaration = Declaration::untyped(name, &super::fault::printable(&self.help), self.kind()?)
            .unit(&super::fault::printable(&self.unit));
        declaration.range = match (self.min, self.max) {
            (None, None) => None,
            (Some(least), Some(most)) if least <= most => Some((least, most)),
            _ => return Err(Error::new("a range needs both `min` and `max`, with `min` the lower")),
        };
        declaration.default = declaration.check(&self.default)?;
        Ok(declaration)
    }
}

fn declare(_: &Lua, frame: Frame, (name, options): (String, Value)) -> mlua::Result<()> {
    let loading = frame.loading("`setting`")?;
    frame.vm.meter.charge(WORK_PER_CHANGE)?;
    let options = Json::Object(super::world::record(&options, "setting")?);
    let declared = loading.change(|layer, settings| {
        let overlaps = |known: &str| {
            [(known, &*name), (&name, known)].iter().any(|(a, b)| a.starts_with(&format!("{b}.")))
        };
        if let Some(other) = settings.iter().find(|setting| overlaps(&setting.declaration.name)) {
            return Err(Error(format!("its name clashes with `{}`", other.declaration.name)));
        }
        layer.declarations.push(Options::deserialize(options).map_err(Error::new)?.declaration(&name)?);
        Ok(())
    });
    declared.map_err(|error| error.at(format_args!("setting {name:?}"))).into_lua_err()
}
