//! Nullwell's window. kiss3d owns the window, the device and egui; one custom renderer draws a
//! scene's triangles in two calls.

mod input;
mod overlay;
mod rasteriser;

use kiss3d::post_processing::Tonemap;
use kiss3d::window::{CanvasSetup, NumSamples, Window};
use nullwell_core::{Error, Result};
use nullwell_scene::{Cursor, Input, Picture, Renderer, Scene, Vec2, Viewport, egui};
use rasteriser::Rasteriser;
use std::panic;

/// Draws scenes on the graphics adapter, in a window or off screen.
pub struct Kiss3d {
    // Dropped before the window, which takes the device with it.
    rasteriser: Rasteriser,
    window: Window,
    pointer: Option<Vec2>,
    typed: input::Typed,
    cursor: Cursor,
    cursor_is_hidden: bool,
}

impl Kiss3d {
    /// Opens a window of so many points, or says in a line why it cannot.
    pub fn open(title: &str, width: u32, height: u32) -> Result<Self> {
        Self::start(|setup| {
            pollster::block_on(Window::new_with_setup(title, width.max(1), height.max(1), setup))
        })
    }

    /// Draws into a picture of so many pixels. It needs an adapter, but no display.
    pub fn offscreen(width: u32, height: u32) -> Result<Self> {
        Self::start(|setup| {
            pollster::block_on(Window::new_headless_with_setup(width.max(1), height.max(1), setup))
        })
    }

    /// Draws a frame with nothing in it: the cost that a scene's is measured against.
    pub fn show_nothing(&mut self) {
        pollster::block_on(self.window.render(None, None, None, None, None, None));
    }

    /// Waits until the adapter has finished all that it was given.
    pub fn finish(&self) -> Result {
        let device = kiss3d::context::Context::get().device;
        device.poll(wgpu::PollType::wait_indefinitely()).map(drop).map_err(Error::new)
    }

    fn draw(&mut self, scenes: &[&Scene]) {
        let lowered: Vec<_> = scenes.iter().map(|scene| (scene.lower(), scene.projection.viewport)).collect();
        let [red, green, blue] = lowered[0].0.background.to_array();
        self.window.set_background_color(kiss3d::color::Color::new(red, green, blue, 1.0));
        self.rasteriser.load(&lowered);

        // kiss3d cannot reshape the system's pointer, so that is hidden and another is drawn.
        let reshaped =
            self.pointer.filter(|_| self.cursor != Cursor::Arrow && !self.window.is_egui_capturing_mouse());
        if std::mem::replace(&mut self.cursor_is_hidden, reshaped.is_some()) != reshaped.is_some() {
            self.window.hide_cursor(reshaped.is_some());
        }
        let (cursor, scale) = (self.cursor, lowered[0].1.scale);
        self.window.draw_ui(|context| {
            (0..).zip(scenes).for_each(|(place, scene)| overlay::captions(context, scene, place));
            if let Some(pixel) = reshaped {
                overlay::cursor(context, cursor, pixel / scale);
            }
        });
        pollster::block_on(self.window.render(None, None, None, None, Some(&mut self.rasteriser), None));
    }

    fn start(open: impl FnOnce(CanvasSetup) -> Window + panic::UnwindSafe) -> Result<Self> {
        // kiss3d has no other way to refuse than to panic.
        let hook = panic::take_hook();
        panic::set_hook(Box::new(|_| {}));
        let opened =
            panic::catch_unwind(|| open(CanvasSetup { samples: NumSamples::One, ..Default::default() }));
        panic::set_hook(hook);
        let mut window = opened.map_err(|panic| refusal(&*panic))?;

        window.set_shadows_enabled(false);
        window.set_tonemap(Tonemap::None);
        window.rebind_close_key(None);
        Ok(Self {
            rasteriser: Rasteriser::default(),
            window,
            pointer: None,
            typed: input::Typed::default(),
            cursor: Cursor::Arrow,
            cursor_is_hidden: false,
        })
    }
}

fn refusal(panic: &dyn std::any::Any) -> Error {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    let text = text.unwrap_or_default().lines().next().unwrap_or_default();
    Error(match text.to_lowercase() {
        lower if lower.contains("event loop") => "there is no display to open a window on".into(),
        lower if lower.contains("adapter") => "there is no graphics adapter to draw with".into(),
        _ => format!("the window cannot be opened: {text}"),
    })
}

impl Renderer for Kiss3d {
    fn input(&mut self) -> Result<Input> {
        let window = &self.window;
        let viewport =
            Viewport { width: window.width(), height: window.height(), scale: window.scale_factor() as f32 };
        Ok(input::read(window, viewport, &mut self.pointer, &mut self.typed))
    }

    fn show(&mut self, scene: &Scene) -> Result {
        self.draw(&[scene]);
        Ok(())
    }

    fn show_both(&mut self, scenes: [&Scene; 2]) -> Result {
        self.draw(&scenes);
        Ok(())
    }

    fn picture(&mut self) -> Picture {
        let image = self.window.snap_image();
        Picture { width: image.width(), height: image.height(), rgb: image.into_raw() }
    }

    fn set_cursor(&mut self, cursor: Cursor) {
        self.cursor = cursor;
    }

    fn panels(&mut self, build: &mut dyn FnMut(&egui::Context)) -> bool {
        self.window.draw_ui(build);
        true
    }
}
