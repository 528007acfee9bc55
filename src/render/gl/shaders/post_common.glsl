// Post-processing, as in render/cpu/post_kernel.cpp. The picture's rows run from the bottom, and
// those of the bloom's levels from the top.

uniform sampler2D source;
uniform vec4 background;

// A bilinear sample at a position in texels.
vec3 tap(sampler2D image, vec2 at) {
  vec2 size = vec2(textureSize(image, 0));
  return textureLod(image, clamp(at, vec2(0.5), size - 0.5) / size, 0.0).rgb;
}

float peak_of(vec3 color) { return max(max(color.r, color.g), color.b); }

// The particles' own light at a pixel, counted from the top.
vec4 own_light(ivec2 pixel) {
  ivec2 last = textureSize(source, 0) - 1;
  pixel = clamp(pixel, ivec2(0), last);
  vec4 drawn = min(texelFetch(source, ivec2(pixel.x, last.y - pixel.y), 0), kMaxLight);
  return vec4(drawn.rgb - background.rgb * (1.0 - drawn.a), drawn.a);
}
