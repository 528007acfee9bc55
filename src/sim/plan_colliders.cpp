// The part of an emitter's plan that says what its particles can hit.

#include <cmath>

#include "sim/plan.hpp"

namespace mote {
namespace {

/// A thousandth of a pixel, and eight units in the last place of numbers this large.
float skin_at(double extent) { return narrow(1e-3 + extent * 0x1p-20); }

}  // namespace

ColliderPlan plan_collider(const Collider& collider) {
  const ColliderShape& shape = collider.shape;
  const Pair half{std::abs(shape.size.x) / 2, std::abs(shape.size.y) / 2};
  ColliderPlan plan{.centre = narrow(collider.position),
                    .reach = narrow(half),
                    .restitution = narrow(collider.restitution),
                    .friction = narrow(collider.friction),
                    .kill = collider.kill};
  const double length = std::sqrt(shape.size.x * shape.size.x + shape.size.y * shape.size.y);
  if (shape.type == ColliderType::circle) {
    plan.radius = plan.reach.x = plan.reach.y = narrow(shape.radius);
  } else if (shape.type == ColliderType::rect) {
    plan.half = plan.reach;
  } else if (length > 0) {
    plan.axis = narrow(Pair{shape.size.x / length, shape.size.y / length});
    plan.half.x = narrow(length / 2);
  }
  plan.skin = skin_at(std::abs(collider.position.x) + std::abs(collider.position.y) + plan.reach.x +
                      plan.reach.y);
  return plan;
}

void plan_colliders(EmitterPlan& plan, const EffectData& effect, std::size_t emitter) {
  for (const Collider& collider : effect.colliders) {
    if (acts_on(collider.emitters, effect, emitter))
      plan.colliders.push_back(plan_collider(collider));
  }
  if (!plan.bounds || plan.bounds->edge != Edge::bounce) return;
  if (plan.colliders.empty() && !plan.waits_for(Trigger::collision)) return;
  const Vec2 half = plan.bounds->half;
  for (const Vec2 inward : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
    plan.colliders.push_back({.centre = {-inward.x * half.x, -inward.y * half.y},
                              .axis = inward,
                              .half = {inward.x != 0 ? half.x : half.y, 0},
                              .skin = skin_at(half.x + half.y),
                              .restitution = plan.bounds->restitution,
                              .wall = true});
  }
  plan.bounds.reset();
}

}  // namespace mote
