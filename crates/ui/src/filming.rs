//! What the player asks of the recorder.

use crate::Player;
use nullwell_core::Snapshot;
use nullwell_scene::{Camera, Time};
use nullwell_session::Request;

/// A picture or sound that the player asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Capture {
    /// One frame.
    Screenshot,
    /// Starts a recording, or ends it.
    Recording,
    /// The samples of a merger's wave.
    Sound(Vec<f32>),
}

/// The recorder's controls.
#[derive(Default)]
pub struct Filming {
    /// The kinds of file that can be written, by their extensions.
    pub formats: Vec<&'static str>,
    /// The place of the chosen one.
    pub format: usize,
    /// Whether a recording is under way.
    pub is_recording: bool,
    /// The words under the film.
    pub(crate) caption: String,
    pub(crate) retake: Option<Retake>,
}

/// A film of steps that have been lived already.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "panels"), expect(dead_code, reason = "only a panel starts one"))]
pub(crate) enum Retake {
    Rewinding { from: u64, until: u64 },
    Rolling { until: u64 },
}

/// All that a frame of a film depends on.
pub struct Sight {
    /// The universe, and any future beside it.
    pub futures: Vec<Snapshot>,
    /// What sets two apart.
    pub titles: Option<[String; 2]>,
    /// The player's words.
    pub caption: String,
    /// From where each is seen.
    pub cameras: [Camera; 2],
    /// When.
    pub time: Time,
    /// The steps a second that were asked for, unless it is paused.
    pub pace: Option<f64>,
}

impl Player {
    /// What a recording shows now. On the way to another step there is nothing.
    pub fn sight(&self) -> Option<Sight> {
        let status = &self.status;
        status.seeking.is_none().then(|| Sight {
            futures: [&status.snapshot].into_iter().chain(&status.other).cloned().collect(),
            titles: status.titles.clone(),
            caption: self.filming.caption.clone(),
            cameras: [self.camera; 2],
            time: self.time(),
            pace: status.beat.filter(|_| !status.paused).map(|(_, interval)| interval.as_secs_f64().recip()),
        })
    }

    /// Goes back to a step, and records from there to the present.
    #[cfg(feature = "panels")]
    pub(crate) fn film_again(&mut self, from: u64) {
        self.requests.push(Request::Seek(from));
        self.filming.retake = Some(Retake::Rewinding { from, until: self.status.history.end });
    }

    pub(crate) fn tend_retake(&mut self) {
        let (status, step) = (&self.status, self.status.snapshot.step());
        let is_level =
            status.seeking.is_none() && status.other.as_ref().is_none_or(|other| other.step() == step);
        self.filming.retake = match self.filming.retake {
            Some(Retake::Rewinding { from, until }) if step == from && is_level => {
                self.captures.push(Capture::Recording);
                self.requests.push(Request::Pause(false));
                Some(Retake::Rolling { until })
            }
            Some(Retake::Rolling { .. }) if !self.filming.is_recording => None,
            Some(Retake::Rolling { until }) if step >= until => {
                self.captures.push(Capture::Recording);
                self.requests.push(Request::Pause(true));
                None
            }
            retake => retake,
        };
    }
}
