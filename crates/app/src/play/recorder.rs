//! The window's recorder. It draws each frame afresh, so a film has one size and no panels, whatever the window does.

use crate::output::images::Film;
use crate::output::video::{self, Video};
use crate::photographer::Photographer;
use crate::pictures::{GIF_SIZE, PNG_SIZE};
use anyhow::{Context, Result};
use nullwell_files::Claim;
use nullwell_scene::{Picture, Time};
use nullwell_ui::Sight;
use std::sync::mpsc::Receiver;
use std::time::Instant;

/// The seconds for which a GIF's frame lasts at least, and for which a film's last one is held.
const GIF_FRAME: f64 = 0.08;
const LAST_FRAME: f64 = 1.0;

/// The extensions of the films that can be made here, the best first.
pub(super) fn formats() -> Vec<&'static str> {
    let videos = video::require_ffmpeg().map(|()| video::FORMATS.map(|(format, _)| format));
    videos.into_iter().flatten().chain(["gif"]).collect()
}

pub(super) enum Recording {
    Gif(Film),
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

/// Films the sights that come, each with its time, until no more do.
pub(super) fn record(sights: &Receiver<(Sight, Instant)>, format: &str) -> Result<Recording> {
    let (mut film, size, shortest) = match format {
        "gif" => (Recording::Gif(Film::new()?), GIF_SIZE, GIF_FRAME),
        _ => {
            let video = Video::new(format, [PNG_SIZE.width, PNG_SIZE.height], Time::STEPS_A_SECOND)?;
            (Recording::Video(video), PNG_SIZE, 0.9 / Time::STEPS_A_SECOND)
        }
    };
    let mut photographer = Photographer::default();
    let mut shown = sights.recv().context("the recording ended before its first frame")?;
    for next in sights {
        let seconds = seconds_between(&shown, &next);
        if seconds >= shortest {
            film.add(&photographer.frame(&shown.0, size, seconds), seconds)?;
            shown = next;
        }
    }
    film.add(&photographer.frame(&shown.0, size, LAST_FRAME), LAST_FRAME)?;
    Ok(film)
}

/// A universe that could not keep its pace is filmed as if it had. A leap, as into another universe, takes little time.
fn seconds_between((earlier, then): &(Sight, Instant), (later, now): &(Sight, Instant)) -> f64 {
    let (passed, steps) =
        ((*now - *then).as_secs_f64(), later.futures[0].step().checked_sub(earlier.futures[0].step()));
    let lived =
        |(steps, pace): (u64, f64)| (steps as f64 + later.time.fraction - earlier.time.fraction) / pace;
    steps.zip(earlier.pace.and(later.pace)).map_or(passed, |paced| lived(paced).min(passed.max(LAST_FRAME)))
}
