//! The controls for screenshots, films and sounds.

use crate::Player;
use nullwell_core::Snapshot;
use nullwell_scene::{Camera, Input, Time};
use nullwell_session::{Request, Status};
use std::time::{Duration, Instant};

/// If a frame takes n times this long, a retake films only every nth frame, up to `MAX_FRAME_SKIP`.
const SLOW_FRAME: Duration = Duration::from_millis(66);
const MAX_FRAME_SKIP: f64 = 3.0;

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
    /// The index of the chosen format.
    pub format: usize,
    /// Whether a recording is under way.
    pub is_recording: bool,
    /// The step of the last frame recorded.
    pub filmed: Option<u64>,
    /// The last film written of this family of universes.
    pub written: Option<std::path::PathBuf>,
    /// The caption under the film, if the player has typed one.
    pub(crate) caption: String,
    pub(crate) retake: Option<Retake>,
}

/// A film of steps that have already been simulated. It waits for the recorder, so it is smooth on any machine.
#[derive(Clone, Copy)]
pub(crate) struct Retake {
    /// The step to film next, and when the seek to it was requested.
    next: (u64, Instant),
    /// The step filmed before `next`.
    last: u64,
    until: u64,
    has_begun: bool,
}

/// All that a frame of a film depends on.
pub struct FrameInputs {
    /// The universe, and any future beside it.
    pub futures: Vec<Snapshot>,
    /// Titles that say how two futures differ.
    pub titles: Option<[String; 2]>,
    /// The caption under the frame.
    pub caption: String,
    /// The camera of each future.
    pub cameras: [Camera; 2],
    /// When the frame is drawn.
    pub time: Time,
    /// The requested steps per second, or `None` while paused.
    pub pace: Option<f64>,
}

impl Player {
    /// What a recording should show now, or `None` while seeking to another step.
    pub fn frame_inputs(&self) -> Option<FrameInputs> {
        let status = &self.status;
        let running =
            status.beat.filter(|_| !status.paused).map(|(_, interval)| interval.as_secs_f64().recip());
        self.has_arrived().then(|| FrameInputs {
            futures: [&status.snapshot].into_iter().chain(&status.other).cloned().collect(),
            titles: status.titles.clone(),
            caption: Some(self.filming.caption.clone())
                .filter(|own| !own.is_empty())
                .unwrap_or_else(|| self.default_caption()),
            cameras: [self.camera; 2],
            time: self.time(),
            pace: running.or(self.filming.retake.map(|_| status.pace)),
        })
    }

    /// A film's caption, unless the player gives another.
    fn default_caption(&self) -> String {
        self.status.question.as_ref().map(|question| question.title.clone()).unwrap_or_default()
    }

    fn has_arrived(&self) -> bool {
        let Status { seeking, snapshot, other, .. } = &self.status;
        seeking.is_none() && other.as_ref().is_none_or(|other| other.step() == snapshot.step())
    }

    /// Goes back to a step, and records from there to the furthest one.
    pub fn film_again(&mut self, from: u64) {
        self.requests.push(Request::Seek(from));
        self.filming.retake = Some(Retake {
            next: (from, self.now),
            last: from,
            until: self.status.history.end,
            has_begun: false,
        });
    }

    /// Advances a retake without composing a frame. Returns false if there is none, or if input needs a frame.
    pub fn advance_retake_undrawn(&mut self, input: &Input, now: Instant) -> bool {
        let can_skip_frame = self.filming.retake.is_some() && input.is_quiet && input.gestures.is_empty();
        if can_skip_frame {
            self.now = now;
            self.advance_retake();
        }
        can_skip_frame
    }

    pub(crate) fn advance_retake(&mut self) {
        let step = self.status.snapshot.step();
        let has_arrived = self.has_arrived();
        let Filming { retake, is_recording, filmed, .. } = &mut self.filming;
        let ended = retake.take_if(|retake| retake.has_begun && !*is_recording);
        self.requests.extend(ended.map(|retake| Request::Seek(retake.until)));
        // If the player resumes or seeks elsewhere, the retake ends and the recording follows the player.
        let has_left_retake = |retake: &Retake| has_arrived && step != retake.next.0 && step != retake.last;
        retake.take_if(|retake| retake.has_begun && (!self.status.paused || has_left_retake(retake)));
        let Some(Retake { next, last, until, has_begun }) =
            retake.as_mut().filter(|retake| has_arrived && retake.next.0 == step)
        else {
            return;
        };
        if !std::mem::replace(has_begun, true) {
            self.captures.push(Capture::Recording);
        } else if *filmed == Some(step) && step >= *until {
            self.captures.push(Capture::Recording);
            *retake = None;
        } else if *filmed == Some(step) {
            let frames = self
                .now
                .saturating_duration_since(next.1)
                .div_duration_f64(SLOW_FRAME)
                .clamp(1.0, MAX_FRAME_SKIP);
            let steps = (frames.floor() * self.status.pace / Time::STEPS_PER_SECOND).ceil() as u64;
            (*next, *last) = (((step + steps).min(*until), self.now), step);
            self.requests.push(Request::Seek(next.0));
        }
    }
}
