// The images that are made from an emitter's keys.
#pragma once

#include "effect/effect_data.hpp"

namespace mote {

/// One row, whose first and last texels have the colours of the gradient's ends.
Image draw_color_map(const Gradient& gradient);

inline constexpr int kColorMapWidth = 256;

inline bool is_color_map(const Image& image) {
  return image.width == kColorMapWidth && image.height == 1;
}

/// A likeness of the emitter's ring or polygon halfway through its life, for the renderers that
/// cannot draw the shape itself.
Image draw_shape_likeness(const Emitter& emitter);

}  // namespace mote
