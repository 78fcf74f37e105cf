//! Writes saves on a thread of their own, in order, so that no step waits for one.

use nullwell_core::{Error, Result};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

/// The result of a job, with the file's path if the player should be told about it.
pub(crate) type Outcome = Result<Option<PathBuf>>;
type Job = Box<dyn FnOnce() -> Outcome + Send>;

#[derive(Default)]
pub(crate) struct Writer {
    /// The channels to the thread, which starts with the first job.
    thread: Option<(Sender<Job>, Receiver<Outcome>)>,
    unfinished: usize,
}

impl Writer {
    pub fn start(&mut self, job: impl FnOnce() -> Outcome + Send + 'static) {
        let (jobs, _) = self.thread.get_or_insert_with(|| {
            let (jobs, inbox) = channel::<Job>();
            let (done, outcomes) = channel();
            std::thread::spawn(move || inbox.into_iter().try_for_each(|job| done.send(job())));
            (jobs, outcomes)
        });
        _ = jobs.send(Box::new(job));
        self.unfinished += 1;
    }

    pub fn is_busy(&self) -> bool {
        self.unfinished > 0
    }

    /// The outcome of the next job, if it has finished.
    pub fn poll(&mut self) -> Option<Outcome> {
        let outcome = self.thread.as_ref()?.1.try_recv().ok()?;
        self.unfinished -= 1;
        Some(outcome)
    }

    /// Waits for the next job, if there is one.
    pub fn wait(&mut self) -> Option<Outcome> {
        self.unfinished = self.unfinished.checked_sub(1)?;
        let outcome = self.thread.as_ref()?.1.recv();
        Some(outcome.unwrap_or_else(|_| Err(Error::new("the save stopped with a fault"))))
    }
}
