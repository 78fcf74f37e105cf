//! `--png` and `--gif`: a run's pictures, drawn on the CPU.

use crate::output::images::{Film, named_for, side_by_side, write_png};
use crate::output::{self, Outputs, Prefix};
use anyhow::{Context, Result, bail, ensure};
use nullwell_core::Snapshot;
use nullwell_model::Wells;
use nullwell_scene::{Camera, Picture, Scene, Shot, View, Viewport};
use nullwell_script::Looks;
use nullwell_session::Family;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;
const PNG_SIZE: Viewport = Viewport::new(1280, 720);
const GIF_SIZE: Viewport = Viewport::new(640, 360);
/// Frames that stand for more time than this play as a time-lapse.
const LONGEST_FRAME_SECONDS: f64 = 0.1;

/// The options for pictures.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Pictures")]
pub(crate) struct Pictures {
    /// Draw the last step
    #[arg(long, value_name = "FILE.png", value_parser = named_for("png"))]
    png: Option<PathBuf>,

    /// Film the run
    #[arg(long, value_name = "FILE.gif", value_parser = named_for("gif"))]
    gif: Option<PathBuf>,

    /// Steps between the GIF's frames [default: 3]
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

    /// In pixels [default: 1280x720 for a PNG, 640x360 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Viewport>,
}

fn parse_zoom(text: &str) -> Result<f32> {
    let (least, most) = Camera::ZOOMS.into_inner();
    let zoom = text.parse().ok().filter(|zoom| Camera::ZOOMS.contains(zoom));
    zoom.with_context(|| format!("expected a number from {least} to {most}"))
}

fn parse_size(text: &str) -> Result<Viewport> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some((width.trim().parse().ok()?, height.trim().parse().ok()?)));
    let (width, height) = sides.context("expected a width and a height, such as 1280x720")?;
    let (least, most) = SIDES.into_inner();
    ensure!(
        SIDES.contains(&width) && SIDES.contains(&height),
        "each side must be from {least} to {most} pixels"
    );
    // A large picture is the same picture, finer: its lines and letters grow with it.
    let scale = (PNG_SIZE.size().recip() * Viewport::new(width, height).size()).min_element().max(1.0);
    Ok(Viewport { width, height, scale })
}

impl Pictures {
    /// The files that it writes.
    pub fn outputs(&self) -> impl Iterator<Item = &PathBuf> + Clone {
        self.png.iter().chain(&self.gif)
    }

    /// Gets ready to draw a run. If it goes on from an `earlier` part whose film is still in the file, and
    /// was framed alike, it adds to that.
    pub fn start<'a>(
        &'a self,
        family: &Family,
        outputs: &'a Outputs,
        earlier: Option<FilmSoFar>,
    ) -> Result<Studio<'a>> {
        let every = self.every.unwrap_or(3);
        let camera = Camera { view: self.view.unwrap_or(family.camera().view), ..family.camera() };
        let file = self.gif.as_ref().and_then(|name| outputs.get(name).file());
        let mut earlier = earlier.zip(file).filter(|(earlier, file)| earlier.frames.starts(file));
        if earlier.take_if(|(earlier, _)| earlier.framing != self.framing()).is_some() {
            self.keep_film(outputs)?;
        }
        let film = match &earlier {
            Some((earlier, file)) => Some(Film::continuing(file, earlier.frames)?),
            None => self.gif.as_ref().map(|_| Film::new()).transpose()?,
        };
        let step = family.timeline().snapshot().step();
        Ok(Studio {
            options: self,
            outputs,
            sets: [(); 2].map(|()| (camera, Looks::default())),
            film,
            every: every.into(),
            frame_seconds: (f64::from(every) / family.pace).min(LONGEST_FRAME_SECONDS),
            next_frame: earlier.map_or(step, |(earlier, _)| earlier.next_frame),
            has_followed: false,
        })
    }

    /// Copies aside the film that is in its file, if there is one, since this run cannot add to it.
    pub fn keep_film(&self, outputs: &Outputs) -> Result<()> {
        let file = self.gif.as_ref().and_then(|name| outputs.get(name).file());
        if let Some(file) = file.filter(|file| file.exists()) {
            let aside = crate::output::aside::copy_aside(file)?;
            crate::output::say(format_args!(
                "the film so far cannot be added to, and is now in {}",
                aside.display()
            ));
        }
        Ok(())
    }

    fn framing(&self) -> String {
        let size = self.size.map(|size| (size.width, size.height));
        serde_json::json!([self.every, self.view, self.follow, self.zoom, size]).to_string()
    }
}

/// How far a film had come when its run was saved.
#[derive(Serialize, Deserialize)]
pub(crate) struct FilmSoFar {
    frames: Prefix,
    framing: String,
    next_frame: u64,
}

/// Draws the pictures of one run, or of two side by side. No file is touched until it finishes.
pub(crate) struct Studio<'a> {
    options: &'a Pictures,
    outputs: &'a Outputs,
    /// For each run.
    sets: [(Camera, Looks); 2],
    film: Option<Film>,
    every: u64,
    frame_seconds: f64,
    /// The step of the film's next frame.
    next_frame: u64,
    has_followed: bool,
}

impl Studio<'_> {
    /// Takes in the start of the runs, and then each step.
    pub fn see(&mut self, snapshots: &[&Snapshot]) -> Result<()> {
        if self.film.is_some() && snapshots[0].step() >= self.next_frame {
            let frame = self.draw(snapshots, GIF_SIZE)?;
            self.film.iter_mut().try_for_each(|film| film.add(&frame, self.frame_seconds))?;
            self.next_frame = snapshots[0].step() + self.every;
        }
        Ok(())
    }

    pub fn film_so_far(&mut self) -> Option<FilmSoFar> {
        let frames = self.film.as_mut()?.so_far().ok()?;
        Some(FilmSoFar { frames, framing: self.options.framing(), next_frame: self.next_frame })
    }

    /// Writes the files.
    pub fn finish(mut self, last: &[&Snapshot]) -> Result<()> {
        if let Some((film, name)) = self.film.take().zip(self.options.gif.as_ref()) {
            film.write(self.outputs.get(name))?;
        }
        if let Some(name) = &self.options.png {
            write_png(self.outputs.get(name), &self.draw(last, PNG_SIZE)?)?;
        }
        if let Some(rank) =
            self.options.follow.filter(|_| !self.has_followed && self.options.outputs().count() > 0)
        {
            output::say(format_args!("there was no Well #{rank} to follow"));
        }
        Ok(())
    }

    /// The snapshots as the options frame them. They share the size that is given, or each has `size`.
    fn draw(&mut self, snapshots: &[&Snapshot], size: Viewport) -> Result<Picture> {
        let (count, mut scenes) = (snapshots.len() as u32, Vec::new());
        for (place, (snapshot, (camera, looks))) in (0..).zip(snapshots.iter().zip(&mut self.sets)) {
            let wells = snapshot.read::<Wells>();
            if let Some(well) = self.options.follow.and_then(|rank| wells.with_rank(rank)) {
                camera.follow(well.at);
                self.has_followed = true;
            }
            let viewport = self
                .options
                .size
                .map_or(size, |whole| Viewport { width: (whole.width + place) / count, ..whole });
            let camera = Camera { zoom: self.options.zoom.unwrap_or(camera.zoom), ..*camera };
            scenes.push(Scene::compose(&Shot {
                camera,
                ..Shot::new(snapshot, looks.rules(snapshot), viewport)
            }));
            if let Some(failed) = looks.take_failures().first() {
                bail!("{}", failed.message);
            }
        }
        Ok(side_by_side(&scenes))
    }
}
