#include "sim/state/effect_table.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "effect/shared_effect.hpp"

namespace mote::sim {
namespace {

template <class T>
void make_room(Vector<T>& items, std::size_t count) {
  if (count > items.capacity()) items.reserve(2 * count);
}

}  // namespace

Vector<LoadedEffect*>::const_iterator EffectTable::position_of(const Effect& effect) const {
  return std::partition_point(by_address_.begin(), by_address_.end(),
                              [&](const LoadedEffect* other) {
                                return std::less<>()(&data_of(other->source), &data_of(effect));
                              });
}

LoadedEffect* EffectTable::find(const Effect& effect) const {
  const auto found = position_of(effect);
  return found != by_address_.end() && &data_of((*found)->source) == &data_of(effect) ? *found
                                                                                      : nullptr;
}

LoadedEffect& EffectTable::add(std::unique_ptr<LoadedEffect> effect) {
  const std::size_t count = loaded_.size() + 1;
  std::size_t emitters = effect->compiled.emitters.size();
  for (const auto& other : loaded_) emitters += other->compiled.emitters.size();
  make_room(history.totals, history.totals.size() + emitters);
  make_room(history.records, history.records.size() + count);
  make_room(history.owners, history.records.size() + count);
  make_room(on_world_clock, count);
  make_room(loaded_, count);
  by_address_.insert(position_of(effect->source), effect.get());
  ++version_;
  return *loaded_.emplace_back(std::move(effect));
}

void EffectTable::remove(LoadedEffect& effect) {
  by_address_.erase(position_of(effect.source));
  std::erase_if(loaded_, [&](const auto& other) { return other.get() == &effect; });
  ++version_;
}

EffectRuntime& EffectTable::activate(LoadedEffect& effect) {
  if (effect.shared.active) return effect.shared;
  history.enter(effect);
  const auto position = std::partition_point(
      on_world_clock.begin(), on_world_clock.end(),
      [&](const EffectRuntime* other) { return other->loaded.record < effect.record; });
  on_world_clock.insert(position, &effect.shared);
  effect.shared.active = true;
  return effect.shared;
}

void EffectTable::prepare_to_save() {
  history.sign();
  for_each_active([](EffectRuntime& effect) { effect.loaded.saved = true; });
}

EffectRuntime& EffectTable::activate_time_scaled(LoadedEffect& effect) {
  EffectRuntime& runtime = *on_own_clocks.emplace_back(effect.spare.back());
  effect.spare.pop_back();
  runtime.active = true;
  return runtime;
}

}  // namespace mote::sim
