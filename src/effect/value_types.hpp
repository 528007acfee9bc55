// The types of the values that keys hold.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "effect/ease.hpp"
#include "mote/types.hpp"

namespace mote {

inline constexpr double kEndless = std::numeric_limits<double>::infinity();
inline constexpr Color kWhite{255, 255, 255, 255};
inline constexpr double kAllMaskBits = 0xffffffff;

struct Pair {
  double x = 0;
  double y = 0;
};

/// Each particle samples it uniformly.
struct Range {
  double low = 0;
  double high = 0;
};

struct RangePair {
  Range x{};
  Range y{};
};

template <class Value>
struct Stop {
  double t = 0;
  Value value{};
  Ease ease = Ease::linear;  ///< From here to the next stop.
};

// Eased between stops and constant beyond them. With no stops, a curve has no effect.
using Curve = std::vector<Stop<double>>;
using Gradient = std::vector<Stop<Color>>;

using Palette = std::vector<Color>;
using Names = std::vector<std::string>;
using Points = std::vector<Pair>;
using ImageIndex = std::optional<std::uint32_t>;  ///< Among the effect's images.

/// A probability that may also be written as true or false.
struct Chance {
  double value = 0;
};

}  // namespace mote
