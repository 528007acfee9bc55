#pragma once

#include <algorithm>
#include <iterator>

#include "effect/binding/diagnostics.hpp"
#include "effect/image/pixels.hpp"
#include "effect/limits.hpp"

namespace mote::scene {

/// Lays frames out in rows, each centred in a cell of the size of the largest. `frames` holds
/// pointers to images, or SharedImages.
template <class Frames>
Image join_frames(const Frames& frames, int columns) {
  int width = 0;
  int height = 0;
  for (const auto& frame : frames) {
    width = std::max(width, frame->width);
    height = std::max(height, frame->height);
  }
  const int rows = (static_cast<int>(std::size(frames)) + columns - 1) / columns;
  if (1.0 * columns * width * rows * height > 2.0 * limits::kImagePixels) {
    binding::fail_at({}, "", "the frames of a sprite are too large for one image");
  }
  Image sheet = make_blank_image(columns * width, rows * height);
  int i = 0;
  for (const auto& frame : frames) {
    paste(*frame, i % columns * width + (width - frame->width) / 2,
          i / columns * height + (height - frame->height) / 2, sheet);
    ++i;
  }
  return sheet;
}

}  // namespace mote::scene
