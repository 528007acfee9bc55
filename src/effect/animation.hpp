// Parameters and keyframes as plain data. track.hpp evaluates them.
//
// Any value that can be driven is a list of numbers, its components: one for a number, two for a
// range or a pair, four for a colour (from 0 to 255), and those of each item for a list.
#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "effect/ease.hpp"
#include "mote/param.hpp"

namespace mote {

/// Every parameter has this many components, of which its type may use fewer.
inline constexpr std::size_t kParameterWidth = 4;

struct Parameter {
  std::string name{};
  ParamValue::Type type = ParamValue::Type::number;
  std::array<double, kParameterWidth> value{};
};
using Parameters = std::vector<Parameter>;

struct Variant {
  std::string name{};
  Parameters values{};
};
using Variants = std::vector<Variant>;

/// The components of all the parameters of one instance, in order.
using ParameterValues = std::span<const double>;

/// One component of a keyframe: a number, or a component of a parameter.
struct Operand {
  double number = 0;
  int parameter = -1;  ///< An index into ParameterValues, unless it is negative.

  [[nodiscard]] double value(ParameterValues values) const {
    return parameter < 0 ? number : values[static_cast<std::size_t>(parameter)];
  }
};

struct Keyframe {
  double at = 0;  ///< Seconds, or the value of the parameter that the animation is over.
  std::vector<Operand> value{};
  std::optional<Ease> ease{};  ///< To the next keyframe, in place of the animation's.
};
using Keyframes = std::vector<Keyframe>;

struct Animation {
  std::string of{};  ///< A key's path from its emitter, field or collider, as in "spawn.0.count".
  std::string over{};
  Keyframes keys{};
  Ease ease = Ease::linear;
  double repeat = std::numeric_limits<double>::infinity();

  /// Whether any value does. If none does, the keyframes bound it.
  [[nodiscard]] bool names_parameter() const;
};

/// What drives the keys of one emitter, field or collider. The member of a driven key holds its
/// first keyframe's value, for the default parameters.
struct Drivers {
  std::vector<Animation> animations{};
  /// The keys whose values name a `$parameter`, each as an animation of one keyframe.
  std::vector<Animation> bindings{};

  [[nodiscard]] std::size_t size() const { return animations.size() + bindings.size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }

  /// The animations come first.
  [[nodiscard]] const Animation& operator[](std::size_t index) const {
    return index < animations.size() ? animations[index] : bindings[index - animations.size()];
  }

  /// Null unless this key is driven.
  [[nodiscard]] const Animation* find(std::string_view of) const;
};

/// Null if there is none of this name.
const Parameter* find_parameter(const Parameters& parameters, std::string_view name);
const Variant* find_variant(const Variants& variants, std::string_view name);

/// The index in ParameterValues of the first component of one of `parameters`.
inline std::size_t first_component(const Parameters& parameters, const Parameter& parameter) {
  return static_cast<std::size_t>(&parameter - parameters.data()) * kParameterWidth;
}

/// Calls `set(index, value)` for each parameter that any variant names. The value is that of
/// `chosen`, which may be null, or else the default.
template <class Set>
void for_each_varied(const Parameters& parameters, const Variants& variants, const Variant* chosen,
                     const Set& set) {
  for (const Variant& variant : variants) {
    for (const Parameter& named : variant.values) {
      const Parameter* const declared = find_parameter(parameters, named.name);
      const Parameter* const own =
          chosen != nullptr ? find_parameter(chosen->values, named.name) : nullptr;
      set(static_cast<std::size_t>(declared - parameters.data()),
          own != nullptr ? *own : *declared);
    }
  }
}

/// Writes the defaults, and over them the values of the variant unless it is null.
void write_parameter_values(const Parameters& parameters, const Variant* variant,
                            std::span<double> values);
std::vector<double> parameter_values(const Parameters& parameters,
                                     const Variant* variant = nullptr);

std::array<double, kParameterWidth> to_components(const ParamValue& value);
ParamValue to_param_value(ParamValue::Type type, const double* components);

/// "a number", "a colour" or "a pair".
const char* describe(ParamValue::Type type);

/// The message for a name that is none of these.
std::string unknown_parameter_error(const Parameters& parameters, std::string_view name);

}  // namespace mote
