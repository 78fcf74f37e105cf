@group(0) @binding(0) var image: texture_2d<f32>;

// One triangle that covers the target.
@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

fn shown(pixel: vec4<f32>) -> vec3<f32> {
    return textureLoad(image, vec2<i32>(pixel.xy), 0).rgb;
}

@fragment
fn plain(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    return vec4(shown(pixel), 1.0);
}

// For a target that takes linear light, and encodes it again.
@fragment
fn decoded(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let color = shown(pixel);
    return vec4(select(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, color <= vec3(0.04045)), 1.0);
}

// As `Color::flipped`.
@fragment
fn flipped(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let color = shown(pixel);
    return vec4(color + 1.0 - max(color.r, max(color.g, color.b)) - min(color.r, min(color.g, color.b)), 1.0);
}
