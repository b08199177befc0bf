//! Drawing the picture as a cathode-ray tube would, in place of the sharp enlargement.

use egui::Rect;
use pixels::{Pixels, wgpu};

pub struct Crt {
    pipeline: wgpu::RenderPipeline,
    /// The shader's `Tube`.
    uniforms: wgpu::Buffer,
}

type Uniforms = [f32; 8];

impl Crt {
    pub fn new(pixels: &Pixels) -> Self {
        let device = pixels.device();
        let module = &device.create_shader_module(wgpu::include_wgsl!("crt.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(pixels.surface_texture_format().into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let uniforms = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<Uniforms>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { pipeline, uniforms }
    }

    /// `place` is in the pixels of a surface of the size `surface`.
    pub fn draw(
        &self,
        pixels: &Pixels,
        pass: &mut wgpu::RenderPass,
        place: Rect,
        surface: [u32; 2],
        is_television: bool,
    ) {
        let uniforms: Uniforms = [
            place.left(),
            place.top(),
            place.width(),
            place.height(),
            surface[0] as f32,
            surface[1] as f32,
            f32::from(is_television),
            f32::from(pixels.surface_texture_format().is_srgb()),
        ];
        let bytes = uniforms.map(f32::to_ne_bytes);
        pixels
            .queue()
            .write_buffer(&self.uniforms, 0, bytes.as_flattened());
        // The picture's texture is replaced whenever the border changes, so it is bound afresh.
        let picture = pixels.texture().create_view(&Default::default());
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        let bindings = pixels
            .device()
            .create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.pipeline.get_bind_group_layout(0),
                entries: &[
                    entry(0, self.uniforms.as_entire_binding()),
                    entry(1, wgpu::BindingResource::TextureView(&picture)),
                ],
            });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..4, 0..1);
    }
}
