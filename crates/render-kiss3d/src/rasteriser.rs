//! The custom renderer: one pipeline for the skin and one for all marks.

use kiss3d::camera::Camera3d;
use kiss3d::context::Context;
use kiss3d::renderer::Renderer3d;
use kiss3d::resource::RenderContext;
use nullwell_scene::{Batch, Skin, Texture, Triangles, Vec2, Vertex, Viewport};
use wgpu::BufferUsages;

/// Draws one scene, or several side by side.
#[derive(Default)]
pub(crate) struct Rasteriser {
    panes: Vec<Pane>,
}

impl Rasteriser {
    /// Uploads the scenes of the next frame, from left to right.
    pub fn load(&mut self, scenes: &[(Triangles, Viewport)]) {
        self.panes.resize_with(scenes.len(), Pane::new);
        self.panes
            .iter_mut()
            .zip(scenes)
            .for_each(|(pane, (triangles, viewport))| pane.load(triangles, *viewport));
    }
}

struct Pane {
    /// In pixels.
    size: Vec2,
    viewport: wgpu::Buffer,
    skin: Pass,
    marks: Pass,
}

impl Pane {
    fn new() -> Self {
        let context = Context::get();
        let shader = context.device.create_shader_module(wgpu::include_wgsl!("shader.wgsl"));
        let viewport = context.create_buffer_simple(None, 16, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        let atlas = Texture::atlas();
        let blend = wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;
        let skin = Pass::new(pipeline(&shader, "skin", None), &viewport, Skin::SHAPE.cols, Skin::SHAPE.rows);
        let marks = Pass::new(pipeline(&shader, "mark", Some(blend)), &viewport, atlas.width, atlas.height);
        marks.load_texture(atlas);
        Self { size: Vec2::ZERO, viewport, skin, marks }
    }

    fn load(&mut self, triangles: &Triangles, viewport: Viewport) {
        self.size = viewport.size();
        Context::get().write_buffer(&self.viewport, 0, bytemuck::bytes_of(&viewport.size()));
        let Texture { width, height, .. } = triangles.skin_texture;
        if (self.skin.texture.width(), self.skin.texture.height()) != (width, height) {
            self.skin = Pass::new(self.skin.pipeline.clone(), &self.viewport, width, height);
        }
        self.skin.load_texture(&triangles.skin_texture);
        self.skin.load(&triangles.skin);
        self.marks.load(&triangles.marks);
    }
}

impl Renderer3d for Rasteriser {
    fn render(
        &mut self,
        _: usize,
        _: &mut dyn Camera3d,
        target: &mut wgpu::RenderPass<'_>,
        context: &RenderContext,
    ) {
        let whole = Vec2::new(context.viewport_width as f32, context.viewport_height as f32);
        let mut left = 0.0;
        for pane in &self.panes {
            let size = pane.size.min(whole - Vec2::X * left);
            if size.min_element() <= 0.0 {
                break;
            }
            target.set_viewport(left, 0.0, size.x, size.y, 0.0, 1.0);
            left += size.x;
            for pass in [&pane.skin, &pane.marks] {
                target.set_pipeline(&pass.pipeline);
                target.set_bind_group(0, &pass.bindings, &[]);
                target.set_vertex_buffer(0, pass.vertices.slice(..));
                target.set_index_buffer(pass.indices.slice(..), wgpu::IndexFormat::Uint32);
                target.draw_indexed(0..pass.index_count, 0, 0..1);
            }
        }
    }
}

/// One draw call.
struct Pass {
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
    texture: wgpu::Texture,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    index_count: u32,
}

impl Pass {
    fn new(pipeline: wgpu::RenderPipeline, viewport: &wgpu::Buffer, width: u32, height: u32) -> Self {
        let context = Context::get();
        let texture = context.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let sampler = context.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let view = texture.create_view(&Default::default());
        let bindings = context.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: viewport.as_entire_binding() },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 2, resource: wgpu::BindingResource::Sampler(&sampler) },
            ],
        });
        let buffer = |usage| context.create_buffer_simple(None, 1 << 16, usage | BufferUsages::COPY_DST);
        let (vertices, indices) = (buffer(BufferUsages::VERTEX), buffer(BufferUsages::INDEX));
        Self { pipeline, bindings, texture, vertices, indices, index_count: 0 }
    }

    fn load(&mut self, batch: &Batch) {
        // What the adapter cannot hold is left out, from the end.
        let max_bytes = Context::get().device.limits().max_buffer_size as usize;
        let vertices = &batch.vertices[..batch.vertices.len().min(max_bytes / size_of::<Vertex>())];
        let fits = |triangle: &[u32; 3]| triangle.iter().all(|corner| (*corner as usize) < vertices.len());
        let triangles = &batch.triangles[..batch.triangles.partition_point(fits)];
        fill(&mut self.vertices, bytemuck::cast_slice(vertices), max_bytes);
        fill(&mut self.indices, bytemuck::cast_slice(triangles), max_bytes);
        self.index_count = 3 * triangles.len() as u32;
    }

    fn load_texture(&self, image: &Texture) {
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * image.width), ..Default::default() };
        let texels = bytemuck::cast_slice(&image.texels);
        Context::get().queue.write_texture(self.texture.as_image_copy(), texels, layout, self.texture.size());
    }
}

fn fill(buffer: &mut wgpu::Buffer, bytes: &[u8], max_bytes: usize) {
    let context = Context::get();
    if buffer.size() < bytes.len() as u64 {
        *buffer = context.create_buffer_simple(
            None,
            bytes.len().next_power_of_two().min(max_bytes) as u64,
            buffer.usage(),
        );
    }
    context.write_buffer(buffer, 0, bytes);
}

/// A pipeline for one fragment shader. It writes depth only if it does not blend.
fn pipeline(
    shader: &wgpu::ShaderModule,
    fragment: &str,
    blend: Option<wgpu::BlendState>,
) -> wgpu::RenderPipeline {
    let corners = wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Float32x4],
    };
    let target = wgpu::ColorTargetState {
        format: Context::render_format(),
        blend,
        write_mask: wgpu::ColorWrites::ALL,
    };
    Context::get().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: None,
        vertex: wgpu::VertexState {
            module: shader,
            entry_point: Some("corner"),
            buffers: &[Some(corners)],
            compilation_options: Default::default(),
        },
        fragment: Some(wgpu::FragmentState {
            module: shader,
            entry_point: Some(fragment),
            targets: &[Some(target)],
            compilation_options: Default::default(),
        }),
        primitive: Default::default(),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: Context::depth_format(),
            depth_write_enabled: Some(blend.is_none()),
            depth_compare: Some(wgpu::CompareFunction::LessEqual),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
