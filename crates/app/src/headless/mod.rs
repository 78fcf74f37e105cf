//! Runs a session with no player, for `run`, `compare`, `check` and `sweep`.

mod length;

pub(crate) use length::{Length, Milestone};

use crate::tuning::Modding;
use crate::{exits, output};
use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use length::StopCondition;
use nullwell_core::{Envelope, Report};
use nullwell_script::{ModFailed, ModPrinted};
use nullwell_session::{Notification, Session, Tick};
use std::ops::ControlFlow;

/// Runs a session until each future has reached `length`, and returns each one's report at that point, or `None` if the
/// process was asked to exit first. `observe` is called for the initial state, and then after each tick.
pub(crate) fn simulate(
    session: &mut Session,
    length: Length,
    modding: Modding,
    bar: &ProgressBar,
    mut observe: impl FnMut(&Session, &Tick) -> Result<()>,
) -> Result<Option<Vec<Report>>> {
    let mut futures: Vec<_> =
        session.futures().map(|timeline| (StopCondition::new(length, timeline), None)).collect();
    bar.set_message(format!("seed {}", session.timeline().snapshot().seed()));
    session.run(|session, tick| {
        observe(session, &tick)?;
        for message in session.take_messages() {
            match message {
                Notification::Problem(problem) => bail!(problem),
                message => bar.suspend(|| output::say(message.text())),
            }
        }
        for ((timeline, events), (finish, outcome)) in session.futures().zip(&tick.events).zip(&mut futures) {
            report_mod_events(events, modding, bar)?;
            if outcome.is_none() && finish.is_reached(timeline.snapshot(), events) {
                *outcome = Some(output::report(timeline.snapshot())?);
            }
        }
        bar.set_length(futures[0].0.expected(session.timeline().snapshot()));
        bar.set_position(session.timeline().snapshot().step());
        let is_over = futures.iter().all(|(_, outcome)| outcome.is_some()) || exits::is_requested();
        Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    Ok(futures.into_iter().map(|(_, outcome)| outcome).collect())
}

/// Prints the mods' messages. With [`Modding::Strict`] a failed mod is an error, so that no result comes from half a
/// rule set.
pub(crate) fn report_mod_events(
    events: &[(u64, Envelope)],
    modding: Modding,
    bar: &ProgressBar,
) -> Result<()> {
    for (_, event) in events {
        match (event.get::<ModFailed>(), output::mod_event_text(event)) {
            (Some(failed), _) if modding == Modding::Strict => bail!("{}", failed.message),
            (_, Some(news)) if modding == Modding::Live || event.get::<ModPrinted>().is_some() => {
                bar.suspend(|| output::say(news))
            }
            _ => {}
        }
    }
    Ok(())
}

pub(crate) fn progress_bar() -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {eta}").expect("the template is valid");
    ProgressBar::new(0).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

/// Runs `work` on a thread of the pool, where a parallel loop starts without the cost of waking it and waiting.
pub(crate) fn in_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::scope(|_| work())
}
