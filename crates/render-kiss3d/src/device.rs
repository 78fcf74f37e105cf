//! The graphics device, opened for kiss3d.

use crate::health::Health;
use kiss3d::context::Context;
use nullwell_core::{Error, Result};
use std::sync::Arc;

/// The format that everything is drawn in, whatever the window's surface is. It holds colours as they are displayed.
pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(crate) fn no_adapter() -> Error {
    Error::new("there is no graphics adapter to draw with")
}

/// Finds a device, for this surface if there is one, and makes kiss3d use it on this thread.
pub(crate) fn open(instance: wgpu::Instance, surface: Option<&wgpu::Surface>, health: &Health) -> Result {
    let wanted = wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
    let adapter = pollster::block_on(instance.request_adapter(&wanted)).map_err(|_| no_adapter())?;
    // kiss3d builds pipelines that need more than the usual limits, though none of them is used here.
    let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&wanted))
        .map_err(|error| Error::new(error).at("the graphics adapter cannot be used"))?;

    let (lost, failed) = (health.clone(), health.clone());
    device
        .set_device_lost_callback(move |_, cause| lost.fail(format!("the graphics device was lost {cause}")));
    device.on_uncaptured_error(Arc::new(move |error| {
        failed.fail(format!("the graphics device has failed: {error}"))
    }));
    Context::init(instance, device, queue, adapter, FORMAT);
    Ok(())
}
