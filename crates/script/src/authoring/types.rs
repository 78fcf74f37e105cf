use super::shapes::{Field, Named, Shapes, inline, union};
use crate::api::world_functions;
use crate::declarations::SpeciesOptions;
use crate::events::ModPrinted;
use nullwell_core::settings::{Declaration, Kind};
use nullwell_core::{Event, Registry, Signature, Snapshot, Value as Json};
use nullwell_model::Conversion;
use nullwell_model::controls::Tool;
use schemars::{Schema, schema_for};
use std::collections::BTreeMap;

/// Types by dotted name, each with its help.
type Tree = BTreeMap<String, (String, String)>;

/// The definitions file, `nullwell.d.luau`, from which an editor completes and checks mods.
pub fn type_definitions(snapshot: &Snapshot) -> String {
    let registry = snapshot.registry();
    let mut shapes = Shapes::default();
    let setting =
        |declared: &Declaration| (declared.name.clone(), (setting_type(declared), declared.help.clone()));
    let settings = snapshot.all_settings().iter().map(|known| setting(&known.declaration)).collect();

    let rule = |rule: &Signature| {
        let (input, output) = (shapes.of(&(rule.input)()), shapes.of(&(rule.output)()));
        let luau = format!("(input: {input}, default: (input: {input}?) -> {output}) -> {output}");
        (rule.name.to_owned(), (luau, rule.help.to_owned()))
    };
    let rules = registry.rules().map(rule).collect();
    let world = (world_functions(registry))
        .map(|(_, signature)| {
            (signature.name.to_owned(), (function_type(&mut shapes, signature), signature.help.to_owned()))
        })
        .collect();
    let handlers: String = heard_events(registry)
        .map(|event| {
            format!(
                "\t& ((event: {:?}, handler: ({}) -> ()) -> ())\n",
                event.name,
                shapes.of(&(event.input)())
            )
        })
        .collect();

    let [species, conversion, tool] = declarations().map(|(.., schema)| shapes.of(&schema));

    let mut text = String::from(include_str!("preamble.d.luau"));
    for (name, (help, named)) in &shapes.0 {
        let luau = match named {
            Named::Alias(luau) => luau.clone(),
            Named::Record(fields) => record(fields.iter().cloned(), 0),
        };
        text += &format!("\n{}export type {name} = {luau}\n", comment(help, 0));
    }
    text += &format!(
        "\ndeclare species: {{ [string]: {species} }}\ndeclare conversions: {{ [string]: {conversion} }}\n"
    );
    text += &format!(
        "--- Adds a tool to the toolbar.\ndeclare function add_tool(name: string, options: {tool}): ()\n"
    );
    // The indexer lets in the settings that mods declare.
    let settings = nested(&settings, 0).replacen('{', "{\n\t[string]: any,", 1);
    text += &format!("\ndeclare settings: {settings}\n\ndeclare rules: {}\n", nested(&rules, 0));
    text += &format!("\ndeclare world: {}\n\ndeclare on:\n{handlers}", nested(&world, 0));
    text + "\t& (<T>(event: string, handler: (T) -> ()) -> ())\n"
}

/// The declarations that take a table of options, each as its syntax and the options' schema.
pub(super) fn declarations() -> [(&'static str, Schema); 3] {
    [
        ("species.NAME = { … }", schema_for!(SpeciesOptions)),
        ("conversions.NAME = { … }", schema_for!(Conversion)),
        ("add_tool(\"NAME\", { … })", schema_for!(Tool)),
    ]
}

pub(super) fn heard_events(registry: &Registry) -> impl Iterator<Item = &Signature> {
    registry.events().filter(|event| event.name != ModPrinted::NAME)
}

pub(super) fn setting_type(declaration: &Declaration) -> String {
    match &declaration.kind {
        Kind::Number | Kind::Integer => "number".into(),
        Kind::Switch => "boolean".into(),
        Kind::Color => "string".into(),
        Kind::Choice(words) => {
            union(words.iter().map(|word| Json::from(word.as_str()).to_string()).collect())
        }
        Kind::Table => "{ any }".into(),
    }
}

/// A `world` function takes one table of its fields, or the fields themselves in order.
fn function_type(shapes: &mut Shapes, signature: &Signature) -> String {
    let fields = shapes.fields_of(&(signature.input)());
    let output =
        Some(shapes.of(&(signature.output)())).filter(|output| output != "nil").unwrap_or("()".into());
    let table = inline(&fields);
    let is_plain = fields.iter().all(|field| !field.luau.ends_with('?'));
    match fields[..] {
        [] => format!("() -> {output}"),
        _ if is_plain => {
            format!("((fields: {table}) -> {output}) & (({}) -> {output})", &table[2..table.len() - 2])
        }
        _ if fields.iter().all(|field| field.luau.ends_with('?')) => {
            format!("(fields: {table}?) -> {output}")
        }
        // Luau's checker cannot match a table that leaves fields out against an overload.
        _ => format!("(fields: {table}) -> {output}"),
    }
}

fn comment(help: &str, depth: usize) -> String {
    if help.is_empty() { String::new() } else { format!("{}--- {help}\n", "\t".repeat(depth)) }
}

fn record(fields: impl Iterator<Item = Field>, depth: usize) -> String {
    let indent = "\t".repeat(depth);
    let line =
        |Field { name, luau, help }| format!("{}{indent}\t{name}: {luau},\n", comment(&help, depth + 1));
    format!("{{\n{}{indent}}}", fields.map(line).collect::<String>())
}

fn nested(tree: &Tree, depth: usize) -> String {
    let mut groups: BTreeMap<&str, Tree> = BTreeMap::new();
    let mut fields = Vec::new();
    for (name, (luau, help)) in tree {
        match name.split_once('.') {
            Some((group, rest)) => {
                _ = groups.entry(group).or_default().insert(rest.into(), (luau.clone(), help.clone()))
            }
            None => fields.push(Field { name: name.clone(), luau: luau.clone(), help: help.clone() }),
        }
    }
    let group = |(name, members): (&str, Tree)| Field {
        name: name.into(),
        luau: nested(&members, depth + 1),
        help: String::new(),
    };
    record(fields.into_iter().chain(groups.into_iter().map(group)), depth)
}
