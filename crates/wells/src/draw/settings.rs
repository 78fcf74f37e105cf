use nullwell_core::Color;

nullwell_core::settings! {
    /// Which wells are drawn, and their cores and rings.
    pub struct WellLook in "look.wells" for level {
        /// A well that the player or a mod placed, or that is selected, is always drawn.
        draw_placed: bool = true;
        /// What a mark inside a galaxy is multiplied by.
        galaxy_scale: f64 = 0.35 => range(0.0, 10.0).slider(0.0, 2.0);
        /// A well counts as heavy from this share of the heaviest well's mass, and as light below it.
        heavy_from: f64 = 0.1 => range(0.0, 1.0);
        /// The colour of cores and horizons.
        core_color: Color = Color::hex(0x000000);
        /// The minimum width of Well #1's core, as a share of the torus's span.
        core_first: f64 = 0.03 => range(0.0, 1.0).slider(0.0, 0.1);
        /// The minimum width of an Ascendant Well's core, as a share of the span.
        core_ascendant: f64 = 0.026 => range(0.0, 1.0).slider(0.0, 0.1);
        /// The minimum width of the core of a well inside a galaxy, as a share of the span.
        core_galaxy: f64 = 0.022 => range(0.0, 1.0).slider(0.0, 0.1);
        /// The minimum width of any other well's core, as a share of the span.
        core_other: f64 = 0.016 => range(0.0, 1.0).slider(0.0, 0.1);
        /// The minimum width of a stellar well's core, as a share of the span.
        core_stellar: f64 = 0.011 => range(0.0, 1.0).slider(0.0, 0.1);
        /// What a stellar well's mark is multiplied by.
        stellar_scale: f64 = 0.5 => range(0.0, 10.0).slider(0.0, 2.0);
        /// The radius of a ring, as a multiple of its well's size.
        ring_radius: f64 = 1.9 => range(0.1, 20.0).slider(1.0, 4.0);
        /// The radius of a ring's tube, as a multiple of its well's size.
        ring_tube: f64 = 0.3 => range(0.0, 5.0).slider(0.0, 1.0);
        /// A ring is pushed out to at least this many radii of its core.
        ring_clearance: f64 = 1.25 => range(0.0, 10.0).slider(1.0, 3.0);
        /// What Well #1's ring is multiplied by.
        ring_first: f64 = 2.2 => range(0.0, 20.0).slider(1.0, 4.0);
        /// What an Ascendant Well's ring is multiplied by.
        ring_ascendant: f64 = 1.7 => range(0.0, 20.0).slider(1.0, 4.0);
        /// The colour of a ring.
        ring_color: Color = Color::hex(0xff8f3a);
        /// The colour of Well #1's ring.
        first_color: Color = Color::hex(0xfff1dc);
        /// The colour of an Ascendant Well's ring and tag.
        ascendant_color: Color = Color::hex(0xffe3a0);
        /// The opacity of the ring of a light or stellar well, or of one inside a galaxy.
        faint_ring: f64 = 0.4 => range(0.0, 1.0);
        /// Heavy wells bend the picture of the skin round them, as a point lens does.
        lensing: bool = true;
        /// How far behind its lenses the skin seems to lie. An Einstein ring's radius is √(2 · horizon · this).
        lens_distance: f64 = 1.5 * level.scale() => range(0.0, 10_000.0).slider(0.0, 60.0 * level.scale()).unit("cells");
        /// The colour of a well's label.
        label_color: Color = Color::hex(0xdfe8ff);
    }
}

