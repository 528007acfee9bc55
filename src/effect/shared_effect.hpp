// Converts between the plain data of an effect and the public, immutable Effect.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>

#include "effect/capacity.hpp"
#include "effect/effect_data.hpp"
#include "mote/effect.hpp"

namespace mote {

struct Effect::Shared {
  EffectData data;            ///< Every emitter has its name and resolved_capacity set.
  std::vector<Param> params;  ///< These two point into `data`.
  std::vector<std::string_view> variants;
  // The Signature, which is computed when a snapshot first needs it.
  mutable std::atomic<std::uint64_t> key_signature{0};
  mutable std::atomic<std::uint64_t> image_signature{0};
  /// For a built-in scene that an earlier release had, whose snapshots must still restore. The
  /// reader sets it before it returns the effect.
  mutable std::function<std::optional<Effect>()> load_earlier_version;
};

/// `data` must have passed validate() without an error.
Effect make_effect(EffectData data);
Effect make_effect(EffectData data, const Capacities& capacities);

/// The address of the result identifies the effect.
const EffectData& data_of(const Effect& effect);

}  // namespace mote
