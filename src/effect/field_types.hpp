// The table of field types. The schema, validation, markers and the editor all read it.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "effect/effect_data.hpp"

namespace mote {

/// The keys of [[field]] that only some types use, as bits.
namespace field_key {
inline constexpr std::uint32_t kMass = 1U << 0;
inline constexpr std::uint32_t kSoftening = 1U << 1;
inline constexpr std::uint32_t kStrength = 1U << 2;
inline constexpr std::uint32_t kRadius = 1U << 3;
inline constexpr std::uint32_t kVelocity = 1U << 4;
inline constexpr std::uint32_t kScale = 1U << 5;
inline constexpr std::uint32_t kSpeed = 1U << 6;
}  // namespace field_key

struct FieldTypeInfo {
  std::string_view name;
  std::string_view summary;  ///< What it does to particles, for menus.
  std::uint32_t keys = 0;    ///< The field_key bits of the keys that it uses.
  bool has_position = true;  ///< False if the force has no centre.
  bool radial = false;       ///< Whether a positive strength pulls toward the centre.
  double default_strength = 100;

  /// Whether it uses any of these keys.
  [[nodiscard]] constexpr bool uses(std::uint32_t key) const { return (keys & key) != 0; }
};

/// One row for each FieldType, in order.
std::span<const FieldTypeInfo> field_types();

inline const FieldTypeInfo& field_type_info(FieldType type) {
  return field_types()[static_cast<std::size_t>(type)];
}

/// The names of the types, in order.
std::span<const std::string_view> field_type_names();

/// The field's strength, or the default for its type.
double field_strength(const Field& field);

/// Positive if the field attracts, negative if it repels, and 0 if it does neither. A negative
/// gravitational constant reverses the types that use `mass`.
double field_pull(const Field& field, double gravitational_constant = 1);

}  // namespace mote
