//! Nullwell's window. kiss3d draws a scene's triangles in two calls, egui lays the panels over them, and the result
//! is copied to the window.
//!
//! kiss3d draws off screen, because its own window has faults that cannot be fixed from outside. It takes the first
//! surface format offered, even a 10-bit or 16-bit one; cannot open on OpenGL; receives events only while it draws;
//! does not report when it is covered; has no clipboard; polls the modifiers; and treats a trackpad as a wheel.

mod copy;
mod device;
mod health;
mod input;
mod overlay;
mod rasteriser;
mod window;

use copy::Flipper;
use health::Health;
use kiss3d::context::Context;
use kiss3d::post_processing::Tonemap;
use kiss3d::window::{CanvasSetup, NumSamples, OffscreenSurface};
use nullwell_core::{Error, Result};
use nullwell_scene::{Cursor, Input, Picture, Renderer, Scene, Viewport, egui};
use overlay::PanelLayer;
use rasteriser::Rasteriser;
use window::Window;

/// Draws scenes on the graphics adapter, in a window or off screen.
pub struct Kiss3d {
    rasteriser: Rasteriser,
    overlay: PanelLayer,
    flipper: Flipper,
    window: Option<Window>,
    health: Health,
    cursor: Cursor,
    /// The last frame, with its panels.
    shown: wgpu::TextureView,
    // Dropped last, since it takes the device with it.
    canvas: OffscreenSurface,
}

impl Kiss3d {
    /// Opens a window of this size in points, or fails with a one-line error.
    pub fn open(title: &str, width: u32, height: u32) -> Result<Self> {
        let health = Health::default();
        let panels = egui::Context::default();
        health.guard(|| {
            let window = Window::open(title, [width, height], &panels, &health)?;
            Ok(Self::start(window.viewport(), Some(window), health.clone(), panels))
        })
    }

    /// Draws into a picture of this size in pixels. It needs an adapter, but no display.
    pub fn offscreen(width: u32, height: u32) -> Result<Self> {
        let health = Health::default();
        health.guard(|| {
            let anywhere = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
            device::open(wgpu::Instance::new(anywhere), None, &health)?;
            Ok(Self::start(Viewport::new(width, height), None, health.clone(), egui::Context::default()))
        })
    }

    fn start(size: Viewport, window: Option<Window>, health: Health, panels: egui::Context) -> Self {
        let setup = CanvasSetup { samples: NumSamples::One, ..Default::default() };
        let mut canvas =
            pollster::block_on(OffscreenSurface::with_setup(size.width.max(1), size.height.max(1), setup));
        canvas.set_shadows_enabled(false);
        canvas.set_tonemap(Tonemap::None);
        let (rasteriser, flipper, cursor) = Default::default();
        let overlay = PanelLayer::new(panels);
        let shown = canvas.output_view();
        Self { rasteriser, overlay, flipper, window, health, cursor, shown, canvas }
    }

    /// Draws an empty frame, as the baseline for measuring a scene's cost.
    pub fn show_nothing(&mut self) {
        pollster::block_on(self.canvas.render(None, None, None, None, None, None));
    }

    /// Waits until the adapter has finished all that it was given.
    pub fn finish(&self) -> Result {
        Context::get().device.poll(wgpu::PollType::wait_indefinitely()).map(drop).map_err(Error::new)
    }

    /// The device that it draws with.
    pub fn device(&self) -> std::sync::Arc<wgpu::Device> {
        Context::get().device
    }

    fn viewport(&self) -> Viewport {
        let offscreen = || Viewport::new(self.canvas.width(), self.canvas.height());
        self.window.as_ref().map_or_else(offscreen, Window::viewport)
    }

    /// The panels' context, within this frame's pass.
    fn pass(&mut self) -> &egui::Context {
        let viewport = self.viewport();
        let window = self.window.as_mut();
        self.overlay
            .pass(|| window.map_or_else(|| overlay::offscreen_input(viewport), Window::take_panel_input))
    }

    fn draw(&mut self, scenes: &[&Scene]) -> Result {
        let lowered: Vec<_> = scenes.iter().map(|scene| (scene.lower(), scene.projection.viewport)).collect();
        let [red, green, blue] = lowered[0].0.background.to_array();
        let viewport = self.viewport();
        self.canvas.resize(viewport.width, viewport.height);
        self.canvas.set_background_color(kiss3d::color::Color::new(red, green, blue, 1.0));
        self.rasteriser.load(&lowered);
        pollster::block_on(self.canvas.render(None, None, None, None, Some(&mut self.rasteriser), None));
        self.shown = self.flipper.flip_negatives(self.canvas.output_view(), scenes);

        let cursor = self.cursor;
        let panels = self.pass();
        (0..).zip(scenes).for_each(|(place, scene)| overlay::captions(panels, scene, place));
        match cursor {
            Cursor::Arrow => {}
            Cursor::Finger => panels.set_cursor_icon(egui::CursorIcon::PointingHand),
            Cursor::Cross => panels.set_cursor_icon(egui::CursorIcon::Crosshair),
        }
        let platform_output = self.overlay.draw_on(&self.shown);
        self.window.as_mut().map_or(Ok(()), |window| window.present(&self.shown, platform_output))
    }
}

impl Renderer for Kiss3d {
    fn input(&mut self) -> Result<Input> {
        let Some(window) = &mut self.window else { return Ok(Input::idle(self.viewport())) };
        let input = self.health.guard(|| Ok(window.take_input()))?;
        Ok(Input { is_quiet: input.is_quiet && !self.overlay.is_due(), ..input })
    }

    fn show(&mut self, scene: &Scene) -> Result {
        self.health.clone().guard(|| self.draw(&[scene]))
    }

    fn show_both(&mut self, scenes: [&Scene; 2]) -> Result {
        self.health.clone().guard(|| self.draw(&scenes))
    }

    fn picture(&mut self) -> Picture {
        self.canvas.window().canvas().copy_texture_to_readback(self.shown.texture());
        let image = self.canvas.snap_image();
        Picture { width: image.width(), height: image.height(), rgb: image.into_raw() }
    }

    fn set_cursor(&mut self, cursor: Cursor) {
        self.cursor = cursor;
    }

    fn panels(&mut self, build: &mut dyn FnMut(&egui::Context)) -> bool {
        // A fault is reported when the frame is shown.
        if let Ok(panels) = self.health.clone().guard(|| Ok(self.pass().clone())) {
            build(&panels);
        }
        true
    }
}
