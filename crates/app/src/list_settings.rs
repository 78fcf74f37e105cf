//! `nullwell settings`.

use crate::start::Start;
use crate::tuning::Modding;
use crate::{App, output};
use anyhow::Result;
use nullwell_core::Value;
use nullwell_core::settings::Setting;

#[derive(clap::Args)]
pub(crate) struct ListSettings {
    #[command(flatten)]
    start: Start,

    /// Print an array of {name, value, default, min, max, unit, live, source, help}
    #[arg(long)]
    json: bool,
}

impl ListSettings {
    pub fn execute(self, app: &App) -> Result<()> {
        let launched = self.start.launch(app, Modding::Strict)?;
        launched.notices.iter().for_each(output::say);
        let settings = launched.family.timeline().snapshot().all_settings();
        match self.json {
            true => output::print(format_args!("{:#}", settings.iter().map(as_json).collect::<Value>())),
            false => output::print_words(&settings.iter().map(as_text).collect::<Vec<_>>().join("\n"), false),
        }
    }
}

fn as_json(Setting { declaration, value, source, .. }: &Setting) -> Value {
    serde_json::json!({
        "name": declaration.name,
        "value": value,
        "default": declaration.default,
        "min": declaration.range.map(|(min, _)| min),
        "max": declaration.range.map(|(_, max)| max),
        "unit": declaration.unit,
        "live": declaration.live,
        "source": source,
        "help": declaration.help,
    })
}

fn as_text(Setting { declaration, value, source, .. }: &Setting) -> String {
    let notes = [
        Some(declaration.unit.clone()).filter(|unit| !unit.is_empty()),
        declaration.range.map(|(min, max)| format!("{min} to {max}")),
        (!declaration.live).then(|| "fixed when a life begins".to_owned()),
        (source != "default").then(|| format!("from {source}")),
    ];
    let notes = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
    let notes = if notes.is_empty() { notes } else { format!("  ({notes})") };
    format!("{} = {value}{notes}\n    {}", declaration.name, declaration.help)
}
