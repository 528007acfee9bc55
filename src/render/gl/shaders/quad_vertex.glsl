// Expands one instance, a mote::Quad, into a rectangle that covers all the pixels it can touch.

const float kPi = 3.14159265;
const float kMargin = 0.5;  // so that no sample of a multisampled pixel is missed

layout(location = 0) in vec4 box;
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 style;  // rotation and figure
layout(location = 3) in vec4 next_box;
layout(location = 4) in vec4 next_color;
layout(location = 5) in vec2 next_style;
layout(location = 6) in vec2 previous_style;

uniform vec4 view;     // top left corner in the world, pixels per world unit, number of frames
uniform vec4 to_clip;  // a scale and an offset
uniform isampler2D frames;

// The rectangle to rasterise: from x to y along v_transform.zw, and z to either side. It stays
// empty if nothing is drawn.
vec3 extent = vec3(0.0);

vec2 to_pixels(vec4 quad) { return (quad.xy - view.xy) * view.z; }

// The unit vector of a rotation in 1/65536 of a turn. It is exact at quarter turns.
vec2 rotation_axis(float rotation) {
  int turn = int(rotation);
  float angle = float(turn & 16383) * (kPi / 32768.0);
  vec2 axis = angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
  if ((turn & 16384) != 0) axis = perpendicular(axis);
  return (turn & 32768) != 0 ? -axis : axis;
}

void set_extent(vec2 size) { extent = vec3(-1.0, 1.0, 1.0) * (size.xxy * 0.5 + kMargin); }

vec2 to_axis_aligned(vec2 size, float fill) {
  vec2 aligned = mix(size, size.yx, v_transform.w * v_transform.w);
  return aligned * sqrt(fill * (size.x / aligned.x) * (size.y / aligned.y));
}

void set_up_figure(vec2 size) {
  v_size = vec4(size, 1.0, 0.0);
  if (style.y == kFigureGlow) {
    v_kind = kGlow;
    set_extent(max(size, kMinGlowSize));
    return;
  }
  float fill = style.y == kFigureCircle ? kPi / 4.0 : 1.0;
  if (style.y == kFigureStreak) {
    float fade = max(1.0 - size.y / size.x, 0.0);
    v_size.zw = vec2(1.0 - fade / 2.0, fade / size.x);
    fill = 1.0 - (1.0 - kPi / 4.0) * min_of(size) / max_of(size);
  }
  if (max_of(size) < kMinFigureThickness) {
    v_size = vec4(to_axis_aligned(size, fill * v_size.z), 1.0, 0.0);
    v_transform.zw = vec2(1.0, 0.0);
  } else if (min_of(size) < kMinFigureThickness) {
    v_size.xy *= size.x > size.y ? vec2(1.0, fill) : vec2(fill, 1.0);
  } else if (style.y == kFigureCircle || style.y == kFigureStreak) {
    v_kind = style.y == kFigureCircle && size.x != size.y ? kEllipse : kCapsule;
  }
  float edge = v_kind == kBox ? edge_width(v_transform.zw) : kRoundEdgeWidth;
  set_extent(max(v_size.xy, 1.0) + edge);
}

ivec4 frame_at(int index) {
  return texelFetch(frames, ivec2(index % kFramesPerRow, index / kFramesPerRow), 0);
}

vec2 unpack_pair(int word) { return vec2(word & 65535, word >> 16); }
vec4 frame_rect(ivec4 frame) { return vec4(unpack_pair(frame.x), unpack_pair(frame.y)); }

float filter_texels(ivec4 frame) {
  vec2 texels = unpack_pair(frame.y);
  return max_of(texels * v_size.zw * step(1.5, texels));
}

vec2 ramp_down(vec2 size, vec2 from, vec2 to) {
  return clamp((from - size) / (from - to), 0.0, 1.0);
}

void set_up_sprite(vec2 size) {
  if (style.y - kFigureSprite >= view.w) return;
  ivec4 frame = frame_at(int(style.y - kFigureSprite));
  vec2 texels = unpack_pair(frame.y);
  float edge = edge_width(v_transform.zw);
  vec2 minified = ramp_down(size, texels, kFullyMinifiedScale * texels) *
                  vec2(lessThan(size, vec2(kWideFilterStartSize)));
  float widened = kEdgeWidthWeight * edge + kNotchWidthWeight / max_of(abs(v_transform.zw));
  v_kind = kSprite;
  vec2 ramp = ramp_down(size, vec2(kWideFilterStartSize), vec2(kWideFilterFullSize));
  vec2 filter_width = 1.0 + (widened - 1.0) * minified * ramp;
  v_size = vec4(size, filter_width / size);

  float flatness = max_of(minified) *
                   min_of(ramp_down(size, vec2(kMinFigureThickness), vec2(kFlatSpriteSize)));
  v_c = v_color * flatness * texelFetch(atlas, ivec2(unpack_pair(frame.w)), 0);
  v_color *= 1.0 - flatness;

  while (filter_texels(frame) >= kNextMipmapWidth) frame = frame_at(frame.z);
  float excess = max(filter_texels(frame) - kMaxFilterWidth, 0.0);
  float fade = excess / (kNextMipmapWidth - kMaxFilterWidth);
  v_a = frame_rect(frame);
  v_b = frame_rect(frame_at(max(frame.z, 0)));
  v_d = vec4(to_axis_aligned(size, 1.0), fade, sign(box.w));
  set_extent(flatness > 0.0 ? vec2(2.0 * kMinFigureThickness) : max(size, 1.0) + edge);
}

