use nullwell_core::{Query, Snapshot};
use nullwell_model::{Life, Thresholds, Vector, Well, WellId, WellInfo, Wells};

nullwell_core::message! {
    /// Asks for every well.
    pub(crate) struct AskWells {}

    /// Asks for one site or well.
    pub(crate) struct AskWell {
        /// Its id.
        id: WellId,
    }

    /// Asks for the well nearest to a place.
    pub(crate) struct AskNearest {
        /// The place's row.
        row: f64,
        /// The place's column.
        col: f64,
    }
}

impl Query for AskWells {
    const NAME: &'static str = "wells";
    const HELP: &'static str = "Every well, stellar ones included, heaviest first. A stellar well stands for many, and is ranked by the mass of one.";
    type Answer = Vec<WellInfo>;

    fn answer(self, snapshot: &Snapshot) -> Vec<WellInfo> {
        let wells = snapshot.read::<Wells>();
        let ranked = wells.heaviest_first(&snapshot.settings::<Thresholds>()).into_iter().zip(1..);
        let mut all: Vec<_> = ranked.map(|(well, rank)| WellInfo { rank, ..well.into() }).collect();
        all.sort_by(|a, b| b.mass.total_cmp(&a.mass));
        all
    }
}

impl Query for AskWell {
    const NAME: &'static str = "well";
    const HELP: &'static str = "The site or well with an id, if it still exists.";
    type Answer = Option<WellInfo>;

    fn answer(self, snapshot: &Snapshot) -> Option<WellInfo> {
        snapshot.read::<Wells>().get(self.id).map(|well| describe(well, snapshot))
    }
}

impl Query for AskNearest {
    const NAME: &'static str = "nearest_well";
    const HELP: &'static str = "The well nearest to a place, if there is any.";
    type Answer = Option<WellInfo>;

    fn answer(self, snapshot: &Snapshot) -> Option<WellInfo> {
        let wells = snapshot.read::<Wells>();
        snapshot.spend(wells.len() as u64);
        snapshot
            .read::<Life>()
            .torus
            .nearest(Vector::new(self.row, self.col), wells.born(), |well| well.at)
            .map(|well| describe(well, snapshot))
    }
}

/// A handler may have changed masses since the wells were ranked, so this recomputes the rank.
fn describe(well: &Well, snapshot: &Snapshot) -> WellInfo {
    /// The wells that are compared for one unit of work.
    const WELLS_PER_WORK_UNIT: usize = 32;
    let wells = snapshot.read::<Wells>();
    snapshot.spend((wells.len() / WELLS_PER_WORK_UNIT) as u64);
    WellInfo { rank: wells.rank_of(well, &snapshot.settings::<Thresholds>()), ..well.into() }
}
