use super::shapes::{Field, Named, Shapes};
use super::types::{declarations, heard_events, setting_type};
use crate::api::{CallKind, world_functions};
use nullwell_core::settings::{Declaration, Kind};
use nullwell_core::{Signature, Snapshot};
use nullwell_sandbox::Datum;

/// The reference, as the names and Markdown of its pages. Defaults are those of the snapshot's level.
pub fn reference_pages(snapshot: &Snapshot) -> Vec<(&'static str, String)> {
    let registry = snapshot.registry();
    let mut shapes = Shapes::default();
    let events: String = heard_events(registry).map(|event| event_section(&mut shapes, event)).collect();
    let rules: String = registry.rules().map(|rule| rule_section(&mut shapes, rule)).collect();
    let declared = declarations().map(|(form, schema)| {
        let help = schema.as_value()["description"].as_str().unwrap_or_default();
        format!("\n## `{form}`\n\n{help}\n{}", table(&shapes.fields_of(&schema)))
    });
    let mut sections = |wanted: CallKind| -> String {
        let chosen = world_functions(registry).filter(|(kind, _)| *kind == wanted);
        chosen.map(|(_, signature)| function_section(&mut shapes, signature)).collect()
    };
    let world = format!(
        "\n## Queries\n\nHandlers, rules and forces may ask these.\n{}\n## Commands\n\nOnly handlers and the console may give these.\n{}",
        sections(CallKind::Query),
        sections(CallKind::Command)
    );
    let settings_lead = format!(
        "Set one with `settings.NAME = VALUE` in a mod, or `--set NAME=VALUE`. Defaults are those of level {}; \
         `nullwell settings --level L` lists another's. A setting marked † is fixed when a life begins.",
        snapshot.level().own
    );
    let page = |title: &str, lead: &str, body: String| {
        format!(
            "<!-- Generated from the declarations; `cargo test` rewrites it. -->\n# {title}\n\n{lead}\n{body}"
        )
    };
    vec![
        ("settings.md", page("Settings", &settings_lead, settings_sections(snapshot))),
        ("declarations.md", page("Declarations", DECLARATIONS_LEAD, declared.concat())),
        ("events.md", page("Events", EVENTS_LEAD, events)),
        ("rules.md", page("Rules", RULES_LEAD, rules)),
        ("world.md", page("World", WORLD_LEAD, world)),
        ("types.md", page("Types", TYPES_LEAD, shapes.0.iter().map(type_section).collect())),
    ]
}

const DECLARATIONS_LEAD: &str =
    "These stand at the top of a mod's file. A type that ends in `?` may be left out.";
const EVENTS_LEAD: &str =
    "Hear one with `on(\"NAME\", function(event) … end)`. Named types are in [Types](types.md).";
const RULES_LEAD: &str = "Replace one with `function rules.NAME(input, default) … end`; `default(input)` gives the \
    answer of the rule before yours. Named types are in [Types](types.md).";
const WORLD_LEAD: &str = "Each function takes one table of its fields, or the fields themselves in order. A type \
    that ends in `?` may be left out. Named types are in [Types](types.md).";
const TYPES_LEAD: &str =
    "The records that [events](events.md), [rules](rules.md) and the [world](world.md) share.";

fn row(cells: &[&str]) -> String {
    format!("| {} |\n", cells.iter().map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | "))
}

fn table(fields: &[Field]) -> String {
    let rows: String = fields
        .iter()
        .map(|field| row(&[&format!("`{}`", field.name), &format!("`{}`", field.luau), &field.help]))
        .collect();
    if fields.is_empty() { rows } else { format!("\n| Field | Type | Meaning |\n|---|---|---|\n{rows}") }
}

fn event_section(shapes: &mut Shapes, event: &Signature) -> String {
    format!("\n## `{}`\n\n{}\n{}", event.name, event.help, table(&shapes.fields_of(&(event.input)())))
}

fn rule_section(shapes: &mut Shapes, rule: &Signature) -> String {
    let (input, output) = (shapes.fields_of(&(rule.input)()), shapes.of(&(rule.output)()));
    let told = if input.is_empty() {
        format!(" It is told a `{}`.", shapes.of(&(rule.input)()))
    } else {
        String::new()
    };
    format!("\n## `{}`\n\n{}{told} Returns `{output}`.\n{}", rule.name, rule.help, table(&input))
}

fn function_section(shapes: &mut Shapes, signature: &Signature) -> String {
    let (input, output) = (shapes.fields_of(&(signature.input)()), shapes.of(&(signature.output)()));
    let returns = if output == "nil" { String::new() } else { format!(" Returns `{output}`.") };
    format!("\n### `world.{}`\n\n{}{returns}\n{}", signature.name, signature.help, table(&input))
}

fn type_section((name, (help, named)): (&String, &(String, Named))) -> String {
    match named {
        Named::Record(fields) => format!("\n## `{name}`\n\n{help}\n{}", table(fields)),
        Named::Alias(luau) => format!("\n## `{name}`\n\n{help} It is `{luau}`.\n"),
    }
}

fn settings_sections(snapshot: &Snapshot) -> String {
    let settings = snapshot.all_settings();
    let group =
        |declaration: &Declaration| declaration.name.rsplit_once('.').unwrap_or_default().0.to_owned();
    let mut declarations: Vec<&Declaration> = settings.iter().map(|setting| &setting.declaration).collect();
    declarations.sort_by_key(|declaration| group(declaration));
    let section = |members: &[&Declaration]| {
        let rows: String = members.iter().map(|declaration| setting_row(declaration)).collect();
        format!(
            "\n## `{}`\n\n| Setting | Default | Takes | Meaning |\n|---|---|---|---|\n{rows}",
            group(members[0])
        )
    };
    declarations.chunk_by(|a, b| group(a) == group(b)).map(section).collect()
}

fn setting_row(declaration: &Declaration) -> String {
    let Declaration { name, help, kind, default, range, unit, live, for_mods, occasion, .. } = declaration;
    let takes = match (kind, range) {
        (Kind::Integer, Some((min, max))) => format!("{} to {}, whole", figure(*min), figure(*max)),
        (_, Some((min, max))) => format!("{} to {}", figure(*min), figure(*max)),
        (Kind::Color, _) => "a colour".into(),
        _ => format!("`{}`", setting_type(declaration)),
    };
    let default = default
        .as_f64()
        .map_or_else(|| format!("`{}`", Datum::from_json(default).unwrap_or_default()), figure);
    let narrower = for_mods.map(|(min, max)| format!("; for mods, {} to {}", figure(min), figure(max)));
    let until = occasion.map(|occasion| format!(" It has no effect after {}.", occasion.name));
    row(&[
        &format!("`{name}`{}", if *live { "" } else { " †" }),
        format!("{default} {unit}").trim_end(),
        &(takes + &narrower.unwrap_or_default()),
        &(help.clone() + &until.unwrap_or_default()),
    ])
}

/// Formats a number to six significant figures, in scientific notation if it is very large or small.
fn figure(number: f64) -> String {
    let rounded: f64 = format!("{number:.5e}").parse().expect("it was just printed");
    if rounded == 0.0 || (1e-4..1e6).contains(&rounded.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}
