//! `nullwell test`.

use super::{Trial, draw};
use crate::tuning::Modding;
use crate::{App, bundled, output};
use anyhow::{Result, ensure};
use nullwell_core::{Error, Snapshot};
use nullwell_model::WellId;
use nullwell_script::{LookRules, ModFiles, TestBench, TestOutcome};

#[derive(clap::Args)]
pub(crate) struct Test {
    #[command(flatten)]
    trial: Trial,
}

impl Test {
    pub fn execute(self, app: &App) -> Result<()> {
        let trial = &self.trial;
        let tuning = self.trial.tuning();
        let source = ModFiles::find([&trial.tried], bundled::mods())?.tests()?.into();
        let make = || {
            let mut simulation = app.simulation(trial.seed, trial.level())?;
            let tuned = tuning
                .apply(&mut simulation, &[], Modding::Strict)
                .and_then(|_| tuning.pick_physics(&mut simulation));
            tuned.map(|()| simulation).map_err(|error| Error(format!("{error:#}")))
        };
        let (mut passed, mut failed) = (0, 0);
        TestBench { source, make: &make, read_screen }.run(|TestOutcome { name, printed, failure }| {
            printed.iter().for_each(output::say);
            _ = output::print_words(
                &format!("{} {name}", if failure.is_some() { "FAILED" } else { "ok    " }),
                false,
            );
            *(if failure.is_some() { &mut failed } else { &mut passed }) += 1;
            failure.inspect(|failure| output::say(failure));
        })?;
        ensure!(failed == 0, "{failed} of {} tests failed", passed + failed);
        output::print(format_args!("{passed} passed"))
    }
}

fn read_screen(snapshot: &Snapshot, selected: Option<WellId>) -> nullwell_core::Result<Vec<String>> {
    let scene = draw(&mut LookRules::default(), snapshot, selected.map(|id| id.0))?;
    let words = scene.screen.words.into_iter().map(|words| words.text);
    let labels = scene.labels.into_iter().map(|label| label.text);
    let readouts = scene.readouts.into_iter().map(|readout| readout.text);
    let card = scene.card.into_iter().map(|row| format!("{}: {}", row.name, row.value));
    Ok(words.chain(labels).chain(readouts).chain(card).collect())
}
