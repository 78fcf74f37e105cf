//! `nullwell new` and `nullwell check`.

use crate::headless::{self, Length};
use crate::start::Start;
use crate::tuning::{Modding, Tuning};
use crate::{App, bundled, output};
use anyhow::{Context, Result, bail, ensure};
use nullwell_chronicle::FindAdded;
use nullwell_core::{Level, Snapshot};
use nullwell_scene::{Readout, Scene, Shot, Viewport};
use nullwell_script::{Looks, ModFiles, idle_hooks, type_definitions};
use nullwell_session::{Options, Session};
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

const STARTER: &str = include_str!("modding/starter.lua");
const EDITOR_SETTINGS: &str = r#"{
  "files.associations": { "*.lua": "luau" },
  "luau-lsp.platform.type": "standard",
  "luau-lsp.types.definitionFiles": { "@nullwell": "nullwell.d.luau" }
}
"#;

#[derive(clap::Args)]
pub(crate) struct New {
    /// The folder to make. Its name is the mod's
    #[arg(value_name = "NAME")]
    folder: PathBuf,
}

impl New {
    pub fn execute(self, app: &App) -> Result<()> {
        let shown = self.folder.display();
        let name = self.folder.file_name().with_context(|| format!("{shown} does not end in a name"))?;
        ensure!(
            self.folder.extension().is_none_or(|extension| extension != "lua"),
            "a new mod is a folder, so leave .lua off its name"
        );
        let defaults = app.simulation(0, Level::DEFAULT)?;
        let files = [
            ("init.lua", STARTER.replace("starter", &settings_group(&name.to_string_lossy()))),
            ("nullwell.d.luau", type_definitions(defaults.snapshot())),
            (".vscode/settings.json", EDITOR_SETTINGS.to_owned()),
        ];
        ensure!(self.folder.symlink_metadata().is_err(), "{shown} exists already; choose another name");
        let write_all = || {
            fs::create_dir_all(self.folder.join(".vscode"))?;
            files.iter().try_for_each(|(file, text)| fs::write(self.folder.join(file), text))
        };
        write_all().with_context(|| format!("cannot write {shown}"))?;
        let main = self.folder.join("init.lua");
        output::print(format_args!(
            "Wrote {}. Edit it while this runs:\n  nullwell play --mod {shown}",
            main.display()
        ))
    }
}

/// A word for the mod's own settings. Its prefix keeps it from being a keyword or a plugin's group.
fn settings_group(name: &str) -> String {
    format!("my_{}", name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_"))
}

#[derive(clap::Args)]
#[command(mut_arg("level", |level| level.help("The level of the life to try it on [default: 4]")))]
pub(crate) struct Check {
    /// A .lua file, a folder with init.lua, or a bundled mod's name. It loads after any --mod
    #[arg(value_name = "MOD")]
    tried: PathBuf,

    /// The seed of that life
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    tuning: Tuning,
}

impl Check {
    /// Small enough to be quick, and large enough for wells, mergers and strings.
    const LEVEL: u32 = 4;
    /// Steps between the frames on which look rules are tried.
    const DRAW_EVERY: u64 = 200;

    pub fn execute(mut self, app: &App) -> Result<()> {
        self.tuning.mods.push(self.tried.clone());
        let level = *self.tuning.level.get_or_insert(Self::LEVEL);
        let start = Start { seed: Some(self.seed), tuning: self.tuning, ..Start::default() };
        let mut session = Session::new(start.launch(app, Modding::Strict)?.family, Options::default());
        let mut looks = Looks::default();
        let (mut sent, mut readouts) = (BTreeMap::<String, u64>::new(), Vec::new());
        headless::live(
            &mut session,
            Length::default(),
            Modding::Strict,
            &headless::progress_bar(),
            |session, tick| {
                let snapshot = session.timeline().snapshot();
                for (_, event) in &tick.events[0] {
                    match event.get::<FindAdded>() {
                        Some(find) => *sent.entry(format!("find: {}", find.title)).or_default() += 1,
                        None if event.name().contains('.') => {
                            *sent.entry(format!("event: {}", event.name())).or_default() += 1
                        }
                        None => {}
                    }
                }
                if snapshot.step().is_multiple_of(Self::DRAW_EVERY) {
                    readouts = draw(&mut looks, snapshot)?;
                }
                Ok(())
            },
        )?;
        sent.iter().for_each(|(what, times)| output::say(format_args!("{what} (×{times})")));
        readouts.iter().for_each(|readout| output::say(format_args!("readout: {}", readout.text)));
        let steps = session.timeline().snapshot().step();
        let (shown, world) = (self.tried.display(), session.timeline().simulation().world());
        let name = ModFiles::find([&self.tried], bundled::mods())?.read().remove(0).name;
        let idle = [idle_hooks(world, &name), looks.idle_hooks(&name)].concat();
        idle.iter().for_each(|hook| output::say(format_args!("{hook} never ran")));
        output::print(match idle.len() {
            0 => format!("{shown} is sound: it ran for {steps} steps at level {level}."),
            count => format!(
                "{shown} ran for {steps} steps at level {level} with no fault, but {count} of its functions went \
                 untried. Another --seed, --level or --set may reach them."
            ),
        })
    }
}

/// Tries the look rules on a frame, if there are any, and gives its readouts.
fn draw(looks: &mut Looks, snapshot: &Snapshot) -> Result<Vec<Readout>> {
    let rules = looks.rules(snapshot);
    let scene =
        (!rules.0.is_empty()).then(|| Scene::compose(&Shot::new(snapshot, rules, Viewport::new(640, 360))));
    looks.take_printed().into_iter().for_each(|printed| output::say(printed.text));
    match looks.take_failures().first() {
        Some(failed) => bail!("{}", failed.message),
        None => Ok(scene.map(|scene| scene.readouts).unwrap_or_default()),
    }
}
