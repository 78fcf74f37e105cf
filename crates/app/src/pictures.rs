//! `--png`, `--gif` and `--video`: a run's pictures, drawn on the CPU.

use crate::output::images::{GifDraft, named_for, write_png};
use crate::output::video::{self, Video};
use crate::output::{self, Outputs, Prefix};
use crate::picture_renderer::PictureRenderer;
use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use nullwell_core::settings::Assignment;
use nullwell_model::Wells;
use nullwell_scene::{Camera, MapKind, Picture, Time, View, Viewport};
use nullwell_session::{Family, Session};
use nullwell_ui::FrameInputs;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;
pub(crate) const PNG_SIZE: Viewport = Viewport::new(1280, 720);
pub(crate) const GIF_SIZE: Viewport = Viewport::new(480, 270);
/// Frames that cover more time than this play as a time-lapse.
const MAX_FRAME_SECONDS: f64 = 0.1;
/// The highest frame rate of a video, in frames a second.
const MAX_FRAME_RATE: f64 = 60.0;
const MAX_CAPTION_LENGTH: usize = 200;

/// The options for pictures.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Pictures")]
pub(crate) struct Pictures {
    /// Draw the last step
    #[arg(long, value_name = "FILE.png", value_parser = named_for("png"))]
    png: Option<PathBuf>,

    /// Film the run as a GIF
    #[arg(long, value_name = "FILE.gif", value_parser = named_for("gif"))]
    gif: Option<PathBuf>,

    /// Film the run through ffmpeg, as .mp4 or .webm
    #[arg(long, value_name = "FILE.mp4", value_parser = video_name())]
    video: Option<PathBuf>,

    /// A caption to show under the pictures
    #[arg(long, value_name = "TEXT", value_parser = parse_caption)]
    caption: Option<String>,

    /// Show an invisible quantity in false colour, with a legend
    #[arg(long, value_name = "WHAT", value_parser = PossibleValuesParser::new(MapKind::ALL.map(|(_, word, _)| word)))]
    map: Option<String>,

    /// Steps between a film's frames [default: 3 for a GIF, 1 for a video]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    every: Option<u32>,

    /// On the torus, or laid flat [default: the scenario's or the save's]
    #[arg(long, value_name = "3d|2d")]
    view: Option<View>,

    /// Keep the well of this rank in the middle, close up; 1 is the heaviest
    #[arg(long, value_name = "RANK", value_parser = clap::value_parser!(u32).range(1..))]
    follow: Option<u32>,

    /// Enlarge by this much, where 1 shows the whole [default: the scenario's or the save's]
    #[arg(long, value_name = "X", value_parser = parse_zoom)]
    zoom: Option<f32>,

    /// In pixels [default: 1280x720, or 480x270 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Viewport>,
}

fn video_name() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new()
        .try_map(|path| video::format_of(&path).map(|_| path).context("end its name in .mp4 or .webm"))
}

fn parse_caption(text: &str) -> Result<String> {
    ensure!(
        text.chars().count() <= MAX_CAPTION_LENGTH,
        "a caption may have at most {MAX_CAPTION_LENGTH} letters"
    );
    Ok(text.replace(char::is_control, " "))
}

fn parse_zoom(text: &str) -> Result<f32> {
    let (min, max) = Camera::ZOOMS.into_inner();
    let zoom = text.parse().ok().filter(|zoom| Camera::ZOOMS.contains(zoom));
    zoom.with_context(|| format!("expected a number from {min} to {max}"))
}

fn parse_size(text: &str) -> Result<Viewport> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some((width.trim().parse().ok()?, height.trim().parse().ok()?)));
    let (width, height) = sides.context("expected a width and a height, such as 1280x720")?;
    let (min, max) = SIDES.into_inner();
    ensure!(
        SIDES.contains(&width) && SIDES.contains(&height),
        "each side must be from {min} to {max} pixels"
    );
    // Lines and text scale with a large picture, so that it is the same picture at a higher resolution.
    let scale = (PNG_SIZE.size().recip() * Viewport::new(width, height).size()).min_element().max(1.0);
    Ok(Viewport { width, height, scale })
}

