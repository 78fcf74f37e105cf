use nullwell_core::settings::{Setting, Settings};
use nullwell_sandbox::Datum;

/// The player's live edits as a mod that gives the same values, bit for bit ("Save as mod").
pub fn edits_as_mod(settings: &Settings) -> String {
    let layers = settings.layers();
    let is_edited = |setting: &&Setting| {
        let name = &setting.declaration.name;
        layers.live.iter().any(|edit| edit.by_mod.is_none() && edit.assignment.name == *name)
    };
    let edited: Vec<&Setting> = settings.iter().filter(is_edited).collect();

    let mut text = String::from("-- Settings saved from Nullwell. Load them with --mod.\n");
    // The edits win because the new mod loads after every mod that declares or sets these settings.
    for layer in &layers.mods {
        let declared = layer.declarations.iter().map(|declaration| &declaration.name);
        let mut names = declared.chain(layer.assignments.iter().map(|assignment| &assignment.name));
        if names.any(|name| edited.iter().any(|setting| setting.declaration.name == *name)) {
            text += &format!("after({})\n", Datum::text(&layer.name));
        }
    }
    for Setting { declaration, value, pending, .. } in edited {
        let value = Datum::from_json(pending.as_ref().unwrap_or(value)).unwrap_or_default();
        let rows = value.as_list().map(|rows| rows.map(|row| format!("\t{row},\n")).collect::<String>());
        let value = rows.map_or_else(|| value.to_string(), |rows| format!("{{\n{rows}}}"));
        let help = declaration.help.replace(char::is_control, " ");
        text += &format!("\n{}\nsettings.{} = {value}\n", format!("-- {help}").trim_end(), declaration.name);
    }
    text
}
