// Checks of the numbers that a game gives.
#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <stdexcept>
#include <string>

#include "base/error.hpp"
#include "effect/limits.hpp"
#include "mote/types.hpp"

namespace mote::sim {

inline constexpr const char* kNotBounded = "a number is not finite or is beyond 1e9";

inline bool are_finite(std::initializer_list<float> values) {
  return std::all_of(values.begin(), values.end(),
                     [](float value) { return std::isfinite(value); });
}

inline bool are_bounded(std::initializer_list<float> values) {
  return std::all_of(values.begin(), values.end(),
                     [](float value) { return std::abs(value) <= limits::kMagnitude; });
}

inline void throw_if(const char* error) {
  if (error != nullptr) throw_or_abort(std::invalid_argument(std::string("mote::World: ") + error));
}

inline Vec2 shifted_position(Vec2 position, Vec2 new_origin) {
  constexpr auto kLimit = static_cast<float>(limits::kMagnitude);
  return {std::clamp(position.x - new_origin.x, -kLimit, kLimit),
          std::clamp(position.y - new_origin.y, -kLimit, kLimit)};
}

}  // namespace mote::sim
