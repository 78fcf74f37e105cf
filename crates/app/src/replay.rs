//! `nullwell replay`.

use crate::{App, headless, output};
use anyhow::{Context, Result, bail};
use nullwell_session::Opened;
use nullwell_timeline::Caveat;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Replay {
    /// The save
    #[arg(value_name = "SAVE")]
    save: PathBuf,

    /// Print the outcome as one JSON object, as `run` does
    #[arg(long)]
    json: bool,
}

impl Replay {
    pub fn execute(self, app: &App) -> Result<()> {
        let shown = self.save.display();
        let Opened { mut family, caveats, .. } = Opened::from_file(app.maker(), &self.save)?;
        if let Some(Caveat::OtherRules(how)) = caveats.first() {
            bail!(
                "{shown}: it was saved {how}, so its past cannot be replayed exactly; \
                 `run {shown} --relive --steps 0` lives it again under today's rules"
            );
        }
        let timeline = family.timeline_mut();
        let bar = headless::progress_bar();
        if let Some(first) = timeline.branch().first_step().filter(|first| *first > 0) {
            output::say(format_args!(
                "{shown}: replaying from step {first}; before that it ran under other rules"
            ));
        }
        bar.set_length(timeline.snapshot().step());
        timeline.replay(|step| bar.set_position(step)).with_context(|| shown.to_string())?;
        drop(bar);
        match self.json {
            true => output::print(serde_json::Value::from(output::report(timeline.snapshot())?)),
            false => output::print(output::hash(timeline.snapshot())),
        }
    }
}
