//! `nullwell check`.

use super::{Trial, draw};
use crate::headless::{self, Length, Milestone};
use crate::start::Start;
use crate::tuning::Modding;
use crate::{App, bundled, output};
use anyhow::Result;
use nullwell_chronicle::FindAdded;
use nullwell_core::{Rules, Snapshot};
use nullwell_model::Wells;
use nullwell_scene::{Readout, Scene, Shot, Viewport};
use nullwell_script::{LookRules, ModFiles, idle_hooks};
use nullwell_session::{Options, Session};
use std::collections::BTreeMap;

#[derive(clap::Args)]
pub(crate) struct Check {
    #[command(flatten)]
    trial: Trial,
}

impl Check {
    /// Longer than a default life. A game may make its life endless.
    const MAX_STEPS: u32 = 5000;
    /// Steps between the frames on which look rules are tried.
    const DRAW_EVERY: u64 = 200;

    pub fn execute(self, app: &App) -> Result<()> {
        let Trial { tried, seed, .. } = &self.trial;
        let level = self.trial.level();
        let start = Start { seed: Some(*seed), tuning: self.trial.tuning(), ..Start::default() };
        let mut session = Session::new(start.launch(app, Modding::Strict)?.family, Options::default());
        let mut looks = LookRules::default();
        let mut sent = BTreeMap::<String, u64>::new();
        let mut last_drawn = None;
        headless::simulate(
            &mut session,
            Length { steps: Some(Self::MAX_STEPS), until: Some(Milestone::End), ..Length::default() },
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
                if snapshot.step().is_multiple_of(Self::DRAW_EVERY) && !looks.rules(snapshot).0.is_empty() {
                    let heaviest = snapshot.read::<Wells>().with_rank(1).map(|well| well.id.0);
                    last_drawn = Some((draw(&mut looks, snapshot, heaviest)?.readouts, snapshot.clone()));
                }
                Ok(())
            },
        )?;
        sent.iter().for_each(|(what, times)| output::say(format_args!("{what} (×{times})")));
        let readouts = last_drawn.map(|(all, snapshot)| of_mods(all, &snapshot)).unwrap_or_default();
        readouts.iter().for_each(|readout| output::say(format_args!("readout: {}", readout.text)));
        let report = output::report(session.timeline().snapshot())?;
        let metrics = report.iter().filter(|(name, _)| name.contains('.'));
        metrics
            .for_each(|(name, value)| output::say(format_args!("metric: {name} = {}", output::brief(value))));
        let steps = session.timeline().snapshot().step();
        let shown = tried.display();
        let world = session.timeline().simulation().world();
        let name = ModFiles::find([tried], bundled::mods())?.names().collect::<String>();
        let idle = [idle_hooks(world, &name), looks.idle_hooks(&name)].concat();
        idle.iter().for_each(|hook| output::say(format_args!("{hook} never ran")));
        output::print(match idle.len() {
            0 => format!("{shown} is sound: it ran for {steps} steps at level {level}."),
            count => format!(
                "{shown} ran for {steps} steps at level {level} with no fault, but {count} of its functions went \
                 untried. A test, or another --seed, --level or --set, may reach them."
            ),
        })
    }
}

/// Keeps only the readouts that the frame would not have without the mods.
fn of_mods(mut readouts: Vec<Readout>, snapshot: &Snapshot) -> Vec<Readout> {
    let built_in = Scene::compose(&Shot::new(snapshot, &Rules::default(), Viewport::new(64, 36))).readouts;
    readouts.retain(|readout| !built_in.contains(readout));
    readouts
}
