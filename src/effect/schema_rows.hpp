// The limits and texts that the rows of the schema share.
#pragma once

#include "effect/schema.hpp"

namespace mote::schema_rows {

inline constexpr Limits kAny{};
inline constexpr Limits kNotNegative{.low = 0};
inline constexpr Limits kLength{.low = 0.001};
inline constexpr Limits kShare{.low = 0, .high = 1};
inline constexpr Limits kFactor{.low = 0, .high = 1e6};
inline constexpr Limits kSeconds{.low = 0, .high = 1e6};
inline constexpr Limits kSecondsOrEndless{.low = 0, .high = 1e6, .endless = true};
inline constexpr Limits kCount{.low = 0, .high = limits::kParticles, .whole = true};
inline constexpr Limits kDegrees{.low = -1e6, .high = 1e6};
inline constexpr Limits kMask{.low = 0, .high = kAllMaskBits, .whole = true};

constexpr Limits at_most(std::size_t count) { return {.high = static_cast<double>(count)}; }

inline constexpr Limits kName = at_most(limits::kNameBytes);
inline constexpr Limits kText = at_most(limits::kTextBytes);

inline constexpr Limits kPeriod{.low = 0.001, .high = 1e6, .endless = true};

constexpr Limits at_birth(Limits limits) {
  limits.drive = Drive::at_birth;
  return limits;
}

constexpr Limits live(Limits limits) {
  limits.drive = Drive::live;
  return limits;
}

inline constexpr std::string_view kActsOn = "The emitters that it acts on.";
inline constexpr std::string_view kAnimates = "Drives a key by time or by a parameter.";

template <class Enum>
Choice choice(Enum& value, std::span<const std::string_view> names) {
  static_assert(sizeof(Enum) == 1);
  return {reinterpret_cast<std::uint8_t*>(&value), names};
}

}  // namespace mote::schema_rows
