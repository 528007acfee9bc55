// A mesh's pixel is the vertex colour times the atlas, times the display object's colour.

export const vertexShader = `
attribute vec2 aPosition;
attribute vec4 aColor;
attribute vec2 aUV;
uniform mat3 uMatrix;
uniform vec4 uTint;
varying vec4 vColor;
varying vec2 vUV;
void main() {
  gl_Position = vec4((uMatrix * vec3(aPosition, 1.0)).xy, 0.0, 1.0);
  vColor = aColor * uTint;
  vUV = aUV;
}`;

export const fragmentShader = `precision highp float;
uniform sampler2D uAtlas;
varying vec4 vColor;
varying vec2 vUV;
void main() { gl_FragColor = texture2D(uAtlas, vUV) * vColor; }`;

export const webGpuShader = `
struct Uniforms { uMatrix: mat3x3<f32>, uTint: vec4<f32> };
@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(1) @binding(0) var uAtlas: texture_2d<f32>;
@group(1) @binding(1) var uSampler: sampler;
struct Corner {
  @builtin(position) position: vec4<f32>,
  @location(0) color: vec4<f32>,
  @location(1) uv: vec2<f32>,
};
@vertex fn mainVertex(
  @location(0) aPosition: vec2<f32>,
  @location(1) aColor: vec4<f32>,
  @location(2) aUV: vec2<f32>,
) -> Corner {
  let position = vec4((uniforms.uMatrix * vec3(aPosition, 1.0)).xy, 0.0, 1.0);
  return Corner(position, aColor * uniforms.uTint, aUV);
}
@fragment fn mainFragment(
  @location(0) color: vec4<f32>,
  @location(1) uv: vec2<f32>,
) -> @location(0) vec4<f32> {
  return textureSample(uAtlas, uSampler, uv) * color;
}`;
