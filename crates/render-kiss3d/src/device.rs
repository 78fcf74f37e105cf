//! The graphics device, opened for kiss3d.

use kiss3d::context::Context;
use nullwell_core::{Error, Result};
use std::sync::{Arc, OnceLock};

/// What all is drawn in, whatever the window's surface is. It holds colours as they are displayed.
pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// The device's first fault. Left to itself, kiss3d would panic at it.
#[derive(Clone, Default)]
pub(crate) struct Health(Arc<OnceLock<String>>);

impl Health {
    pub fn check(&self) -> Result {
        let in_a_line = |fault: &String| fault.split_whitespace().collect::<Vec<_>>().join(" ");
        self.0.get().map_or(Ok(()), |fault| Err(Error(format!("the graphics device {}", in_a_line(fault)))))
    }
}

/// Finds a device, for this surface if there is one, and has kiss3d use it on this thread.
pub(crate) fn open(instance: wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Health> {
    let wanted = wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
    let adapter = pollster::block_on(instance.request_adapter(&wanted))
        .map_err(|_| Error::new("there is no graphics adapter to draw with"))?;
    // kiss3d builds pipelines that need more than the usual limits, though none of them is used here.
    let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&wanted))
        .map_err(|error| Error::new(error).at("the graphics adapter cannot be used"))?;

    let health = Health::default();
    let (lost, failed) = (health.0.clone(), health.0.clone());
    device.set_device_lost_callback(move |_, cause| _ = lost.set(format!("was lost {cause}")));
    device.on_uncaptured_error(Arc::new(move |error| _ = failed.set(format!("has failed: {error}"))));
    Context::init(instance, device, queue, adapter, FORMAT);
    Ok(health)
}
