// Validates a request, and works out its format, size and frames. It touches no file and simulates
// nothing, so a dialog may call it for every change.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bake/request.hpp"
#include "encode/formats.hpp"

namespace mote::bake {

struct Plan {
  const encode::Format* format = nullptr;
  Dimensions size{};        ///< Of each picture.
  Vec2 origin{};            ///< The effect's origin in a picture, in pixels.
  double fps = 0;           ///< 0 for a still picture.
  std::size_t length = 1;   ///< The frame count of the whole animation.
  FrameRange frames{0, 1};  ///< The part that is written, numbered as it plays. Never empty.
  bool reverse = false;
  encode::SheetOptions sheet{};
  /// A sheet's grid, cell and size, unless trimming decides them. forecast_bake() estimates those.
  std::optional<encode::SheetLayout> layout{};
  std::string warning{};  ///< Empty unless the request is met only in part.

  /// Converts frames that are numbered as they play to the order of the scene's time, and back.
  [[nodiscard]] FrameRange in_scene_order(FrameRange range) const {
    return reverse ? FrameRange{length - range.end, length - range.first} : range;
  }
};

/// Throws a usage Error if the options conflict with each other or with the output format, and
/// std::runtime_error if a sheet cannot hold the frames.
Plan plan_bake(const Request& request, const Canvas& canvas);

/// Request::inputs and the backdrop.
std::vector<std::filesystem::path> inputs_of(const Request& request);

}  // namespace mote::bake
