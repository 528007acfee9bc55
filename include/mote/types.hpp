// Small value types that the other headers share.
//
// Units throughout mote are pixels, seconds and degrees. y points down, and angles turn clockwise
// from +x.
#pragma once

#include <cstdint>

#include "mote/api.h"

namespace mote {

struct Vec2 {
  float x = 0;
  float y = 0;
};

/// A part of the world. As a view, with two opposite sides swapped, it is seen in a mirror.
struct Rect {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;
};

/// An sRGB colour. Alpha is straight unless the place of use says "premultiplied".
struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  friend bool operator==(const Color&, const Color&) = default;
};

/// The library's version, such as "0.2.0". State hashes and pixels are fixed within one version.
MOTE_API const char* version();

namespace detail {
struct Access;
}

}  // namespace mote
