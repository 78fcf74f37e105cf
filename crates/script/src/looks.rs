use crate::datum::Datum;
use crate::vm::{Vm, Witness};
use crate::{ModEntry, ModFailed, ModPrinted, Mods, Stores, rules};
use nullwell_core::{Rules, Snapshot};
use std::rc::Rc;
use std::sync::Arc;

/// The mods' `look.` rules, for whoever draws.
///
/// It runs copies of the mods, built from the snapshots that it is given. They can read the world
/// and their stores, and change nothing. Keep one for as long as frames are drawn.
#[derive(Default)]
pub struct Looks {
    copies: Vec<Copy>,
    rules: Rules,
}

struct Copy {
    witness: Arc<Witness>,
    vm: Rc<Vm>,
    store: Option<Arc<Datum>>,
    is_reported: bool,
}

impl Looks {
    /// The rules with which to draw one frame of this snapshot.
    pub fn rules(&mut self, snapshot: &Snapshot) -> &Rules {
        let mods = snapshot.read::<Mods>();
        let has_looks = |entry: &&ModEntry| entry.running_source().is_some() && entry.witness.has_looks;
        let versions = mods.iter().filter(has_looks).map(|entry| Arc::as_ptr(&entry.witness));
        if versions.ne(self.copies.iter().map(|copy| Arc::as_ptr(&copy.witness))) {
            let copy = |entry: &ModEntry| {
                let vm = Rc::new(Vm::revive(snapshot, entry)?);
                Some(Copy { witness: entry.witness.clone(), vm, store: None, is_reported: false })
            };
            self.copies = mods.iter().filter(has_looks).filter_map(copy).collect();
            let vms: Vec<_> = self.copies.iter().map(|copy| copy.vm.clone()).collect();
            self.rules = rules::overrides(&vms, rules::is_look);
        }
        for copy in &mut self.copies {
            let store = snapshot.read::<Stores>().of(copy.vm.name());
            if copy.store.as_ref() != Some(&store) {
                copy.vm.show_store(&store);
                copy.store = Some(store);
            }
            copy.vm.renew();
        }
        &self.rules
    }

    /// The mods whose looks have failed since this was last called. Until such a mod is reloaded it
    /// draws nothing; the rest of it runs on, since drawing never touches the universe.
    pub fn take_failures(&mut self) -> Vec<ModFailed> {
        let failure = |copy: &mut Copy| {
            let message = copy.vm.failure().filter(|_| !copy.is_reported)?.to_owned();
            copy.is_reported = true;
            Some(ModFailed { name: copy.vm.name().to_owned(), message })
        };
        self.copies.iter_mut().filter_map(failure).collect()
    }

    /// What look rules have printed since this was last called.
    pub fn take_printed(&mut self) -> Vec<ModPrinted> {
        let lines = self.copies.iter().flat_map(|Copy { vm, .. }| {
            vm.take_printed().into_iter().map(|text| ModPrinted { name: vm.name().to_owned(), text })
        });
        lines.collect()
    }
}
