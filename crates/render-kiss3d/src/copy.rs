//! Copies of a finished picture: to a surface of any format, or flipped for a light theme.

use crate::device::FORMAT;
use kiss3d::context::Context;
use nullwell_scene::Scene;
use std::ops::Range;
use wgpu::{TextureFormat, TextureUsages, TextureView};

pub(crate) struct Copier(wgpu::RenderPipeline);

impl Copier {
    /// A copier that preserves the displayed colours on a target of this format.
    pub fn for_format(format: TextureFormat) -> Self {
        let is_linear = format.is_srgb() || format == TextureFormat::Rgba16Float;
        Self::new(format, if is_linear { "decoded" } else { "plain" })
    }

    fn new(format: TextureFormat, fragment: &str) -> Self {
        let context = Context::get();
        let shader = context.device.create_shader_module(wgpu::include_wgsl!("copy.wgsl"));
        Self(context.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: None,
            vertex: wgpu::VertexState {
                module: &shader,
                entry_point: Some("corner"),
                buffers: &[],
                compilation_options: Default::default(),
            },
            fragment: Some(wgpu::FragmentState {
                module: &shader,
                entry_point: Some(fragment),
                targets: &[Some(format.into())],
                compilation_options: Default::default(),
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        }))
    }

    /// Copies these columns, clipped to the target.
    pub fn copy(&self, from: &TextureView, to: &TextureView, columns: Range<u32>) {
        let context = Context::get();
        let size = to.texture().size();
        let bindings = context.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.0.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(from),
            }],
        });
        let [left, right] = [columns.start, columns.end].map(|column| column.min(size.width));
        let mut encoder = context.create_command_encoder(None);
        let mut pass = pass_over(&mut encoder, to);
        pass.set_pipeline(&self.0);
        pass.set_bind_group(0, &bindings, &[]);
        pass.set_scissor_rect(left, 0, right - left, size.height);
        pass.draw(0..3, 0..1);
        drop(pass);
        context.submit([encoder.finish()]);
    }
}

/// A pass that draws over what a target holds.
pub(crate) fn pass_over(encoder: &mut wgpu::CommandEncoder, view: &TextureView) -> wgpu::RenderPass<'static> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
    let color_attachments =
        &[Some(wgpu::RenderPassColorAttachment { view, resolve_target: None, ops, depth_slice: None })];
    encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() })
        .forget_lifetime()
}

fn target(size: wgpu::Extent3d, format: TextureFormat) -> TextureView {
    let texture = Context::get().create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

/// Flips the finished pictures of light themes back from their negatives.
#[derive(Default)]
pub(crate) struct Flipper {
    /// A plain copier and a flipping one.
    copiers: Option<[Copier; 2]>,
    target: Option<TextureView>,
}

impl Flipper {
    /// The picture of a row of scenes, with those that are negatives flipped.
    pub fn flip_negatives(&mut self, picture: TextureView, scenes: &[&Scene]) -> TextureView {
        if scenes.iter().all(|scene| !scene.is_negative) {
            return picture;
        }
        let copiers =
            self.copiers.get_or_insert_with(|| ["plain", "flipped"].map(|name| Copier::new(FORMAT, name)));
        let size = picture.texture().size();
        self.target.take_if(|target| target.texture().size() != size);
        let flipped = self.target.get_or_insert_with(|| target(size, FORMAT));
        for (place, scene) in (0..).zip(scenes) {
            let columns = place * scene.projection.viewport.width..u32::MAX;
            copiers[usize::from(scene.is_negative)].copy(&picture, flipped, columns);
        }
        flipped.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use nullwell_scene::Renderer;

    #[test]
    #[ignore = "needs a graphics adapter"]
    fn a_surface_of_any_depth_displays_the_same_colours() {
        let mut renderer = crate::Kiss3d::offscreen(4, 4).unwrap();
        renderer.canvas.set_background_color(kiss3d::color::Color::new(0.0, 0.22, 1.0, 1.0));
        renderer.show_nothing();
        let picture = renderer.canvas.output_view();
        // Reads a texture's stored values or, for an sRGB texture, its linear light.
        let mut read = |view: &TextureView| {
            renderer.shown = target(view.texture().size(), FORMAT);
            Copier::new(FORMAT, "plain").copy(view, &renderer.shown, 0..4);
            renderer.picture().rgb[..3].to_vec()
        };
        assert_eq!(read(&picture), [0, 128, 255]);
        use TextureFormat::*;
        for (format, green) in
            [(Bgra8Unorm, 128), (Rgb10a2Unorm, 128), (Bgra8UnormSrgb, 55), (Rgba16Float, 55)]
        {
            let surface = target(picture.texture().size(), format);
            Copier::for_format(format).copy(&picture, &surface, 0..4);
            assert_eq!(read(&surface), [0, green, 255], "{format:?}");
        }
    }
}
