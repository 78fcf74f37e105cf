//! What has happened to each well, and the signature of every merger.

use nullwell_core::{Builder, Result, Snapshot, State, World, ensure};
use nullwell_model::events::{Ascendant, Merger, ProtoFailed, ProtoFormed, WellBorn, WellRemoved};
use nullwell_model::queries::{AskHeir, AskLifeLine, AskMergers};
use nullwell_model::{WellId, WellKind};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Moment {
    Formed,
    Failed,
    Born,
    LeftByStars,
    Placed,
    /// Holds an index into `LifeLines::mergers`, as does `FellIn`.
    Merged(usize),
    FellIn(usize),
    Ascended,
    Removed,
}

/// The life line of every well, including wells that are gone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LifeLines {
    /// Every merger with its step, in order. They are shared, so that snapshots copy little.
    pub mergers: Vec<(u64, Arc<Merger>)>,
    lines: BTreeMap<WellId, Vec<(u64, Moment)>>,
}

impl State for LifeLines {
    const NAME: &'static str = "life_lines";

    fn check(&self, _snapshot: &Snapshot) -> Result {
        let is_dangling = |(_, moment): &(u64, Moment)| matches!(moment, Moment::Merged(merger) | Moment::FellIn(merger) if *merger >= self.mergers.len());
        ensure(
            !self.lines.values().flatten().any(is_dangling),
            "a life line names a merger that is not there",
        )
    }
}

impl LifeLines {
    /// A well's life line, in words.
    pub fn describe(&self, well: WellId) -> Vec<String> {
        let describe = |&(step, moment): &(u64, Moment)| {
            let what = match moment {
                Moment::Formed => "formed as a Proto Well".into(),
                Moment::Failed => "failed and went home".into(),
                Moment::Born => "born".into(),
                Moment::LeftByStars => "left by dying stars".into(),
                Moment::Placed => "placed".into(),
                Moment::Merged(merger) => {
                    format!("merged with Well #{}", self.mergers[merger].1.lighter.rank)
                }
                Moment::FellIn(merger) => format!("fell into Well #{}", self.mergers[merger].1.heavier.rank),
                Moment::Ascended => "became Ascendant".into(),
                Moment::Removed => "removed".into(),
            };
            format!("{what} at Tempo {step}")
        };
        self.lines.get(&well).into_iter().flatten().map(describe).collect()
    }

    /// The mergers that a well survived, in order, each with its step.
    pub fn mergers_of(&self, well: WellId) -> impl DoubleEndedIterator<Item = &(u64, Arc<Merger>)> {
        self.lines.get(&well).into_iter().flatten().filter_map(|(_, moment)| match moment {
            Moment::Merged(merger) => Some(&self.mergers[*merger]),
            _ => None,
        })
    }
}

pub(crate) fn register(builder: &mut Builder) {
    builder.state::<LifeLines>().answer(heir);
    builder.answer(|AskLifeLine { id }, snapshot| snapshot.read::<LifeLines>().describe(id));
    builder.answer(|AskMergers { id }, snapshot| {
        snapshot.read::<LifeLines>().mergers_of(id).map(|(_, merger)| Merger::clone(merger)).collect()
    });
    builder.on(|world, proto: &ProtoFormed| record(world, proto.id, Moment::Formed));
    builder.on(|world, proto: &ProtoFailed| record(world, proto.id, Moment::Failed));
    builder.on(|world, well: &Ascendant| record(world, well.id, Moment::Ascended));
    builder.on(|world, well: &WellRemoved| record(world, well.id, Moment::Removed));
    builder.on(|world, well: &WellBorn| match well.kind {
        _ if well.placed => record(world, well.id, Moment::Placed),
        WellKind::Stellar => record(world, well.id, Moment::LeftByStars),
        WellKind::Well | WellKind::Site => record(world, well.id, Moment::Born),
    });
    builder.on(|world, merger: &Merger| {
        let index = world.read::<LifeLines>().mergers.len();
        world.write::<LifeLines>().mergers.push((world.step(), Arc::new(merger.clone())));
        record(world, merger.heavier.id, Moment::Merged(index));
        record(world, merger.lighter.id, Moment::FellIn(index));
    });
}

fn record(world: &World, well: WellId, moment: Moment) {
    world.write::<LifeLines>().lines.entry(well).or_default().push((world.step(), moment));
}

fn heir(AskHeir { id }: AskHeir, snapshot: &Snapshot) -> Option<WellId> {
    let life_lines = snapshot.read::<LifeLines>();
    life_lines.lines.get(&id)?.iter().find_map(|(_, moment)| match moment {
        Moment::FellIn(merger) => Some(life_lines.mergers[*merger].1.id),
        _ => None,
    })
}
