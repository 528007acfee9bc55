// Expands one drop of a liquid into the square that its share of the field covers.

layout(location = 0) in vec4 box;
layout(location = 1) in vec4 color;

uniform vec4 view;     // top left corner in the world, pixels per world unit
uniform vec4 to_clip;  // a scale and an offset

out vec2 v_offset;  // in reaches
flat out vec4 v_color;

void main() {
  vec2 size = box.zw * view.z;
  bool drawn = color != vec4(0.0) && all(greaterThan(size, vec2(kMinQuadSize))) &&
               size.x < kMaxQuadSize;
  v_offset = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  v_color = color;
  vec2 corner = (box.xy - view.xy) * view.z + v_offset * max(size.x * kDropReach, kMinDropReach);
  gl_Position = vec4(drawn ? corner * to_clip.xy + to_clip.zw : vec2(2.0), 0.0, 1.0);
}
