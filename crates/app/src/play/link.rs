//! The channels between the frame loop and the session's thread.

use super::rescue::Rescue;
use crate::{exits, output};
use anyhow::Result;
use nullwell_core::Envelope;
use nullwell_script::ModLoaded;
use nullwell_session::{Notification, Request, Session, Status};
use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::Thread;
use std::time::Duration;

/// The latest status, until the frame loop takes it.
#[derive(Default)]
struct Slot(Mutex<Option<Status>>);

impl Slot {
    fn lock(&self) -> MutexGuard<'_, Option<Status>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct SessionEnd {
    status: Arc<Slot>,
    requests: Receiver<Request>,
    messages: Sender<Notification>,
}

pub(super) struct PlayerEnd {
    status: Arc<Slot>,
    requests: Sender<Request>,
    messages: Receiver<Notification>,
    session: Thread,
}

/// Creates both ends of a link to the session, which must run on this thread. The link starts with a status.
pub(super) fn between_threads(session: &mut Session) -> (SessionEnd, PlayerEnd) {
    let status = Arc::new(Slot(session.take_status().into()));
    let (request_sender, requests) = channel();
    let (message_sender, messages) = channel();
    let player = PlayerEnd {
        status: status.clone(),
        requests: request_sender,
        messages,
        session: std::thread::current(),
    };
    (SessionEnd { status, requests, messages: message_sender }, player)
}

impl PlayerEnd {
    pub fn take_status(&self) -> Option<Status> {
        self.status.lock().take()
    }

    pub fn take_messages(&self) -> impl Iterator<Item = Notification> {
        self.messages.try_iter()
    }

    pub fn ask(&self, request: Request) {
        _ = self.requests.send(request);
        self.session.unpark();
    }

    pub fn has_ended(&self) -> bool {
        Arc::strong_count(&self.status) == 1
    }
}

impl SessionEnd {
    /// Runs the session until the player leaves or the process is asked to end, and then saves it.
    pub fn serve(self, session: &mut Session, rescue: &Rescue) -> Result<()> {
        // Wait for a renderer to take the first status. If none opens, there is nothing to run or save.
        loop {
            let is_abandoned = Arc::strong_count(&self.status) == 1;
            if self.status.lock().is_none() || exits::is_requested() {
                break;
            } else if is_abandoned {
                rescue.cancel();
                return Ok(());
            }
            std::thread::park_timeout(Duration::from_millis(10));
        }
        session.run(|session, tick| {
            let has_begun = session.timeline().snapshot().step() > 0;
            let news = tick.events[0].iter().filter_map(|(_, event)| news_of(event, has_begun));
            rescue.refresh(session);
            let flow = self.pass_requests(session);
            news.chain(session.take_messages()).for_each(|message| _ = self.messages.send(message));
            let mut status = self.status.lock();
            if status.is_none() {
                *status = session.take_status();
            }
            anyhow::Ok(flow)
        })?;
        rescue.cancel();
        Ok(session.close()?)
    }

    fn pass_requests(&self, session: &mut Session) -> ControlFlow<()> {
        loop {
            match self.requests.try_recv() {
                Ok(request) => session.ask(request),
                Err(TryRecvError::Empty) if !exits::is_requested() => return ControlFlow::Continue(()),
                Err(_) => return ControlFlow::Break(()),
            }
        }
    }
}

/// A reload is shown as a pop-up. All other messages about mods go to the console.
fn news_of(event: &Envelope, has_begun: bool) -> Option<Notification> {
    let is_reload = has_begun && event.get::<ModLoaded>().is_some();
    output::mod_event_text(event).map(if is_reload { Notification::News } else { Notification::Printed })
}
