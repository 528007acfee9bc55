uniform sampler2D glow;
uniform vec4 to_picture;  // from the window to the picture's pixels: a scale and an offset
uniform vec4 tone;        // the glow's gain, its texels in a pixel, and the tone mapping
uniform vec4 pixel_art;   // the cut-off, the dither, and the size of the palette
uniform vec4 outline;     // its alpha is 0 if there is none
uniform vec4 palette[64];  // each float has the 24 bits of a colour
out vec4 result;

vec3 tone_map(vec3 light) {
  vec3 x = light * light;
  bvec3 lit = greaterThan(light, vec3(0.0));
  if (tone.z == kTonemapReinhard) return mix(light, light * inversesqrt(1.0 + x), lit);
  if (tone.z == kTonemapAces) {
    return mix(light, sqrt(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14)), lit);
  }
  float peak = peak_of(light);
  if (tone.z != kTonemapNeutral || peak <= kTonemapKnee) return light;
  float headroom = 1.0 - kTonemapKnee;
  float top = 1.0 - headroom * headroom / (peak + headroom - kTonemapKnee);
  return mix(vec3(top), light * top / peak, 1.0 / ((peak - top) * kTonemapPaling + 1.0));
}

vec4 light_at(ivec2 pixel) {
  vec4 light = own_light(pixel);
  if (tone.x > 0.0) light.rgb += tap(glow, (vec2(pixel) + 0.5) * tone.y) * tone.x;
  return vec4(tone_map(light.rgb), light.a);
}

// A 4 x 4 Bayer matrix, from the bits of the position.
float threshold_at(ivec2 pixel) {
  int mixed = pixel.x ^ pixel.y;
  int rank = (mixed & 1) * 8 + (pixel.y & 1) * 4 + (mixed & 2) + (pixel.y & 2) / 2;
  return (float(rank) + 0.5) / 16.0;
}

// Opaque or clear.
vec4 cut_off(ivec2 pixel) {
  if (pixel != clamp(pixel, ivec2(0), textureSize(source, 0) - 1)) return vec4(0.0);
  vec4 light = light_at(pixel);
  float spread = pixel_art.y * 2.0 * min(pixel_art.x, 1.0 - pixel_art.x);
  float cutoff = pixel_art.x + (threshold_at(pixel) - 0.5) * spread;
  vec3 color = clamp(light.rgb / (light.a >= cutoff ? light.a : 1.0), 0.0, 1.0);
  return vec4(color, step(cutoff, max(light.a, peak_of(light.rgb))));
}

vec3 nearest_color(vec3 color, float threshold) {
  vec3 best = vec3(1e3), second = best;
  for (int n = 0; n < int(pixel_art.z); ++n) {
    vec3 entry = vec3(ivec3(palette[n / 4][n % 4]) >> ivec3(0, 8, 16) & 255) / 255.0;
    if (distance(entry, color) < distance(best, color)) {
      second = best;
      best = entry;
    } else if (distance(entry, color) < distance(second, color)) {
      second = entry;
    }
  }
  vec3 onward = second - best;
  return dot(color - best, onward) * pixel_art.y > threshold * dot(onward, onward) ? second : best;
}

void main() {
  ivec2 pixel = ivec2(floor(gl_FragCoord.xy * to_picture.xy + to_picture.zw + kEnlargementBias));
  if (pixel_art.x == 0.0) {
    vec4 light = light_at(pixel);
    result = max(light + background * (1.0 - light.a), 0.0);
    return;
  }
  result = cut_off(pixel);
  if (result.a > 0.0) {
    if (pixel_art.z > 0.0) result.rgb = nearest_color(result.rgb, threshold_at(pixel));
    return;
  }
  result = background;
  for (int side = 0; side < 4 && outline.a > 0.0; ++side) {
    ivec2 way = ivec2(side & 1, ~side & 1) * (side < 2 ? 1 : -1);
    if (cut_off(pixel + way).a > 0.0) result = outline;
  }
}
