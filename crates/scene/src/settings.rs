use crate::MapKind;
use nullwell_core::Color;

nullwell_core::settings! {
    /// Looks that all painters share.
    pub struct Look in "look" {
        /// Show what the eye cannot, in false colour: gas, flow, halos, gravity or ages.
        map: MapKind = MapKind::None;
        /// Show the wells' rings.
        rings: bool = true;
        /// Well labels: name each well and say where it really is.
        labels: bool = false;
        /// The height of the letters of tags and labels.
        label_size: f64 = 13.0 => range(4.0, 100.0).slider(8.0, 24.0).unit("points");
        /// The radius of the symbol for zero mass.
        mark_base: f64 = 0.006 => range(0.0, 1.0).slider(0.0, 0.05).unit("scene units");
        /// What each doubling of 1 + mass adds to a symbol's radius.
        mark_growth: f64 = 0.0025 => range(0.0, 0.1).slider(0.0, 0.01).unit("scene units");
        /// The maximum number of doublings that count.
        mark_doublings: f64 = 10.0 => range(0.0, 50.0);
        /// Symbols that are not to scale shrink on the skin as the camera zooms, by the zoom to this power.
        mark_shrink: f64 = 0.6 => range(0.0, 1.0);
        /// The vertical field of view of the whole torus.
        field_of_view: f64 = 36.0 => range(5.0, 70.0).unit("degrees");
        /// The colour behind the torus.
        background: Color = Color::hex(0x03040a);
        /// The colour of the selection's marker and trail.
        selection: Color = Color::hex(0x8cffd9);
    }
}

impl Look {
    /// How many times 1 + mass has doubled, up to `mark_doublings`.
    pub fn doublings(&self, mass: f64) -> f64 {
        (1.0 + mass).log2().min(self.mark_doublings)
    }

    /// The radius of the symbol for a mass, in scene units.
    pub fn mark(&self, mass: f64) -> f64 {
        self.mark_base + self.mark_growth * self.doublings(mass)
    }
}

nullwell_core::settings! {
    /// The drawn torus.
    pub struct SurfaceLook in "look.torus" {
        /// The radius of the hole.
        hole: f64 = 1.0 => range(0.1, 10.0).slider(0.2, 3.0).unit("scene units");
        /// The radius of the grown tube.
        tube: f64 = 0.7 => range(0.1, 10.0).slider(0.2, 2.0).unit("scene units");
        /// How fast the torus turns.
        turn: f64 = 1.5 => range(-360.0, 360.0).slider(-20.0, 20.0).unit("degrees a second");
        /// The colour of empty space on the skin. If it is a light colour, everything else is drawn as ink on it.
        color: Color = Color::hex(0x080e26);
        /// The colour of the light along the torus's outline.
        rim_color: Color = Color::hex(0x4a78ff);
        /// The strength of the light along the torus's outline.
        rim: f64 = 0.62 => range(0.0, 4.0).slider(0.0, 1.0);
        /// The strength of the lattice's lines.
        lattice: f64 = 0.13 => range(0.0, 4.0).slider(0.0, 1.0);
        /// How many lattice lines are spaced round the tube. Twice as many are spaced round the ring.
        lattice_lines: u32 = 16 => range(0.0, 128.0);
    }
}
