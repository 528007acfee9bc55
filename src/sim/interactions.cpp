#include "sim/interactions.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "effect/shared_effect.hpp"
#include "interact/contacts/contacts.hpp"
#include "interact/springs/springs.hpp"

namespace mote {
namespace {

/// An instance that is scaled plays as it would have, only larger.
GravityLaw gravity_law(const EffectData& effect, double scale = 1) {
  const Gravitation& table = *effect.gravitation;
  const std::size_t fewest_in_tree = table.method == Method::automatic ? kTreeBreakEven
                                     : table.method == Method::tree
                                         ? 0
                                         : std::numeric_limits<std::size_t>::max();
  return {narrow(effect.gravitational_constant * scale * scale * scale),
          narrow(table.softening * table.softening * scale * scale), fewest_in_tree,
          opening_for(table.accuracy)};
}

float scale_of(const Surroundings& world, std::uint16_t instance) {
  return world.stances[instance].frame.scale;
}

bool has_springs(const EffectData& effect) { return effect.links && effect.links->spring != 0; }

/// The most particles with this role that one instance can have.
std::size_t most_with(const Stage& stage, bool EmitterPlan::*role, std::size_t budget) {
  std::size_t most = 0;
  for (const Stream& stream : stage.streams)
    most += stream.plan.*role ? stream.plan.driven_capacity : 0;
  return std::min(most, budget);
}

void put_pairs(const Sheet& sheet, std::size_t column, float* x, float* y) {
  sheet.put(sheet.block.floats(column), x);
  sheet.put(sheet.block.floats(column + 1), y);
}

void get_pairs(const Sheet& sheet, const float* x, const float* y, std::size_t column) {
  sheet.get(x, sheet.block.floats(column));
  sheet.get(y, sheet.block.floats(column + 1));
}

}  // namespace

Interactions::Interactions(const Execution& execution)
    : jobs_(execution.jobs),
      kernels_(body_kernels(execution.simd)),
      grid_(execution.simd),
      gravity_(execution.simd) {}

void Interactions::reserve(const Stage& stage, const WorldOptions& options, std::size_t blocks) {
  const EffectData& effect = data_of(stage.effect);
  const auto reserve_discard = [&](bool EmitterPlan::*role) {
    const std::size_t most = most_with(stage, role, options.max_particles);
    const auto in_all =
        std::min<std::uint64_t>(std::uint64_t{most} * options.max_instances, options.max_particles);
    roster_.reserve(static_cast<std::size_t>(in_all), blocks, options.max_instances);
    return most;
  };
  if (effect.gravitation)
    gravity_.reserve(reserve_discard(&EmitterPlan::gravitates), gravity_law(effect));
  if (effect.collisions) grid_.reserve(reserve_discard(&EmitterPlan::collides));
  if (has_springs(effect)) grid_.reserve(reserve_discard(&EmitterPlan::linked));
}

void Interactions::muster(const Stage& stage, bool EmitterPlan::*role, const Surroundings& world) {
  roster_.call(stage, role, world.sole_instance);
  const Crowd all = roster_.everyone();
  roster_.for_each_sheet(jobs_, [&](const Sheet& sheet) {
    put_pairs(sheet, kX, all.x, all.y);
    SlotFloats values;
    kernels_.masses(sheet.plan, sheet.block, values.data());
    sheet.put(values.data(), all.mass);
    if (role != &EmitterPlan::collides) return;

    kernels_.radii(sheet.plan, world, sheet.block, values.data());
    sheet.put(values.data(), all.radius);
    put_pairs(sheet, kVx, all.vx, all.vy);
    if (sheet.plan.gravitates) {
      put_pairs(sheet, sheet.plan.layout.pull, all.ax, all.ay);
    } else if (data_of(stage.effect).gravitation) {
      const Vec2 gravity = sheet.plan.gravity;
      sheet.for_each([&](std::size_t slot, std::size_t row) {
        const float scale = scale_of(world, sheet.block.instance(slot));
        all.ax[row] = gravity.x * scale;
        all.ay[row] = gravity.y * scale;
      });
    }
  });
}

void Interactions::collide(Stage& stage, const Surroundings& world) {
  const EffectData& effect = data_of(stage.effect);
  if (!effect.collisions || stage.playing.empty()) return;
  ContactLaw law{effect.collisions->response == Response::merge,
                 narrow(effect.collisions->restitution)};
  bool attract = true;
  bool reports = false;
  for (const Stream& stream : stage.streams) {
    const EmitterPlan& plan = stream.plan;
    if (!plan.collides) continue;
    law.h = plan.h;
    attract = attract && plan.gravitates;
    law.rest =
        std::max(law.rest, 3 * plan.h * (std::abs(plan.gravity.x) + std::abs(plan.gravity.y)));
    reports = reports || plan.layout.contact != 0;
  }

  muster(stage, &EmitterPlan::collides, world);
  roster_.for_each_crowd([&](Crowd crowd, std::uint16_t instance) {
    ContactLaw own = law;
    own.rest *= scale_of(world, instance);
    if (attract && effect.gravitation) {
      const GravityLaw gravity = gravity_law(effect, scale_of(world, instance));
      own.constant = gravity.constant;
      own.core_squared = gravity.core_squared;
    }
    if (!effect.gravitation) crowd.ax = crowd.ay = nullptr;
    if (reports) {
      std::fill_n(crowd.normal_x, crowd.count, 0.F);
      std::fill_n(crowd.normal_y, crowd.count, 0.F);
    } else {
      crowd.normal_x = crowd.normal_y = nullptr;
    }
    stage.crowded += mote::collide(crowd, own, grid_, jobs_);
  });
  roster_.for_each_sheet(jobs_,
                         [&](const Sheet& sheet) { take_contacts(sheet, world, law.merge); });
}

void Interactions::take_contacts(const Sheet& sheet, const Surroundings& world, bool merged) const {
  const Crowd all = roster_.everyone();
  const Layout& layout = sheet.plan.layout;
  Block& block = sheet.block;
  if (merged) {
    SlotFloats radius;
    kernels_.radii(sheet.plan, world, block, radius.data());
    sheet.get(all.mass, block.floats(layout.mass));
    sheet.for_each([&](std::size_t slot, std::size_t row) {
      // What is stored is the size before its curve.
      float& size = block.floats(layout.size)[slot];
      if (all.radius[row] == kAbsorbed) {
        block.remove(slot, true);
      } else if (all.radius[row] != radius[slot]) {
        size = radius[slot] > 1e-6F ? size * (all.radius[row] / radius[slot])
                                    : 2 * all.radius[row] / scale_of(world, block.instance(slot));
      }
    });
  }
  SlotFloats x;
  SlotFloats y;
  std::copy_n(block.floats(kX), group_ceil(block.used), x.data());
  std::copy_n(block.floats(kY), group_ceil(block.used), y.data());
  sheet.get(all.x, x.data());
  sheet.get(all.y, y.data());
  get_pairs(sheet, all.vx, all.vy, kVx);
  kernels_.shove(sheet.plan, world.around(sheet.plan), block, x.data(), y.data());

  if (layout.contact == 0) return;
  sheet.for_each([&](std::size_t slot, std::size_t row) {
    const auto at = [&](ContactColumn column) -> float& {
      return block.floats(layout.contact + column)[slot];
    };
    if (all.normal_x[row] == 0 && all.normal_y[row] == 0) return;
    if (at(kNormalX) != 0 || at(kNormalY) != 0) return;  // it hit a collider first
    at(kNormalX) = all.normal_x[row];
    at(kNormalY) = all.normal_y[row];
    at(kContactX) = block.floats(kX)[slot];
    at(kContactY) = block.floats(kY)[slot];
    at(kContactAgo) = 0;
    block.due[slot / kGroup] |= static_cast<std::uint16_t>(1U << slot % kGroup);
  });
}

void Interactions::pull(Stage& stage, const Surroundings& world) {
  const EffectData& effect = data_of(stage.effect);
  if (stage.playing.empty()) return;
  if (has_springs(effect)) {
    muster(stage, &EmitterPlan::linked, world);
    roster_.for_each_crowd([&](const Crowd& crowd, std::uint16_t instance) {
      stage.crowded +=
          pull_springs(crowd, narrow(effect.links->distance * scale_of(world, instance)),
                       narrow(effect.links->spring), grid_, jobs_);
    });
    const Crowd all = roster_.everyone();
    roster_.for_each_sheet(jobs_, [&](const Sheet& sheet) {
      get_pairs(sheet, all.ax, all.ay, sheet.plan.layout.pull);
    });
  }
  if (!effect.gravitation) return;

  muster(stage, &EmitterPlan::gravitates, world);
  roster_.for_each_crowd([&](const Crowd& crowd, std::uint16_t instance) {
    gravity_.pull(crowd, gravity_law(effect, scale_of(world, instance)), jobs_);
  });
  const Crowd all = roster_.everyone();
  roster_.for_each_sheet(jobs_, [&](const Sheet& sheet) {
    const std::size_t pull = sheet.plan.layout.pull;
    if (sheet.plan.linked && has_springs(effect)) {
      sheet.for_each([&](std::size_t slot, std::size_t row) {
        all.ax[row] += sheet.block.floats(pull)[slot];
        all.ay[row] += sheet.block.floats(pull + 1)[slot];
      });
    }
    get_pairs(sheet, all.ax, all.ay, pull);
    kernels_.kick(sheet.plan, world.around(sheet.plan), sheet.block);
  });
}

double Interactions::energy(const Stage& stage, const Surroundings& world) {
  const EffectData& effect = data_of(stage.effect);
  double sum = 0;
  if (has_springs(effect)) {
    muster(stage, &EmitterPlan::linked, world);
    roster_.for_each_crowd([&](const Crowd& crowd, std::uint16_t instance) {
      grid_.reserve(crowd.count);
      sum += spring_energy(crowd, narrow(effect.links->distance * scale_of(world, instance)),
                           narrow(effect.links->spring), grid_);
    });
  }
  if (effect.gravitation) {
    muster(stage, &EmitterPlan::gravitates, world);
    roster_.for_each_crowd([&](const Crowd& crowd, std::uint16_t instance) {
      const GravityLaw law = gravity_law(effect, scale_of(world, instance));
      gravity_.reserve(crowd.count, law);
      sum += gravity_.energy(crowd, law, jobs_);
    });
  }
  return sum;
}

}  // namespace mote
