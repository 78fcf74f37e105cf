struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) color: vec4<f32>,
}

@group(0) @binding(0) var<uniform> viewport: vec4<f32>;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

@vertex
fn corner(@location(0) pixel: vec3<f32>, @location(1) uv: vec2<f32>, @location(2) color: vec4<f32>) -> Corner {
    let across = 2.0 * pixel.xy / viewport.xy - 1.0;
    return Corner(vec4(across.x, -across.y, pixel.z, 1.0), uv, color);
}

fn light(uv: vec2<f32>) -> vec4<f32> {
    let root = textureSampleLevel(image, bilinear, uv, 0.0);
    return root * root;
}

@fragment
fn skin(in: Corner) -> @location(0) vec4<f32> {
    return in.color + light(in.uv);
}

@fragment
fn mark(in: Corner) -> @location(0) vec4<f32> {
    return in.color * light(in.uv);
}
