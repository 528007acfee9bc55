#pragma once

#include <cstddef>

#include "effect/image/image.hpp"

namespace mote {

inline constexpr std::size_t kSmokeFrames = 16;

/// A billowing puff, lit from the upper left. The frames loop seamlessly.
Image draw_smoke(std::size_t frame);

}  // namespace mote
