use nullwell_core::{Query, Snapshot};
use nullwell_model::{Life, Vector, WellId, WellInfo, Wells};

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
    const HELP: &'static str = "Every well, stellar ones included, heaviest first.";
    type Answer = Vec<WellInfo>;

    fn answer(self, snapshot: &Snapshot) -> Vec<WellInfo> {
        snapshot.read::<Wells>().by_rank().into_iter().map(WellInfo::from).collect()
    }
}

impl Query for AskWell {
    const NAME: &'static str = "well";
    const HELP: &'static str = "The site or well with an id, if it still stands.";
    type Answer = Option<WellInfo>;

    fn answer(self, snapshot: &Snapshot) -> Option<WellInfo> {
        snapshot.read::<Wells>().get(self.id).map(WellInfo::from)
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
            .map(WellInfo::from)
    }
}
