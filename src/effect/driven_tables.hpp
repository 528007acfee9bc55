// The emitters, fields and colliders of an effect that have driven keys.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "effect/schema.hpp"
#include "effect/validate.hpp"

namespace mote {

struct DrivenTable {
  Path path;  ///< Such as {"emitter", 2}.
  std::vector<Key> keys;
  Drivers* drivers;
};

std::vector<DrivenTable> driven_tables(EffectData& effect);

/// Whether any key is driven.
bool has_drivers(const EffectData& effect);

/// A copy of a valid effect in which each driven key has the widest value that its keyframes, the
/// defaults and the variants give it. One that names a parameter is never left at zero. Capacities,
/// warnings and features are worked out from this, so they need not know of keyframes.
EffectData widest(EffectData effect);

/// Gives an effect those values for as long as it lives, which is quicker than a copy.
class ScopedWidening {
 public:
  ScopedWidening(EffectData& effect, const std::vector<DrivenTable>& tables);
  ScopedWidening(const ScopedWidening&) = delete;
  ScopedWidening& operator=(const ScopedWidening&) = delete;
  ~ScopedWidening();

  /// Leaves the effect as it is now.
  void keep() { replaced_.clear(); }

 private:
  std::vector<std::pair<double*, double>> replaced_;
};

/// Empty if no key is driven, which saves the copy.
inline std::optional<EffectData> widest_if_driven(const EffectData& effect) {
  return has_drivers(effect) ? std::optional(widest(effect)) : std::nullopt;
}

}  // namespace mote
