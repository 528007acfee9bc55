uniform vec4 mode;  // 0 extracts, 1 downsamples, 2 upsamples; the threshold or the gain; the weight
out vec4 result;

vec3 bright(ivec2 pixel) {
  vec3 light = max(own_light(pixel).rgb, 0.0);
  float peak = max(peak_of(light), mode.y);
  return light * (peak - mode.y) / max(peak, kMinDivisor);
}

// The sum of four samples: at this offset, and at its quarter turns.
vec3 around(vec2 at, vec2 offset) {
  vec2 turned = vec2(-offset.y, offset.x);
  return tap(source, at + offset) + tap(source, at - offset) + tap(source, at + turned) +
         tap(source, at - turned);
}

void main() {
  vec2 at = gl_FragCoord.xy;
  if (mode.x == 0.0) {
    ivec2 pixel = 2 * ivec2(at);
    vec3 sum = bright(pixel) + bright(pixel + 1) + bright(pixel + ivec2(1, 0)) +
               bright(pixel + ivec2(0, 1));
    result = vec4(sum / 4.0, 1.0);
  } else if (mode.x == 1.0) {
    result = vec4(tap(source, 2.0 * at) / 2.0 + around(2.0 * at, vec2(1.0)) / 8.0, 1.0);
  } else {  // blending adds the level's own texel, times this alpha
    vec3 sum = around(at / 2.0, vec2(1.0, 0.0)) + 2.0 * around(at / 2.0, vec2(0.5));
    result = vec4(sum * mode.y / 12.0, mode.z);
  }
}
