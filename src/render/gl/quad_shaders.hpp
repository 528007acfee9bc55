// The rasteriser's rules in GLSL. The vertex shader decides what src/raster decides for each quad,
// and the fragment shader is its coverage and filters; the reasons for them are given there.
//
// Both work in pixels from the view's top left corner. A fragment takes its place from gl_FragCoord
// and nothing is interpolated, so that two pieces of a ribbon agree on whose it is.
#pragma once

#include "render/gl/shader_text.hpp"

namespace mote::gl {

inline constexpr auto kQuadShared = stripped(R"(
const int kBox = 0, kCapsule = 1, kEllipse = 2, kGlow = 3, kPiece = 4, kSprite = 5;
const float kRoundBlur = 1.5, kSmallestGlow = 3.5, kWidestBox = 2.0;

flat LINK int v_kind;
flat LINK vec4 v_pose;  // the centre, and the direction of the width
flat LINK vec4 v_color;
//                         figure                piece of ribbon         sprite
flat LINK vec4 v_size;  // size, tail's ramp     both widths, cosines    size, box's share of it
flat LINK vec4 v_a;     //                       start's ahead, if open  mipmap's rectangle
flat LINK vec4 v_b;     //                       end's centre, ahead     next mipmap's
flat LINK vec4 v_c;     //                       end's colour            mean colour, if tiny
flat LINK vec4 v_d;     //                       bounds                  upright size, fade, flip

uniform sampler2D atlas;

float blur_of(vec2 way) { return abs(way.x) + abs(way.y); }
float larger(vec2 v) { return max(v.x, v.y); }
float smaller(vec2 v) { return min(v.x, v.y); }
vec2 across(vec2 way) { return vec2(-way.y, way.x); }
)");

inline constexpr auto kQuadVertex = stripped(R"(
const float kCircle = 0.0, kGlowFigure = 2.0, kStreak = 3.0, kRibbon = 4.0, kRibbonEnd = 5.0;
const float kFirstSprite = 16.0;
const float kThinnestFigure = 2.7, kSharpestJoint = 0.25, kShortestPiece = 1e-3;
const float kNextMipmap = 2.25, kLargestQuad = 1e15, kPi = 3.14159265;
const float kRibbonFringe = 1.25, kCellSide = 4.0;
const float kMargin = 0.5;  // so that no sample of a multisampled pixel is missed

layout(location = 0) in vec4 box;
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 look;  // rotation and figure
layout(location = 3) in vec4 next_box;
layout(location = 4) in vec4 next_color;
layout(location = 5) in vec2 next_look;
layout(location = 6) in vec2 last_look;

uniform vec4 view;     // the corner in the world, pixels to its unit, and the number of frames
uniform vec4 to_clip;  // a scale and an offset
uniform isampler2D frames;

// What to cover: from, to along v_pose.zw, and to either side. It stays empty for nothing.
vec3 reach = vec3(0.0);

vec2 place_of(vec4 quad) { return (quad.xy - view.xy) * view.z; }

// Exact at quarter turns.
vec2 direction(float rotation) {
  int turn = int(rotation);
  float angle = float(turn & 16383) * (kPi / 32768.0);
  vec2 way = angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
  if ((turn & 16384) != 0) way = across(way);
  return (turn & 32768) != 0 ? -way : way;
}

void cover(vec2 size) { reach = vec3(-1.0, 1.0, 1.0) * (size.xxy * 0.5 + kMargin); }

vec2 stood_upright(vec2 size, float fill) {
  vec2 stood = mix(size, size.yx, v_pose.w * v_pose.w);
  return stood * sqrt(fill * (size.x / stood.x) * (size.y / stood.y));
}

void figure(vec2 size) {
  v_size = vec4(size, 1.0, 0.0);
  if (look.y == kGlowFigure) {
    v_kind = kGlow;
    cover(max(size, kSmallestGlow));
    return;
  }
  float fill = look.y == kCircle ? kPi / 4.0 : 1.0;
  if (look.y == kStreak) {
    float fade = max(1.0 - size.y / size.x, 0.0);
    v_size.zw = vec2(1.0 - fade / 2.0, fade / size.x);
    fill = 1.0 - (1.0 - kPi / 4.0) * smaller(size) / larger(size);
  }
  if (larger(size) < kThinnestFigure) {
    v_size = vec4(stood_upright(size, fill * v_size.z), 1.0, 0.0);
    v_pose.zw = vec2(1.0, 0.0);
  } else if (smaller(size) < kThinnestFigure) {
    v_size.xy *= size.x > size.y ? vec2(1.0, fill) : vec2(fill, 1.0);
  } else if (look.y == kCircle || look.y == kStreak) {
    v_kind = look.y == kCircle && size.x != size.y ? kEllipse : kCapsule;
  }
  cover(max(v_size.xy, 1.0) + (v_kind == kBox ? blur_of(v_pose.zw) : kRoundBlur));
}

ivec4 frame_at(int number) { return texelFetch(frames, ivec2(number & 1023, number >> 10), 0); }
vec2 halves(int word) { return vec2(word & 65535, word >> 16); }
vec4 rectangle_of(ivec4 frame) { return vec4(halves(frame.x), halves(frame.y)); }

float box_in(ivec4 frame) {
  vec2 texels = halves(frame.y);
  return larger(texels * v_size.zw * step(1.5, texels));
}

vec2 shrinking(vec2 size, vec2 from, vec2 to) {
  return clamp((from - size) / (from - to), 0.0, 1.0);
}

void sprite(vec2 size) {
  if (look.y - kFirstSprite >= view.w) return;
  ivec4 frame = frame_at(int(look.y - kFirstSprite));
  vec2 texels = halves(frame.y);
  float blur = blur_of(v_pose.zw);
  vec2 reduced = shrinking(size, texels, 0.75 * texels) * vec2(lessThan(size, vec2(8.0)));
  float steady = 0.7 * blur + 0.3 / larger(abs(v_pose.zw));
  v_kind = kSprite;
  vec2 widened = 1.0 + (steady - 1.0) * reduced * shrinking(size, vec2(8.0), vec2(5.0));
  v_size = vec4(size, widened / size);

  float plain = larger(reduced) * smaller(shrinking(size, vec2(kThinnestFigure), vec2(2.0)));
  v_c = color * plain * texelFetch(atlas, ivec2(halves(frame.w)), 0);
  v_color *= 1.0 - plain;

  while (box_in(frame) >= kNextMipmap) frame = frame_at(frame.z);
  float fade = max(box_in(frame) - kWidestBox, 0.0) / (kNextMipmap - kWidestBox);
  v_a = rectangle_of(frame);
  v_b = rectangle_of(frame_at(max(frame.z, 0)));
  v_d = vec4(stood_upright(size, 1.0), fade, sign(box.w));
  cover(plain > 0.0 ? vec2(2.0 * kThinnestFigure) : max(size, 1.0) + blur);
}

// Points a cross-section the way that its piece runs, and gives the cosine between them.
float face(vec2 way, inout vec2 ahead, inout bool open) {
  float along = dot(ahead, way);
  if (abs(along) < kSharpestJoint) {
    ahead = way;
    open = true;
    return 1.0;
  }
  if (along < 0.0) ahead = -ahead;
  return abs(along);
}

// How far the rasteriser looks on each side of a cross-section, which crops a slanted tip's blur.
vec2 surround(float width, vec2 ahead, vec2 chord) {
  float along = dot(ahead, chord);
  bool sharp = along * along <= 1.5 * kSharpestJoint * kSharpestJoint * dot(chord, chord) + 1e-4;
  return max(width, 1.0) / 2.0 * (sharp ? vec2(1.0) : abs(ahead.yx)) + kRibbonFringe;
}

void piece() {
  vec2 widths = vec2(box.z, next_box.z) * view.z;
  if (next_look.y != kRibbon && next_look.y != kRibbonEnd) return;
  if (!(widths.x >= 0.0 && widths.y >= 0.0 && widths.x + widths.y < kLargestQuad)) return;
  vec2 end = place_of(next_box);
  vec2 first = v_pose.zw;
  vec2 second = direction(next_look.x);
  float span = distance(v_pose.xy, end);
  vec2 way = span < kShortestPiece ? first + second : end - v_pose.xy;
  if (!(length(way) >= kShortestPiece && span < kLargestQuad)) return;
  way = normalize(way);

  vec2 a = surround(widths.x, first, end - v_pose.xy);
  vec2 b = surround(widths.y, second, end - v_pose.xy);
  v_d = vec4(floor((min(v_pose.xy - a, end - b) + 0.5) / kCellSide),
             floor((max(v_pose.xy + a, end + b) - 0.5) / kCellSide) + 1.0) * kCellSide;

  bool starts = last_look.y != kRibbon;
  bool ends = next_look.y == kRibbonEnd;
  vec2 cosines = vec2(face(way, first, starts), face(way, second, ends));
  v_kind = kPiece;
  v_pose.zw = way;
  v_size = vec4(widths * cosines, cosines);
  v_a = vec4(first, starts, ends);
  v_b = vec4(end, second);
  v_c = next_color;

  float side = (max(larger(v_size.xy), 1.0) + blur_of(way)) / 2.0;
  vec2 sines = sqrt(max(1.0 - cosines * cosines, 0.0));
  vec2 lean = (side * sines + v_a.zw * blur_of(way) / 2.0) / cosines + kMargin;
  reach = vec3(-lean.x, span + lean.y, side + kMargin);
}

void main() {
  v_kind = kBox;
  v_pose = vec4(place_of(box), direction(look.x));
  v_color = color;
  v_size = v_a = v_b = v_c = v_d = vec4(0.0);

  vec2 size = vec2(box.z, look.y >= kFirstSprite ? abs(box.w) : box.w) * view.z;
  bool shown = color != vec4(0.0) && all(greaterThan(size, vec2(1e-6))) &&
               all(lessThan(size, vec2(kLargestQuad)));
  if (look.y == kRibbon) {
    piece();
  } else if (shown && look.y < kRibbon) {
    figure(size);
  } else if (shown && look.y >= kFirstSprite) {
    sprite(size);
  }

  vec2 corner = v_pose.xy + v_pose.zw * ((gl_VertexID & 1) == 0 ? reach.x : reach.y) +
                across(v_pose.zw) * ((gl_VertexID & 2) == 0 ? -reach.z : reach.z);
  gl_Position = vec4(reach.z > 0.0 ? corner * to_clip.xy + to_clip.zw : vec2(2.0), 0.0, 1.0);
}
)");

inline constexpr auto kQuadFragment = stripped(R"(
const int kMultiply = 1, kScreen = 2;

uniform vec4 from_window;  // an origin and a scale
uniform int blend;
out vec4 result;

float saturate(float x) { return clamp(x, 0.0, 1.0); }

float box(vec2 at, vec2 size, float blur) {
  vec2 dim = min(size, 1.0);
  vec2 overlap = ((max(size, 1.0) + blur) * 0.5 - abs(at)) * dim / blur;
  vec2 cover = clamp(overlap, vec2(0.0), min(size / blur, dim));
  return cover.x * cover.y;
}

float capsule(vec2 at, vec2 size) {
  float diameter = smaller(size);
  vec2 off = max(abs(at) - (size - diameter) * 0.5, 0.0);
  float depth = diameter * diameter / 4.0 - dot(off, off);
  float inside = saturate(0.5 + depth / (diameter * kRoundBlur));
  return inside * inside * (3.0 - 2.0 * inside);
}

float ellipse(vec2 at, vec2 size) {
  vec2 per = inversesqrt(size * size / 4.0 - 1.0 / 12.0);
  float level = max(length(at * per), 1e-6);
  return saturate(0.5 - level * (level - 1.0) / max(length(at * per * per), 1e-15));
}

float glow(vec2 at, vec2 size) {
  vec2 per = 2.0 / max(size, kSmallestGlow);
  float inside = max(1.0 - dot(at * per, at * per), 0.0);
  return inside * inside * inside * (size.x * per.x) * (size.y * per.y) / 4.0;
}

float passed(float past, float open, float blur) {
  return open > 0.0 ? saturate(0.5 + past / blur) : step(0.0, past);
}

vec4 piece(vec2 pixel, float aside, float blur) {
  float behind = dot(pixel - v_pose.xy, v_a.xy);
  float beyond = dot(pixel - v_b.xy, v_b.zw);
  float gone = behind * v_size.w;
  float share = saturate(gone / max(gone - beyond * v_size.z, 1e-6));
  float width = mix(v_size.x, v_size.y, share);
  float drawn = max(width, 1.0);
  float overlap = min((drawn + blur) * 0.5 - abs(aside), drawn);
  float within = max(passed(behind, v_a.z, blur) - passed(beyond, v_a.w, blur), 0.0);
  within *= smaller(step(v_d.xy, pixel) * step(pixel, v_d.zw));
  return mix(v_color, v_c, share) * (saturate(overlap / blur) * min(width, 1.0) * within);
}

vec4 bilinear(vec2 texel) { return textureLod(atlas, texel / vec2(textureSize(atlas, 0)), 0.0); }

// The box meets up to three texels each way: one bilinear sample weighs the first two, and another
// takes the third.
vec4 box_mean(vec2 at, vec4 frame) {
  const float kSliver = 1.0 / 256.0;
  vec2 side = clamp(frame.zw * v_size.zw, 1.0, kWidestBox);
  vec2 middle = (at / v_size.xy + 0.5) * frame.zw;
  if (larger(side) <= 1.0 + kSliver) {
    return bilinear(frame.xy + clamp(middle, vec2(0.5), frame.zw - 0.5));
  }
  vec2 low = clamp(middle - side / 2.0, vec2(0.0), frame.zw - kSliver);
  vec2 high = clamp(middle + side / 2.0, vec2(kSliver), frame.zw);
  vec2 first = floor(low);
  vec2 one = min((first + 1.0 - low) / (high - low), 1.0);
  vec2 two = min((first + 2.0 - low) / (high - low), 1.0);
  vec2 pair = frame.xy + first + 1.5 - one / two;
  vec2 third = frame.xy + min(first + 2.5, frame.zw - 0.5);
  return mix(mix(bilinear(third), bilinear(vec2(pair.x, third.y)), two.x),
             mix(bilinear(vec2(third.x, pair.y)), bilinear(pair), two.x), two.y);
}

vec4 sprite(vec2 offset, vec2 at, float blur) {
  at.y *= v_d.w;
  vec4 texel = box_mean(at, v_a);
  if (v_d.z > 0.0) texel = mix(texel, box_mean(at, v_b), v_d.z);
  return texel * v_color * box(at, v_size.xy, blur) + v_c * box(offset, v_d.xy, 1.0);
}

float figure(vec2 at, float blur) {
  if (v_kind == kBox) return box(at, v_size.xy, blur);
  if (v_kind == kCapsule) return capsule(at, v_size.xy);
  return v_kind == kGlow ? glow(at, v_size.xy) : ellipse(at, v_size.xy);
}

void main() {
  vec2 pixel = (gl_FragCoord.xy - from_window.xy) * from_window.zw;
  vec2 offset = pixel - v_pose.xy;
  vec2 at = vec2(dot(offset, v_pose.zw), dot(offset, across(v_pose.zw)));
  float blur = blur_of(v_pose.zw);
  vec4 s;
  if (v_kind == kSprite) {
    s = sprite(offset, at, blur);
  } else if (v_kind == kPiece) {
    s = piece(pixel, at.y, blur);
  } else {
    s = v_color * (figure(at, blur) * saturate(v_size.z + at.x * v_size.w));
  }

  // The alpha is the share of what lies behind the picture that is hidden.
  if (blend == kMultiply) s = vec4(s.rgb + (1.0 - s.a), max(s.a - (s.r + s.g + s.b) / 3.0, 0.0));
  if (blend == kScreen) s.a = min(smaller(s.rg), s.b);
  result = s;
}
)");

}  // namespace mote::gl
