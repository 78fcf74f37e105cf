//! Reads the index of a save in format 1, which release 0.1.0 wrote.
//!
//! That format named no revision, held only the settings that had been changed, and kept no state of
//! the futures that were left.

use crate::{Branch, Checkpoint, EventMark, Moment, Save, Saved};
use nullwell_core::settings::{Change, Layers, MODEL_LEVEL, Ranges, Recorded};
use nullwell_core::{Level, Logged, Stored, StoredState, Value};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// The revision of every save in this format.
const REVISION: u32 = 1;
/// The state whose digests in this format included the wording of notices, and so cannot be checked.
const FINDS_STATE: &str = "finds";

/// A setting of release 0.1.0.
#[derive(Deserialize)]
struct Released {
    /// The default at level 6.
    default: Value,
    /// The default scales as the number of rows to this power.
    power: Option<i32>,
    range: Option<(f64, f64)>,
}

static SETTINGS: LazyLock<BTreeMap<String, Released>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../format1-settings.json")).expect("the table is valid")
});

/// The ranges that release 0.1.0 allowed. They are not read from the save, which could then allow values that no system
/// can run on.
pub(crate) static RANGES: LazyLock<Ranges> = LazyLock::new(|| {
    SETTINGS.iter().filter_map(|(name, setting)| Some((name.clone(), setting.range?))).collect()
});

#[derive(Deserialize)]
struct OldUniverse {
    state: OldState,
    commands: usize,
    branch: OldBranch,
    kept: Vec<OldBranch>,
}

#[derive(Deserialize)]
struct OldState {
    seed: u64,
    level: u32,
    step: u64,
    plugins: Vec<String>,
    settings: Layers,
    streams: BTreeMap<String, u64>,
    states: Vec<StoredState>,
}

#[derive(Deserialize)]
struct OldBranch {
    log: Vec<Logged>,
    end: u64,
    left_at: Option<u64>,
    checkpoints: Vec<Checkpoint>,
    marks: Vec<EventMark>,
}

pub(crate) fn read_index(index: &str) -> serde_json::Result<Save> {
    let migrate = |OldUniverse { state, commands, branch, kept }| Saved {
        moments: vec![Moment { state: state.into(), commands }],
        branch: branch.into(),
        kept: kept.into_iter().map(Into::into).collect(),
    };
    let universes: Vec<OldUniverse> = serde_json::from_str(index)?;
    Ok(Save { universes: universes.into_iter().map(migrate).collect(), notes: Value::Null })
}

impl From<OldState> for Stored {
    fn from(OldState { seed, level, step, plugins, settings, streams, states }: OldState) -> Self {
        let resolved = recorded_settings(level, &settings);
        Self { revision: REVISION, seed, level, step, plugins, settings, resolved, streams, states }
    }
}

fn recorded_settings(level: u32, layers: &Layers) -> BTreeMap<String, Recorded> {
    let fixed = layers.fixed.iter().flatten().find(|fixed| fixed.name == MODEL_LEVEL);
    let model_level = fixed.and_then(|fixed| match &fixed.change {
        Change::Set(value) => value.as_u64(),
        Change::Scale(_) => None,
    });
    let field = model_level.unwrap_or(level.into()).min(level.into());
    let record = |(name, released): (&String, &Released)| {
        let default = match (released.default.as_f64(), released.power) {
            (Some(default), Some(power)) => libm::scalbn(
                default,
                power.saturating_mul((field as i32).saturating_sub(Level::DEFAULT as i32)),
            )
            .into(),
            _ => released.default.clone(),
        };
        let value = model_level.filter(|_| name == MODEL_LEVEL).map(Value::from);
        (name.clone(), Recorded { default, value })
    };
    SETTINGS.iter().map(record).collect()
}

impl From<OldBranch> for Branch<usize> {
    fn from(OldBranch { log, end, left_at, mut checkpoints, marks }: OldBranch) -> Self {
        checkpoints.iter_mut().for_each(|checkpoint| _ = checkpoint.digests.remove(FINDS_STATE));
        Self { log, end, left_at, checkpoints, marks, ..Self::default() }
    }
}
