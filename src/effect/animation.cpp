#include "effect/animation.hpp"

#include <algorithm>
#include <cstdint>

#include "base/strings.hpp"

namespace mote {

bool Animation::names_parameter() const {
  return std::any_of(keys.begin(), keys.end(), [](const Keyframe& key) {
    return std::any_of(key.value.begin(), key.value.end(),
                       [](const Operand& operand) { return operand.parameter >= 0; });
  });
}

const Animation* Drivers::find(std::string_view of) const {
  for (std::size_t i = 0; i < size(); ++i) {
    if ((*this)[i].of == of) return &(*this)[i];
  }
  return nullptr;
}

const Parameter* find_parameter(const Parameters& parameters, std::string_view name) {
  for (const Parameter& parameter : parameters) {
    if (parameter.name == name) return &parameter;
  }
  return nullptr;
}

const Variant* find_variant(const Variants& variants, std::string_view name) {
  for (const Variant& variant : variants) {
    if (variant.name == name) return &variant;
  }
  return nullptr;
}

void write_parameter_values(const Parameters& parameters, const Variant* variant,
                            std::span<double> values) {
  for (const Parameter& parameter : parameters) {
    const Parameter* const own =
        variant != nullptr ? find_parameter(variant->values, parameter.name) : nullptr;
    std::copy_n((own != nullptr ? *own : parameter).value.data(), kParameterWidth,
                &values[first_component(parameters, parameter)]);
  }
}

std::vector<double> parameter_values(const Parameters& parameters, const Variant* variant) {
  std::vector<double> values(parameters.size() * kParameterWidth);
  write_parameter_values(parameters, variant, values);
  return values;
}

std::array<double, kParameterWidth> to_components(const ParamValue& value) {
  if (value.type == ParamValue::Type::number) return {value.number};
  if (value.type == ParamValue::Type::pair) return {value.pair.x, value.pair.y};
  const Color color = value.color;
  return {1.0 * color.r, 1.0 * color.g, 1.0 * color.b, 1.0 * color.a};
}

ParamValue to_param_value(ParamValue::Type type, const double* components) {
  if (type == ParamValue::Type::number) return components[0];
  if (type == ParamValue::Type::pair) {
    return Vec2{static_cast<float>(components[0]), static_cast<float>(components[1])};
  }
  const auto channel = [&](std::size_t c) {
    return static_cast<std::uint8_t>(std::clamp(components[c], 0.0, 255.0));
  };
  return Color{channel(0), channel(1), channel(2), channel(3)};
}

const char* describe(ParamValue::Type type) {
  return type == ParamValue::Type::number  ? "a number"
         : type == ParamValue::Type::color ? "a colour"
                                           : "a pair";
}

std::string unknown_parameter_error(const Parameters& parameters, std::string_view name) {
  std::vector<std::string> names;
  for (const Parameter& parameter : parameters) names.push_back(parameter.name);
  const std::string meant = suggestion(name, names);
  return "there is no parameter named " + quote(name) +
         (!meant.empty()  ? meant
          : names.empty() ? "; the scene has no [params]"
                          : "; [params] has " + shorten(alternatives(names)));
}

}  // namespace mote
