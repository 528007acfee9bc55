#include "inspect.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

#include "interactions.hpp"
#include "portable_math.hpp"
#include "traits.hpp"

namespace mote {
namespace {

Particle describe(const Specimen& specimen, double step_rate) {
  const EmitterPlan& plan = specimen.plan;
  const Emitter& source = *plan.source;
  const std::uint32_t key = specimen.key();
  const float t = specimen.progress(specimen.age());

  Particle particle;
  particle.position = specimen.position();
  particle.velocity = specimen.velocity();
  particle.age = static_cast<float>(specimen.age() / step_rate);
  particle.lifetime =
      plan.mortal ? pick(spread_of(source.lifetime), key, Purpose::lifetime) : specimen.life();
  const float size = specimen.stored_or_picked(plan.layout.size, plan.size, Purpose::size);
  particle.size = std::max(0.F, size * evaluate(plan.size_curve, t)[0]);
  particle.mass = specimen.mass();
  particle.frame = specimen.frame();

  double rotation = pick(spread_of(source.rotation), key, Purpose::rotation) +
                    pick(spread_of(source.spin), key, Purpose::spin) * (specimen.age() / step_rate);
  if (plan.follows_velocity()) {
    rotation += portable_atan2(particle.velocity.y, particle.velocity.x) * 180 / std::numbers::pi;
  }
  particle.rotation = static_cast<float>(rotation);

  const std::array<float, 4> color = specimen.color(t);
  const float opacity = pick(plan.alpha, key, Purpose::alpha) * evaluate(plan.alpha_curve, t)[0];
  particle.r = color[0] / 255;
  particle.g = color[1] / 255;
  particle.b = color[2] / 255;
  particle.a = std::clamp(color[3] / 255 * opacity, 0.F, 1.F);
  return particle;
}

/// For a unit of mass at a place within its instance.
double potential_at(const EmitterPlan& plan, double x, double y) {
  double sum = -(plan.gravity.x * x + plan.gravity.y * y);
  for (const FieldPlan& field : plan.fields) {
    const double dx = x - field.position.x;
    const double dy = y - field.position.y;
    const double distance = std::sqrt(dx * dx + dy * dy + field.core_squared);
    if (field.type == FieldType::point && distance > 1e-6) sum -= field.strength / distance;
    if (field.type == FieldType::target) sum += field.strength * distance;
  }
  return sum;
}

class Digest {
 public:
  template <class... Numbers>
  void add(Numbers... numbers) {
    ((value_ = mix64(value_ + bits(numbers) + kGolden)), ...);
  }
  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  template <class Integer>
  static std::uint64_t bits(Integer number) {
    return static_cast<std::uint64_t>(number);
  }
  static std::uint64_t bits(float number) { return bits_as<std::uint32_t>(number); }
  static std::uint64_t bits(double number) { return bits_as<std::uint64_t>(number); }

  std::uint64_t value_ = 0;
};

}  // namespace

void visit_particles(const Simulation& simulation, const Stage& stage,
                     const std::function<void(const Particle&)>& visit) {
  const auto now = static_cast<std::uint32_t>(simulation.now());
  for (std::size_t emitter = 0; emitter < stage.streams.size(); ++emitter) {
    const EmitterPlan& plan = stage.streams[emitter].plan;
    stage.streams[emitter].blocks.for_each([&](const Block& block, std::size_t slot) {
      const Specimen specimen{plan, block, slot, now};
      const std::uint16_t instance = block.instance(slot);
      Particle particle = describe(specimen, simulation.options().step_rate);
      particle.instance = simulation.instances().handle(instance);
      particle.emitter = emitter;
      particle.id = plan.layout.id != 0
                        ? block.words(plan.layout.id)[slot]
                        : stage.state(instance, emitter).keys.number(specimen.key());
      visit(particle);
    });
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
          mass * potential_at(stream.plan, body.position().x - world.origin_x[block.instance(slot)],
                              body.position().y - world.origin_y[block.instance(slot)]);
    });
  }
  if (total) {
    total->potential_energy += Interactions(simulation.options().execution).energy(stage, world);
  }
  return total;
}

std::uint64_t state_hash(const Simulation& simulation) {
  const InstanceTable& instances = simulation.instances();
  Digest digest;
  digest.add(simulation.now(), simulation.plays(), simulation.options().step_rate);
  for (const auto& stage : simulation.stages()) {
    for (const std::uint16_t i : stage->playing) {
      digest.add(instances.handle(i).id, instances.start[i], instances.origin_x[i],
                 instances.origin_y[i], instances.noise_seed[i]);
      for (std::size_t emitter = 0; emitter < stage->streams.size(); ++emitter) {
        const EmitterState& s = stage->state(i, emitter);
        digest.add(s.due, s.next_start, s.flow_start, s.flowed, s.next_random, s.keys.offset,
                   s.keys.mask, s.starts, s.next_number, s.next_id, s.alive, s.loop_start,
                   s.remains);
      }
    }
    for (const Stream& stream : stage->streams) {
      digest.add(stream.counts.alive, stream.counts.emitted, stream.counts.dropped);
      const auto add_particle = [&](const Block& block, std::size_t slot) {
        for (std::size_t column = 0; column < stream.plan.layout.columns; ++column) {
          std::uint32_t word = 0;
          std::memcpy(&word, block.words(column) + slot, sizeof word);
          digest.add(word);
        }
      };
      stream.blocks.for_each(add_particle);
      stream.remains.for_each(add_particle);
    }
  }
  return digest.value();
}

}  // namespace mote
