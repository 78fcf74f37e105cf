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

/// Renders scenes of equal height into one picture, from left to right.
pub(crate) fn side_by_side(scenes: &[Scene]) -> Picture {
    Picture::side_by_side(&scenes.iter().map(render).collect::<Vec<_>>())
}

pub(crate) fn write_png(claim: &Claim, picture: &Picture) -> Result<()> {
    // Encode first and write afterwards, so that a closed pipe can still be recognised from the error.
    let mut bytes = Vec::new();
    nullwell_render_soft::write_png(picture, &mut bytes)?;
    Ok(claim.write(|to| to.write_all(&bytes))?)
}

/// A GIF that is built up in an anonymous temporary file until it is written.
pub(crate) struct GifDraft {
    /// The GIF so far, without its trailer byte.
    file: File,
    gif: Option<Gif<Vec<u8>>>,
}

impl GifDraft {
    pub fn new() -> Result<Self> {
        Ok(Self { file: tempfile::tempfile().context("cannot make a draft of the GIF")?, gif: None })
    }

    /// Continues the GIF whose `frames` are at the start of the file at `path`.
    pub fn continuing(path: &Path, frames: Prefix) -> Result<Self> {
        let mut film = Self::new()?;
        io::copy(&mut File::open(path)?.take(frames.bytes), &mut film.file)?;
        Ok(film)
    }

    /// Adds a frame that shows for `seconds`. All frames must have the same size.
    pub fn add(&mut self, frame: &Picture, seconds: f64) -> Result<()> {
        let gif = match &mut self.gif {
            Some(gif) => gif,
            None => {
                let gif = self.gif.insert(Gif::new(Vec::new(), frame.width, frame.height)?);
                if self.file.metadata()?.len() > 0 {
                    // The earlier frames have a header already.
                    gif.output().clear();
                }
                gif
            }
        };
        gif.add(frame, seconds)?;
        self.file.seek(SeekFrom::End(0))?;
        Ok(self.file.write_all(&std::mem::take(gif.output()))?)
    }

    /// A fingerprint of the frames so far.
    pub fn so_far(&mut self) -> io::Result<Prefix> {
        self.file.rewind()?;
        Prefix::of(&self.file)
    }

    pub fn write(mut self, claim: &Claim) -> Result<()> {
        /// The byte that ends every GIF.
        const TRAILER: &[u8] = b";";
        self.file.rewind()?;
        Ok(claim.write(|to| io::copy(&mut (&self.file).chain(TRAILER), to).map(drop))?)
    }
}

/// A parser for file names, which refuses the extension of any picture or film format other than `format`.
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
