//! What a mod is charged for using the API, and the limits that only the API can check.

use crate::frame::Frame;
use crate::limits::{self, WORK_PER_VALUE};
use crate::mods::WellsAdded;
use nullwell_core::{Snapshot, Value as Json, World};
use nullwell_model::{Parcels, Wells};
use nullwell_sandbox::{Datum, refuse};

/// The work that is counted for any command or query, and for looking a setting up.
pub(super) const WORK_PER_WORLD_CALL: u64 = 100;
/// The work that is counted for a change of settings, which resolves all of them again.
pub(super) const WORK_PER_CHANGE: u64 = 10_000;

pub(super) fn work_of(json: &Json) -> u64 {
    WORK_PER_VALUE
        + match json {
            Json::Array(items) => items.iter().map(work_of).sum(),
            Json::Object(fields) => fields.iter().map(|(key, value)| long_key(key) + work_of(value)).sum(),
            Json::String(text) => text.len() as u64,
            _ => 0,
        }
}

fn long_key(key: &str) -> u64 {
    key.len().saturating_sub(limits::NAME) as u64
}

pub(super) fn work_of_datum(datum: &Datum) -> u64 {
    work_of(&datum.to_json())
}

pub(super) fn check_name(name: &str) -> mlua::Result<()> {
    match name.len() {
        ..=limits::NAME => Ok(()),
        length => refuse(format!("a name may have at most {} bytes, not {length}", limits::NAME)),
    }
}

/// Counts a command or an event, with its fields.
pub(super) fn act(frame: Frame, fields: &Json) -> mlua::Result<()> {
    frame.turn.acts.update(|acts| acts + 1);
    if frame.turn.acts.get() > limits::ACTS {
        frame.vm.meter().stop(&format!("it gave more than {} commands and events in one step", limits::ACTS));
    }
    frame.vm.meter().charge(work_of(fields))
}

/// The numbers of wells and parcels in a universe.
pub(super) struct Bodies {
    wells: usize,
    parcels: usize,
}

impl Bodies {
    pub fn of(snapshot: &Snapshot) -> Self {
        Self { wells: snapshot.read::<Wells>().len(), parcels: snapshot.read::<Parcels>().len() }
    }

    /// Charges for the bodies that a command has added since these counts were taken.
    pub fn charge_growth(self, frame: Frame, world: &World) -> mlua::Result<()> {
        let now = Self::of(world);
        let meter = frame.vm.meter();
        for (what, before, after, max) in [
            ("wells", self.wells, now.wells, limits::WELLS),
            ("parcels", self.parcels, now.parcels, limits::PARCELS),
        ] {
            if after > before.max(max) {
                meter.stop(&format!("it added {what} to a universe that then held more than {max}"));
            }
        }
        if now.wells > self.wells {
            let WellsAdded(added) = &mut *world.write();
            *added = added.saturating_add((now.wells - self.wells) as u64);
            if *added > limits::WELLS_ADDED {
                meter.stop(&format!("mods have added more than {} wells to this life", limits::WELLS_ADDED));
            }
        }
        // Adding or removing a well ranks all wells again.
        meter.charge(if now.wells == self.wells { 0 } else { now.wells as u64 })
    }
}
