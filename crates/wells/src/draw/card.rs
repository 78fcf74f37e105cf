//! The rows that mods add to the selected well's card.

use nullwell_core::{Result, Rule, ensure};
use nullwell_model::{WellId, WellInfo, Wells};
use nullwell_scene::{CardRow, Scene, Shot};

/// The rule `look.wells.card`.
pub struct CardRule;

impl Rule for CardRule {
    const NAME: &'static str = "look.wells.card";
    const HELP: &'static str = "The rows that mods add to the card of the chosen site or well.";
    type Input = WellInfo;
    type Output = Vec<CardRow>;

    fn check(rows: &Vec<CardRow>) -> Result {
        let is_short = rows.iter().all(|row| row.name.len() + row.value.len() <= 1000);
        ensure(rows.len() <= 100 && is_short, "a card may have at most 100 more rows, of 1,000 bytes each")
    }
}

pub(super) fn paint(shot: &Shot, scene: &mut Scene) {
    let wells = shot.snapshot.read::<Wells>();
    if let Some(well) = shot.selected.and_then(|id| wells.get(WellId(id))) {
        scene.card.extend(shot.rules.get::<CardRule>(shot.snapshot).apply(&well.into(), |_| Vec::new()));
    }
}
