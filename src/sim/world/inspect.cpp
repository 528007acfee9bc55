#include "sim/world/inspect.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/portable_math.hpp"
#include "effect/shared_effect.hpp"
#include "sim/kernel/attributes.hpp"
#include "sim/solvers/pair_solvers.hpp"

namespace mote::sim {
namespace {

/// In degrees. `source` has the ranges in degrees, which the compiled turns would round.
double rotation_degrees(const ParticleRef& particle, const Emitter& source,
                        const Transform2D& transform, double step_rate) {
  const EmitterParams& params = particle.params;
  const std::uint32_t seed = particle.seed();
  const auto stored_degrees = [&](std::size_t column) {
    return particle.block.floats(column)[particle.slot] * 360.0;
  };
  const auto change_degrees = [&](Quantity quantity, RandomRange range, RandomStream stream) {
    const float turns = particle.sample(range, stream);
    return (particle.current_value(quantity, turns) - turns) * 360.0;
  };
  const auto at_birth = [&](Range degrees, const RandomRange& turns, RandomStream stream,
                            double unit) {
    return turns.stored != 0 ? particle.sample(turns, stream) * unit
                             : sample(random_range(degrees), seed, stream);
  };
  double rotation = at_birth(source.rotation, params.looks.rotation, RandomStream::rotation, 360) +
                    at_birth(source.spin, params.looks.spin, RandomStream::spin, 360 * step_rate) *
                        (particle.age() / step_rate);
  if (params.has(feature::kOriented) && !params.has(feature::kAlignToVelocity)) {
    rotation += stored_degrees(params.layout.emitter_turn);
  }
  rotation += change_degrees(Quantity::rotation, params.looks.rotation, RandomStream::rotation);
  if (params.has(feature::kAlignToAim)) {
    rotation += stored_degrees(params.layout.aim) +
                change_degrees(Quantity::angle, params.emission.angle, RandomStream::angle);
  }
  const bool local = params.has(feature::kLocalSpace);
  if (local ? transform.mirror_sign < 0 : particle.born_mirrored()) rotation = -rotation;
  if (params.has(feature::kAlignToVelocity)) {
    const Vec2 direction = particle.direction();
    return rotation + portable_atan2(direction.y, direction.x) * 180 / std::numbers::pi;
  }
  if (params.has(feature::kShowsBirthRotation)) {
    return rotation + stored_degrees(params.layout.birth_rotation);
  }
  return local ? rotation + transform.turns * 360.0 : rotation;
}

Particle describe(const ParticleRef& ref, const Emitter& source, const InstanceSlot& instance,
                  double step_rate) {
  const EmitterParams& params = ref.params;
  const LookParams& looks = params.looks;
  const float t = ref.normalized_age(ref.age());

  Particle particle;
  particle.position = ref.position();
  particle.velocity = ref.velocity();
  particle.age = static_cast<float>(ref.age() / step_rate);
  particle.lifetime =
      params.has(feature::kMortal) && params.lifetime.stored == 0
          ? sample(random_range(source.lifetime), ref.seed(), RandomStream::lifetime)
          : static_cast<float>(ref.lifetime() / step_rate);
  const float size = ref.current_value(
      Quantity::size, ref.stored_or_sampled(params.layout.size, looks.size, RandomStream::size));
  const float scale = instance.transform.scale;
  particle.size = std::max(0.F, size * ref.evaluate(looks.size_curve, t)[0]) *
                  std::max(0.F, ref.evaluate(looks.speed_size_curve, ref.speed_share(scale))[0]) *
                  scale;
  particle.mass = ref.mass();
  particle.frame = ref.sprite_frame();
  particle.rotation =
      static_cast<float>(rotation_degrees(ref, source, instance.transform, step_rate));

  std::array<float, 4> color = ref.color(t, scale);
  for (std::size_t c = 0; c < 4; ++c) {
    color[c] *= static_cast<float>(instance.tint >> 8 * c & 0xff) / 255;
  }
  const float alpha =
      ref.current_value(Quantity::alpha, ref.sample(looks.alpha, RandomStream::alpha));
  const float opacity = std::clamp(alpha, 0.F, 1.F) * ref.evaluate(looks.alpha_curve, t)[0];
  particle.r = color[0] / 255;
  particle.g = color[1] / 255;
  particle.b = color[2] / 255;
  particle.a = std::clamp(color[3] / 255 * opacity, 0.F, 1.F);
  return particle;
}

/// The work that a field with a range does on a unit mass between this distance and that range,
/// taken negative. It is integrated by Simpson's rule, over the logarithm of the distance.
double potential_within_range(const FieldParams& field, double distance) {
  constexpr int kHalvings = 7;
  constexpr int kIntervals = 1 << kHalvings;
  const double range = 1 / std::sqrt(double{field.inverse_range_squared});
  if (distance >= range) return 0;
  double r = std::max(distance, 1e-6 * range);
  double ratio = range / r;
  for (int i = 0; i < kHalvings; ++i) ratio = std::sqrt(ratio);
  double sum = 0;
  for (int i = 0; i <= kIntervals; ++i, r *= ratio) {
    const double squared = r * r + field.radius_squared;
    const double pull = r / std::sqrt(squared) / (field.type == FieldType::point ? squared : 1);
    const double falloff = 1 - r * r * field.inverse_range_squared;
    sum += (i % kIntervals == 0 ? 1 : 2 + i % 2 * 2) * pull * falloff * falloff * r;
  }
  return -field.strength * sum * portable_log(ratio) / 3;
}

/// The potential energy per unit mass, of gravity and of the `point` and `target` fields.
double potential_at(const ParticleRef& body, const EffectRuntime& effect,
                    const Transform2D& transform) {
  const MotionParams& motion = body.params.motion;
  const Vec2 offset{body.position().x - transform.origin.x, body.position().y - transform.origin.y};
  const double scale = transform.scale;
  const Vec2 local = transform.direction_to_effect(offset);
  double sum = 0;
  const std::uint16_t instance = body.block.instance(body.slot);
  for (const FieldParams& compiled : motion.fields) {
    const FieldParams& field =
        compiled.driven ? effect.live.fields[instance][compiled.index] : compiled;
    const Vec2 center = effect.field_override(instance, field.index).position_in(transform);
    const double dx = local.x / scale - center.x;
    const double dy = local.y / scale - center.y;
    if (field.type != FieldType::point && field.type != FieldType::target) continue;
    if (field.inverse_range_squared > 0) {
      sum += potential_within_range(field, std::sqrt(dx * dx + dy * dy));
      continue;
    }
    const double distance = std::sqrt(dx * dx + dy * dy + field.radius_squared);
    if (field.type == FieldType::point && distance > 1e-6) sum -= field.strength / distance;
    if (field.type == FieldType::target) sum += field.strength * distance;
  }
  const Vec2 gravity = body.params.has(feature::kLiveForces)
                           ? effect.live.emitters[instance][body.params.index].forces.gravity
                           : motion.gravity;
  const double work = double{gravity.x} * offset.x + double{gravity.y} * offset.y;
  return (sum * scale - work) * scale;
}

}  // namespace

void visit_particles(const WorldState& world, const EffectRuntime& effect,
                     const std::function<void(const Particle&)>& visit) {
  for (std::size_t index = 0; index < effect.loaded.source.emitter_count(); ++index) {
    const EmitterRuntime& emitter = effect.emitters[index];
    const Emitter& source = data_of(effect.loaded.source).emitters[index];
    for (const bool paused : {true, false}) {
      const std::uint32_t now = world.kernel_context(effect).for_list(paused).now;
      (emitter.*list_kind(false, paused).list).for_each([&](const Block& block, std::size_t slot) {
        const ParticleRef ref{emitter.params, block, slot, now};
        const std::uint16_t instance = block.instance(slot);
        Particle particle =
            describe(ref, source, world.instances[instance], world.options.step_rate);
        particle.instance = world.instances.handle(instance);
        particle.emitter = index;
        particle.id = ref.id(effect.state(instance, index).seeds);
        visit(particle);
      });
    }
  }
}

void visit_spans(const WorldState& world, const EffectRuntime& effect,
                 const std::function<void(const ParticleSpan&)>& visit) {
  for (std::size_t index = 0; index < effect.loaded.source.emitter_count(); ++index) {
    const EmitterRuntime& emitter = effect.emitters[index];
    for (const Block* block : {emitter.paused_blocks.first, emitter.blocks.first}) {
      for (; block != nullptr; block = block->next) {
        std::size_t begin = 0;
        std::size_t end = 0;
        const auto flush = [&] {
          if (begin == end) return;
          const auto column = [&](Column c) {
            return std::span<const float>(block->floats(c) + begin, end - begin);
          };
          visit({world.instances.handle(block->instance(begin)), index, column(kX), column(kY),
                 column(kVx), column(kVy)});
        };
        block->for_each([&](std::size_t slot) {
          if (slot != end || block->instance(slot) != block->instance(begin)) {
            flush();
            begin = slot;
          }
          end = slot + 1;
        });
        flush();
      }
    }
  }
}

void add_mechanics(const WorldState& world, const EffectRuntime& effect, Mechanics& sum) {
  for (const EmitterRuntime& emitter : effect.emitters) {
    if (!emitter.params.has(feature::kInteractions)) continue;
    const auto add = [&](const Block& block, std::size_t slot) {
      if (world.instances[block.instance(slot)].is_frozen()) return;
      const ParticleRef body{emitter.params, block, slot, 0};  // nothing here depends on its age
      const double mass = body.mass();
      const Pair v{body.velocity().x, body.velocity().y};
      sum.kinetic_energy += mass * (v.x * v.x + v.y * v.y) / 2;
      sum.momentum_x += mass * v.x;
      sum.momentum_y += mass * v.y;
      sum.potential_energy +=
          mass * potential_at(body, effect, world.instances[block.instance(slot)].transform);
    };
    emitter.paused_blocks.for_each(add);
    emitter.blocks.for_each(add);
  }
  sum.potential_energy +=
      PairSolvers(world.options.execution).potential_energy(effect, world.kernel_context(effect));
}

EmitterTotals totals_of(const WorldState& world, const Effect& effect, std::size_t emitter) {
  const EffectHistory& history = world.effects.history;
  const LoadedEffect* const loaded = world.effects.find(effect);
  const std::size_t record = loaded != nullptr && loaded->record != LoadedEffect::kNotPlayed
                                 ? loaded->record
                                 : history.find_unowned(effect);
  if (record == LoadedEffect::kNotPlayed || emitter >= effect.emitter_count()) return {};
  return history.totals[history.first_total(record) + emitter];
}

}  // namespace mote::sim
