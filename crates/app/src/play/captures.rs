//! Screenshots, recordings and sounds. They are encoded on other threads, so the picture goes on moving.

use crate::exits::Hold;
use crate::output::images::{Film, side_by_side, write_png};
use anyhow::{Context, Result};
use image::{RgbImage, imageops};
use nullwell_core::Snapshot;
use nullwell_files::Claim;
use nullwell_scene::{Picture, Renderer, Scene};
use nullwell_session::{Message, file_stem};
use nullwell_ui::{Capture, Waveform};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_millis(60);
const WIDEST_RECORDING: u32 = 800;

#[derive(Default)]
pub(super) struct Captures {
    /// Where the frames of the recording go, and when the last went.
    recording: Option<(mpsc::SyncSender<(Picture, Instant)>, Instant)>,
    writing: Vec<JoinHandle<Result<PathBuf>>>,
}

impl Captures {
    /// Takes the pictures of a frame that has just been shown, and says whether a recording is under way.
    pub fn answer(
        &mut self,
        asked: Vec<Capture>,
        renderer: &mut dyn Renderer,
        scenes: Vec<Scene>,
        snapshot: &Snapshot,
    ) -> bool {
        for capture in asked {
            let stem = file_stem(snapshot);
            if let Capture::Sound(samples) = capture {
                self.writing.push(std::thread::spawn(move || write_sound(&samples, &stem)));
            } else if capture == Capture::Screenshot {
                let scenes = scenes.clone();
                self.writing.push(std::thread::spawn(move || {
                    write_unused(&stem, "png", |claim| write_png(claim, &side_by_side(&scenes)))
                }));
            } else if self.recording.take().is_none() {
                let (frames, inbox) = mpsc::sync_channel(2);
                self.recording = Some((frames, Instant::now()));
                self.writing.push(std::thread::spawn(move || record(&inbox, &stem)));
            }
        }
        if let Some((frames, last)) = self.recording.as_mut().filter(|(_, last)| last.elapsed() >= FRAME) {
            *last = Instant::now();
            // A frame that the encoder has no time for is dropped, and the one before lasts longer.
            if let Err(mpsc::TrySendError::Disconnected(_)) = frames.try_send((renderer.picture(), *last)) {
                self.recording = None;
            }
        }
        self.recording.is_some()
    }

    /// What has become of the files that have been finished.
    pub fn take_messages(&mut self) -> Vec<Message> {
        self.writing.extract_if(.., |thread| thread.is_finished()).map(outcome).collect()
    }

    /// Waits for every file, and says what became of the last.
    pub fn finish(mut self) -> Option<Message> {
        let _hold = Hold::new();
        self.recording = None;
        self.writing.into_iter().map(outcome).collect::<Vec<_>>().pop()
    }
}

fn outcome(thread: JoinHandle<Result<PathBuf>>) -> Message {
    match thread.join().ok().context("the picture could not be encoded").flatten() {
        Ok(path) => Message::wrote(&path),
        Err(error) => Message::Problem(format!("{error:#}")),
    }
}

/// Has `write` fill a file whose name was not taken, and gives that name.
fn write_unused(stem: &Path, extension: &str, write: impl FnOnce(&Claim) -> Result<()>) -> Result<PathBuf> {
    let claim = Claim::unused(stem, extension)?;
    write(&claim).map(|()| claim.name().to_owned())
}

fn record(frames: &mpsc::Receiver<(Picture, Instant)>, stem: &Path) -> Result<PathBuf> {
    let (mut shown, mut film) =
        (frames.recv().context("the recording ended before its first frame")?, Film::new()?);
    // The window may be resized meanwhile, so every frame is fitted to the first.
    let width = shown.0.width.clamp(1, WIDEST_RECORDING);
    let height = (shown.0.height * width / shown.0.width.max(1)).max(1);
    let mut add = |picture: Picture, lasts: Duration| {
        let image = RgbImage::from_raw(picture.width, picture.height, picture.rgb)
            .context("a frame has the wrong size")?;
        film.add(
            &Picture { width, height, rgb: imageops::thumbnail(&image, width, height).into_raw() },
            lasts.as_secs_f64(),
        )
    };
    for next in frames {
        let (picture, since) = std::mem::replace(&mut shown, next);
        add(picture, shown.1 - since)?;
    }
    add(shown.0, FRAME)?;
    write_unused(stem, "gif", |claim| film.write(claim))
}

fn write_sound(samples: &[f32], stem: &Path) -> Result<PathBuf> {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: Waveform::SAMPLES_A_SECOND,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, format)?;
    samples.iter().try_for_each(|sample| writer.write_sample((sample * f32::from(i16::MAX)) as i16))?;
    writer.finalize()?;
    write_unused(stem, "wav", |claim| Ok(claim.write(|to| to.write_all(bytes.get_ref()))?))
}
