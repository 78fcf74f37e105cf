use nullwell_core::{Level, State};
use serde::{Deserialize, Serialize};

/// What the Progeny Count Law predicts for this universe. It is only compared with the real count, never enforced.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Census {
    /// The number of wells that the law gives the universe's own level.
    pub law: f64,
    /// How many wells each simulated well stands for (wellMult). It exceeds 1 only past the model level.
    pub well_mult: f64,
}

impl State for Census {
    const NAME: &'static str = "census";
}

impl Census {
    /// What a [comparison](Self::compare) means.
    pub const TOOLTIP: &str =
        "Wells counted against the Progeny Count Law: the law is compared, never imposed";

    /// Text that compares a count of the field's wells or protos with the law.
    pub fn compare(&self, drawn: usize, level: Level) -> String {
        let format_count =
            |count: f64| if count < 1e9 { format!("{count:.0}") } else { format!("{count:.2e}") };
        if level.own == level.field {
            return format!("{drawn} · law {}", format_count(self.law));
        }
        let counted = drawn as f64 * self.well_mult;
        let [counted, law, unseen] = [counted, self.law, (counted - drawn as f64).max(0.0)].map(format_count);
        format!("{counted} counted · {drawn} drawn · law {law}, {unseen} unseen at level {}", level.own)
    }
}
