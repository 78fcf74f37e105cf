//! Counts a state's work, and interrupts it at any instruction for a check.

use mlua::Lua;
use mlua::ffi::{self, lua_State};
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::rc::Rc;
use std::sync::atomic::{AtomicPtr, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(10);

static TICKS: AtomicU64 = AtomicU64::new(0);
/// The address of each open state's `debugstep` callback.
static STEP_HOOKS: Mutex<Vec<&AtomicPtr<c_void>>> = Mutex::new(Vec::new());

/// A counter that rises every few milliseconds, once the first state exists.
pub(crate) fn ticks() -> u64 {
    TICKS.load(Relaxed)
}

fn step_hooks() -> MutexGuard<'static, Vec<&'static AtomicPtr<c_void>>> {
    STEP_HOOKS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Luau interrupts only at calls and loops, and a line with neither can take minutes. So each tick also stops every
/// state once, at its next instruction.
fn tick_forever() {
    loop {
        std::thread::sleep(TICK);
        TICKS.fetch_add(1, Relaxed);
        step_hooks().iter().for_each(|hook| hook.store(on_step as *mut c_void, Relaxed));
    }
}

/// The values that are tested at each call, return and loop iteration, to tell whether a full check is due.
#[derive(Default)]
pub(crate) struct Gauges {
    pub work_left: Cell<i64>,
    /// The bytes above which garbage is to be collected.
    pub collect_above: Cell<usize>,
    pub checked_tick: Cell<u64>,
    /// Whether the current check has interrupted between two instructions. Luau then understates the size of the
    /// running frame, so a collection could shrink the stack while it is in use.
    pub is_mid_line: Cell<bool>,
}

struct InterruptContext {
    gauges: Rc<Gauges>,
    /// mlua's own interrupt, which runs the full check.
    check: ffi::lua_InterruptFunction,
}

/// While this exists, a state counts its work and runs its interrupt whenever its gauges call for it.
pub(crate) struct Interrupts {
    /// Keeps `state` open.
    _lua: Lua,
    state: *mut lua_State,
    _context: Rc<InterruptContext>,
}

impl Interrupts {
    pub fn new(
        lua: &Lua,
        gauges: Rc<Gauges>,
        check: impl Fn(&Lua) -> mlua::Result<()> + 'static,
    ) -> mlua::Result<Self> {
        static CLOCK: Once = Once::new();
        CLOCK.call_once(|| _ = std::thread::spawn(tick_forever));
        lua.set_interrupt(move |lua| check(lua).map(|()| mlua::VmState::Continue));
        let state = super::main_state(lua)?;
        // SAFETY: the state is open, and `Self` keeps it so. `drop` removes the interrupt and the hook before the state
        // or the context is freed.
        unsafe {
            let interrupt = &raw mut (*ffi::lua_callbacks(state)).interrupt;
            let check = interrupt.replace(Some(on_interrupt)).expect("it has just been set");
            let context = Rc::new(InterruptContext { gauges, check });
            ffi::lua_setthreaddata(state, Rc::as_ptr(&context).cast_mut().cast());
            ffi::lua_singlestep(state, 1);
            step_hooks().push(step_hook(state));
            Ok(Self { _lua: lua.clone(), state, _context: context })
        }
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        // SAFETY: the state is still open.
        unsafe {
            let hook = step_hook(self.state);
            step_hooks().retain(|other| !std::ptr::eq(*other, hook));
            hook.store(std::ptr::null_mut(), Relaxed);
            (*ffi::lua_callbacks(self.state)).interrupt = None;
        }
    }
}

/// # Safety
/// The state must stay open while the result is used. Luau reads the callback as one aligned word, so another thread
/// may set it, as Luau's own watchdogs do with the interrupt. Only the state's thread may clear it.
unsafe fn step_hook(state: *mut lua_State) -> &'static AtomicPtr<c_void> {
    unsafe { AtomicPtr::from_ptr((&raw mut (*ffi::lua_callbacks(state)).debugstep).cast()) }
}

/// # Safety
/// The state must have [`Interrupts`].
unsafe fn context_of<'a>(state: *mut lua_State) -> &'a InterruptContext {
    unsafe { &*ffi::lua_getthreaddata(ffi::lua_mainthread(state)).cast() }
}

unsafe extern "C-unwind" fn on_interrupt(state: *mut lua_State, collector_phase: c_int) {
    if collector_phase >= 0 {
        return;
    }
    // SAFETY: Luau calls this only while it is installed. An error unwinds through it, and it owns nothing.
    unsafe {
        let InterruptContext { gauges, check } = context_of(state);
        gauges.work_left.update(|left| left.saturating_sub(1));
        if gauges.work_left.get() < 0
            || gauges.checked_tick.get() != ticks()
            || ffi::lua_totalbytes(state, -1) > gauges.collect_above.get()
        {
            check(state, -1);
        }
    }
}

unsafe extern "C-unwind" fn on_step(state: *mut lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: as in `on_interrupt`.
    unsafe {
        step_hook(state).store(std::ptr::null_mut(), Relaxed);
        let InterruptContext { gauges, check } = context_of(state);
        gauges.is_mid_line.set(true);
        check(state, -1);
    }
}
