// What a bake may ask of a writer, beyond the public FrameWriterOptions.
#pragma once

#include <optional>

#include "encode/sheet_layout.hpp"
#include "mote/output.hpp"

namespace mote::encode {

inline constexpr int kMaxQualityLoss = 6;

struct WriterOptions : FrameWriterOptions {
  SheetOptions layout{};
  /// The effect's origin in the pictures, in pixels. A sheet's JSON then has pivots, and lists its
  /// frames as an animation.
  std::optional<Vec2> origin{};
  /// From 0, the format's best, to kMaxQualityLoss. Each step makes the file smaller.
  int quality_loss = 0;
};

}  // namespace mote::encode
