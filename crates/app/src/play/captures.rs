//! Screenshots, recordings and sounds. They are encoded on other threads, so the picture goes on moving.

use super::recorder;
use crate::exits::Hold;
use crate::output::images::{side_by_side, write_png};
use anyhow::{Context, Result};
use nullwell_files::Claim;
use nullwell_scene::Scene;
use nullwell_session::{Notification, file_stem};
use nullwell_ui::{Capture, Filming, FrameInputs, Player, Waveform};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::JoinHandle;
use std::time::Instant;

#[derive(Default)]
pub(super) struct Captures {
    /// Where the frames of the recording go.
    recording: Option<mpsc::SyncSender<(FrameInputs, Instant)>>,
    writing: Vec<JoinHandle<Result<PathBuf>>>,
}

impl Captures {
    /// Makes the captures that the player has requested, from the frame that has just been shown, if any.
    pub fn answer(&mut self, player: &mut Player, scenes: Vec<Scene>) {
        for capture in player.take_captures() {
            let stem = file_stem(player.snapshot());
            if let Capture::Sound(samples) = capture {
                self.writing.push(std::thread::spawn(move || write_sound(&samples, &stem)));
            } else if capture == Capture::Screenshot {
                let scenes = scenes.clone();
                self.writing.push(std::thread::spawn(move || {
                    write_unused(&stem, "png", |claim| write_png(claim, &side_by_side(&scenes)))
                }));
            } else if self.recording.take().is_none() {
                let (frames, inbox) = mpsc::sync_channel(2);
                let format = player.filming.formats[player.filming.format];
                (self.recording, player.filming.filmed) = (Some(frames), None);
                self.writing.push(std::thread::spawn(move || {
                    let film = recorder::record(&inbox, format)?;
                    write_unused(&stem, format, |claim| film.write(claim))
                }));
            }
        }
        // If the recorder is busy the frame is dropped, and the previous one lasts longer.
        if let Some((frames, frame_inputs)) =
            self.recording.as_ref().and_then(|frames| Some((frames, player.frame_inputs()?)))
        {
            match frames.try_send((frame_inputs, Instant::now())) {
                Ok(()) => player.filming.filmed = Some(player.snapshot().step()),
                Err(mpsc::TrySendError::Full(_)) => {}
                Err(mpsc::TrySendError::Disconnected(_)) => self.recording = None,
            }
        }
        player.filming.is_recording = self.recording.is_some();
    }

    /// Reports the outcome of each file that has been finished.
    pub fn take_messages(&mut self, filming: &mut Filming) -> Vec<Notification> {
        let finished: Vec<_> = self.writing.extract_if(.., |thread| thread.is_finished()).map(join).collect();
        let is_film =
            |path: &&PathBuf| filming.formats.iter().any(|format| path.extension() == Some(format.as_ref()));
        filming.written = finished.iter().flatten().rfind(is_film).cloned().or(filming.written.take());
        finished.into_iter().map(describe_outcome).collect()
    }

    /// Waits for every file, and reports the outcome of the last.
    pub fn finish(mut self) -> Option<Notification> {
        let _hold = Hold::new();
        self.recording = None;
        self.writing.into_iter().map(join).collect::<Vec<_>>().pop().map(describe_outcome)
    }
}

fn join(thread: JoinHandle<Result<PathBuf>>) -> Result<PathBuf> {
    thread.join().ok().context("the picture could not be encoded").flatten()
}

fn describe_outcome(written: Result<PathBuf>) -> Notification {
    match written {
        Ok(path) => Notification::wrote(&path),
        Err(error) => Notification::Problem(format!("{error:#}")),
    }
}

/// Claims an unused file name, calls `write` to fill the file, and returns the name.
fn write_unused(stem: &Path, extension: &str, write: impl FnOnce(&Claim) -> Result<()>) -> Result<PathBuf> {
    let claim = Claim::unused(stem, extension)?;
    write(&claim).map(|()| claim.name().to_owned())
}

fn write_sound(samples: &[f32], stem: &Path) -> Result<PathBuf> {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: Waveform::SAMPLES_PER_SECOND,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, format)?;
    samples.iter().try_for_each(|sample| writer.write_sample((sample * f32::from(i16::MAX)) as i16))?;
    writer.finalize()?;
    write_unused(stem, "wav", |claim| Ok(claim.write(|to| to.write_all(bytes.get_ref()))?))
}
