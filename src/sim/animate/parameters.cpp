#include "sim/animate/parameters.hpp"

#include <algorithm>
#include <cmath>

#include "effect/shared_effect.hpp"
#include "sim/animate/live_update.hpp"

namespace mote::sim {
namespace {

/// Null unless the value is finite, and the effect has a parameter of its type by this name.
const Parameter* find_settable(const Parameters& parameters, std::string_view name,
                               const ParamValue& value) {
  const Parameter* const parameter = find_parameter(parameters, name);
  const auto components = to_components(value);
  const bool finite = std::isfinite(components[0]) && std::isfinite(components[1]);
  return parameter != nullptr && parameter->type == value.type && finite ? parameter : nullptr;
}

double* components_in(const EffectRuntime& effect, std::uint16_t instance,
                      const Parameter& parameter) {
  return &effect.live.values[instance]
                            [first_component(data_of(effect.loaded.source).parameters, parameter)];
}

void write_value(const ParamValue& value, double* to) {
  for (const double component : to_components(value)) {
    *to++ = std::clamp(component, -limits::kMagnitude, limits::kMagnitude) + 0.0;
  }
}

}  // namespace

bool accepts(const Effect& effect, const PlayOptions& options) {
  const EffectData& data = data_of(effect);
  return (options.variant.empty() || find_variant(data.variants, options.variant) != nullptr) &&
         std::all_of(options.params.begin(), options.params.end(), [&](const Param& param) {
           return find_settable(data.parameters, param.name, param.value) != nullptr;
         });
}

void start_parameters(WorldState& world, std::uint16_t instance, const PlayOptions& options) {
  EffectRuntime& effect = *world.instances[instance].effect;
  const EffectData& data = data_of(effect.loaded.source);
  write_parameter_values(data.parameters, find_variant(data.variants, options.variant),
                         effect.live.values[instance]);
  for (const Param& param : options.params) {
    write_value(param.value,
                components_in(effect, instance, *find_parameter(data.parameters, param.name)));
  }

  if (!effect.compiled.live.empty()) update_live(effect, instance, 0, LiveUpdate::start);
}

bool set_param(WorldState& world, std::uint16_t instance, std::string_view name,
               const ParamValue& value) {
  const InstanceSlot& slot = world.instances[instance];
  const Parameter* const parameter =
      find_settable(data_of(slot.effect->loaded.source).parameters, name, value);
  if (parameter == nullptr) return false;
  write_value(value, components_in(*slot.effect, instance, *parameter));
  update_live(world, instance, LiveUpdate::values);
  return true;
}

bool set_variant(WorldState& world, std::uint16_t instance, std::string_view name) {
  const EffectRuntime& effect = *world.instances[instance].effect;
  const EffectData& data = data_of(effect.loaded.source);
  const Variant* const chosen = find_variant(data.variants, name);
  if (chosen == nullptr && !name.empty()) return false;
  for_each_varied(data.parameters, data.variants, chosen,
                  [&](std::size_t index, const Parameter& value) {
                    std::copy_n(value.value.data(), kParameterWidth,
                                components_in(effect, instance, data.parameters[index]));
                  });
  update_live(world, instance, LiveUpdate::values);
  return true;
}

std::optional<ParamValue> get_param(const WorldState& world, std::uint16_t instance,
                                    std::string_view name) {
  const EffectRuntime& effect = *world.instances[instance].effect;
  const Parameter* const parameter = find_parameter(data_of(effect.loaded.source).parameters, name);
  if (parameter == nullptr) return std::nullopt;
  return to_param_value(parameter->type, components_in(effect, instance, *parameter));
}

void transfer_parameters(const EffectRuntime& from, EffectRuntime& to, std::uint16_t instance) {
  for (const Parameter& parameter : data_of(to.loaded.source).parameters) {
    const Parameter* const old =
        find_parameter(data_of(from.loaded.source).parameters, parameter.name);
    const double* value = parameter.value.data();
    if (old != nullptr && old->type == parameter.type) {
      const double* const present = components_in(from, instance, *old);
      if (!std::equal(old->value.begin(), old->value.end(), present)) value = present;
    }
    std::copy_n(value, kParameterWidth, components_in(to, instance, parameter));
  }
}

}  // namespace mote::sim
