use nullwell_sandbox::{Allowance, ModSource, Vm, Watchdog};
use std::rc::Rc;

pub fn vm(text: &str, watchdog: &Rc<Watchdog>) -> Vm {
    Vm::new(ModSource::single("a", text).into(), watchdog.clone(), |_| Ok(())).0
}

/// What a text prints, or why it failed or overran.
pub fn run(text: &str) -> Result<String, String> {
    let watchdog = Rc::<Watchdog>::default();
    let vm = vm(text, &watchdog);
    watchdog.start(Allowance::FIRST);
    vm.attempt(None, || vm.compile("a.lua")?.call::<()>(()));
    match (watchdog.finish(), vm.failure()) {
        (Some(overrun), _) => Err(format!("overrun: {}", overrun.message)),
        (_, Some(failure)) => Err(failure.to_owned()),
        _ => Ok(vm.take_printed().join("\n").replace('\t', " ")),
    }
}

#[track_caller]
pub fn assert_prints(cases: &[(&str, &str)]) {
    for (text, printed) in cases {
        assert_eq!(run(text).as_deref(), Ok(*printed), "{text}");
    }
}

#[track_caller]
pub fn assert_refused(cases: &[(&str, &str)]) {
    for (text, words) in cases {
        let refusal = run(text).expect_err(text);
        assert!(refusal.starts_with("a.lua:1: ") && refusal.contains(words), "{text}\n{refusal}");
    }
}
