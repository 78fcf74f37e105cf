//! Lets work be saved before a signal, or a library's call of `exit`, ends the process.

use anyhow::Result;
use signal_hook::consts::signal::*;
use std::cell::Cell;
use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(20);
/// Signals often come in pairs, so a second one forces an exit only if it comes this long after the first.
const FORCE_EXIT_DELAY: Duration = Duration::from_secs(3);
/// How long the rest of the program has to shut down cleanly once the work is saved. Reading a terminal that has hung
/// up may never return.
const GRACE: Duration = Duration::from_secs(2);

static HOLDS: AtomicIsize = AtomicIsize::new(0);
static IS_REQUESTED: AtomicBool = AtomicBool::new(false);
static SIGNAL: OnceLock<c_int> = OnceLock::new();

/// While a `Hold` exists, a signal only [requests](is_requested) an exit.
pub(crate) struct Hold(());

impl Hold {
    pub fn new() -> Result<Self> {
        static IS_LISTENING: AtomicBool = AtomicBool::new(false);
        HOLDS.fetch_add(1, SeqCst);
        let hold = Self(());
        if !IS_LISTENING.swap(true, SeqCst) {
            listen()?;
        }
        Ok(hold)
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        HOLDS.fetch_sub(1, SeqCst);
        // `release_holds` may have released this one already.
        HOLDS.fetch_max(0, SeqCst);
    }
}

/// Releases every [`Hold`], once the work has been saved on the holders' behalf.
pub(crate) fn release_holds() {
    HOLDS.store(0, SeqCst);
}

/// Whether the process should exit as soon as its work is saved.
pub(crate) fn is_requested() -> bool {
    IS_REQUESTED.load(SeqCst)
}

/// If a signal was received, ends the process with that signal, so that a shell knows that it was interrupted.
pub(crate) fn pass_signal_on() {
    SIGNAL.get().inspect(|signal| _ = signal_hook::low_level::emulate_default_handler(**signal));
}

fn listen() -> Result<()> {
    let latest = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
        signal_hook::flag::register_usize(signal, latest.clone(), signal as usize)?;
    }
    let take_signal = move || Some(latest.swap(0, SeqCst) as c_int).filter(|signal| *signal != 0);
    std::thread::spawn(move || {
        wait_until(|| take_signal().is_some_and(|signal| SIGNAL.set(signal).is_ok()));
        let asked = Instant::now();
        let was_held = HOLDS.load(SeqCst) > 0;
        IS_REQUESTED.store(true, SeqCst);
        let mut held = asked;
        wait_until(|| {
            if HOLDS.load(SeqCst) > 0 {
                held = Instant::now();
            }
            !was_held
                || held.elapsed() > GRACE
                || take_signal().is_some() && asked.elapsed() > FORCE_EXIT_DELAY
        });
        pass_signal_on();
    });
    Ok(())
}

fn wait_until(mut is_over: impl FnMut() -> bool) {
    while !is_over() {
        std::thread::sleep(POLL);
    }
}

/// While an `ExitGuard` exists, a call of `exit` on its thread waits for the work to be saved. The window's library
/// calls `exit` on Cmd-Q, and when its X server is lost.
///
/// The guard relies on a thread-local destructor. Those run newest first, and the library's own may abort, so create
/// the guard after the first frame.
pub(crate) struct ExitGuard(());

struct WaitAtExit(Cell<bool>);

thread_local!(static WAIT_AT_EXIT: WaitAtExit = const { WaitAtExit(Cell::new(false)) });

impl ExitGuard {
    pub fn new() -> Self {
        WAIT_AT_EXIT.with(|wait| wait.0.set(true));
        Self(())
    }
}

impl Drop for ExitGuard {
    fn drop(&mut self) {
        WAIT_AT_EXIT.with(|wait| wait.0.set(false));
    }
}

impl Drop for WaitAtExit {
    fn drop(&mut self) {
        if self.0.get() {
            IS_REQUESTED.store(true, SeqCst);
            wait_until(|| HOLDS.load(SeqCst) <= 0);
        }
    }
}

/// The signal for a closed terminal, unless `nohup` has set it to be ignored.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call tells whether a signal is ignored")]
fn hangup() -> Option<c_int> {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    let action = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGHUP, std::ptr::null(), &raw mut action);
        action
    };
    (action.sa_sigaction != libc::SIG_IGN).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hangup() -> Option<c_int> {
    None
}
