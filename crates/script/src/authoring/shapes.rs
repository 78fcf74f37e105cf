//! Reads JSON schemas as Luau types.

use nullwell_core::Value as Json;
use schemars::Schema;
use std::collections::BTreeMap;

/// One field of a record.
#[derive(Clone, PartialEq)]
pub(super) struct Field {
    pub name: String,
    pub luau: String,
    pub help: String,
}

/// A type that has a name.
#[derive(Clone, PartialEq)]
pub(super) enum Named {
    Record(Vec<Field>),
    Alias(String),
}

/// The named types that have been met so far, each with its help.
#[derive(Default)]
pub(super) struct Shapes(pub BTreeMap<String, (String, Named)>);

fn help_of(schema: &Json) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ")
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

pub(super) fn union(mut parts: Vec<String>) -> String {
    let count = parts.len();
    parts.retain(|part| part != "nil");
    match (&parts[..], parts.len() < count) {
        ([], _) => "nil".into(),
        ([only], true) => format!("{only}?"),
        (_, true) => format!("({})?", parts.join(" | ")),
        (_, false) => parts.join(" | "),
    }
}

/// A record's type, on one line.
pub(super) fn inline(fields: &[Field]) -> String {
    let fields: Vec<_> = fields.iter().map(|field| format!("{}: {}", field.name, field.luau)).collect();
    if fields.is_empty() { "{}".into() } else { format!("{{ {} }}", fields.join(", ")) }
}

impl Shapes {
    /// The Luau type of a whole schema. A record is referred to by its name.
    pub fn of(&mut self, schema: &Schema) -> String {
        let root = schema.as_value();
        let is_map = root.get("additionalProperties").is_some_and(|values| *values != false);
        match root["title"].as_str() {
            Some(title) if root["type"] == "object" && !is_map => self.name(title, root, root),
            _ => self.luau(root, root),
        }
    }

    /// The fields of a whole schema, if it is a record.
    pub fn fields_of(&mut self, schema: &Schema) -> Vec<Field> {
        self.fields(schema.as_value(), schema.as_value())
    }

    fn fields(&mut self, record: &Json, root: &Json) -> Vec<Field> {
        let field = |(name, schema): (&String, &Json)| {
            let luau = self.luau(schema, root);
            let is_required = items(&record["required"]).any(|required| required == name);
            let luau = match luau {
                _ if is_required || luau.ends_with('?') => luau,
                _ if luau.contains('|') => format!("({luau})?"),
                _ => luau + "?",
            };
            Field { name: name.clone(), luau, help: help_of(schema) }
        };
        record["properties"].as_object().into_iter().flatten().map(field).collect()
    }

    fn name(&mut self, name: &str, schema: &Json, root: &Json) -> String {
        let is_new = !self.0.contains_key(name);
        if is_new {
            // Insert a placeholder first, so that a recursive type terminates.
            self.0.insert(name.to_owned(), (help_of(schema), Named::Alias("any".into())));
            let named = match schema["type"] == "object" {
                true => Named::Record(self.fields(schema, root)),
                false => Named::Alias(self.luau(schema, root)),
            };
            self.0.insert(name.to_owned(), (help_of(schema), named));
        }
        // Two crates may use the same name. The later type is then written inline.
        if self.0[name].0 == help_of(schema) { name.to_owned() } else { self.luau(schema, root) }
    }

    fn luau(&mut self, schema: &Json, root: &Json) -> String {
        if let Some(name) = schema["$ref"].as_str().and_then(|path| path.strip_prefix("#/$defs/")) {
            return self.name(name, &root["$defs"][name], root);
        }
        let words = items(&schema["enum"]).chain(schema.get("const")).map(Json::to_string);
        let variants = items(&schema["oneOf"]).chain(items(&schema["anyOf"]));
        let mut parts: Vec<String> = words.chain(variants.map(|variant| self.luau(variant, root))).collect();
        if parts.is_empty() {
            let kinds = items(&schema["type"]).chain([&schema["type"]]).filter_map(Json::as_str);
            parts.extend(kinds.map(|kind| match kind {
                "integer" => "number".into(),
                "null" => "nil".into(),
                "array" => format!("{{ {} }}", self.luau(&schema["items"], root)),
                "object" if schema.get("properties").is_some() => inline(&self.fields(schema, root)),
                "object" => format!("{{ [string]: {} }}", self.luau(&schema["additionalProperties"], root)),
                plain => plain.into(),
            }));
        }
        if parts.is_empty() { "any".into() } else { union(parts) }
    }
}
