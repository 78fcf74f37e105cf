//! The system's window, and its surface.

use crate::copy::Copier;
use crate::device::{self, no_adapter};
use crate::health::Health;
use crate::input::InputTracker;
use kiss3d::context::Context;
use nullwell_core::{Error, Result};
use nullwell_scene::{Input, Viewport, egui};
use std::sync::Arc;
use std::time::Duration;
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{WindowAttributes, WindowId};

pub(crate) struct Window {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Whether `config` has been applied to the surface.
    is_configured: bool,
    copier: Copier,
    tracker: InputTracker,
    panels: egui_winit::State,
    window: Arc<winit::window::Window>,
    events: EventLoop<()>,
}

/// Gathers events, and opens a window once the system allows it.
#[derive(Default)]
struct Pump {
    wanted: Option<WindowAttributes>,
    opened: Option<Result<winit::window::Window>>,
    events: Vec<WindowEvent>,
}

impl ApplicationHandler for Pump {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.opened = self.wanted.take().map(|wanted| events.create_window(wanted).map_err(open_error));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.events.push(event);
    }
}

fn open_error(cause: impl std::fmt::Display) -> Error {
    Error(format!("the window cannot be opened: {cause}"))
}

impl Window {
    pub fn open(title: &str, points: [u32; 2], panels: &egui::Context, health: &Health) -> Result<Self> {
        let mut events =
            EventLoop::new().map_err(|_| Error::new("there is no display to open a window on"))?;
        let size = winit::dpi::LogicalSize::<u32>::from(points.map(|side| side.max(1)));
        let wanted = WindowAttributes::default().with_title(title).with_inner_size(size);
        let mut pump = Pump { wanted: Some(wanted), ..Pump::default() };
        while pump.opened.is_none()
            && matches!(events.pump_app_events(Some(Duration::ZERO), &mut pump), PumpStatus::Continue)
        {
        }
        let window = Arc::new(pump.opened.unwrap_or_else(|| Err(open_error("the display has gone")))?);

        // OpenGL can draw on a window only if it knows the display from the start.
        let display = Box::new(events.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone()).map_err(|_| no_adapter())?;
        device::open(instance, Some(&surface), health)?;
        let context = Context::get();
        let config = wgpu::SurfaceConfiguration {
            format: best_format(&surface.get_capabilities(&context.adapter).formats)
                .ok_or_else(no_adapter)?,
            present_mode: wgpu::PresentMode::AutoVsync,
            ..surface.get_default_config(&context.adapter, 1, 1).ok_or_else(no_adapter)?
        };
        let scale = window.scale_factor() as f32;
        let side = context.device.limits().max_texture_dimension_2d as usize;
        let panels = egui_winit::State::new(
            panels.clone(),
            egui::ViewportId::ROOT,
            &window,
            Some(scale),
            None,
            Some(side),
        );
        // egui's zoom keys zoom the universe or change its pace instead.
        panels.egui_ctx().options_mut(|options| options.zoom_with_keyboard = false);
        let copier = Copier::for_format(config.format);
        let tracker = InputTracker::default();
        let mut opened =
            Self { surface, config, is_configured: false, copier, tracker, panels, window, events };
        opened.update_size();
        Ok(opened)
    }

    pub fn viewport(&self) -> Viewport {
        Viewport {
            width: self.config.width,
            height: self.config.height,
            scale: self.window.scale_factor() as f32,
        }
    }

    fn update_size(&mut self) {
        let max_side = Context::get().device.limits().max_texture_dimension_2d;
        let size = self.window.inner_size();
        [self.config.width, self.config.height] =
            [size.width, size.height].map(|side| side.clamp(1, max_side));
        self.is_configured = false;
    }

    pub fn take_input(&mut self) -> Input {
        let mut pump = Pump::default();
        let has_gone =
            matches!(self.events.pump_app_events(Some(Duration::ZERO), &mut pump), PumpStatus::Exit(_));
        if pump.events.iter().any(|event| matches!(event, WindowEvent::Resized(_))) {
            self.update_size();
        }
        let is_typing = self.panels.egui_ctx().text_edit_focused();
        // Panels get key presses only while a field is being typed in. Otherwise Tab would give one the focus.
        let is_for_panels = |event: &&WindowEvent| {
            is_typing
                || !matches!(event, WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed())
        };
        pump.events
            .iter()
            .filter(is_for_panels)
            .for_each(|event| _ = self.panels.on_window_event(&self.window, event));

        let input = self.tracker.read(&pump.events, self.viewport());
        let point = input.pointer.map(|pixel| (pixel / input.viewport.scale).to_array().into());
        Input {
            panels_hold_pointer: holds_pointer(self.panels.egui_ctx(), point),
            panels_hold_keys: is_typing,
            closed: input.closed || has_gone,
            is_quiet: pump.events.is_empty() && self.is_configured,
            ..input
        }
    }

    pub fn take_panel_input(&mut self) -> egui::RawInput {
        self.panels.take_egui_input(&self.window)
    }

    /// Shows a picture, and carries out egui's requests, such as a cursor shape or text for the clipboard.
    pub fn present(&mut self, picture: &wgpu::TextureView, platform_output: egui::PlatformOutput) -> Result {
        self.panels.handle_platform_output(&self.window, platform_output);
        let context = Context::get();
        if !std::mem::replace(&mut self.is_configured, true) {
            self.surface.configure(&context.device, &self.config);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                self.copier.copy(picture, &frame.texture.create_view(&Default::default()), 0..u32::MAX);
                context.queue.present(frame);
            }
            CurrentSurfaceTexture::Occluded | CurrentSurfaceTexture::Timeout => {}
            CurrentSurfaceTexture::Outdated => self.update_size(),
            _ => {
                let surface = context.instance.create_surface(self.window.clone());
                self.surface =
                    surface.map_err(|error| Error::new(error).at("the window's surface is lost"))?;
                self.update_size();
            }
        }
        Ok(())
    }
}

/// Prefers eight bits with no conversion, if the surface offers that.
fn best_format(offered: &[TextureFormat]) -> Option<TextureFormat> {
    let rank = |format: &TextureFormat| match format {
        TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm => 0,
        format if format.is_srgb() => 1,
        TextureFormat::Rgb10a2Unorm => 2,
        _ => 3,
    };
    offered.iter().copied().filter(|format| format.required_features().is_empty()).min_by_key(rank)
}

/// Whether the pointer drags in a panel, or is over one and drags nothing else.
fn holds_pointer(panels: &egui::Context, point: Option<egui::Pos2>) -> bool {
    let layer = point.and_then(|point| panels.layer_id_at(point));
    let is_over = layer.is_some_and(|layer| layer.order != egui::Order::Background);
    panels.egui_is_using_pointer() || is_over && !panels.input(|input| input.pointer.any_down())
}

#[cfg(test)]
mod tests {
    use super::TextureFormat::*;
    use super::best_format;

    #[test]
    fn a_deep_surface_is_taken_only_if_there_is_no_other() {
        assert_eq!(best_format(&[Rgba16Float, Rgb10a2Unorm, Bgra8UnormSrgb, Bgra8Unorm]), Some(Bgra8Unorm));
        assert_eq!(best_format(&[Rgba16Float, Rgb10a2Unorm, Bgra8UnormSrgb]), Some(Bgra8UnormSrgb));
        assert_eq!(best_format(&[Rgba16Unorm, Rgba16Float, Rgb10a2Unorm]), Some(Rgb10a2Unorm));
    }
}
