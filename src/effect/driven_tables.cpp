#include "effect/driven_tables.hpp"

#include <algorithm>
#include <cmath>

#include "effect/track.hpp"

namespace mote {
namespace {

template <class Entry>
void add_driven(const char* key, std::vector<Entry>& entries, std::vector<DrivenTable>& tables) {
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].drivers.empty()) continue;
    tables.push_back({{key, i}, keys_of(entries[i]), &entries[i].drivers});
  }
}

/// The least and the greatest value of one component, over these sets of parameters.
Range extremes(const Track& track, std::size_t component,
               const std::vector<std::vector<double>>& presets) {
  Range range{kEndless, -kEndless};
  const auto add = [&](double value) {
    value = track.limited(value);
    range = {std::min(range.low, value), std::max(range.high, value)};
  };
  const Keyframes& keys = track.keys();
  for (const std::vector<double>& parameters : presets) {
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const double value = keys[i].value[component].value(parameters);
      const double next = keys[std::min(i + 1, keys.size() - 1)].value[component].value(parameters);
      const double beyond = (next - value) * ease_overshoot(*keys[i].ease);
      add(value - beyond);
      add(next + beyond);
    }
  }
  const auto names_parameter = [&](const Keyframe& key) {
    return key.value[component].parameter >= 0;
  };
  if (range.low == 0 && range.high == 0 && std::any_of(keys.begin(), keys.end(), names_parameter)) {
    add(1);
  }
  return range;
}

template <class Replace>
void widen(const Key& key, const Animation& animation, const Parameters& parameters,
           const std::vector<std::vector<double>>& presets, const Replace& replace) {
  const std::vector<Component> components = components_of(key);
  if (components[0].channel != nullptr || std::holds_alternative<Points*>(key.slot)) return;
  const Track track(animation, key, parameters);
  for (std::size_t c = 0; c < components.size(); ++c) {
    const Range range = extremes(track, c, presets);
    const bool least =
        holds_ranges(key) ? c % 2 == 0 : key.name == "repeat" || -range.low > range.high;
    replace(*components[c].number, least ? range.low : range.high);
  }
}

/// The time from which a keyed rate is 0 for good.
double end_of_rate(const Animation* rate) {
  double end = kEndless;
  if (rate == nullptr || !rate->over.empty() || rate->repeat != kEndless) return end;
  for (const Keyframe& key : rate->keys) {
    const bool is_zero = key.value[0].parameter < 0 && key.value[0].number == 0;
    end = std::min(end, key.at);
    if (!is_zero) end = kEndless;
  }
  return end;
}

}  // namespace

std::vector<DrivenTable> driven_tables(EffectData& effect) {
  std::vector<DrivenTable> tables;
  add_driven("emitter", effect.emitters, tables);
  add_driven("field", effect.fields, tables);
  add_driven("collider", effect.colliders, tables);
  return tables;
}

bool has_drivers(const EffectData& effect) {
  const auto any = [](const auto& entries) {
    return std::any_of(entries.begin(), entries.end(),
                       [](const auto& entry) { return !entry.drivers.empty(); });
  };
  return any(effect.emitters) || any(effect.fields) || any(effect.colliders);
}

ScopedWidening::ScopedWidening(EffectData& effect, const std::vector<DrivenTable>& tables) {
  if (tables.empty()) return;
  const auto replace = [&](double& member, double value) {
    replaced_.emplace_back(&member, std::exchange(member, value));
  };
  std::vector<std::vector<double>> presets{parameter_values(effect.parameters)};
  for (const Variant& variant : effect.variants) {
    presets.push_back(parameter_values(effect.parameters, &variant));
  }
  for (const DrivenTable& table : tables) {
    for (std::size_t i = 0; i < table.drivers->size(); ++i) {
      const Animation& animation = (*table.drivers)[i];
      widen(*find_key_at(table.keys, animation.of), animation, effect.parameters, presets, replace);
    }
  }
  for (Emitter& emitter : effect.emitters) {
    replace(emitter.rate_end, end_of_rate(emitter.drivers.find("rate")));
  }
}

ScopedWidening::~ScopedWidening() {
  for (const auto& [member, value] : replaced_) *member = value;
}

EffectData widest(EffectData effect) {
  for (Emitter& emitter : effect.emitters) emitter.rate_end = kEndless;
  ScopedWidening(effect, driven_tables(effect)).keep();
  return effect;
}

}  // namespace mote
