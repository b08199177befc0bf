#version 300 es
// src/desktop/canvas/crt.wgsl in WebGL's language. That file explains each step, and a test compares their figures.
precision highp float;

uniform vec2 size;
uniform bool is_television;
// Each of the machine's lines takes one row.
uniform sampler2D picture;
out vec4 shade;

const float TAU = 6.2831853;
const float GAMMA = 2.2;
const float SCANLINE_DEPTH = 0.72;
const float TELEVISION_DEPTH = 0.6;
const float MAKE_UP = 0.6;
const float LUMA_BLUR = 0.62;
const float CHROMA_BLUR = 1.7;
const int BLUR_REACH = 4;
const vec3 LUMA_WEIGHTS = vec3(0.299, 0.587, 0.114);
const vec2 CURVATURE = vec2(0.022, 0.032);
const float CORNER_RADIUS = 0.025;
const float VIGNETTE = 0.17;
const float GRILLE_DEPTH = 0.16;

vec2 columns_and_lines() {
    return vec2(textureSize(picture, 0));
}

vec3 texel(float column, float line) {
    return texelFetch(picture, ivec2(clamp(vec2(column, line), vec2(0.0), columns_and_lines() - 1.0)), 0).rgb;
}

vec3 to_light(vec3 signal) {
    return pow(max(signal, 0.0), vec3(GAMMA));
}

float share_after_edge(float at, float span) {
    return clamp((at - round(at)) / span + 0.5, 0.0, 1.0);
}

float beam(float y, float line_height, float depth) {
    float gap = 0.5 + 0.5 * cos(TAU * (y + 0.5 / line_height));
    return (1.0 - depth * gap) / (1.0 - 0.5 * MAKE_UP * depth);
}

vec3 scanlines(vec2 pixel) {
    vec2 texel_size = size / columns_and_lines();
    vec2 at = pixel / texel_size;
    vec2 edge = round(at);
    float across = share_after_edge(at.x, 1.0 / texel_size.x);
    vec3 signal = mix(
        mix(texel(edge.x - 1.0, edge.y - 1.0), texel(edge.x, edge.y - 1.0), across),
        mix(texel(edge.x - 1.0, edge.y), texel(edge.x, edge.y), across),
        share_after_edge(at.y, 1.0 / texel_size.y)
    );
    return to_light(signal) * beam(at.y, texel_size.y, SCANLINE_DEPTH * smoothstep(1.7, 2.0, texel_size.y));
}

vec3 smeared(float x, float line) {
    float luma = 0.0;
    vec3 chroma = vec3(0.0);
    vec2 total = vec2(0.0);
    for (int offset = -BLUR_REACH; offset <= BLUR_REACH; offset++) {
        float column = floor(x) + float(offset);
        vec2 apart = (column + 0.5 - x) / vec2(LUMA_BLUR, CHROMA_BLUR);
        vec2 weight = exp(-0.5 * apart * apart);
        vec3 colour = texel(column, line);
        float brightness = dot(colour, LUMA_WEIGHTS);
        luma += weight.x * brightness;
        chroma += weight.y * (colour - brightness);
        total += weight;
    }
    return to_light(luma / total.x + chroma / total.y);
}

vec3 television(vec2 pixel) {
    vec2 straight = pixel / size * 2.0 - 1.0;
    vec2 curved = straight * (1.0 + CURVATURE * straight.yx * straight.yx);
    vec2 at = (curved * 0.5 + 0.5) * columns_and_lines();
    float line_height = size.y / columns_and_lines().y;
    float edge = round(at.y);
    vec3 light = mix(smeared(at.x, edge - 1.0), smeared(at.x, edge), share_after_edge(at.y, max(0.4, 1.0 / line_height)));
    light *= beam(at.y, line_height, TELEVISION_DEPTH * smoothstep(1.8, 3.2, line_height));
    vec3 stripes = cos(TAU * (floor(pixel.x) - vec3(0.0, 1.0, 2.0)) / 3.0);
    light *= 1.0 + GRILLE_DEPTH * smoothstep(2.5, 4.0, line_height) * stripes;
    light *= 1.0 - VIGNETTE * dot(straight, straight);

    float radius = CORNER_RADIUS * size.y;
    vec2 beyond = max((abs(curved) - 1.0) * size * 0.5 + radius, 0.0);
    return light * smoothstep(0.0, 2.0, radius - length(beyond));
}

void main() {
    vec2 pixel = vec2(gl_FragCoord.x, size.y - gl_FragCoord.y);
    vec3 light = is_television ? television(pixel) : scanlines(pixel);
    shade = vec4(pow(clamp(light, 0.0, 1.0), vec3(1.0 / GAMMA)), 1.0);
}
