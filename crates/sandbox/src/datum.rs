//! Plain data out of Lua, in one canonical form.

use crate::{Watchdog, limits};
use mlua::{Lua, Table, Value};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::collections::HashSet;
use std::ffi::c_void;
use std::fmt::{self, Display, Write};
use std::rc::Rc;

/// A Lua value that can be saved. A table's entries are in order of key.
#[derive(Clone, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the variants are Lua's types")]
pub enum Datum {
    Boolean(bool),
    Number(f64),
    Text(Vec<u8>),
    Table(#[serde(deserialize_with = "entries")] Vec<(Datum, Datum)>),
}

/// Deserialises a table's entries, limiting the depth so that a save cannot overflow the stack.
fn entries<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<(Datum, Datum)>, D::Error> {
    thread_local!(static DEPTH: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });
    let depth = DEPTH.replace(DEPTH.get() + 1);
    let entries = if depth <= limits::DEPTH {
        Vec::deserialize(deserializer)
    } else {
        Err(serde::de::Error::custom("it nests too deeply"))
    };
    DEPTH.set(depth);
    entries
}

impl Default for Datum {
    fn default() -> Self {
        Self::Table(Vec::new())
    }
}

/// Why a value cannot be copied out of Lua.
pub(crate) struct CopyError {
    /// The keys that lead to the part at fault.
    pub keys: Vec<Datum>,
    cause: String,
}

impl CopyError {
    /// The error message, in which `what` names the whole value.
    pub fn words(&self, what: &str) -> String {
        let step = |key: &Datum| key.as_name().map_or_else(|| format!("[{key}]"), |name| format!(".{name}"));
        format!("{what}{} {}", self.keys.iter().map(step).collect::<String>(), self.cause)
    }
}

/// Copies values out of Lua, within the limits. The error that it reports never depends on a table's layout.
struct Reader {
    allows_infinity: bool,
    values: usize,
    text: usize,
    /// The keys that lead to the value being read. An error leaves them in place.
    keys: Vec<Datum>,
    tables: HashSet<*const c_void>,
    is_tree: bool,
}

impl Reader {
    fn count(&mut self, value: &Value) -> Result<(), String> {
        self.values += 1;
        self.text += value.as_string().map_or(0, |text| text.as_bytes().len());
        if self.values > limits::VALUES || self.text > limits::TEXT {
            self.keys.clear();
            return Err(format!("holds more than {} values or {} MB", limits::VALUES, limits::TEXT >> 20));
        }
        Ok(())
    }

    fn read(&mut self, value: &Value) -> Result<Datum, String> {
        match value {
            Value::Boolean(boolean) => Ok(Datum::Boolean(*boolean)),
            Value::Integer(integer) => Ok(Datum::Number(*integer as f64)),
            Value::Number(number) if number.is_finite() || (self.allows_infinity && !number.is_nan()) => {
                Ok(Datum::Number(*number))
            }
            Value::Number(number) => Err(format!("must be a finite number, not {number}")),
            Value::String(text) => Ok(Datum::Text(text.as_bytes().to_vec())),
            Value::Table(table) => self.read_table(table),
            other => Err(format!("must be a number, string, boolean or table, not a {}", other.type_name())),
        }
    }

    fn read_key(&mut self, key: &Value) -> Option<Datum> {
        match key {
            Value::Table(_) => None,
            // The sum turns -0 into 0, which is the same key.
            Value::Number(number) => self.read(&Value::Number(number + 0.0)).ok(),
            other => self.read(other).ok(),
        }
    }

    fn read_table(&mut self, table: &Table) -> Result<Datum, String> {
        if table.has_metatable() {
            return Err("must be a plain table, with no metatable".into());
        }
        if self.keys.len() >= limits::DEPTH {
            self.keys.truncate(1);
            return Err(format!("holds itself, or nests more than {} deep", limits::DEPTH));
        }
        self.is_tree &= self.tables.insert(table.to_pointer()) && !table.is_readonly();
        let mut entries = Vec::new();
        let list = |key: Value, value: Value| {
            self.count(&key).and_then(|()| self.count(&value)).map_err(mlua::Error::runtime)?;
            entries.push((self.read_key(&key), value));
            Ok(())
        };
        table.for_each(list).map_err(|error| match error {
            mlua::Error::RuntimeError(cause) => cause,
            other => other.to_string(),
        })?;
        entries.sort_by(|a, b| a.0.partial_cmp(&b.0).expect("no key is NaN"));
        let read_entry = |(key, value): (Option<Datum>, Value)| {
            self.keys.push(key.ok_or("has a table, a function or infinity as a key; use an id")?);
            let value = self.read(&value)?;
            Ok((self.keys.pop().expect("it was just pushed"), value))
        };
        entries.into_iter().map(read_entry).collect::<Result<_, _>>().map(Datum::Table)
    }
}

impl Datum {
    /// Copies a value that may hold infinities, as a store may. Also returns whether a mod could tell the value from
    /// its copy, which it could if one of its tables appears twice or is read-only.
    pub(crate) fn read(value: &Value) -> Result<(Self, bool), CopyError> {
        Self::read_with(value, true)
    }

    fn read_with(value: &Value, allows_infinity: bool) -> Result<(Self, bool), CopyError> {
        let (keys, tables) = Default::default();
        let mut reader = Reader { allows_infinity, values: 0, text: 0, keys, tables, is_tree: true };
        match reader.count(value).and_then(|()| reader.read(value)) {
            Ok(datum) => Ok((datum, !reader.is_tree)),
            Err(cause) => Err(CopyError { keys: reader.keys, cause }),
        }
    }

