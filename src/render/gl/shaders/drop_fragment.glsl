// Blends a drop into one of the two textures of the field. Both have the density as their alpha.

in vec2 v_offset;
flat in vec4 v_color;
uniform int opacity;  // whether this is the texture of the opacity, or of the colour
out vec4 result;

void main() {
  float t = max(1.0 - dot(v_offset, v_offset), 0.0);
  result = vec4(opacity == 1 ? v_color.aaa : v_color.rgb, 1.0) * (t * t * t * kDropDensity);
}