impl Pictures {
    /// The files that these options write.
    pub fn outputs(&self) -> impl Iterator<Item = &PathBuf> + Clone {
        self.png.iter().chain(&self.gif).chain(&self.video)
    }

    /// Checks that the tools needed are installed, before any work is done.
    pub fn check(&self) -> Result<()> {
        self.video.iter().try_for_each(|_| video::require_ffmpeg())
    }

    pub fn has_video(&self) -> bool {
        self.video.is_some()
    }

    /// Prepares to draw a run. A resumed run appends to the GIF of its `earlier` part, if that is still in the file and
    /// has the same framing.
    pub fn start<'a>(
        &'a self,
        family: &Family,
        outputs: &'a Outputs,
        earlier: Option<GifProgress>,
    ) -> Result<PictureWriter<'a>> {
        let camera = Camera { view: self.view.unwrap_or(family.camera().view), ..family.camera() };
        let file = self.gif.as_ref().and_then(|name| outputs.get(name).file());
        let mut earlier = earlier.zip(file).filter(|(earlier, file)| earlier.frames.starts(file));
        if earlier.take_if(|(earlier, _)| earlier.framing != self.framing()).is_some() {
            self.back_up_gif(outputs)?;
        }
        let film = match &earlier {
            Some((earlier, file)) => Some(GifDraft::continuing(file, earlier.frames)?),
            None => self.gif.as_ref().map(|_| GifDraft::new()).transpose()?,
        };
        let step = family.timeline().snapshot().step();
        let schedule = |every: u32, next_frame| FrameSchedule {
            every: self.every.unwrap_or(every).into(),
            seconds: (f64::from(self.every.unwrap_or(every)) / family.pace).min(MAX_FRAME_SECONDS),
            next_frame,
        };
        Ok(PictureWriter {
            options: self,
            outputs,
            cameras: [camera; 2],
            renderer: PictureRenderer::default(),
            gif: film
                .map(|film| (film, schedule(3, earlier.map_or(step, |(earlier, _)| earlier.next_frame)))),
            video: self.video.as_ref().map(|_| (None, schedule(1, step))),
            has_followed: false,
        })
    }

    /// Backs up any existing GIF, since this run cannot append to it.
    pub fn back_up_gif(&self, outputs: &Outputs) -> Result<()> {
        back_up(self.gif.as_ref(), outputs)
    }

    /// Backs up any existing video, since this run cannot append to it.
    pub fn back_up_video(&self, outputs: &Outputs) -> Result<()> {
        back_up(self.video.as_ref(), outputs)
    }

    fn framing(&self) -> String {
        let Viewport { width, height, .. } = self.size.unwrap_or(GIF_SIZE);
        serde_json::json!([
            self.every,
            self.view,
            self.follow,
            self.zoom,
            width,
            height,
            self.map,
            self.caption
        ])
        .to_string()
    }
}

fn back_up(film: Option<&PathBuf>, outputs: &Outputs) -> Result<()> {
    if let Some(file) = film.and_then(|name| outputs.get(name).file()).filter(|file| file.exists()) {
        let aside = output::aside::copy_aside(file)?;
        output::say(format_args!("the film so far cannot be added to, and is now in {}", aside.display()));
    }
    Ok(())
}

/// How far a film had come when its run was saved.
#[derive(Serialize, Deserialize)]
pub(crate) struct GifProgress {
    frames: Prefix,
    framing: String,
    next_frame: u64,
}

/// When a film's frames are due.
#[derive(Clone, Copy)]
struct FrameSchedule {
    every: u64,
    /// How long each frame shows.
    seconds: f64,
    /// The step of the next frame.
    next_frame: u64,
}

impl FrameSchedule {
    /// If a frame is due at `step`, schedules the next one and returns this one's duration.
    fn take(&mut self, step: u64) -> Option<f64> {
        (step >= self.next_frame).then(|| self.next_frame = step + self.every).map(|()| self.seconds)
    }
}

/// Draws the pictures of one run, or of two side by side. No file is touched until it finishes.
pub(crate) struct PictureWriter<'a> {
    options: &'a Pictures,
    outputs: &'a Outputs,
    /// The camera of each run.
    cameras: [Camera; 2],
    renderer: PictureRenderer,
    gif: Option<(GifDraft, FrameSchedule)>,
    /// The encoder starts at the first frame, which sets the video's size.
    video: Option<(Option<Video>, FrameSchedule)>,
    has_followed: bool,
}

