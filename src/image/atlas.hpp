// Atlases that other programs have packed, in one form for all formats. Faults throw
// std::runtime_error.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "effect/image/pixels.hpp"

namespace mote::image {

struct PackedFrame {
  std::string name{};
  PixelBox area{};       ///< As it lies in the sheet.
  bool rotated = false;  ///< It lies a quarter turn clockwise.
  PixelBox source{};     ///< Where the upright area starts in the untrimmed frame; that one's size.
};

/// A named run of frames: an Aseprite tag, or one of TexturePacker's animations.
struct AtlasAnimation {
  std::string name{};
  std::vector<std::size_t> frames{};
};

struct AtlasFile {
  std::string image{};  ///< May be empty.
  int width = 0;        ///< Of the image; 0 if the file does not say.
  int height = 0;
  bool timeline = false;  ///< The frames are in the order of play, whatever their names.
  std::vector<PackedFrame> frames{};
  std::vector<AtlasAnimation> animations{};
};

/// The frame upright and untrimmed.
Image cut_frame(const Image& sheet, const PackedFrame& frame);

}  // namespace mote::image
