// Declarations for both stages of the quad program, which follows the CPU rasteriser's rules. The
// vertex shader makes the per-quad decisions, and the fragment shader computes coverage and filters
// sprites. The reasons for the rules are given in render/cpu and render/common/constants.hpp.
//
// Both stages work in pixels from the view's top left corner. A fragment takes its position from
// gl_FragCoord and nothing is interpolated, so two segments of a ribbon agree on which one owns it.

// The values of v_kind.
const int kBox = 0, kCapsule = 1, kEllipse = 2, kGlow = 3, kSegment = 4, kSprite = 5;

flat VARYING int v_kind;
flat VARYING vec4 v_transform;  // the centre, and the direction of the width
flat VARYING vec4 v_color;
//                            Figure           Ribbon segment              Sprite
flat VARYING vec4 v_size;  // size, tail ramp  both widths, both cosines   size, filter width / size
flat VARYING vec4 v_a;     //                  start direction, open ends  mipmap rectangle
flat VARYING vec4 v_b;     //                  end centre, end direction   next mipmap's rectangle
flat VARYING vec4 v_c;     //                  end colour                  mean colour, if tiny
flat VARYING vec4 v_d;     //                  bounding box                flat size, mip fade, flip

uniform sampler2D atlas;

float edge_width(vec2 direction) { return abs(direction.x) + abs(direction.y); }
float max_of(vec2 v) { return max(v.x, v.y); }
float min_of(vec2 v) { return min(v.x, v.y); }
vec2 perpendicular(vec2 direction) { return vec2(-direction.y, direction.x); }
