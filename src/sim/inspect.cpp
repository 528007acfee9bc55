#include "sim/inspect.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/portable_math.hpp"
#include "sim/interactions.hpp"
#include "sim/traits.hpp"

namespace mote {
namespace {

Particle describe(const Specimen& specimen, const Stance& stance, double step_rate) {
  const EmitterPlan& plan = specimen.plan;
  const Emitter& source = *plan.source;
  const std::uint32_t key = specimen.key();
  const float t = specimen.progress(specimen.age());

  Particle particle;
  particle.position = specimen.position();
  particle.velocity = specimen.velocity();
  particle.age = static_cast<float>(specimen.age() / step_rate);
  particle.lifetime =
      plan.mortal ? pick(spread_of(source.lifetime), key, RandomStream::lifetime) : specimen.life();
  const float size = specimen.now_of(
      Quantity::size, specimen.stored_or_picked(plan.layout.size, plan.size, RandomStream::size));
  particle.size = std::max(0.F, size * evaluate(plan.size_curve, t)[0]) * stance.frame.scale;
  particle.mass = specimen.mass();
  particle.frame = specimen.frame();

  double rotation =
      pick(spread_of(source.rotation), key, RandomStream::rotation) +
      pick(spread_of(source.spin), key, RandomStream::spin) * (specimen.age() / step_rate);
  const auto change_of = [&](Quantity quantity, Spread spread, RandomStream purpose) {
    const float turns = pick(spread, key, purpose);
    return (specimen.now_of(quantity, turns) - turns) * 360.0;
  };
  rotation += change_of(Quantity::rotation, plan.rotation, RandomStream::rotation);
  if (source.align == Align::angle) {
    rotation += specimen.block.floats(plan.layout.aim)[specimen.slot] * 360.0 +
                change_of(Quantity::angle, plan.angle, RandomStream::angle);
  }
  rotation *= stance.frame.side;
  if (plan.layout.facing != 0) {
    rotation += specimen.block.floats(plan.layout.facing)[specimen.slot] * 360.0;
  } else if (plan.local && !plan.follows_velocity()) {
    rotation += stance.frame.turns * 360.0;
  }
  if (plan.follows_velocity()) {
    rotation += portable_atan2(particle.velocity.y, particle.velocity.x) * 180 / std::numbers::pi;
  }
  particle.rotation = static_cast<float>(rotation);

  std::array<float, 4> color = specimen.color(t);
  for (std::size_t c = 0; c < 4; ++c)
    color[c] *= static_cast<float>(stance.tint >> 8 * c & 0xff) / 255;
  const float alpha = specimen.now_of(Quantity::alpha, pick(plan.alpha, key, RandomStream::alpha));
  const float opacity = std::clamp(alpha, 0.F, 1.F) * evaluate(plan.alpha_curve, t)[0];
  particle.r = color[0] / 255;
  particle.g = color[1] / 255;
  particle.b = color[2] / 255;
  particle.a = std::clamp(color[3] / 255 * opacity, 0.F, 1.F);
  return particle;
}

/// For a unit of mass.
double potential_at(const Specimen& body, const Stage& stage, const Frame& frame) {
  const EmitterPlan& plan = body.plan;
  const Vec2 arm{body.position().x - frame.origin.x, body.position().y - frame.origin.y};
  const double scale = frame.scale;
  const Vec2 own = frame.own_direction(arm);
  double sum = 0;
  for (const FieldPlan& field : plan.fields) {
    const Vec2 centre = stage.pin(body.block.instance(body.slot), field.index).own;
    const double dx = own.x / scale - centre.x;
    const double dy = own.y / scale - centre.y;
    const double distance = std::sqrt(dx * dx + dy * dy + field.core_squared);
    if (field.type == FieldType::point && distance > 1e-6) sum -= field.strength / distance;
    if (field.type == FieldType::target) sum += field.strength * distance;
  }
  return (sum * scale - (double{plan.gravity.x} * arm.x + double{plan.gravity.y} * arm.y)) * scale;
}

}  // namespace

void visit_particles(const Simulation& simulation, const Stage& stage,
                     const std::function<void(const Particle&)>& visit) {
  const auto now = static_cast<std::uint32_t>(simulation.now());
  const InstanceTable& instances = simulation.instances();
  for (std::size_t emitter = 0; emitter < stage.streams.size(); ++emitter) {
    const Stream& stream = stage.streams[emitter];
    const auto tell = [&](const Block& block, std::size_t slot) {
      const Specimen specimen{stream.plan, block, slot, now};
      const std::uint16_t instance = block.instance(slot);
      Particle particle =
          describe(specimen, instances.stances[instance], simulation.options().step_rate);
      particle.instance = instances.handle(instance);
      particle.emitter = emitter;
      particle.id = specimen.id(stage.state(instance, emitter).keys);
      visit(particle);
    };
    stream.paused_blocks.for_each(tell);
    stream.blocks.for_each(tell);
  }
}

void visit_spans(const Simulation& simulation, const Stage& stage,
                 const std::function<void(const ParticleSpan&)>& visit) {
  for (std::size_t emitter = 0; emitter < stage.streams.size(); ++emitter) {
    const Stream& stream = stage.streams[emitter];
    for (const Block* block : {stream.paused_blocks.first, stream.blocks.first}) {
      for (; block != nullptr; block = block->next) {
        std::size_t begin = 0;
        std::size_t end = 0;
        const auto tell = [&] {
          if (begin == end) return;
          const auto column = [&](Column c) {
            return std::span<const float>(block->floats(c) + begin, end - begin);
          };
          visit({simulation.instances().handle(block->instance(begin)), emitter, column(kX),
                 column(kY), column(kVx), column(kVy)});
        };
        block->for_each([&](std::size_t slot) {
          if (slot != end || block->instance(slot) != block->instance(begin)) {
            tell();
            begin = slot;
          }
          end = slot + 1;
        });
        tell();
      }
    }
  }
}

std::optional<Mechanics> mechanics_of(const Simulation& simulation, const Stage& stage) {
  const Surroundings world = simulation.surroundings(stage);
  std::optional<Mechanics> total;
  for (const Stream& stream : stage.streams) {
    if (!stream.plan.interacts()) continue;
    Mechanics& sum = total ? *total : total.emplace();
    stream.blocks.for_each([&](const Block& block, std::size_t slot) {
      const Specimen body{stream.plan, block, slot, world.now};
      const double mass = body.mass();
      const Pair v{body.velocity().x, body.velocity().y};
      sum.kinetic_energy += mass * (v.x * v.x + v.y * v.y) / 2;
      sum.momentum_x += mass * v.x;
      sum.momentum_y += mass * v.y;
      sum.potential_energy +=
          mass * potential_at(body, stage, world.stances[block.instance(slot)].frame);
    });
  }
  if (total) {
    total->potential_energy += Interactions(simulation.options().execution).energy(stage, world);
  }
  return total;
}

}  // namespace mote
