//! Draws scenes on the CPU, with no display or driver: into a [`Picture`], PNG and GIF files, and
//! the live [`Terminal`].

mod files;
mod lossy;
mod palette;
mod raster;
mod terminal;
mod text;

pub use files::{Gif, write_png};
pub use terminal::Terminal;
pub use text::add_band;

use nullwell_scene::{Picture, Scene};

/// The picture of a scene, with its captions, at the size of its viewport.
pub fn render(scene: &Scene) -> Picture {
    let mut picture = raster::rasterise(&scene.lower(), scene.projection.viewport);
    scene.captions().iter().for_each(|caption| text::write(&mut picture, caption));
    picture
}
