// Between the plain data of an effect and the public, immutable Effect.
#pragma once

#include <atomic>
#include <cstdint>

#include "effect/effect_data.hpp"
#include "mote/effect.hpp"

namespace mote {

struct Effect::Shared {
  EffectData data;  ///< Every emitter has its name and its room filled in.
  mutable std::atomic<std::uint64_t> signature{0};  ///< Worked out when a snapshot first needs it.
};

/// `data` must have passed validate() without an error.
Effect make_effect(EffectData data);

/// Its address tells one effect from another.
const EffectData& data_of(const Effect& effect);

}  // namespace mote
