//! Pictures as PNG and GIF.

use image::ImageEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use nullwell_core::{Error, Result};
use nullwell_scene::Picture;
use std::io::Write;

/// Writes a picture as a PNG.
pub fn write_png(picture: &Picture, mut to: impl Write) -> Result {
    PngEncoder::new_with_quality(&mut to, CompressionType::Default, FilterType::Adaptive)
        .write_image(&picture.rgb, picture.width, picture.height, image::ExtendedColorType::Rgb8)
        .map_err(Error::new)?;
    to.flush().map_err(Error::new)
}

/// A looping GIF that is being written, a frame at a time.
pub struct Gif<W: Write> {
    encoder: gif::Encoder<W>,
    size: [u16; 2],
    /// The intended duration of the frames so far minus their actual duration, in hundredths of a second.
    delay_error: f64,
    /// The colour that each pixel shows after the frames so far.
    shown: Vec<Option<[u8; 3]>>,
}

impl<W: Write> Gif<W> {
    /// Viewers slow down any frame that is shorter than this many hundredths of a second.
    const MIN_DELAY: f64 = 2.0;

    /// Starts a GIF whose frames have this size.
    pub fn new(to: W, width: u32, height: u32) -> Result<Self> {
        let side = |pixels| {
            u16::try_from(pixels).map_err(|_| Error(format!("a GIF cannot be {pixels} pixels across")))
        };
        let size = [side(width)?, side(height)?];
        let mut encoder = gif::Encoder::new(to, size[0], size[1], &[]).map_err(Error::new)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::new)?;
        Ok(Self { encoder, size, delay_error: 0.0, shown: vec![None; width as usize * height as usize] })
    }

    /// Adds a frame that shows for this many seconds.
    pub fn add(&mut self, picture: &Picture, seconds: f64) -> Result {
        let [width, height] = self.size;
        if [picture.width, picture.height] != self.size.map(u32::from) {
            return Err(Error(format!("a frame of this GIF must be {width}x{height} pixels")));
        }
        let (palette, indices) =
            crate::lossy::encode(picture.rgb.as_chunks().0, width.into(), &mut self.shown);
        let mut frame =
            gif::Frame::from_palette_pixels(width, height, indices, palette, Some(crate::palette::UNCHANGED));
        frame.dispose = gif::DisposalMethod::Keep;

        let due = self.delay_error + 100.0 * seconds;
        frame.delay = due.round().max(Self::MIN_DELAY) as u16;
        self.delay_error = (due - f64::from(frame.delay)).max(-1.0);
        self.encoder.write_frame(&frame).map_err(Error::new)
    }

    /// The underlying writer.
    pub fn output(&mut self) -> &mut W {
        self.encoder.get_mut()
    }

    /// Ends the file.
    pub fn finish(self) -> Result {
        self.encoder.into_inner().map_err(Error::new)?.flush().map_err(Error::new)
    }
}
