//! Scenes as PNG and GIF files.

use super::write_file;
use anyhow::{Context, Result};
use nullwell_render_soft::{Gif, render};
use nullwell_scene::{Picture, Scene};
use std::fs::File;
use std::io::{BufWriter, Seek};
use std::path::Path;

/// The pictures of scenes that have one height, from left to right.
pub(crate) fn side_by_side(scenes: &[Scene]) -> Picture {
    let pictures: Vec<_> = scenes.iter().map(render).collect();
    let (height, mut rgb) = (pictures[0].height, Vec::new());
    for row in 0..height as usize {
        for picture in &pictures {
            rgb.extend_from_slice(
                &picture.rgb[3 * row * picture.width as usize..][..3 * picture.width as usize],
            );
        }
    }
    Picture { width: pictures.iter().map(|picture| picture.width).sum(), height, rgb }
}

pub(crate) fn write_png(path: &Path, picture: &Picture) -> Result<()> {
    // Encoded apart from the writing, so that a closed pipe is still known for what it is.
    let mut bytes = Vec::new();
    nullwell_render_soft::write_png(picture, &mut bytes)?;
    write_file(path, |to| Ok(to.write_all(&bytes)?))
}

/// A GIF that grows in a nameless file until it is written.
#[derive(Default)]
pub(crate) struct Film(Option<(Gif<BufWriter<File>>, File)>);

impl Film {
    /// Adds a frame that shows for so many seconds. The first sets the size.
    pub fn add(&mut self, frame: &Picture, seconds: f64) -> Result<()> {
        if self.0.is_none() {
            let reel = tempfile::tempfile().context("cannot make a draft of the GIF")?;
            self.0 = Some((Gif::new(BufWriter::new(reel.try_clone()?), frame.width, frame.height)?, reel));
        }
        Ok(self.0.iter_mut().try_for_each(|(gif, _)| gif.add(frame, seconds))?)
    }

    pub fn write(self, path: &Path) -> Result<()> {
        let (gif, mut reel) = self.0.context("the GIF has no frame")?;
        gif.finish()?;
        reel.rewind()?;
        write_file(path, |to| Ok(std::io::copy(&mut reel, to).map(drop)?))
    }
}
