//! It needs a process of its own, in which no state has been made yet.

use cpu_time::ThreadTime;
use nullwell_sandbox::{Allowance, ModSource, Vm, Watchdog, limits};
use std::rc::Rc;

#[test]
fn the_first_mod_is_not_charged_for_the_time_before_it() {
    let watchdog = Rc::<Watchdog>::default();
    let spin = |time| {
        let start = ThreadTime::now();
        while start.elapsed() < time {}
    };
    spin(limits::TIME);
    let (vm, ()) = Vm::new(ModSource::single("a", "").into(), watchdog.clone(), |_| Ok(()));
    watchdog.start(Allowance::FIRST);
    vm.attempt(None, || {
        spin(limits::TIME / 10);
        Ok(())
    });
    assert!(watchdog.finish().is_none());
}
