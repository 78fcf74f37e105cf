//! A merger's wave, from chirp to ringdown. It is only drawn and played, and is no part of the simulation's state.

use nullwell_model::Well;
use nullwell_model::events::Merger;
use std::f64::consts::TAU;

/// The fundamental l = m = 2 mode of a remnant (Berti, Cardoso & Will 2006, gr-qc/0512160).
#[derive(Clone, Copy, Debug)]
pub struct Ringdown {
    /// Its angular frequency, times the remnant's mass.
    pub frequency: f64,
    /// Its quality factor: the amplitude falls by e in `2·quality / frequency`.
    pub quality: f64,
}

impl Ringdown {
    /// For a remnant whose spin has this size.
    pub fn of(spin: f64) -> Self {
        let slack = 1.0 - spin.min(Well::MAX_SPIN);
        Self {
            frequency: 1.5251 - 1.1568 * libm::pow(slack, 0.1292),
            quality: 0.7 + 1.4187 * libm::pow(slack, -0.499),
        }
    }
}

/// The time in which a circular pair of unit mass falls together from this separation (Peters 1964).
pub fn time_to_merge(eta: f64, separation: f64) -> f64 {
    5.0 * (separation * separation) * (separation * separation) / (256.0 * eta)
}

/// Peters's inspiral, continued until its frequency is the remnant's, and then the remnant's ringdown.
/// Time is in units of G·M/c³ and is 0 at the peak, where the amplitude is 1.
#[derive(Clone, Copy, Debug)]
pub struct Waveform {
    /// The angular frequency of the ringdown.
    pitch: f64,
    /// The time in which the ringdown's amplitude falls by a factor of e.
    decay: f64,
    /// The time from the peak to when the inspiral alone would bring the pair together.
    lead: f64,
}

impl Waveform {
    /// The rate at which [`sound`](Self::sound) is sampled.
    pub const SAMPLES_PER_SECOND: u32 = 44_100;
    /// The frequency that the ringdown is shifted to, in hertz.
    const RING_HERTZ: f64 = 880.0;
    /// The sound's length before and after the peak.
    const SECONDS: [f64; 2] = [2.0, 0.2];

    /// The wave of this merger.
    pub fn of(merger: &Merger) -> Self {
        let Ringdown { frequency, quality } = Ringdown::of(merger.final_spin);
        let pitch = frequency * (merger.mass + merger.radiated) / merger.mass;
        let eta = merger.q / ((1.0 + merger.q) * (1.0 + merger.q));
        // The wave has two cycles per orbit, and the orbit's angular frequency is a^(−3/2).
        Self {
            pitch,
            decay: 2.0 * quality / pitch,
            lead: time_to_merge(eta, libm::cbrt(4.0 / (pitch * pitch))),
        }
    }

    /// The period of the ringdown.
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

    /// About two seconds of the wave, shifted to an audible pitch.
    pub fn sound(&self) -> Vec<f32> {
        let [before, after] = Self::SECONDS;
        let rate = f64::from(Self::SAMPLES_PER_SECOND);
        let sample = |index: u32| {
            let second = f64::from(index) / rate;
            // Fade in, so that the sound starts without a click.
            (self.strain((second - before) * Self::RING_HERTZ * self.period()) * (5.0 * second).min(0.9))
                as f32
        };
        (0..((before + after) * rate) as u32).map(sample).collect()
    }
}
