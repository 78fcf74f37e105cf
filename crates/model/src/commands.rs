//! Commands that the player's tools and the session send to plugins without depending on them.

use crate::queries::Ancestor;
use crate::{Vector, Well, WellId};
use nullwell_core::{Result, shared_command};

nullwell_core::message! {
    /// One stroke of the brush.
    pub struct Paint {
        /// The places that it runs through, each a `row` and a `col`.
        pub points: Vec<Vector>,
        /// The brush's radius in cells. At 0 it covers only the cells that it crosses.
        #[serde(default)]
        pub radius: f64,
    }

    /// One stroke of the eraser.
    pub struct Erase {
        /// The places that it runs through, each a `row` and a `col`.
        pub points: Vec<Vector>,
        /// The eraser's radius in cells. At 0 it covers only the cells that it crosses.
        #[serde(default)]
        pub radius: f64,
    }

    /// A puff of gas.
    pub struct Spray {
        /// The row of its middle.
        pub row: f64,
        /// The column of its middle.
        pub col: f64,
        /// Its radius, in cells.
        pub radius: f64,
        /// Its mass.
        pub mass: f64,
        /// Its speed along rows, in cells a step.
        #[serde(default)]
        pub v_row: f64,
        /// Its speed along columns, in cells a step.
        #[serde(default)]
        pub v_col: f64,
    }

    /// A new well.
    pub struct SpawnWell {
        /// Its row.
        pub row: f64,
        /// Its column.
        pub col: f64,
        /// Its mass.
        pub mass: f64,
        /// Its speed along rows, in cells a step.
        #[serde(default)]
        pub v_row: f64,
        /// Its speed along columns, in cells a step.
        #[serde(default)]
        pub v_col: f64,
        /// Its spin along rows.
        #[serde(default)]
        pub spin_x: f64,
        /// Its spin along columns.
        #[serde(default)]
        pub spin_y: f64,
        /// Its spin along the normal.
        #[serde(default)]
        pub spin_z: f64,
    }

    /// A new galaxy: a turning disc of gas and stars, with a well at its heart and a dark halo.
    pub struct SpawnGalaxy {
        /// Its row.
        pub row: f64,
        /// Its column.
        pub col: f64,
        /// The mass of its gas, stars and well.
        pub mass: f64,
        /// Its speed along rows, in cells a step.
        #[serde(default)]
        pub v_row: f64,
        /// Its speed along columns, in cells a step.
        #[serde(default)]
        pub v_col: f64,
        /// The radius that holds half of its disc, in cells. By default it is `matter.galaxy_radius`.
        #[serde(default)]
        pub radius: Option<f64>,
        /// The share of its disc that is gas. By default it is a half.
        #[serde(default)]
        pub gas: Option<f64>,
        /// Whether it rotates from columns towards rows, opposite to the galaxies that grow by default.
        #[serde(default)]
        pub retrograde: bool,
    }

    /// More dark halo for a site or well.
    pub struct AddHalo {
        /// The id of the site or well.
        pub id: WellId,
        /// The mass of the matter that the halo comes with. The halo weighs `halos.mass` times as much.
        pub matter: f64,
    }

    /// Returns to the Source now.
    pub struct EndLife {}

    /// Tells a new universe whose child it is.
    pub struct Inherit {
        /// The universes above it, from the first down.
        pub lineage: Vec<Ancestor>,
    }
}

shared_command!(Paint as "paint" -> (), "Paints a stroke, from which a front spreads.");
shared_command!(Erase as "erase" -> (), "Erases paint, fronts and folds along a stroke.");
shared_command!(Spray as "spray" -> (), "Adds a puff of gas, once the Physical Nova has passed.");
shared_command!(SpawnWell as "spawn_well" -> WellId, "Adds a well, and gives its id.");
shared_command!(SpawnGalaxy as "spawn_galaxy" -> WellId, "Adds a galaxy, once the Physical Nova has passed, and gives its heart's id.");
shared_command!(AddHalo as "add_halo" -> (), "Gives a site or well a dark halo, or adds to its own.");
shared_command!(EndLife as "end_life" -> (), "Returns to the Source now.");
shared_command!(Inherit as "inherit" -> (), "Tells a new universe whose child it is.", setup);

impl SpawnWell {
    /// The well that this describes, with no id yet, or the reason that it is invalid.
    pub fn well(&self) -> Result<Well> {
        let at = Vector::new(self.row, self.col);
        let velocity = Vector::new(self.v_row, self.v_col);
        Well {
            at,
            velocity,
            mass: self.mass,
            spin: [self.spin_x, self.spin_y, self.spin_z],
            placed: true,
            ..Well::default()
        }
        .check()
    }
}
