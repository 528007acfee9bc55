// Shades the surface of a liquid from its field, as render/cpu/liquid_kernel.cpp does.

uniform sampler2D colors;
uniform sampler2D opacities;
uniform vec4 origin;  // of the viewport, and the window's pixels in a pixel of the view
uniform int blend;
out vec4 result;

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy - origin.xy);
  vec4 field = texelFetch(colors, at, 0);
  if (field.a < kSurfaceDensity / 8.0) discard;
  ivec2 low = max(at - 1, 0), high = min(at + 1, textureSize(colors, 0) - 1);
  vec2 outward = vec2(
      texelFetch(colors, ivec2(low.x, at.y), 0).a - texelFetch(colors, ivec2(high.x, at.y), 0).a,
      texelFetch(colors, ivec2(at.x, high.y), 0).a - texelFetch(colors, ivec2(at.x, low.y), 0).a);
  outward *= origin.zw / vec2(max(high - low, 1));

  float per_slope = 1.0 / max(length(outward), kMinDivisor);
  float above = field.a - kSurfaceDensity;
  float depth = clamp(above / (kBodyDensity - kSurfaceDensity), 0.0, 1.0);
  float rim = (1.0 - depth) * (1.0 - depth);
  float facing = max(-dot(outward, vec2(kLightX, kLightY)) * per_slope, 0.0);
  float light = min(rim * (kRimLight + facing * facing * facing * facing * depth * kHighlight), 1.0);

  vec4 s = vec4(field.rgb, texelFetch(opacities, at, 0).r) / field.a;
  s.rgb = mix(s.rgb, vec3(max(max(s.r, s.g), max(s.b, s.a))), light);
  s *= clamp(above * per_slope + 0.5, 0.0, 1.0);
  if (blend == kBlendMultiply) {
    s = vec4(s.rgb + (1.0 - s.a), max(s.a - (s.r + s.g + s.b) / 3.0, 0.0));
  }
  if (blend == kBlendScreen) s.a = min(min(s.r, s.g), s.b);
  result = s;
}