nullwell_core::settings! {
    /// Accretion disks.
    pub struct DiskLook in "look.disks" {
        /// A disk's maximum radius, as a multiple of its well's size.
        most_sizes: f64 = 6.0 => range(0.0, 100.0).slider(0.0, 20.0);
        /// Below the maximum, a disk's radius is this times its well's size, plus `marks` times its mark.
        sizes: f64 = 2.0 => range(0.0, 100.0).slider(0.0, 10.0);
        /// The multiple of a well's mark that is added to its disk's radius.
        marks: f64 = 5.0 => range(0.0, 100.0).slider(0.0, 20.0);
        /// A disk is pushed out to at least this many radii of its core.
        clearance: f64 = 3.2 => range(0.0, 20.0).slider(0.0, 6.0);
        /// How many arms a disk has.
        arms: u32 = 3 => range(0.0, 16.0);
        /// How tightly the arms wind: the radians of phase for each e-fold of the radius.
        winding: f64 = 9.0 => range(-50.0, 50.0);
        /// How much darker it is between the arms.
        contrast: f64 = 0.65 => range(0.0, 1.0);
        /// The share of its radius that is clear.
        clear: f64 = 0.22 => range(0.0, 0.99);
        /// The share of its radius at which its bright inner edge lies.
        edge: f64 = 0.26 => range(0.01, 1.0);
        /// The power by which it fades outwards.
        falloff: f64 = 1.6 => range(0.0, 20.0).slider(0.2, 4.0);
        /// The most samples that are taken round it.
        detail: u32 = 128 => range(8.0, 256.0);
        /// How far it turns in a frame, at 60 frames a second and the default pace.
        turn: f64 = 0.025 => range(-1.0, 1.0).slider(0.0, 0.2).unit("radians");
        /// Its colour at the inner edge.
        inner_color: Color = Color::hex(0xffe9c4);
        /// Its colour further out.
        outer_color: Color = Color::hex(0xff6f24);
        /// How bright a disk is.
        brightness: f64 = 2.0 => range(0.0, 10.0).slider(0.0, 4.0);
    }
}

nullwell_core::settings! {
    /// The light of feeding wells. In these, e is the Eddington ratio, up to 1.
    pub struct ShineLook in "look.shine" {
        /// How much wider than its core a Seyfert's glow is at e = 0.
        seyfert_base: f64 = 0.04 => range(0.0, 2.0).slider(0.0, 0.3).unit("scene units");
        /// What e = 1 adds to that.
        seyfert_gain: f64 = 0.05 => range(0.0, 2.0).slider(0.0, 0.3).unit("scene units");
        /// The colour of a Seyfert's glow.
        seyfert_color: Color = Color::hex(0xffc98a);
        /// How much wider than its core a quasar's glow is at e = 0.
        quasar_base: f64 = 0.09 => range(0.0, 2.0).slider(0.0, 0.5).unit("scene units");
        /// What e = 1 adds to that.
        quasar_gain: f64 = 0.25 => range(0.0, 2.0).slider(0.0, 1.0).unit("scene units");
        /// The colour of a quasar's glow and jets.
        quasar_color: Color = Color::hex(0x86b8ff);
        /// The length of a jet at e = 0.
        jet_base: f64 = 0.12 => range(0.0, 5.0).slider(0.0, 1.0).unit("scene units");
        /// What e = 1 adds to that.
        jet_gain: f64 = 0.45 => range(0.0, 5.0).slider(0.0, 1.0).unit("scene units");
        /// The greatest length of a jet.
        jet_most: f64 = 0.6 => range(0.0, 5.0).slider(0.0, 2.0).unit("scene units");
        /// The width of a jet.
        jet_width: f64 = 0.012 => range(0.0, 0.5).slider(0.0, 0.05).unit("scene units");
    }
}

nullwell_core::settings! {
    /// Well #1's hoop.
    pub struct HoopLook in "look.hoop" {
        /// Its colour.
        color: Color = Color::hex(0xffc83d);
        /// Its radius, in radii of the core.
        scale: f64 = 1.3 => range(0.0, 20.0).slider(1.0, 4.0);
        /// Its minimum diameter.
        least: f64 = 22.0 => range(0.0, 1000.0).slider(0.0, 100.0).unit("points");
        /// Its maximum diameter.
        most: f64 = 48.0 => range(0.0, 1000.0).slider(0.0, 200.0).unit("points");
        /// The width of its line.
        width: f64 = 1.6 => range(0.0, 20.0).slider(0.0, 5.0).unit("points");
        /// Its opacity when the well is on the far side.
        far_opacity: f64 = 0.45 => range(0.0, 1.0);
    }
}
