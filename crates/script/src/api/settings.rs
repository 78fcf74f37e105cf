//! `settings` and `setting`.

use super::costs::{WORK_PER_CHANGE, WORK_PER_WORLD_CALL, check_name, work_of, work_of_datum};
use crate::frame::{Access, CONSOLE, Frame};
use crate::load_record::Found;
use mlua::{ExternalResult, Lua, Value};
use nullwell_core::settings::{Assignment, Change, Declaration, Kind, Setting, Settings};
use nullwell_core::{Color, Command, Configure, Error, Layer, Result, Value as Json, World, ensure};
use nullwell_sandbox::{Datum, calling_line, is_name, printable, refuse};
use serde::Deserialize;

pub(super) fn look_up(lua: &Lua, frame: Frame, path: String) -> mlua::Result<(Value, bool)> {
    check_name(&path)?;
    frame.vm.meter().charge(WORK_PER_WORLD_CALL)?;
    let found = match frame.access {
        Access::Load(_, loading) => loading.look_up(&path),
        access => Found::among(&access.snapshot().all_settings(), &path),
    };
    match found {
        Found::Value(value) => {
            frame.vm.meter().charge(work_of_datum(&value))?;
            // Read-only, since a change to this copy would be silently lost.
            Ok((value.to_lua(lua, true)?, false))
        }
        Found::Group => Ok((Value::Nil, true)),
        Found::Nothing { refusal } => refuse(refusal),
    }
}

pub(super) fn assign(lua: &Lua, frame: Frame, (name, value): (String, Value)) -> mlua::Result<()> {
    check_name(&name)?;
    let value = Datum::json_of(&value, &name)?;
    frame.vm.meter().charge(WORK_PER_CHANGE + work_of(&value))?;
    let (path, line) = calling_line(lua).unwrap_or_default();
    let assignment = Assignment::set(&name, value, &format!("{path}:{line}"));
    let assigned = match frame.access {
        Access::Load(_, loading) => loading.change(|layer, settings| {
            check_limit(settings, &assignment)?;
            if let Some(reason) = too_late(frame, &assignment) {
                frame.vm.note(&format!("{}: {reason}", assignment.source));
            }
            layer.assignments.push(assignment);
            Ok(())
        }),
        _ if frame.name() == CONSOLE => {
            let world = frame.acting("`settings.… =`")?;
            too_late(frame, &assignment).inspect(|reason| frame.vm.note(reason));
            let edit = Configure { layer: Layer::Live, assignments: vec![assignment] };
            world.all_settings().get(&name).map(drop).and_then(|()| edit.apply(world))
        }
        _ => assign_in_handler(frame, frame.acting("`settings.… =`")?, assignment),
    };
    assigned.into_lua_err()
}

fn check_limit(settings: &Settings, Assignment { name, change, .. }: &Assignment) -> Result {
    let Setting { declaration, value: now, .. } = settings.get(name)?;
    let (Some((min, max)), Change::Set(value)) = (declaration.for_mods, change) else { return Ok(()) };
    // A mod may go as far as a value that the user has already set.
    let allowed = now.as_f64().map_or(min..=max, |now| min.min(now)..=max.max(now));
    let refusal = format!("a mod may set {name} from {min} to {max}, not to {value}; `--set` can go further");
    ensure(value.as_f64().is_none_or(|value| allowed.contains(&value)), &refusal)
}

/// The reason, if any, why it is too late in this life for the assignment to have an effect.
fn too_late(frame: Frame, Assignment { name, change, .. }: &Assignment) -> Option<String> {
    let snapshot = frame.access.snapshot();
    let settings = frame.access.snapshot().all_settings();
    let setting = settings.get(name).ok()?;
    setting.declaration.too_late(snapshot).filter(|_| !is_in_force(setting, change))
}

fn is_in_force(Setting { declaration, value, .. }: &Setting, change: &Change) -> bool {
    matches!(change, Change::Set(wanted) if declaration.check(wanted).as_ref() == Ok(value))
}

/// A handler edits its mod's own layer, so the edit is removed with the mod. The first time that a line's assignment
/// has no effect, the mod's author is told why.
fn assign_in_handler(frame: Frame, world: &World, assignment: Assignment) -> Result {
    let before = world.all_settings();
    let too_late = too_late(frame, &assignment);
    check_limit(&before, &assignment)?;
    world.configure(|layers| layers.assign_for_mod(frame.name(), assignment.clone()))?;

    let after = world.all_settings();
    let Assignment { name, change, source: line } = &assignment;
    let now = after.get(name)?;
    let outranked =
        (!is_in_force(now, change)).then(|| format!("{name} stays {}, as set by {}", now.value, now.source));
    let earlier = before.layers().mods.iter().flat_map(|layer| &layer.assignments);
    let is_first = earlier.filter(|earlier| earlier.name == *name).all(|earlier| earlier.source != *line);
    if let Some(reason) = too_late.or(outranked).filter(|_| is_first) {
        frame.vm.note(&format!("{line}: {reason}"));
    }
    Ok(())
}

/// Whether `name` is identifiers joined by dots, as a mod's settings and metrics must be named.
pub(super) fn is_dotted_name(name: &str) -> bool {
    name.contains('.') && name.split('.').all(is_name)
}

/// The options table of `setting`.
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
        if !is_dotted_name(name) {
            return Err(Error::new("its name must be words with dots between, such as \"wind.strength\""));
        }
        let mut declaration =
            Declaration::untyped(name, &printable(&self.help), self.kind()?).unit(&printable(&self.unit));
        declaration.range = match (self.min, self.max) {
            (None, None) => None,
            (Some(min), Some(max)) if min <= max => Some((min, max)),
            _ => return Err(Error::new("a range needs both `min` and `max`, with `min` the lower")),
        };
        declaration.default = declaration.check(&self.default)?;
        Ok(declaration)
    }
}

pub(super) fn declare(_: &Lua, frame: Frame, (name, options): (String, Value)) -> mlua::Result<()> {
    let loading = frame.loading("`setting`")?;
    check_name(&name)?;
    let options = Json::Object(super::world::record(&options, "setting")?);
    frame.vm.meter().charge(WORK_PER_CHANGE + work_of(&options))?;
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
