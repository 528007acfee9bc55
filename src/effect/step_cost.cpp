#include "effect/step_cost.hpp"

#include <algorithm>

namespace mote {
namespace {

constexpr double kEventCost = 20;
constexpr double kNeighborSearchCost = 20;
constexpr double kTreeCost = 200;

}  // namespace

std::vector<double> step_costs(const EffectData& effect, const std::vector<double>& capacities) {
  double bodies = 0;
  for (std::size_t i = 0; i < capacities.size(); ++i) {
    if (applies_to(effect.gravitation, effect, i)) bodies += capacities[i];
  }
  std::vector<double> costs;
  for (std::size_t i = 0; i < capacities.size(); ++i) {
    const Emitter& emitter = effect.emitters[i];
    double each = 1;
    for (const Field& field : effect.fields) each += meets(field, effect, i) ? 1 : 0;
    for (const Collider& collider : effect.colliders) each += meets(collider, effect, i) ? 1 : 0;
    for (const Spawn& spawn : emitter.spawns) {
      if (spawn.on != Trigger::alive) continue;
      each += kEventCost * spawn.rate * std::min(1 / effect.step_rate, emitter.lifetime.high);
    }
    if (applies_to(effect.collisions, effect, i)) each += kNeighborSearchCost;
    if (applies_to(effect.fluid, effect, i)) each += kNeighborSearchCost * effect.fluid->substeps;
    if (applies_to(effect.flock, effect, i)) each += kNeighborSearchCost;
    if (applies_to(effect.links, effect, i)) each += kNeighborSearchCost;
    if (applies_to(effect.gravitation, effect, i)) {
      each += effect.gravitation->method == Method::direct ? bodies / 2 : kTreeCost;
    }
    costs.push_back(each * capacities[i]);
  }
  return costs;
}

}  // namespace mote
