#include "effect/field_types.hpp"

#include <array>
#include <iterator>

namespace mote {
namespace {

using namespace field_key;

constexpr FieldTypeInfo kFieldTypes[] = {
    {.name = "point",
     .summary = "attracts or repels, like a planet",
     .keys = kMass | kSoftening,
     .radial = true},
    {.name = "target",
     .summary = "pulls equally hard at any distance",
     .keys = kStrength,
     .radial = true},
    {.name = "vortex", .summary = "swirls particles around it", .keys = kStrength | kRadius},
    {.name = "wind",
     .summary = "carries particles along",
     .keys = kStrength | kVelocity,
     .has_position = false,
     .default_strength = 1},
    {.name = "turbulence",
     .summary = "stirs particles in eddies",
     .keys = kStrength | kScale | kSpeed,
     .has_position = false},
};

constexpr auto kNames = [] {
  std::array<std::string_view, std::size(kFieldTypes)> names{};
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = kFieldTypes[i].name;
  return names;
}();

}  // namespace

std::span<const FieldTypeInfo> field_types() { return kFieldTypes; }

std::span<const std::string_view> field_type_names() { return kNames; }

double field_strength(const Field& field) {
  return field.strength.value_or(field_type_info(field.type).default_strength);
}

double field_pull(const Field& field, double gravitational_constant) {
  const FieldTypeInfo& type = field_type_info(field.type);
  if (!type.radial) return 0;
  return type.uses(kMass) ? field.mass * gravitational_constant : field_strength(field);
}

}  // namespace mote
