// A texture atlas from another program, independent of its file format.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "effect/image/pixels.hpp"

namespace mote::image {

struct PackedFrame {
  std::string name{};
  PixelBox area{};       ///< The frame's rectangle in the sheet.
  bool rotated = false;  ///< Stored rotated by 90 degrees, clockwise unless the next is set.
  bool anticlockwise = false;
  std::size_t page = 0;
  PixelBox source{};  ///< The area's offset in the untrimmed frame, and that frame's size.
};

/// A named sequence of frames: an Aseprite tag, or a TexturePacker animation.
struct AtlasAnimation {
  std::string name{};
  std::vector<std::size_t> frames{};
};

/// One of an atlas's images.
struct AtlasPage {
  std::string image{};  ///< May be empty.
  int width = 0;        ///< 0 if the file does not say.
  int height = 0;
  double scale = 1;  ///< Its pixels for each pixel of the art.
};

struct AtlasFile {
  std::vector<AtlasPage> pages{};
  bool timeline = false;  ///< The frames are in playback order, whatever their names.
  std::vector<PackedFrame> frames{};
  std::vector<AtlasAnimation> animations{};
};

/// Copies a frame out, unrotated and untrimmed. Throws Error if it lies outside the sheet.
Image cut_frame(const Image& sheet, const PackedFrame& frame);

}  // namespace mote::image
