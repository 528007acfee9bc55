// Applies the field that a batch of erasers or distortions has drawn. An eraser takes two passes:
// one dims the picture, and the other adds the copy.

uniform sampler2D field;
uniform sampler2D copy;  // in the window's coordinates
uniform vec4 viewport;
uniform vec4 mode;  // the pass, whether shifts are whole, and the window's pixels in one of the view
out vec4 result;

void main() {
  vec4 own = texelFetch(field, ivec2(gl_FragCoord.xy - viewport.xy), 0);
  if (own.a <= 0.0) discard;
  vec2 shift = mode.x < 2.0 ? vec2(0.0) : (mode.y > 0.0 ? floor(own.xy + 0.5) : own.xy) * mode.zw;
  vec2 at = clamp(gl_FragCoord.xy - shift, viewport.xy + 0.5, viewport.xy + viewport.zw - 0.5);
  vec4 below = textureLod(copy, at / vec2(textureSize(copy, 0)), 0.0);
  result = (mode.x == 0.0 ? vec4(1.0) : below) * (mode.x < 2.0 ? min(own.a, 1.0) : 1.0);
}