// Points a cross-section along its segment's axis, and returns the cosine between them.
float align(vec2 axis, inout vec2 facing, inout bool open) {
  float along = dot(facing, axis);
  if (abs(along) < kMinJointCos) {
    facing = axis;
    open = true;
    return 1.0;
  }
  if (along < 0.0) facing = -facing;
  return abs(along);
}

// The half size of the rasteriser's bounding box around a cross-section. That box crops the
// antialiased edge of a slanted tip.
vec2 section_bounds(float width, vec2 facing, vec2 chord) {
  float along = dot(facing, chord);
  bool sharp = along * along <= kSharpJointCosSquared * dot(chord, chord) + kSharpJointSlack;
  return max(width, 1.0) / 2.0 * (sharp ? vec2(1.0) : abs(facing.yx)) + kRibbonMargin;
}

void set_up_segment() {
  vec2 widths = vec2(box.z, next_box.z) * view.z;
  if (next_style.y != kFigureRibbon && next_style.y != kFigureRibbonEnd) return;
  if (!(widths.x >= 0.0 && widths.y >= 0.0 && widths.x + widths.y < kMaxQuadSize)) return;
  vec2 end = to_pixels(next_box);
  vec2 first = v_transform.zw;
  vec2 second = rotation_axis(next_style.x);
  float span = distance(v_transform.xy, end);
  vec2 axis = span < kMinSegmentLength ? first + second : end - v_transform.xy;
  if (!(length(axis) >= kMinSegmentLength && span < kMaxQuadSize)) return;
  axis = normalize(axis);

  vec2 a = section_bounds(widths.x, first, end - v_transform.xy);
  vec2 b = section_bounds(widths.y, second, end - v_transform.xy);
  const float cell = float(kCellSize);
  v_d = vec4(floor((min(v_transform.xy - a, end - b) + 0.5) / cell),
             floor((max(v_transform.xy + a, end + b) - 0.5) / cell) + 1.0) * cell;

  bool starts = previous_style.y != kFigureRibbon;
  bool ends = next_style.y == kFigureRibbonEnd;
  vec2 cosines = vec2(align(axis, first, starts), align(axis, second, ends));
  v_kind = kSegment;
  v_transform.zw = axis;
  v_size = vec4(widths * cosines, cosines);
  v_a = vec4(first, starts, ends);
  v_b = vec4(end, second);
  v_c = next_color;

  float side = (max(max_of(v_size.xy), 1.0) + edge_width(axis)) / 2.0;
  vec2 sines = sqrt(max(1.0 - cosines * cosines, 0.0));
  vec2 overhang = (side * sines + v_a.zw * edge_width(axis) / 2.0) / cosines + kMargin;
  extent = vec3(-overhang.x, span + overhang.y, side + kMargin);
}

vec2 size_in_pixels() {
  return vec2(box.z, style.y >= kFigureSprite ? abs(box.w) : box.w) * view.z;
}

void set_up(vec2 center, vec2 size, vec4 tint) {
  v_kind = kBox;
  v_transform = vec4(center, rotation_axis(style.x));
  v_color = tint;
  v_size = v_a = v_b = v_c = v_d = vec4(0.0);

  bool drawn = tint != vec4(0.0) && all(greaterThan(size, vec2(kMinQuadSize))) &&
               all(lessThan(size, vec2(kMaxQuadSize)));
  if (style.y == kFigureRibbon) {
    set_up_segment();
  } else if (drawn && style.y < kFigureRibbon) {
    set_up_figure(size);
  } else if (drawn && style.y >= kFigureSprite) {
    set_up_sprite(size);
  }

  float along = (gl_VertexID & 1) == 0 ? extent.x : extent.y;
  float aside = (gl_VertexID & 2) == 0 ? -extent.z : extent.z;
  vec2 corner = v_transform.xy + v_transform.zw * along + perpendicular(v_transform.zw) * aside;
  gl_Position = vec4(extent.z > 0.0 ? corner * to_clip.xy + to_clip.zw : vec2(2.0), 0.0, 1.0);
}

#ifndef SHADED
void main() { set_up(to_pixels(box), size_in_pixels(), color); }
#endif
