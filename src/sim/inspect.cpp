#include "inspect.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

#include "packing.hpp"
#include "portable_math.hpp"
#include "traits.hpp"

namespace mote {
namespace {

template <class Visit>
void for_each_live_slot(const Stream& stream, Visit visit) {
  for (const Block* block = stream.blocks.first; block != nullptr; block = block->next) {
    for (std::size_t first = 0; first < block->used; first += kGroup) {
      for_each_bit(block->alive[first / kGroup],
                   [&](std::size_t bit) { visit(*block, first + bit); });
    }
  }
}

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
  particle.mass = specimen.stored_or_picked(plan.layout.mass, plan.mass, Purpose::mass);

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
    for_each_live_slot(stage.streams[emitter], [&](const Block& block, std::size_t slot) {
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
                   s.keys.mask, s.starts, s.next_number, s.next_id, s.alive);
      }
    }
    for (const Stream& stream : stage->streams) {
      digest.add(stream.counts.alive, stream.counts.emitted, stream.counts.dropped);
      for_each_live_slot(stream, [&](const Block& block, std::size_t slot) {
        for (std::size_t column = 0; column < stream.plan.layout.columns; ++column) {
          std::uint32_t word = 0;
          std::memcpy(&word, block.words(column) + slot, sizeof word);
          digest.add(word);
        }
      });
    }
  }
  return digest.value();
}

}  // namespace mote
