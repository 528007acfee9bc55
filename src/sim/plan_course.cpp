// The part of an emitter's plan that says how its particles change with age.

#include <algorithm>

#include "sim/kernels.hpp"
#include "sim/plan.hpp"

namespace mote {
namespace {

ChangePlan plan_change(const Change& change, const Emitter& emitter, double step_rate) {
  const bool turns = change.of == Quantity::rotation || change.of == Quantity::angle ||
                     change.of == Quantity::revolve;
  const double unit = turns ? kTurnsPerDegree : 1;
  const double shift = change.of == Quantity::angle ? whole_turns_of(emitter) : 0;
  ChangePlan plan;
  plan.first = static_cast<RandomStream>(static_cast<std::uint32_t>(RandomStream::changes) +
                                         4 * static_cast<std::uint32_t>(change.of));
  if (change.to) plan.to = spread_of({change.to->low - shift, change.to->high - shift}, unit);
  plan.by = spread_of(change.by, unit);
  plan.curve = ramps_of(change.curve);
  if (change.period) plan.period = spread_of(*change.period, step_rate);
  return plan;
}

}  // namespace

void plan_course(EmitterPlan& plan, double step_rate) {
  const Emitter& emitter = *plan.source;
  for (const Change& change : emitter.changes) {
    plan.changes[static_cast<std::size_t>(change.of)] = plan_change(change, emitter, step_rate);
  }
  const auto changes = [&](auto... quantities) { return (plan.change(quantities) || ...); };
  plan.angle_step = emitter.angle_step * kTurnsPerDegree;
  plan.speed_curve = ramps_of(emitter.speed_over_life);
  plan.linear = spread_of(emitter.linear_acceleration);
  plan.damping = spread_of(emitter.damping);
  plan.max_speed = narrow(std::min<double>(emitter.max_speed, 2 * kFastest));
  plan.revolve = spread_of(emitter.revolve, kTurnsPerDegree);

  plan.accelerates = !plan.radial.is_zero() || !plan.tangential.is_zero() ||
                     changes(Quantity::radial_acceleration, Quantity::tangential_acceleration);
  plan.steers =
      !emitter.speed_over_life.empty() ||
      changes(Quantity::speed, Quantity::angle, Quantity::velocity_x, Quantity::velocity_y);
  plan.brakes = !plan.linear.is_zero() || !plan.damping.is_zero() ||
                emitter.max_speed != kEndless ||
                changes(Quantity::linear_acceleration, Quantity::damping);
  plan.circles = !plan.revolve.is_zero() || changes(Quantity::revolve, Quantity::radius);
  plan.aims = plan.steers || emitter.aim == Aim::outward || emitter.angle_step != 0 ||
              emitter.align == Align::angle || changes(Quantity::radius);
}

}  // namespace mote
