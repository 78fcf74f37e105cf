use crate::{Camera, Viewport};
use nullwell_core::{Rules, Snapshot};
use nullwell_grid::Vector;

/// When a frame is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Time {
    /// How far it is from the snapshot's step to the next, from 0 to 1.
    pub fraction: f64,
    /// The viewer's clock, by which protos pulse and the torus turns. It may run on in a pause.
    pub seconds: f64,
}

impl Time {
    /// The default pace, which converts steps to seconds of animation.
    pub const STEPS_PER_SECOND: f64 = 30.0;

    /// The time at which a run at the default pace reaches this step.
    pub fn at_step(step: u64) -> Self {
        Self { fraction: 0.0, seconds: step as f64 / Self::STEPS_PER_SECOND }
    }
}

/// All that a scene depends on.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    /// The universe.
    pub snapshot: &'a Snapshot,
    /// The overrides of `look.` rules.
    pub rules: &'a Rules,
    /// When the frame is drawn.
    pub time: Time,
    /// The camera.
    pub camera: Camera,
    /// What the scene is drawn on.
    pub viewport: Viewport,
    /// The id of the selected [`Target`](crate::Target).
    pub selected: Option<u64>,
    /// Where the selected target has been, oldest first.
    pub trail: &'a [Vector],
}

impl<'a> Shot<'a> {
    /// A snapshot exactly at its step, from the default camera, with nothing selected.
    pub fn new(snapshot: &'a Snapshot, rules: &'a Rules, viewport: Viewport) -> Self {
        let time = Time::at_step(snapshot.step());
        Self { snapshot, rules, time, camera: Camera::default(), viewport, selected: None, trail: &[] }
    }

    /// The step, with its fraction.
    pub fn tempo(&self) -> f64 {
        self.snapshot.step() as f64 + self.time.fraction
    }

    /// The seconds of animation since a step. They stop in a pause, and slow down with the pace.
    pub fn age(&self, step: u64) -> f64 {
        (self.tempo() - step as f64) / Time::STEPS_PER_SECOND
    }

    /// Where a body is drawn between steps.
    pub fn advance(&self, at: Vector, velocity: Vector) -> Vector {
        at + velocity * self.time.fraction
    }
}
