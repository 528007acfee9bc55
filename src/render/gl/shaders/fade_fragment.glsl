// Copies a texture, faded toward the background. Rounding would stall a slow fade short of the
// background, so every fade moves by at least one quantisation step of the texture's format.

uniform sampler2D source;
uniform vec4 background;
uniform vec4 fading;  // the fraction to keep, the absolute step, the relative step, the ceiling
uniform vec4 origin;
out vec4 result;

void main() {
  result = background;
  if (fading.x == 0.0) return;
  vec4 old = min(texelFetch(source, ivec2(gl_FragCoord.xy - origin.xy), 0), fading.w);
  vec4 difference = abs(old - background);
  difference = min(difference * fading.x, difference - (fading.y + old * fading.z));
  result += sign(old - background) * difference * step(kFadeCutoff, difference);
}
