//! What egui draws over a scene: its captions, and then the panels.

use crate::copy::pass_over;
use crate::device::FORMAT;
use kiss3d::context::Context;
use nullwell_core::Color;
use nullwell_scene::egui::{self, Color32, FontId, LayerId, Pos2, RawInput, Rect, vec2};
use nullwell_scene::{Caption, Scene, Vec2, Viewport};
use std::time::Instant;

pub(crate) struct PanelLayer {
    context: egui::Context,
    renderer: egui_wgpu::Renderer,
    is_in_pass: bool,
    /// When the panels next need a repaint, even if nothing happens.
    due: Option<Instant>,
}

impl PanelLayer {
    pub fn new(context: egui::Context) -> Self {
        let renderer = egui_wgpu::Renderer::new(&Context::get().device, FORMAT, Default::default());
        Self { context, renderer, is_in_pass: false, due: None }
    }

    pub fn is_due(&self) -> bool {
        self.due.is_some_and(|due| due <= Instant::now())
    }

    /// The context, in a pass that starts with this input unless it has started already.
    pub fn pass(&mut self, input: impl FnOnce() -> RawInput) -> &egui::Context {
        if !std::mem::replace(&mut self.is_in_pass, true) {
            self.context.begin_pass(input());
        }
        &self.context
    }

    /// Ends the pass, draws it over the picture, and returns egui's requests to the platform.
    pub fn draw_on(&mut self, picture: &wgpu::TextureView) -> egui::PlatformOutput {
        self.is_in_pass = false;
        let mut output = self.context.end_pass();
        let gpu = Context::get();
        let delay = output.viewport_output.get(&egui::ViewportId::ROOT).map(|window| window.repaint_delay);
        self.due = delay.and_then(|delay| Instant::now().checked_add(delay));
        for (id, changes) in &output.textures_delta.set {
            changes
                .iter()
                .for_each(|change| self.renderer.update_texture(&gpu.device, &gpu.queue, *id, change));
        }
        let freed: Vec<_> = output.textures_delta.free.iter().copied().collect();
        output.textures_delta.clear();

        let size = picture.texture().size();
        let pixels_per_point = output.pixels_per_point;
        let screen =
            egui_wgpu::ScreenDescriptor { size_in_pixels: [size.width, size.height], pixels_per_point };
        let meshes = self.context.tessellate(output.shapes, pixels_per_point);
        let mut encoder = gpu.create_command_encoder(None);
        self.renderer.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &meshes, &screen);
        self.renderer.render(&mut pass_over(&mut encoder, picture), &meshes, &screen);
        gpu.submit([encoder.finish()]);
        freed.iter().for_each(|id| self.renderer.free_texture(id));
        output.platform_output
    }
}

/// The input of panels that have no window.
pub(crate) fn offscreen_input(viewport: Viewport) -> RawInput {
    let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, viewport.size().to_array().into()));
    RawInput { screen_rect, ..RawInput::default() }
}

fn color_of(Color([red, green, blue]): Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// Draws the captions of the scene at this index in a row of scenes.
pub(crate) fn captions(context: &egui::Context, scene: &Scene, place: u32) {
    let corner = Vec2::X * (place * scene.projection.viewport.width) as f32;
    let painter = context.layer_painter(LayerId::background());
    let scale = scene.projection.viewport.scale;
    for caption in scene.captions() {
        let color = color_of(caption.color);
        let size = caption.size / scale;
        let words = painter.layout_no_wrap(caption.text.to_owned(), FontId::proportional(size), color);
        let left = corner + Vec2::new(caption.left(words.size().x * scale), caption.middle.y);
        let middle = Pos2::from((left / scale).to_array()) + vec2(words.size().x / 2.0, 0.0);
        if caption.has_plate {
            let plate = Rect::from_center_size(
                middle,
                vec2(words.size().x + Caption::PLATE_PADDING * size, caption.room.y / scale),
            );
            painter.rect_filled(
                plate,
                Caption::PLATE_ROUNDING * size,
                color_of(caption.plate).gamma_multiply(Caption::PLATE_OPACITY),
            );
        }
        painter.galley(middle - words.size() / 2.0, words, color);
    }
}
