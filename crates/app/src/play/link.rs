//! What passes between the frame loop and the session's thread.

use super::rescue::Rescue;
use crate::{exits, output};
use anyhow::Result;
use nullwell_core::Envelope;
use nullwell_script::ModLoaded;
use nullwell_session::{Message, Request, Session, Status};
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
    messages: Sender<Message>,
}

pub(super) struct PlayerEnd {
    status: Arc<Slot>,
    requests: Sender<Request>,
    messages: Receiver<Message>,
    session: Thread,
}

/// A link to the session, which runs on this thread. It starts with a status.
pub(super) fn between_threads(session: &mut Session) -> (SessionEnd, PlayerEnd) {
    let status = Arc::new(Slot(session.take_status().into()));
    let ((asker, requests), (teller, messages)) = (channel(), channel());
    let player =
        PlayerEnd { status: status.clone(), requests: asker, messages, session: std::thread::current() };
    (SessionEnd { status, requests, messages: teller }, player)
}

impl PlayerEnd {
    pub fn take_status(&self) -> Option<Status> {
        self.status.lock().take()
    }

    pub fn take_messages(&self) -> impl Iterator<Item = Message> {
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
        // Nothing moves until there is a picture to see it in, and with none there is nothing to save.
        loop {
            let is_abandoned = Arc::strong_count(&self.status) == 1;
            if self.status.lock().is_none() || exits::is_asked() {
                break;
            } else if is_abandoned {
                rescue.call_off();
                return Ok(());
            }
            std::thread::park_timeout(Duration::from_millis(10));
        }
        session.run(|session, tick| {
            let has_begun = session.timeline().snapshot().step() > 0;
            let news = tick.events[0].iter().filter_map(|(_, event)| news_of(event, has_begun));
            rescue.keep_up_with(session);
            let flow = self.pass_requests(session);
            news.chain(session.take_messages()).for_each(|message| _ = self.messages.send(message));
            let mut status = self.status.lock();
            if status.is_none() {
                *status = session.take_status();
            }
            anyhow::Ok(flow)
        })?;
        rescue.call_off();
        Ok(session.close()?)
    }

    fn pass_requests(&self, session: &mut Session) -> ControlFlow<()> {
        loop {
            match self.requests.try_recv() {
                Ok(request) => session.ask(request),
                Err(TryRecvError::Empty) if !exits::is_asked() => return ControlFlow::Continue(()),
                Err(_) => return ControlFlow::Break(()),
            }
        }
    }
}

/// A reload pops up; all else that mods have to say goes to the console.
fn news_of(event: &Envelope, has_begun: bool) -> Option<Message> {
    let is_reload = has_begun && event.get::<ModLoaded>().is_some();
    output::news_of_mods(event).map(if is_reload { Message::News } else { Message::Printed })
}
