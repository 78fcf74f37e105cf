use crate::events::{ModFailed, ModPrinted};
use crate::instance::Instance;
use crate::mods::{ModEntry, Mods, Stores};
use crate::rules;
use nullwell_core::settings::is_look;
use nullwell_core::{Rules, Snapshot};
use nullwell_sandbox::{Allowance, Datum, Watchdog};
use std::rc::Rc;
use std::sync::Arc;

/// The mods' `look.` rules, for drawing.
///
/// It runs copies of the mods, built from the snapshots that it is given. They can read the world
/// and their stores, and change nothing. Keep one for as long as frames are drawn.
#[derive(Default)]
pub struct LookRules {
    copies: Vec<Copy>,
    rules: Rules,
    watchdog: Rc<Watchdog>,
}

struct Copy {
    instance: Rc<Instance>,
    store: Option<Arc<Datum>>,
    is_reported: bool,
}

impl LookRules {
    /// The rules with which to draw one frame of this snapshot.
    pub fn rules(&mut self, snapshot: &Snapshot) -> &Rules {
        self.end_frame();
        let mods = snapshot.read::<Mods>();
        let has_looks = |entry: &&ModEntry| entry.running_source().is_some() && entry.load_record.has_looks;
        let versions = mods.iter().filter(has_looks).map(|entry| Arc::as_ptr(&entry.load_record));
        if versions.ne(self.copies.iter().map(|copy| Arc::as_ptr(&copy.instance.load_record))) {
            self.copies =
                mods.iter().filter(has_looks).filter_map(|entry| self.copy(snapshot, entry)).collect();
            let instances: Vec<_> = self.copies.iter().map(|copy| copy.instance.clone()).collect();
            self.rules = rules::overrides(&instances, is_look);
        }
        self.watchdog.start(Allowance::FRAME);
        for Copy { instance, store: shown, .. } in &mut self.copies {
            instance.renew();
            let store = snapshot.read::<Stores>().of(instance.name());
            if shown.as_ref() != Some(&store) {
                *shown = instance.vm.set_store(&store, true).map(|()| store);
            }
        }
        &self.rules
    }

    fn copy(&self, snapshot: &Snapshot, entry: &ModEntry) -> Option<Copy> {
        let fresh = Instance::new(snapshot.registry(), entry.running_source()?.clone(), &self.watchdog);
        let instance = fresh.rebuild_timed(snapshot, &entry.load_record, &self.watchdog);
        instance.overrun.iter().for_each(|overrun| instance.vm.fail(overrun.message.clone()));
        Some(Copy { instance: Rc::new(instance), store: None, is_reported: false })
    }

    /// Drawing is not replayed, so here an overrun is a failure like any other.
    fn end_frame(&self) {
        let Some(overrun) = self.watchdog.finish() else { return };
        let culprit = self.copies.iter().find(|copy| copy.instance.name() == overrun.source.name);
        culprit.inspect(|copy| copy.instance.vm.fail(overrun.message));
    }

    /// The mods whose looks have failed since the last call. Such a mod draws nothing until it is reloaded. The rest of
    /// it keeps running, since drawing never changes the universe.
    pub fn take_failures(&mut self) -> Vec<ModFailed> {
        self.end_frame();
        let failure = |copy: &mut Copy| {
            let message = copy.instance.vm.failure().filter(|_| !copy.is_reported)?.to_owned();
            copy.is_reported = true;
            Some(ModFailed { name: copy.instance.name().to_owned(), message })
        };
        self.copies.iter_mut().filter_map(failure).collect()
    }

    /// The look rules of a mod that have not been called since it loaded, each as `file:line: what it is`.
    pub fn idle_hooks(&self, name: &str) -> Vec<String> {
        let copies = self.copies.iter().filter(|copy| copy.instance.name() == name);
        copies.flat_map(|copy| copy.instance.idle_hooks(true)).collect()
    }

    /// What look rules have printed since this was last called.
    pub fn take_printed(&mut self) -> Vec<ModPrinted> {
        let lines = self.copies.iter().flat_map(|Copy { instance, .. }| {
            instance
                .vm
                .take_printed()
                .into_iter()
                .map(|text| ModPrinted { name: instance.name().to_owned(), text })
        });
        lines.collect()
    }
}
