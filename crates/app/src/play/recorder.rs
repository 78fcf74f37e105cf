//! The window's recorder. It redraws each frame, so a film has a fixed size and no panels, whatever the window does.

use crate::output::images::GifDraft;
use crate::output::video::{self, Video};
use crate::picture_renderer::PictureRenderer;
use crate::pictures::{GIF_SIZE, PNG_SIZE};
use anyhow::{Context, Result};
use nullwell_files::Claim;
use nullwell_scene::{Picture, Time};
use nullwell_ui::FrameInputs;
use std::sync::mpsc::Receiver;
use std::time::Instant;

/// In seconds: the shortest duration of a GIF's frame, and the duration of a film's last frame.
const GIF_FRAME: f64 = 0.08;
const LAST_FRAME: f64 = 1.0;

/// The extensions of the films that can be made here, the best first.
pub(super) fn formats() -> Vec<&'static str> {
    let videos = video::require_ffmpeg().map(|()| video::FORMATS.map(|(format, _)| format));
    videos.into_iter().flatten().chain(["gif"]).collect()
}

pub(super) enum Recording {
    Gif(GifDraft),
    Video(Video),
}

impl Recording {
    fn add(&mut self, picture: &Picture, seconds: f64) -> Result<()> {
        match self {
            Self::Gif(film) => film.add(picture, seconds),
            Self::Video(video) => video.add(picture, seconds),
        }
    }

    pub fn write(self, claim: &Claim) -> Result<()> {
        match self {
            Self::Gif(film) => film.write(claim),
            Self::Video(video) => video.write(claim),
        }
    }
}

/// Records each frame that arrives, with its time, until the channel closes.
pub(super) fn record(frame_inputs: &Receiver<(FrameInputs, Instant)>, format: &str) -> Result<Recording> {
    let (mut film, size, shortest) = match format {
        "gif" => (Recording::Gif(GifDraft::new()?), GIF_SIZE, GIF_FRAME),
        _ => {
            let video = Video::new(format, [PNG_SIZE.width, PNG_SIZE.height], Time::STEPS_PER_SECOND)?;
            (Recording::Video(video), PNG_SIZE, 0.9 / Time::STEPS_PER_SECOND)
        }
    };
    let mut renderer = PictureRenderer::default();
    let mut shown = frame_inputs.recv().context("the recording ended before its first frame")?;
    for next in frame_inputs {
        let seconds = seconds_between(&shown, &next);
        if seconds >= shortest {
            film.add(&renderer.frame(&shown.0, size, seconds), seconds)?;
            shown = next;
        }
    }
    film.add(&renderer.frame(&shown.0, size, LAST_FRAME), LAST_FRAME)?;
    Ok(film)
}

/// The film time between two frames. A universe that fell behind its pace is filmed as if it had kept up. A jump, such
/// as into another universe, takes little time.
fn seconds_between((earlier, then): &(FrameInputs, Instant), (later, now): &(FrameInputs, Instant)) -> f64 {
    let passed = (*now - *then).as_secs_f64();
    let steps = later.futures[0].step().checked_sub(earlier.futures[0].step());
    let at_pace =
        |(steps, pace): (u64, f64)| (steps as f64 + later.time.fraction - earlier.time.fraction) / pace;
    steps.zip(earlier.pace.and(later.pace)).map_or(passed, |paced| at_pace(paced).min(passed.max(LAST_FRAME)))
}