impl PictureWriter<'_> {
    /// Adds any film frames that are due. Call it at the start, and after each step.
    pub fn observe(&mut self, session: &Session) -> Result<()> {
        let step = session.timeline().snapshot().step();
        if let Some(seconds) = self.gif.as_mut().and_then(|(_, schedule)| schedule.take(step)) {
            let frame = self.draw(session, GIF_SIZE, None)?;
            self.gif.iter_mut().try_for_each(|(film, _)| film.add(&frame, seconds))?;
        }
        if let Some(seconds) = self.video.as_mut().and_then(|(_, schedule)| schedule.take(step)) {
            let frame = self.draw(session, PNG_SIZE, Some(seconds))?;
            let format = self.options.video.as_deref().and_then(video::format_of).unwrap_or_default();
            if let Some((video, _)) = &mut self.video {
                let video = match video {
                    Some(video) => video,
                    None => video.insert(Video::new(
                        format,
                        [frame.width, frame.height],
                        seconds.recip().min(MAX_FRAME_RATE),
                    )?),
                };
                video.add(&frame, seconds)?;
            }
        }
        Ok(())
    }

    pub fn gif_progress(&mut self) -> Option<GifProgress> {
        let (film, schedule) = self.gif.as_mut()?;
        Some(GifProgress {
            frames: film.so_far().ok()?,
            framing: self.options.framing(),
            next_frame: schedule.next_frame,
        })
    }

    /// Writes the files.
    pub fn finish(mut self, session: &Session) -> Result<()> {
        if let Some(((film, _), name)) = self.gif.take().zip(self.options.gif.as_ref()) {
            film.write(self.outputs.get(name))?;
        }
        if let Some(name) = &self.options.png {
            write_png(self.outputs.get(name), &self.draw(session, PNG_SIZE, None)?)?;
        }
        if let Some(((Some(video), _), name)) = self.video.take().zip(self.options.video.as_ref()) {
            video.write(self.outputs.get(name))?;
        }
        if let Some(rank) =
            self.options.follow.filter(|_| !self.has_followed && self.options.outputs().count() > 0)
        {
            output::say(format_args!("there was no Well #{rank} to follow"));
        }
        Ok(())
    }

    /// Draws the futures as the options frame them: as a still picture or, with `seconds`, as a video's frame. They
    /// share any `--size`. Otherwise each gets `size` in a picture, and they share `size` in a video.
    fn draw(&mut self, session: &Session, size: Viewport, seconds: Option<f64>) -> Result<Picture> {
        let map = Vec::from_iter(
            self.options.map.as_deref().map(|word| Assignment::set("look.map", word, "--map")),
        );
        let seen = session
            .futures()
            .map(|timeline| session.family().looks.over(timeline.snapshot()).with_edits(&map));
        let futures = seen.collect::<Result<Vec<_>, _>>()?;
        for (snapshot, camera) in futures.iter().zip(&mut self.cameras) {
            if let Some(at) =
                self.options.follow.and_then(|rank| Some(snapshot.read::<Wells>().with_rank(rank)?.at))
            {
                camera.follow(at);
                self.has_followed = true;
            }
        }
        let across = if seconds.is_some() { 1 } else { futures.len() as u32 };
        let size = self.options.size.unwrap_or(Viewport { width: across * size.width, ..size });
        let frame_inputs = FrameInputs {
            time: Time::at_step(futures[0].step()),
            futures,
            titles: session.titles(),
            caption: self.options.caption.clone().unwrap_or_default(),
            cameras: self
                .cameras
                .map(|camera| Camera { zoom: self.options.zoom.unwrap_or(camera.zoom), ..camera }),
            pace: None,
        };
        let picture = match seconds {
            Some(seconds) => self.renderer.frame(&frame_inputs, size, seconds),
            None => self.renderer.picture(&frame_inputs, size),
        };
        match self.renderer.failures.first() {
            Some(failure) => bail!("{failure}"),
            None => Ok(picture),
        }
    }
}
