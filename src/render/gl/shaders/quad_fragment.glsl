// Computes the premultiplied colour of one pixel of a figure, a ribbon segment or a sprite.

uniform vec4 from_window;  // an origin and a scale
uniform int blend;
out vec4 result;

float saturate(float x) { return clamp(x, 0.0, 1.0); }

// The coverage functions take a pixel's offset from the centre, along the quad's own axes.
float box(vec2 at, vec2 size, float edge) {
  vec2 dim = min(size, 1.0);
  vec2 overlap = ((max(size, 1.0) + edge) * 0.5 - abs(at)) * dim / edge;
  vec2 coverage = clamp(overlap, vec2(0.0), min(size / edge, dim));
  return coverage.x * coverage.y;
}

float capsule(vec2 at, vec2 size) {
  float diameter = min_of(size);
  vec2 off = max(abs(at) - (size - diameter) * 0.5, 0.0);
  float depth = diameter * diameter / 4.0 - dot(off, off);
  float inside = saturate(0.5 + depth / (diameter * kRoundEdgeWidth));
  return inside * inside * (3.0 - 2.0 * inside);
}

float ellipse(vec2 at, vec2 size) {
  vec2 inverse_size = inversesqrt(size * size / 4.0 - kSoftEdgeVariance);
  float level = max(length(at * inverse_size), kMinDivisor);
  float gradient = max(length(at * inverse_size * inverse_size), kMinGradient);
  return saturate(0.5 - level * (level - 1.0) / gradient);
}

float glow(vec2 at, vec2 size) {
  vec2 inverse_size = 2.0 / max(size, kMinGlowSize);
  float inside = max(1.0 - dot(at * inverse_size, at * inverse_size), 0.0);
  return inside * inside * inside * (size.x * inverse_size.x) * (size.y * inverse_size.y) / 4.0;
}

float coverage_past(float past, float open, float edge) {
  return open > 0.0 ? saturate(0.5 + past / edge) : step(0.0, past);
}

// The coverage, the fraction of the way along the segment, and its width there.
vec3 segment(vec2 pixel, float aside, float edge) {
  float past_start = dot(pixel - v_transform.xy, v_a.xy);
  float past_end = dot(pixel - v_b.xy, v_b.zw);
  float travelled = past_start * v_size.w;
  float t = saturate(travelled / max(travelled - past_end * v_size.z, kMinDivisor));
  float width = mix(v_size.x, v_size.y, t);
  float drawn = max(width, 1.0);
  float overlap = min((drawn + edge) * 0.5 - abs(aside), drawn);
  float within = coverage_past(past_start, v_a.z, edge) - coverage_past(past_end, v_a.w, edge);
  within = max(within, 0.0);
  within *= min_of(step(v_d.xy, pixel) * step(pixel, v_d.zw));
  return vec3(saturate(overlap / edge) * min(width, 1.0) * within, t, width);
}

vec4 sample_bilinear(vec2 texel) {
  return textureLod(atlas, texel / vec2(textureSize(atlas, 0)), 0.0);
}

// A box filter. It overlaps up to three texels on each axis: one bilinear sample weights the first
// two, and another takes the third.
vec4 sample_box(vec2 at, vec4 frame) {
  vec2 side = clamp(frame.zw * v_size.zw, 1.0, kMaxFilterWidth);
  vec2 middle = (at / v_size.xy + 0.5) * frame.zw;
  if (max_of(side) <= kMaxBilinearWidth) {
    return sample_bilinear(frame.xy + clamp(middle, vec2(0.5), frame.zw - 0.5));
  }
  vec2 low = clamp(middle - side / 2.0, vec2(0.0), frame.zw - kMinFilterOverlap);
  vec2 high = clamp(middle + side / 2.0, vec2(kMinFilterOverlap), frame.zw);
  vec2 first = floor(low);
  vec2 one = min((first + 1.0 - low) / (high - low), 1.0);
  vec2 two = min((first + 2.0 - low) / (high - low), 1.0);
  vec2 pair = frame.xy + first + 1.5 - one / two;
  vec2 third = frame.xy + min(first + 2.5, frame.zw - 0.5);
  return mix(mix(sample_bilinear(third), sample_bilinear(vec2(pair.x, third.y)), two.x),
             mix(sample_bilinear(vec2(third.x, pair.y)), sample_bilinear(pair), two.x), two.y);
}

vec4 sample_sprite(vec2 at) {
  at.y *= v_d.w;
  vec4 texel = sample_box(at, v_a);
  if (v_d.z > 0.0) texel = mix(texel, sample_box(at, v_b), v_d.z);
  return texel;
}

float figure(vec2 at, float edge) {
  if (v_kind == kBox) return box(at, v_size.xy, edge);
  if (v_kind == kCapsule) return capsule(at, v_size.xy);
  return v_kind == kGlow ? glow(at, v_size.xy) : ellipse(at, v_size.xy);
}

// The alpha that is written is the fraction of the backdrop that the picture hides.
vec4 for_blending(vec4 s) {
  if (blend == kBlendMultiply) {
    s = vec4(s.rgb + (1.0 - s.a), max(s.a - (s.r + s.g + s.b) / 3.0, 0.0));
  }
  if (blend == kBlendScreen) s.a = min(min_of(s.rg), s.b);
  return s;
}

#ifndef SHADED
void main() {
  vec2 pixel = (gl_FragCoord.xy - from_window.xy) * from_window.zw;
  vec2 offset = pixel - v_transform.xy;
  vec2 at = vec2(dot(offset, v_transform.zw), dot(offset, perpendicular(v_transform.zw)));
  float edge = edge_width(v_transform.zw);
  vec4 s;
  if (v_kind == kSprite) {
    s = sample_sprite(at) * v_color * box(at, v_size.xy, edge) + v_c * box(offset, v_d.xy, 1.0);
  } else if (v_kind == kSegment) {
    vec3 place = segment(pixel, at.y, edge);
    s = mix(v_color, v_c, place.y) * place.x;
  } else {
    s = v_color * (figure(at, edge) * saturate(v_size.z + at.x * v_size.w));
  }
  result = for_blending(s);
}
#endif