    /// Converts a value to JSON for the host, where every number must be finite. `what` names the value in errors.
    pub fn json_of(value: &Value, what: &str) -> mlua::Result<Json> {
        if value.is_nil() {
            return Ok(Json::Null);
        }
        let (datum, _) = Self::read_with(value, false)
            .map_err(|copy_error| mlua::Error::runtime(copy_error.words(what)))?;
        Ok(datum.to_json())
    }

    /// Converts to JSON. A table that is not a list becomes an object.
    pub fn to_json(&self) -> Json {
        match self {
            Self::Boolean(boolean) => (*boolean).into(),
            Self::Number(number) if (*number as i64 as f64).to_bits() == number.to_bits() => {
                (*number as i64).into()
            }
            Self::Number(number) => (*number).into(),
            Self::Text(text) => String::from_utf8_lossy(text).into(),
            Self::Table(entries) if is_list(entries) => {
                entries.iter().map(|(_, item)| item.to_json()).collect()
            }
            Self::Table(entries) => {
                let name = |key: &Self| key.to_json().as_str().map_or_else(|| key.to_string(), str::to_owned);
                entries.iter().map(|(key, value)| (name(key), value.to_json())).collect()
            }
        }
    }

    /// Makes `table` a copy of this datum. With `frozen`, it and all nested tables are read-only.
    pub(crate) fn fill(&self, lua: &Lua, table: &Table, frozen: bool) -> mlua::Result<()> {
        table.set_readonly(false);
        table.clear()?;
        if let Self::Table(entries) = self {
            for (key, value) in entries {
                // Keys that share a hash make this quadratic.
                lua.app_data_ref::<Rc<Watchdog>>().map_or(Ok(()), |watchdog| watchdog.check_time())?;
                table.raw_set(key.to_lua(lua, frozen)?, value.to_lua(lua, frozen)?)?;
            }
        }
        table.set_readonly(frozen);
        Ok(())
    }

    /// Converts to a Lua value. With `frozen`, its tables are read-only.
    pub fn to_lua(&self, lua: &Lua, frozen: bool) -> mlua::Result<Value> {
        Ok(match self {
            Self::Boolean(boolean) => Value::Boolean(*boolean),
            Self::Number(number) => Value::Number(*number),
            Self::Text(text) => Value::String(lua.create_string(text)?),
            Self::Table(entries) => {
                let listed = if is_list(entries) { entries.len() } else { 0 };
                let table = lua.create_table_with_capacity(listed, entries.len() - listed)?;
                self.fill(lua, &table, frozen)?;
                Value::Table(table)
            }
        })
    }

    /// Converts from JSON, or returns `None` for null. An object's fields keep their order.
    pub fn from_json(json: &Json) -> Option<Self> {
        let entry = |(key, value)| Some((key, Self::from_json(value)?));
        Some(match json {
            Json::Null => return None,
            Json::Bool(boolean) => Self::Boolean(*boolean),
            Json::Number(number) => Self::Number(number.as_f64()?),
            Json::String(text) => Self::text(text),
            Json::Array(items) => Self::Table(
                (1..).map(|index| Self::Number(index.into())).zip(items).filter_map(entry).collect(),
            ),
            Json::Object(fields) => Self::Table(
                fields.keys().map(|key| Self::text(key)).zip(fields.values()).filter_map(entry).collect(),
            ),
        })
    }

    /// A string.
    pub fn text(text: &str) -> Self {
        Self::Text(text.as_bytes().to_vec())
    }

    /// Its items, if it is a list.
    pub fn as_list(&self) -> Option<impl Iterator<Item = &Self>> {
        let Self::Table(entries) = self else { return None };
        is_list(entries).then(|| entries.iter().map(|(_, item)| item))
    }

    pub(crate) fn as_name(&self) -> Option<&str> {
        let Self::Text(text) = self else { return None };
        str::from_utf8(text).ok().filter(|text| is_name(text))
    }
}

/// Whether `text` is a Lua identifier, and so can follow a dot.
pub fn is_name(text: &str) -> bool {
    const KEYWORDS: &str = "and break do else elseif end false for function if in local nil not or repeat return then true until while";
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && KEYWORDS.split(' ').all(|keyword| keyword != text)
}

fn is_list(entries: &[(Datum, Datum)]) -> bool {
    (1..).zip(entries).all(|(index, (key, _))| *key == Datum::Number(index.into()))
}

/// As Lua source that gives the same value.
impl Display for Datum {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Boolean(boolean) => write!(out, "{boolean}"),
            Self::Number(number) => write!(out, "{number}"),
            Self::Text(text) => {
                out.write_char('"')?;
                for letter in String::from_utf8_lossy(text).chars() {
                    match letter {
                        '"' | '\\' => write!(out, "\\{letter}")?,
                        _ if letter.is_control() => write!(out, "{}", letter.escape_unicode())?,
                        _ => out.write_char(letter)?,
                    }
                }
                out.write_char('"')
            }
            Self::Table(entries) if entries.is_empty() => out.write_str("{}"),
            Self::Table(entries) => {
                let is_list = is_list(entries);
                let entry = |(key, value): &(Self, Self)| match key.as_name() {
                    _ if is_list => value.to_string(),
                    Some(name) => format!("{name} = {value}"),
                    None => format!("[{key}] = {value}"),
                };
                write!(out, "{{ {} }}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
