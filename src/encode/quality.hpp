// What each format gives up, step by step, for a smaller file.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "encode/writer_options.hpp"

namespace mote::encode {

/// The setting of one encoder at each WriterOptions::quality_loss.
struct QualityScale {
  std::string_view unit;  ///< For messages, after the number.
  std::array<int, kMaxQualityLoss + 1> steps;

  [[nodiscard]] int at(int loss) const { return steps.at(static_cast<std::size_t>(loss)); }
};

inline constexpr QualityScale kChannelLevels{"levels in each channel",
                                             {256, 128, 86, 64, 52, 43, 32}};
inline constexpr QualityScale kGifColors{"colours in each frame", {256, 192, 128, 96, 64, 48, 32}};
inline constexpr QualityScale kH264RateFactor{"as its CRF", {16, 19, 22, 25, 28, 31, 34}};
inline constexpr QualityScale kVp9RateFactor{"as its CRF", {18, 24, 30, 36, 42, 48, 54}};
inline constexpr QualityScale kProResQuantizer{"as its quantiser", {2, 4, 6, 9, 12, 16, 20}};

}  // namespace mote::encode
