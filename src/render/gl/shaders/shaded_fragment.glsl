const float kTurn = 6.2831853;

uniform vec4 color_map;  // its rectangle, which may be empty

float brightness_of(vec4 texel) { return dot(texel.rgb, vec3(0.299, 0.587, 0.114)); }

vec4 sample_frame(vec4 frame, vec2 uv, bvec2 repeats) {
  vec2 place = uv * frame.zw - (modes.w > 0.0 ? 0.0 : 0.5);
  place = mix(clamp(place, vec2(0.0), frame.zw - 1.0), mod(place, frame.zw), repeats);
  vec2 first = min(floor(place), frame.zw - 1.0);
  vec2 share = modes.w > 0.0 ? vec2(0.0) : place - first;
  ivec4 taps = ivec4(frame.xyxy + vec4(first, (first + 1.0) * step(first + 1.5, frame.zw)));
  return mix(mix(texelFetch(atlas, taps.xy, 0), texelFetch(atlas, taps.zy, 0), share.x),
             mix(texelFetch(atlas, taps.xw, 0), texelFetch(atlas, taps.zw, 0), share.x), share.y);
}

float line_brightness(float across, float width) {
  float profiled = saturate((width - kThinLineWidth) / (kProfiledLineWidth - kThinLineWidth));
  return mix(kThinLineBrightness, saturate(1.0 - abs(across)), profiled);
}

// The coverage and the brightness of a ring or a polygon.
vec2 shape(vec2 at, bool filled) {
  vec2 q = at * 2.0 / v_place.xy;
  bool centered = length(q) <= kMinDivisor;
  float turns = centered ? 0.0 : atan(q.y, q.x) / kTurn;
  vec2 normal = centered ? vec2(1.0, 0.0) : normalize(q);
  float apothem = 1.0;
  if (modes.y == kShapePolygon) {
    float angle = ((floor((turns + 0.25) * flags.w) + 0.5) / flags.w - 0.25) * kTurn;
    normal = vec2(cos(angle), sin(angle));
    apothem = cos(kTurn / 2.0 / flags.w);
  }
  float level = dot(q, normal);
  float depth = (apothem - level) / max(length(normal * 2.0 / v_place.xy), kMinGradient);
  float coverage = saturate(0.5 + depth) - (filled ? 0.0 : saturate(0.5 + depth - v_terms.z));
  float to_end = numbers.w / 2.0 - abs(fract(turns - numbers.z + 0.5) - 0.5);
  if (numbers.w < 1.0) coverage *= saturate(0.5 + to_end * kTurn * length(at));
  if (filled) return vec2(coverage, saturate(1.0 - level / apothem));
  return vec2(coverage, line_brightness(2.0 * depth / max(v_terms.z, kMinDivisor) - 1.0, v_terms.z));
}

void main() {
  vec2 pixel = (gl_FragCoord.xy - from_window.xy) * from_window.zw;
  mat2 axes = mat2(v_transform.zw, perpendicular(v_transform.zw));
  vec2 at = (pixel - v_transform.xy) * axes;
  float edge = edge_width(v_transform.zw);
  bool ribbon = v_kind == kSegment;
  bool textured = v_texture.z > 0.0;
  bvec2 repeats = bvec2(flags.x > 0.0, flags.x > 0.0 && !ribbon);

  float flip = v_kind == kSprite ? v_d.w : 1.0;
  vec2 uv = at * vec2(1.0, flip) / v_place.xy + 0.5;
  axes[1] *= flip;
  vec4 texel = vec4(1.0);
  float coverage, brightness = 1.0, along = 0.0, peak = 1.0;
  bool line = false;
  if (ribbon) {
    vec3 place = segment(pixel, at.y, edge);
    coverage = place.x;
    along = place.y;
    uv = vec2(mix(v_place.x, v_place.y, along), 0.5 - at.y / max(place.z, 1.0));
    axes = mat2(vec2(0.0), -axes[1]);
    brightness = line_brightness(2.0 * uv.y - 1.0, place.z);
    line = !textured;
    if (textured) texel = sample_frame(v_texture, uv, repeats);
  } else if (modes.y > 0.0) {
    line = 2.0 * v_terms.z < min_of(v_place.xy);
    vec2 found = shape(at * vec2(1.0, flip), !line);
    coverage = found.x;
    brightness = found.y;
  } else if (textured) {
    coverage = box(at, v_size.xy, edge);
    bool stretched = modes.w + flags.x + flags.y == 0.0;
    texel = stretched ? sample_sprite(at) : sample_frame(v_texture, uv + v_place.zw, repeats);
    if (v_next.z > 0.0) {
      texel = mix(texel, sample_frame(v_next, uv + v_place.zw, repeats), v_terms.w);
    }
  } else {
    peak = saturate(v_size.z + at.x * v_size.w);
    coverage = figure(at, edge) * peak;
  }
  if (modes.z == 0.0 && v_kind != kGlow) coverage = 2.0 * coverage >= peak ? peak : 0.0;
  if (textured) {
    brightness = brightness_of(texel);
  } else if (!ribbon && modes.y == 0.0) {
    float radius = v_terms.w == kFigureCircle ? length(uv - 0.5) : max_of(abs(uv - 0.5));
    brightness = v_terms.w >= kFigureGlow ? coverage : saturate(1.0 - 2.0 * radius);
  }

  if (color_map.z > 0.0) {
    float level = saturate(maps.w > 0.0 ? brightness / max(texel.a, kMinDivisor) : brightness);
    float spread = min(fwidth(level), kMaxColorMapSpread) * modes.z;
    vec4 sum = vec4(0.0);
    for (float share = -0.375; share < 0.5; share += 0.25) {
      float column = saturate(level + spread * share) * (color_map.z - 1.0) + 0.5;
      sum += texelFetch(atlas, ivec2(color_map.xy + vec2(column, 0.0)), 0);
    }
    texel = sum / 4.0 * texel.a;
  }
  vec4 light = mix(v_color, v_c, along);
  vec4 s = light * texel;

  if (flags.z > 0.0 || maps.y >= 0.0) {
    bool shifted = v_erosion.zw != vec2(0.0) || maps.z != 1.0;
    float value = brightness;
    if (flags.z == 0.0) {
      vec2 place = uv * maps.z + v_erosion.zw;
      value = brightness_of(sample_frame(v_map, place, bvec2(shifted || ribbon, shifted)));
    }
    float range = max(max(numbers.x, kMinErosionRange), fwidth(value) * modes.z);
    float erosion = mix(v_erosion.x, v_erosion.y, along);
    float middle = 1.0 + saturate((1.0 - erosion) / range) - saturate(erosion / range);
    float above = (value - erosion) / range + middle / 2.0;
    coverage *= saturate(above);
    float lit = numbers.y > 0.0 ? 1.0 - saturate(above - min(erosion, numbers.y) / range) : 0.0;
    s.rgb = mix(s.rgb, v_edge.rgb * mix(v_terms.x, v_terms.y, along) * texel.a, lit * v_edge.a);
  }
  s *= coverage;

  if (modes.x == kOutputDistort) {
    if (line) s.a *= smoothstep(0.0, 1.0, brightness);
    vec2 shift = axes * (uv - 0.5) * (2.0 / kFullDistortionRadius);
    result = vec4(shift / max(length(shift), 1.0) * light.r * s.a, 0.0, s.a);
  } else {
    result = blend == kBlendOver ? s : for_blending(min(s, 1.0));
  }
}
