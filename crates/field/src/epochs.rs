//! The timing of the epochs, and the transitions between them.

use crate::FieldSettings;
use nullwell_core::{Begun, Command, Error, Query, Result, Snapshot, World, message};
use nullwell_model::commands::EndLife;
use nullwell_model::events::{DataNova, PhysicalNova, ReturnToSource};
use nullwell_model::{Epoch, Ledger, Life, NovaLaw};

pub(crate) fn schedule(world: &World, _: &Begun) {
    let cells = world.read::<Life>().torus.cells();
    // The first pulses n with (n + 1)² > χ, and with (n + 1)² − χ ≥ χ.
    set_novas(world, cells.isqrt(), (2 * cells - 1).isqrt());
}

fn set_novas(world: &World, data_nova: u64, physical_nova: u64) {
    let mut life = world.write::<Life>();
    let end = physical_nova + u64::from(world.settings::<FieldSettings>().lifetime);
    *life = Life { data_nova, physical_nova, end, ..*life };
}

pub(crate) fn advance(world: &World) {
    let Life { epoch, data_nova, physical_nova, .. } = *world.read::<Life>();
    if epoch != Epoch::Source {
        // The lifetime is a live setting.
        set_novas(world, data_nova, physical_nova);
    }
    let mut life = world.write::<Life>();
    match epoch {
        Epoch::Data if world.step() >= data_nova => {
            life.epoch = Epoch::Proto;
            world.emit(DataNova {});
        }
        Epoch::Proto if world.step() >= physical_nova => {
            life.epoch = Epoch::Physical;
            world.emit(PhysicalNova { bare: false });
        }
        Epoch::Physical if world.step() >= life.end => end(world, &mut life),
        _ => {}
    }
}

fn end(world: &World, life: &mut Life) {
    (life.epoch, life.end) = (Epoch::Source, world.step());
    world.emit(ReturnToSource {});
}

message! {
    /// Skips to the physical epoch, with no gas and no sites.
    pub struct SkipToMatter {
        /// Whether the turning, the fountain and the fading of gravity apply as after a nova. By default they start at
        /// 0.
        #[serde(default)]
        pub keep_laws: bool,
    }

    /// Asks for the progress of the life.
    pub(crate) struct AskLife {}

    /// The progress of a life, and the size of its field.
    pub struct LifeInfo {
        /// The Tempo.
        pub step: u64,
        /// `data`, `proto`, `physical` or `source`.
        pub epoch: String,
        /// The universe's level.
        pub level: u32,
        /// The field's rows.
        pub rows: u32,
        /// The field's columns.
        pub cols: u32,
        /// How far through the physical epoch it is, from 0 to 1.
        pub point: f64,
        /// The most mass that the universe has held.
        pub mass: f64,
    }
}

impl Command for SkipToMatter {
    const NAME: &'static str = "skip_to_matter";
    const HELP: &'static str = "Skips from the data epoch to the physical one, with no gas and no sites.";
    type Output = ();

    fn apply(self, world: &World) -> Result {
        if world.read::<Life>().epoch != Epoch::Data {
            return Err(Error::new("the Data Nova has passed, so it cannot be skipped"));
        }
        set_novas(world, world.step(), world.step());
        world.write::<Life>().epoch = Epoch::Physical;
        if !self.keep_laws {
            // Do this immediately, since the calling handler may go on to place a galaxy.
            NovaLaw::disable_all(world);
        }
        world.emit(PhysicalNova { bare: true });
        Ok(())
    }
}

pub(crate) fn end_now(_: EndLife, world: &World) -> Result {
    let mut life = world.write::<Life>();
    if life.epoch != Epoch::Source {
        end(world, &mut life);
    }
    Ok(())
}

impl Query for AskLife {
    const NAME: &'static str = "life";
    const HELP: &'static str = "Where the life stands, and the size of its field.";
    type Answer = LifeInfo;

    fn answer(self, snapshot: &Snapshot) -> LifeInfo {
        let life = snapshot.read::<Life>();
        let step = snapshot.step();
        LifeInfo {
            step,
            epoch: life.epoch.word().to_owned(),
            level: snapshot.level().own,
            rows: life.torus.rows,
            cols: life.torus.cols,
            point: life.progress(step),
            mass: snapshot.read::<Ledger>().reference_mass(),
        }
    }
}
