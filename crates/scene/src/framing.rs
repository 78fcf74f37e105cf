//! How mods steer the camera and hide the window's built-in text.

use crate::{Camera, OverlayTime, Shot, View};
use nullwell_core::{Error, Result, Rule, message};
use nullwell_grid::Vector;

message! {
    /// How a frame is seen.
    pub struct Framing {
        /// The place that the camera keeps in the middle, if any.
        #[serde(default)]
        pub follow: Option<Vector>,
        /// How many times larger than in the whole view things appear. Multiply it, and the player can still zoom.
        pub zoom: f64,
        /// The camera's elevation, in radians. Over a followed place, 1.55 looks straight down.
        pub pitch: f64,
        /// Whether the field is laid flat.
        pub flat: bool,
        /// Whether the window shows the banner that tells the life's story.
        pub banner: bool,
        /// Whether the window shows the notices of finds.
        pub notices: bool,
        /// Whether the window shows the built-in readouts.
        pub readouts: bool,
    }
}

/// The rule `look.framing`.
pub struct FramingRule;

impl Rule for FramingRule {
    const NAME: &'static str = "look.framing";
    const HELP: &'static str =
        "The camera, and whether the window's banner and notices show. The default is what the player chose.";
    type Input = OverlayTime;
    type Output = Framing;

    fn check(framing: &Framing) -> Result {
        match framing.zoom > 0.0 {
            true => Ok(()),
            false => Err(Error(format!("zoom must be above 0, not {}", framing.zoom))),
        }
    }
}

impl Framing {
    pub(crate) fn of(shot: &Shot) -> Self {
        let Camera { follow, zoom, pitch, view, .. } = shot.camera;
        let (zoom, pitch, flat) = (zoom.into(), pitch.into(), view == View::Flat);
        let default =
            |_: &OverlayTime| Self { follow, zoom, pitch, flat, banner: true, notices: true, readouts: true };
        shot.rules.get::<FramingRule>(shot.snapshot).apply(&OverlayTime::of(shot), default)
    }

    pub(crate) fn camera(&self, shot: &Shot) -> Camera {
        let torus = nullwell_grid::Torus::with_rows(shot.snapshot.level().rows());
        let follow = self.follow.map(|place| torus.wrap(place));
        let view = if self.flat { View::Flat } else { View::Torus };
        Camera { follow, zoom: self.zoom as f32, pitch: self.pitch as f32, view, ..shot.camera }
    }
}
