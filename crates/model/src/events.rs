//! The events that plugins share.

use crate::{Spin, WellId, WellInfo, WellKind};
use nullwell_core::{Builder, event};

pub(crate) fn declare(builder: &mut Builder) {
    builder.event::<DataNova>().event::<PhysicalNova>().event::<ReturnToSource>();
    builder.event::<ProtoFormed>().event::<ProtoFailed>().event::<SiteJoined>();
    builder.event::<WellBorn>().event::<WellRemoved>().event::<Merger>().event::<Ascendant>();
    builder.event::<Inspiral>().event::<StringFound>();
}

event! {
    /// The data has outgrown the skin, and starts to collapse into Proto Wells.
    pub struct DataNova as "data_nova" {}
}

event! {
    /// The overflow has reached the size of the skin: gas appears and protos become sites.
    pub struct PhysicalNova as "physical_nova" {
        /// True if a scenario skipped to here, so that no gas or site appears.
        pub bare: bool,
    }
}

event! {
    /// The life is over. Strings are cleared, and wells stay.
    pub struct ReturnToSource as "return_to_source" {}
}

event! {
    /// A Proto Well has formed.
    pub struct ProtoFormed as "proto_formed" {
        /// Its id, which its site and well will keep.
        pub id: WellId,
        /// Its row.
        pub row: f64,
        /// Its column.
        pub col: f64,
    }
}

event! {
    /// A Proto Well has failed, and its data has gone home.
    pub struct ProtoFailed as "proto_failed" {
        /// Its id.
        pub id: WellId,
    }
}

event! {
    /// A site has joined another site, or been absorbed by a well. This does not count as a merger.
    pub struct SiteJoined as "site_joined" {
        /// The body that remains.
        pub id: WellId,
        /// The site that is gone.
        pub site: WellId,
    }
}

event! {
    /// A well has been born, at a site, from dying stars, or placed by the player or a mod.
    pub struct WellBorn as "well_born" {
        /// Its id.
        pub id: WellId,
        /// What it is.
        pub kind: WellKind,
        /// Its row.
        pub row: f64,
        /// Its column.
        pub col: f64,
        /// Its mass.
        pub mass: f64,
        /// Whether the player, a scenario or a mod put it there.
        pub placed: bool,
        /// The name of the mod that placed it, if one did.
        #[serde(default)]
        pub placed_by: Option<String>,
    }
}

impl From<&crate::Well> for WellBorn {
    fn from(well: &crate::Well) -> Self {
        Self {
            id: well.id,
            kind: well.kind,
            row: well.at.row,
            col: well.at.col,
            mass: well.mass,
            placed: well.placed,
            placed_by: None,
        }
    }
}

event! {
    /// The player or a mod has removed a well.
    pub struct WellRemoved as "well_removed" {
        /// Its id.
        pub id: WellId,
    }
}

event! {
    /// Two wells have merged. This is the merger's signature.
    #[derive(Default)]
    pub struct Merger as "merger" {
        /// The remnant's id, which was the heavier well's.
        pub id: WellId,
        /// The remnant's row.
        pub row: f64,
        /// The remnant's column.
        pub col: f64,
        /// The remnant's mass.
        pub mass: f64,
        /// The remnant's share of its universe.
        pub share: f64,
        /// The heavier well, as it was, with its rank.
        pub heavier: WellInfo,
        /// The lighter well, as it was, with its rank.
        pub lighter: WellInfo,
        /// The heavier well's share of its universe.
        pub heavier_share: f64,
        /// The lighter well's share of its universe.
        pub lighter_share: f64,
        /// The mass ratio, at most 1.
        pub q: f64,
        /// The size of the heavier well's spin.
        pub a1: f64,
        /// The size of the lighter well's spin.
        pub a2: f64,
        /// The angle between the two spins, in radians.
        pub theta: f64,
        /// The mass that left as waves.
        pub radiated: f64,
        /// The angular momentum that left as waves, in units of G·M²/c.
        pub spin_out: f64,
        /// The size of the remnant's spin.
        pub final_spin: f64,
        /// The unit axis of the remnant's spin, along rows, columns and the normal.
        pub axis: Spin,
        /// The speed of the remnant's recoil, in cells a step.
        pub kick: f64,
        /// The point in the life, from 0 at the Physical Nova to 1 at the return to the Source.
        pub life: f64,
    }
}

event! {
    /// A well has merged or fed past about an eighth of its universe (`wells.ascendant_factor`).
    pub struct Ascendant as "ascendant" {
        /// The well's id.
        pub id: WellId,
        /// Its row.
        pub row: f64,
        /// Its column.
        pub col: f64,
        /// Its share of its universe.
        pub share: f64,
        /// The mass that the merger radiated, or 0 if the well got there by feeding.
        pub radiated: f64,
    }
}

event! {
    /// Sent periodically for the heaviest pair that is spiralling in.
    pub struct Inspiral as "inspiral" {
        /// The heavier well's id.
        pub heavier: WellId,
        /// The lighter well's id.
        pub lighter: WellId,
        /// The row of their centre of mass.
        pub row: f64,
        /// The column of their centre of mass.
        pub col: f64,
        /// Their distance, in cells.
        pub separation: f64,
        /// The orbital energy that they shed in this step, as a mass.
        pub radiated: f64,
    }
}

event! {
    /// A filament of lit cells has lasted long enough to be a string.
    pub struct StringFound as "string_found" {
        /// Its number among the universe's strings, from 1.
        pub id: u64,
        /// The row of its centre.
        pub row: f64,
        /// The column of its centre.
        pub col: f64,
        /// Its length, in cells.
        pub length: f64,
        /// The name of its tier.
        pub tier: String,
        /// Its tier's index in the table, from 0.
        pub grade: u32,
        /// Whether its tier pops a notice.
        pub pops: bool,
    }
}
