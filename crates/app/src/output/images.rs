//! Scenes as PNG and GIF files.

use super::prefix::Prefix;
use anyhow::{Context, Result, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use nullwell_files::Claim;
use nullwell_render_soft::{Gif, render};
use nullwell_scene::{Picture, Scene};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// The pictures of scenes that have one height, from left to right.
pub(crate) fn side_by_side(scenes: &[Scene]) -> Picture {
    Picture::side_by_side(&scenes.iter().map(render).collect::<Vec<_>>())
}

pub(crate) fn write_png(claim: &Claim, picture: &Picture) -> Result<()> {
    // Encoded apart from the writing, so that a closed pipe is still known for what it is.
    let mut bytes = Vec::new();
    nullwell_render_soft::write_png(picture, &mut bytes)?;
    Ok(claim.write(|to| to.write_all(&bytes))?)
}

/// A GIF that grows in a nameless file until it is written.
pub(crate) struct Film {
    /// All of it but its last byte.
    reel: File,
    gif: Option<Gif<Vec<u8>>>,
}

impl Film {
    pub fn new() -> Result<Self> {
        Ok(Self { reel: tempfile::tempfile().context("cannot make a draft of the GIF")?, gif: None })
    }

    /// One that goes on from the frames with which a file starts.
    pub fn continuing(path: &Path, frames: Prefix) -> Result<Self> {
        let mut film = Self::new()?;
        io::copy(&mut File::open(path)?.take(frames.bytes), &mut film.reel)?;
        Ok(film)
    }

    /// Adds a frame that shows for so many seconds. All have one size.
    pub fn add(&mut self, frame: &Picture, seconds: f64) -> Result<()> {
        let gif = match &mut self.gif {
            Some(gif) => gif,
            None => {
                let gif = self.gif.insert(Gif::new(Vec::new(), frame.width, frame.height)?);
                if self.reel.metadata()?.len() > 0 {
                    // The earlier frames have a header already.
                    gif.output().clear();
                }
                gif
            }
        };
        gif.add(frame, seconds)?;
        self.reel.seek(SeekFrom::End(0))?;
        Ok(self.reel.write_all(&std::mem::take(gif.output()))?)
    }

    /// The frames so far.
    pub fn so_far(&mut self) -> io::Result<Prefix> {
        self.reel.rewind()?;
        Prefix::of(&self.reel)
    }

    pub fn write(mut self, claim: &Claim) -> Result<()> {
        /// The byte that ends every GIF.
        const TRAILER: &[u8] = b";";
        self.reel.rewind()?;
        Ok(claim.write(|to| io::copy(&mut (&self.reel).chain(TRAILER), to).map(drop))?)
    }
}

/// Reads a file's name, and refuses one that promises another kind of picture or film than `format`.
pub(crate) fn named_for(format: &'static str) -> impl TypedValueParser<Value = PathBuf> {
    const FORMATS: [&str; 19] = [
        "apng", "avi", "avif", "bmp", "gif", "heic", "jpeg", "jpg", "m4v", "mkv", "mov", "mp4", "pdf", "png",
        "svg", "tif", "tiff", "webm", "webp",
    ];
    PathBufValueParser::new().try_map(move |path| {
        let promised = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_misleading = promised != format && FORMATS.contains(&promised.as_str());
        let other = super::video::format_of(&path).map_or("", |_| ", or use --video");
        ensure!(
            !is_misleading,
            "it would be a {}, so end its name in .{format}{other}",
            format.to_uppercase()
        );
        Ok(path)
    })
}
