// The effects that a world has loaded, and which of them are playing. A step, a draw list and a
// snapshot visit only those.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "base/buffer.hpp"
#include "sim/state/effect_history.hpp"

namespace mote::sim {

class EffectTable {
 public:
  /// Null if the effect is not loaded.
  [[nodiscard]] LoadedEffect* find(const Effect& effect) const;

  /// In the order of loading.
  [[nodiscard]] std::span<const std::unique_ptr<LoadedEffect>> loaded() const { return loaded_; }

  /// Changes whenever loaded() does.
  [[nodiscard]] std::uint64_t version() const { return version_; }

  /// How many effects have been removed. Each addition and each removal advances the version.
  [[nodiscard]] std::size_t removals() const {
    return static_cast<std::size_t>((version_ - loaded_.size()) / 2);
  }

  /// Also allocates what the effect's first play needs here.
  LoadedEffect& add(std::unique_ptr<LoadedEffect> effect);

  /// It must have no active runtime and no record.
  void remove(LoadedEffect& effect);

  /// Puts the effect's shared runtime into `on_world_clock`, unless it is there.
  EffectRuntime& activate(LoadedEffect& effect);

  /// Moves one of the effect's spare runtimes to `on_own_clocks`.
  EffectRuntime& activate_time_scaled(LoadedEffect& effect);

  /// Takes out of both lists the runtimes for which `test` holds. They must have no particles then.
  template <class Test>
  void deactivate_if(Test test) {
    for (Vector<EffectRuntime*>* list : {&on_world_clock, &on_own_clocks}) {
      std::erase_if(*list, [&](EffectRuntime* runtime) {
        if (!test(*runtime)) return false;
        runtime->active = false;
        runtime->playing.clear();
        runtime->usage = {};
        if (runtime->own_clock) runtime->loaded.spare.push_back(runtime);
        return true;
      });
    }
  }

  /// Fills in the signatures, and marks the effects that a saved state will need.
  void prepare_to_save();

  template <class Visit>
  void for_each_active(Visit visit) const {
    for (const Vector<EffectRuntime*>* list : {&on_world_clock, &on_own_clocks}) {
      for (EffectRuntime* runtime : *list) visit(*runtime);
    }
  }

  EffectHistory history;
  Vector<EffectRuntime*> on_world_clock;  ///< In the order of their first plays.
  Vector<EffectRuntime*> on_own_clocks;   ///< In the order in which they got them.

 private:
  [[nodiscard]] Vector<LoadedEffect*>::const_iterator position_of(const Effect& effect) const;

  Vector<std::unique_ptr<LoadedEffect>> loaded_;
  Vector<LoadedEffect*> by_address_;
  std::uint64_t version_ = 0;
};

}  // namespace mote::sim
