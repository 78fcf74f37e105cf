//! The subcommands for mod authors: `new`, `check`, `test` and `pack`.

mod check;
mod new;
mod pack;
mod test;

pub(crate) use check::Check;
pub(crate) use new::New;
pub(crate) use pack::Pack;
pub(crate) use test::Test;

use crate::output;
use crate::tuning::Tuning;
use nullwell_core::{Error, Result, Snapshot};
use nullwell_scene::{Scene, Shot, Viewport};
use nullwell_script::LookRules;
use std::path::PathBuf;

/// A mod, and the small life to try it on.
#[derive(clap::Args)]
#[command(mut_arg("level", |level| level.help("The level of the life to try it on [default: 4]")))]
struct Trial {
    /// A .lua file, a folder with init.lua, a .zip pack, or a mod's name. It loads after any --mod
    #[arg(value_name = "MOD")]
    tried: PathBuf,

    /// The seed of that life
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    tuning: Tuning,
}

impl Trial {
    /// Small enough to be quick, and large enough for wells, mergers and strings.
    const LEVEL: u32 = 4;

    fn level(&self) -> u32 {
        self.tuning.level.unwrap_or(Self::LEVEL)
    }

    /// The options of the life, with the mod last.
    fn tuning(&self) -> Tuning {
        let mods = self.tuning.mods.iter().chain([&self.tried]).cloned().collect();
        Tuning { level: Some(self.level()), mods, ..self.tuning.clone() }
    }
}

/// Composes a frame with the mods' look rules. A rule that fails is an error.
fn draw(looks: &mut LookRules, snapshot: &Snapshot, selected: Option<u64>) -> Result<Scene> {
    let scene = Scene::compose(&Shot {
        selected,
        ..Shot::new(snapshot, looks.rules(snapshot), Viewport::new(640, 360))
    });
    looks.take_printed().into_iter().for_each(|printed| output::say(printed.text));
    looks.take_failures().into_iter().next().map_or(Ok(scene), |failed| Err(Error(failed.message)))
}
