//! Films as MP4 and WebM files, encoded by `ffmpeg`.

use anyhow::{Context, Result, bail, ensure};
use nullwell_files::Claim;
use nullwell_scene::Picture;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use tempfile::TempPath;

/// Each extension, with the options that suit its usual codec.
pub(crate) const FORMATS: [(&str, &[&str]); 2] = [
    ("mp4", &["-crf", "20", "-movflags", "+faststart"]),
    ("webm", &["-crf", "30", "-b:v", "0", "-deadline", "realtime", "-cpu-used", "5"]),
];
/// Video players need an even width and height, and this colour format.
const FILTERS: &str = "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p";

/// The video format that a file's extension names, if it is one of [`FORMATS`].
pub(crate) fn format_of(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    FORMATS.into_iter().map(|(format, _)| format).find(|format| extension.eq_ignore_ascii_case(format))
}

pub(crate) fn require_ffmpeg() -> Result<()> {
    let found = Command::new("ffmpeg").arg("-version").stdin(Stdio::null()).output();
    ensure!(found.is_ok(), "a video needs ffmpeg, and there is none on the path; install it, or use --gif");
    Ok(())
}

/// A video that is built up in a temporary file until it is written.
pub(crate) struct Video {
    ffmpeg: Child,
    draft: TempPath,
    error_log: File,
    frames_a_second: f64,
    /// The frames that the pictures so far should have filled, minus the frames written.
    owed: f64,
}

impl Video {
    pub fn new(format: &str, [width, height]: [u32; 2], frames_a_second: f64) -> Result<Self> {
        let draft =
            tempfile::NamedTempFile::new().context("cannot make a draft of the video")?.into_temp_path();
        let error_log = tempfile::tempfile()?;
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.args(["-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgb24"]);
        ffmpeg.args(["-s", &format!("{width}x{height}"), "-r", &frames_a_second.to_string(), "-i", "-"]);
        ffmpeg.args(["-vf", FILTERS, "-colorspace", "bt709"]);
        ffmpeg.args(FORMATS.iter().filter(|(known, _)| *known == format).flat_map(|(_, options)| *options));
        ffmpeg.args(["-f", format]).arg(&draft);
        // Keep interrupts from reaching ffmpeg, so that this process can finish the video cleanly.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut ffmpeg, 0);
        let ffmpeg =
            ffmpeg.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(error_log.try_clone()?).spawn();
        Ok(Self {
            ffmpeg: ffmpeg.context("ffmpeg cannot be started")?,
            draft,
            error_log,
            frames_a_second,
            owed: 0.0,
        })
    }

    /// Adds a picture that shows for `seconds`. It must have the video's size.
    pub fn add(&mut self, picture: &Picture, seconds: f64) -> Result<()> {
        self.owed += seconds * self.frames_a_second;
        let frames = self.owed.round();
        let pipe = self.ffmpeg.stdin.as_mut().context("ffmpeg has stopped")?;
        self.owed -= frames;
        if (0..frames as u32).try_for_each(|_| pipe.write_all(&picture.rgb)).is_err() {
            self.wait()?;
            bail!("ffmpeg stopped before the film was over");
        }
        Ok(())
    }

    fn wait(&mut self) -> Result<()> {
        let status = self.ffmpeg.wait()?;
        let mut said = String::new();
        self.error_log.rewind()?;
        self.error_log.read_to_string(&mut said)?;
        ensure!(status.success(), "ffmpeg failed: {}", said.lines().next().unwrap_or(&status.to_string()));
        Ok(())
    }

    pub fn write(mut self, claim: &Claim) -> Result<()> {
        self.wait()?;
        Ok(claim.write(|to| io::copy(&mut File::open(&self.draft)?, to).map(drop))?)
    }
}

impl Drop for Video {
    fn drop(&mut self) {
        _ = (self.ffmpeg.kill(), self.ffmpeg.wait());
    }
}
