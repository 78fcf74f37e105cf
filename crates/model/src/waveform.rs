//! A merger's wave, from chirp to ringdown. It is for the eye and ear, and no part of the state.

use crate::events::Merger;
use crate::kerr::{Ringdown, time_to_merge};
use std::f64::consts::TAU;

/// Peters's inspiral, run on until its pitch is the remnant's, and then the remnant's ring.
/// Time is in units of G·M/c³ and is 0 at the peak, where the amplitude is 1.
#[derive(Clone, Copy, Debug)]
pub struct Waveform {
    /// The angular frequency of the ring.
    pitch: f64,
    /// The time in which the ring falls by e.
    decay: f64,
    /// How long before the two would meet the peak is.
    lead: f64,
}

impl Waveform {
    /// The rate at which [`sound`](Self::sound) is sampled.
    pub const SAMPLES_A_SECOND: u32 = 44_100;
    /// What the ring is pitched to, in hertz.
    const RING_HERTZ: f64 = 880.0;
    const SECONDS: [f64; 2] = [2.0, 0.2];

    /// The wave of this merger.
    pub fn of(merger: &Merger) -> Self {
        let Ringdown { frequency, quality } = Ringdown::of(merger.final_spin);
        let pitch = frequency * (merger.mass + merger.radiated) / merger.mass;
        let eta = merger.q / ((1.0 + merger.q) * (1.0 + merger.q));
        // The wave turns twice in an orbit, whose own rate is a^(−3/2).
        Self {
            pitch,
            decay: 2.0 * quality / pitch,
            lead: time_to_merge(eta, libm::cbrt(4.0 / (pitch * pitch))),
        }
    }

    /// The time of one turn of the ring.
    pub fn period(&self) -> f64 {
        TAU / self.pitch
    }

    /// The strain at a time.
    pub fn strain(&self, time: f64) -> f64 {
        if time >= 0.0 {
            return libm::exp(-time / self.decay) * libm::cos(self.pitch * time);
        }
        let left = 1.0 - time / self.lead;
        libm::pow(left, -0.25) * libm::cos(1.6 * self.pitch * self.lead * (libm::pow(left, 0.625) - 1.0))
    }

    /// About two seconds of it, pitched for the ear.
    pub fn sound(&self) -> Vec<f32> {
        let ([before, after], rate) = (Self::SECONDS, f64::from(Self::SAMPLES_A_SECOND));
        let sample = |index: u32| {
            let second = f64::from(index) / rate;
            // It fades in, so that it starts with no click.
            (self.strain((second - before) * Self::RING_HERTZ * self.period()) * (5.0 * second).min(0.9))
                as f32
        };
        (0..((before + after) * rate) as u32).map(sample).collect()
    }
}
