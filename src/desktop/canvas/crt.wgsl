// Scanlines, and a television. The figures were chosen by eye, and model no particular set.

struct Tube {
    // The picture's place on the surface, and the surface's size, in pixels.
    corner: vec2f,
    size: vec2f,
    surface: vec2f,
    // Each of these is 0 or 1.
    is_television: f32,
    is_srgb_surface: f32,
}

@group(0) @binding(0) var<uniform> tube: Tube;
// Each of the machine's lines takes two rows, and a standard pixel takes two columns.
@group(0) @binding(1) var picture: texture_2d<f32>;

const TAU = 6.2831853;
const GAMMA = 2.2;
// How much of the light is missing between two lines.
const SCANLINE_DEPTH = 0.72;
const TELEVISION_DEPTH = 0.6;
// The share of that loss which is made up by a brighter beam.
const MAKE_UP = 0.6;
// How far a television smears brightness and colour, in columns. Its colour signal has less bandwidth.
const LUMA_BLUR = 0.62;
const CHROMA_BLUR = 1.7;
const BLUR_REACH = 4;
const LUMA_WEIGHTS = vec3f(0.299, 0.587, 0.114);
const CURVATURE = vec2f(0.022, 0.032);
// As a share of the picture's height.
const CORNER_RADIUS = 0.025;
const VIGNETTE = 0.17;
const GRILLE_DEPTH = 0.16;

@vertex
fn corners(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let at = tube.corner + tube.size * vec2f(f32(index & 1u), f32(index >> 1u));
    return vec4f((at / tube.surface * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

fn columns_and_lines() -> vec2f {
    return vec2f(textureDimensions(picture)) * vec2f(1.0, 0.5);
}

fn texel(column: f32, line: f32) -> vec3f {
    let at = clamp(vec2f(column, line), vec2f(0.0), columns_and_lines() - 1.0);
    return textureLoad(picture, vec2i(at) * vec2i(1, 2), 0).rgb;
}

fn to_light(signal: vec3f) -> vec3f {
    return pow(max(signal, vec3f(0.0)), vec3f(GAMMA));
}

// The share of a span, centred on `at`, that lies after the nearest whole number.
fn share_after_edge(at: f32, span: f32) -> f32 {
    return saturate((at - round(at)) / span + 0.5);
}

// The beam's brightness at `y` lines down. A cosine has no harmonics to beat against the screen's
// pixels. The shift of half a pixel makes one row bright and one dark when a line has two.
fn beam(y: f32, line_height: f32, depth: f32) -> f32 {
    let gap = 0.5 + 0.5 * cos(TAU * (y + 0.5 / line_height));
    return (1.0 - depth * gap) / (1.0 - 0.5 * MAKE_UP * depth);
}

fn scanlines(pixel: vec2f) -> vec3f {
    let texel_size = tube.size / columns_and_lines();
    let at = pixel / texel_size;
    let edge = round(at);
    let across = share_after_edge(at.x, 1.0 / texel_size.x);
    let signal = mix(
        mix(texel(edge.x - 1.0, edge.y - 1.0), texel(edge.x, edge.y - 1.0), across),
        mix(texel(edge.x - 1.0, edge.y), texel(edge.x, edge.y), across),
        share_after_edge(at.y, 1.0 / texel_size.y),
    );
    // A line of fewer than two pixels has no room for a gap.
    let depth = SCANLINE_DEPTH * smoothstep(1.7, 2.0, texel_size.y);
    return to_light(signal) * beam(at.y, texel_size.y, depth);
}

fn smeared(x: f32, line: f32) -> vec3f {
    var luma = 0.0;
    var chroma = vec3f(0.0);
    var total = vec2f(0.0);
    for (var offset = -BLUR_REACH; offset <= BLUR_REACH; offset++) {
        let column = floor(x) + f32(offset);
        let apart = (column + 0.5 - x) / vec2f(LUMA_BLUR, CHROMA_BLUR);
        let weight = exp(-0.5 * apart * apart);
        let colour = texel(column, line);
        let brightness = dot(colour, LUMA_WEIGHTS);
        luma += weight.x * brightness;
        chroma += weight.y * (colour - brightness);
        total += weight;
    }
    return to_light(luma / total.x + chroma / total.y);
}

fn television(pixel: vec2f) -> vec3f {
    // Both run from -1 to 1. The curve draws the corners in, so none of the picture is lost.
    let straight = pixel / tube.size * 2.0 - 1.0;
    let curved = straight * (1.0 + CURVATURE * straight.yx * straight.yx);
    let at = (curved * 0.5 + 0.5) * columns_and_lines();
    let line_height = tube.size.y / columns_and_lines().y;
    let edge = round(at.y);
    var light = mix(
        smeared(at.x, edge - 1.0),
        smeared(at.x, edge),
        share_after_edge(at.y, max(0.4, 1.0 / line_height)),
    );
    // In a small window, curved lines and the grille would only make moiré, so they fade out.
    light *= beam(at.y, line_height, TELEVISION_DEPTH * smoothstep(1.8, 3.2, line_height));
    let stripes = cos(TAU * (floor(pixel.x) - vec3f(0.0, 1.0, 2.0)) / 3.0);
    light *= 1.0 + GRILLE_DEPTH * smoothstep(2.5, 4.0, line_height) * stripes;
    light *= 1.0 - VIGNETTE * dot(straight, straight);

    let radius = CORNER_RADIUS * tube.size.y;
    let beyond = max((abs(curved) - 1.0) * tube.size * 0.5 + radius, vec2f(0.0));
    return light * smoothstep(0.0, 2.0, radius - length(beyond));
}

@fragment
fn shade(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy - tube.corner;
    var light: vec3f;
    if tube.is_television > 0.5 {
        light = television(pixel);
    } else {
        light = scanlines(pixel);
    }
    // An sRGB surface applies the gamma itself.
    let exponent = mix(1.0 / GAMMA, 1.0, tube.is_srgb_surface);
    return vec4f(pow(saturate(light), vec3f(exponent)), 1.0);
}
