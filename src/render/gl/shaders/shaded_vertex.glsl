// The members of a mote::QuadDetail, and of the next.
layout(location = 7) in vec4 light;
layout(location = 8) in vec4 terms;  // u, v, erosion, thickness
layout(location = 9) in vec4 shorts;  // next_frame, frame_blend, erosion_u, erosion_v
layout(location = 10) in vec4 edge_color;
layout(location = 11) in float edge_light;
layout(location = 12) in vec4 next_light;
layout(location = 13) in vec4 next_terms;
layout(location = 14) in float next_edge_light;

// The first mipmap of a frame that has at most these texels.
vec4 mipmap(float index, vec2 texels) {
  if (index < 0.0 || index >= view.w) return vec4(0.0);
  ivec4 frame = frame_at(int(index));
  while (modes.w == 0.0 && frame.z >= 0 && any(greaterThan(unpack_pair(frame.y), texels))) {
    frame = frame_at(frame.z);
  }
  return frame_rect(frame);
}

void main() {
  vec2 center = to_pixels(box);
  vec2 size = size_in_pixels();
  bool ribbon = style.y == kFigureRibbon;
  if (modes.z == 0.0 && !ribbon) {
    vec2 axis = abs(rotation_axis(style.x));
    size = floor(size + 0.5);
    vec2 half_size = (axis.x >= axis.y ? size : size.yx) / 2.0;
    center = floor(center - half_size + 0.5) + half_size;
  }
  set_up(center, size, vec4(1.0));

  vec2 texels = ribbon ? vec2(kMaxQuadSize, max(max_of(v_size.xy), 1.0) * kMaxTexelsAcrossRibbon)
                       : size * kMaxTexelsPerPixel;
  v_color = light;
  v_c = ribbon ? next_light : light;
  if (modes.x == kOutputDistort) {
    v_color.r *= view.z;
    v_c.r *= view.z;
  }
  v_place = ribbon ? vec4(terms.x, next_terms.x, 0.0, 0.0) : vec4(size, terms.xy);
  v_texture = mipmap(ribbon ? maps.x : modes.y > 0.0 ? -1.0 : style.y - kFigureSprite, texels);
  v_next = mipmap(flags.y > 0.0 ? shorts.x : -1.0, texels);
  v_map = mipmap(maps.y, texels / maps.z);
  v_erosion = vec4(terms.z, ribbon ? next_terms.z : terms.z, shorts.zw / 65535.0);
  v_edge = edge_color;
  v_terms = vec4(edge_light, ribbon ? next_edge_light : edge_light, terms.w * view.z,
                 style.y < kFigureRibbon ? style.y : shorts.y / 65535.0);
}
