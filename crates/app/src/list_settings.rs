//! `nullwell settings`.

use crate::start::{Modding, Start};
use crate::{App, output};
use anyhow::Result;
use nullwell_core::Value;
use nullwell_core::settings::Setting;
use std::path::Path;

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
        let settings = self.start.launch(app, Modding::Strict)?.timeline.snapshot().all_settings();
        output::write_file(Path::new("-"), |to| match self.json {
            true => Ok(writeln!(to, "{:#}", settings.iter().map(as_json).collect::<Value>())?),
            false => Ok(settings
                .iter()
                .try_for_each(|setting| writeln!(to, "{}", output::printable(&as_text(setting))))?),
        })
    }
}

fn as_json(Setting { declaration, value, source, .. }: &Setting) -> Value {
    serde_json::json!({
        "name": declaration.name,
        "value": value,
        "default": declaration.default,
        "min": declaration.range.map(|(least, _)| least),
        "max": declaration.range.map(|(_, most)| most),
        "unit": declaration.unit,
        "live": declaration.live,
        "source": source,
        "help": declaration.help,
    })
}

fn as_text(Setting { declaration, value, source, .. }: &Setting) -> String {
    let notes = [
        Some(declaration.unit.clone()).filter(|unit| !unit.is_empty()),
        declaration.range.map(|(least, most)| format!("{least} to {most}")),
        (!declaration.live).then(|| "fixed when a life begins".to_owned()),
        (source != "default").then(|| format!("from {source}")),
    ];
    let notes = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
    let notes = if notes.is_empty() { notes } else { format!("  ({notes})") };
    format!("{} = {value}{notes}\n    {}", declaration.name, declaration.help)
}
