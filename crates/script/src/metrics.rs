//! Reads the mods' metrics.

use crate::declarations::{Declarations, of_running};
use crate::frame::Access;
use crate::instance::Instance;
use crate::mods::{Mods, Stores};
use crate::running::Running;
use mlua::Value;
use nullwell_core::{Error, Result, Snapshot, World};
use nullwell_model::{MetricSource, Readings};
use nullwell_sandbox::{Allowance, Watchdog, refuse};
use std::rc::Rc;

pub(crate) const SOURCE: MetricSource = MetricSource { in_step, at_rest };

fn read(instance: &Instance, snapshot: &Snapshot) -> Readings {
    let read = |(name, measure): &(String, mlua::Function)| {
        let value = instance.enter(Access::Ask(snapshot, None), measure, |_| match measure.call(())? {
            Value::Nil => Ok(None),
            Value::Integer(whole) => Ok(Some(whole as f64)),
            Value::Number(number) => Ok(Some(number).filter(|number| number.is_finite())),
            other => refuse(format!(
                "the metric {name:?} must return a number or nil, not a {}",
                other.type_name()
            )),
        });
        (name.clone(), value.flatten())
    };
    instance.hooks.metrics.iter().map(read).collect()
}

fn in_step(world: &World) -> Readings {
    Running::instances(world).iter().flat_map(|instance| read(instance, world)).collect()
}

/// Reads the metrics from temporary copies of the mods, so that a report leaves no trace in the run.
fn at_rest(snapshot: &Snapshot) -> Result<Readings> {
    if !snapshot.all_settings().layers().begun() {
        let names = of_running(snapshot, |declared| declared.metrics.clone());
        return Ok(names.into_iter().map(|name| (name, None)).collect());
    }
    let mods = snapshot.read::<Mods>();
    let declarations = snapshot.read::<Declarations>();
    let mut readings = Readings::new();
    let has_metrics =
        |name: &str| declarations.0.get(name).is_some_and(|declared| !declared.metrics.is_empty());
    let watchdog = Rc::<Watchdog>::default();
    watchdog.start(Allowance::REPEAT);
    for entry in mods.iter().filter(|entry| has_metrics(&entry.name)) {
        let Some(source) = entry.running_source() else { continue };
        let copy = Instance::new(snapshot.registry(), source.clone(), &watchdog)
            .rebuild(snapshot, &entry.load_record);
        copy.vm.set_store(&snapshot.read::<Stores>().of(&entry.name), false);
        readings.extend(read(&copy, snapshot));
        copy.vm.failure().map_or(Ok(()), |message| Err(Error::new(message)))?;
    }
    watchdog.finish().map_or(Ok(readings), |overrun| Err(Error(overrun.message)))
}
