//! Turns faults of the display and the device into one-line errors, after which the universe is saved.

use kiss3d::context::Context;
use nullwell_core::{Error, Result};
use std::cell::Cell;
use std::panic;
use std::sync::{Arc, Once, OnceLock};

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// The first fault, if there has been one.
#[derive(Clone, Default)]
pub(crate) struct Health(Arc<OnceLock<String>>);

impl Health {
    pub fn fail(&self, fault: String) {
        _ = self.0.set(fault.split_whitespace().collect::<Vec<_>>().join(" "));
    }

    /// Runs `work`, and turns a panic into an error, since winit, kiss3d and egui report some failures only that way.
    pub fn guard<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        static QUIETED: Once = Once::new();
        QUIETED.call_once(|| {
            let previous_hook = panic::take_hook();
            panic::set_hook(Box::new(move |panic| _ = (!IS_GUARDED.get()).then(|| previous_hook(panic))));
        });
        self.check()?;
        let was_guarded = IS_GUARDED.replace(true);
        let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| {
            let outcome = work();
            // Some device losses are reported only on polling.
            _ = Context::is_initialized().then(|| Context::get().device.poll(wgpu::PollType::Poll));
            outcome
        }));
        IS_GUARDED.set(was_guarded);
        if let Err(panic) = &outcome {
            let text =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            self.fail(format!("the display or its driver has failed: {}", text.unwrap_or_default()));
        }
        self.check().and_then(|()| outcome.unwrap_or_else(|_| unreachable!("a panic is a fault")))
    }

    fn check(&self) -> Result {
        self.0.get().map_or(Ok(()), |fault| Err(Error::new(fault)))
    }
}
