//! The machine's picture as `pixels` scales it.
//!
//! `pixels` can only centre the picture in an area of the window's size. So it draws into a texture
//! of that size, from which egui takes the picture to its place between the panes.

use egui::epaint::Primitive;
use egui::{ClippedPrimitive, Mesh, Pos2, Rect, Vec2};
use egui_wgpu::Renderer;
use pixels::{Pixels, ScalingMode, wgpu};
use winit::dpi::PhysicalSize;

use super::{PICTURE, Scene};

/// egui takes colours as they are, without regard to gamma.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub window: PhysicalSize<u32>,
    image: [u32; 2],
    /// Set if each of the machine's pixels takes a whole number of the screen's, and needs no smoothing.
    is_exact: bool,
}

pub struct Enlargement {
    pub layout: Layout,
    view: wgpu::TextureView,
    /// Where the picture is in the texture, in texture coordinates from 0 to 1.
    picture: Rect,
}

fn picture_mesh(primitives: &mut [ClippedPrimitive]) -> Option<&mut Mesh> {
    primitives
        .iter_mut()
        .find_map(|clipped| match &mut clipped.primitive {
            Primitive::Mesh(mesh) if mesh.texture_id == PICTURE => Some(mesh),
            _ => None,
        })
}

/// Stops egui from drawing the picture, and gives the picture's place in pixels.
pub fn take_picture(scene: &mut Scene) -> Option<Rect> {
    let mesh = picture_mesh(scene.primitives)?;
    let place = mesh.calc_bounds() * scene.pixels_per_point;
    // The vertices stay, in case the GPU fails and the scene is drawn again in software.
    mesh.indices.fill(0);
    Some(place)
}

impl Layout {
    pub fn of(window: PhysicalSize<u32>, scene: &mut Scene) -> Self {
        let image = scene.image.size.map(|side| side as u32);
        let width = picture_mesh(scene.primitives).map_or(0.0, |mesh| {
            mesh.calc_bounds().width() * scene.pixels_per_point
        });
        // In a smaller window, scaling by a whole number would crop the picture.
        let holds_picture = window.width >= image[0] && window.height >= image[1];
        Self {
            window,
            image,
            is_exact: holds_picture && (width.round() as u32).is_multiple_of(image[0] / 2),
        }
    }
}

impl Enlargement {
    /// Also resizes the window's surface and the buffer of `pixels` to fit `layout`.
    pub fn new(
        layout: Layout,
        pixels: &mut Pixels,
        renderer: &mut Renderer,
    ) -> Result<Self, pixels::TextureError> {
        let PhysicalSize { width, height } = layout.window;
        let (mode, filter) = match layout.is_exact {
            true => (ScalingMode::PixelPerfect, wgpu::FilterMode::Nearest),
            false => (ScalingMode::Fill, wgpu::FilterMode::Linear),
        };
        let [image_width, image_height] = layout.image;
        let buffer = pixels.context().texture_extent;
        if [buffer.width, buffer.height] != layout.image {
            pixels.resize_buffer(image_width, image_height)?;
        }
        pixels.set_scaling_mode(mode);
        pixels.resize_surface(width, height)?;
        let texture = pixels.device().create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width,
                height,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let view = texture.create_view(&wgpu::TextureViewDescriptor::default());
        renderer.update_egui_texture_from_wgpu_texture(pixels.device(), &view, filter, PICTURE);

        let (left, top, picture_width, picture_height) =
            pixels.context().scaling_renderer.clip_rect();
        // In an odd width, `pixels` starts the picture one column into its clipping rectangle, and
        // so leaves the border's last column black.
        let left = left + width % 2 * u32::from(layout.is_exact);
        let part = |x: u32, y: u32| Vec2::new(x as f32 / width as f32, y as f32 / height as f32);
        Ok(Self {
            layout,
            view,
            picture: Rect::from_min_size(
                Pos2::ZERO + part(left, top),
                part(picture_width, picture_height),
            ),
        })
    }

    /// Makes egui's mesh of the picture take just the picture from the texture.
    pub fn crop(&self, primitives: &mut [ClippedPrimitive]) {
        for vertex in picture_mesh(primitives)
            .into_iter()
            .flat_map(|mesh| &mut mesh.vertices)
        {
            vertex.uv = self.picture.lerp_inside(vertex.uv.to_vec2());
        }
    }

    pub fn draw(&self, pixels: &Pixels, encoder: &mut wgpu::CommandEncoder) {
        pixels
            .context()
            .scaling_renderer
            .render(encoder, &self.view);
    }
}
