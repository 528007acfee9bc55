// Gives newborn particles their seeds, positions and velocities.

#include "sim/emit/launch_kernel.hpp"

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/emit/launch_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/emit/shape-inl.hpp"
#include "sim/kernel/transform-inl.hpp"
#include "sim/motion/over_life-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

void write_seeds(SeedSequence sequence, std::uint32_t first, std::size_t count,
                 std::uint32_t* seeds) {
  Words number = hn::Iota(kWords, 0) + splat(first + sequence.offset);
  std::size_t i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    hn::StoreU(mix(mix(number) ^ splat(sequence.mask)), kWords, seeds + i);
    number = number + splat(std::uint32_t{kLanes});
  }
  for (; i < count; ++i) seeds[i] = sequence.seed(first + static_cast<std::uint32_t>(i));
}

void write_units(const std::uint32_t* seeds, std::size_t count, RandomStream stream, bool of_goal,
                 float* units) {
  std::size_t i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    const Words seed = hn::LoadU(kWords, seeds + i);
    store(units + i, random_unit(of_goal ? random_bits(seed, RandomStream::goal) : seed, stream));
  }
  for (; i < count; ++i) {
    units[i] = sim::sample(
        {0, 1}, of_goal ? mote::random_bits(seeds[i], RandomStream::goal) : seeds[i], stream);
  }
}

HWY_INLINE Floats2 sample_velocity(const EmitterParams& params, const Block& block, std::size_t i,
                                   const ParticleLanes& particle) {
  const EmissionParams& emission = params.emission;
  Floats2 aim = cos_sin(particle.sample(emission.angle, RandomStream::angle));
  if (params.layout.heading != 0) aim = rotate(aim, Vec2Column(block, params.layout.heading).at(i));
  const Floats speed = particle.sample(emission.speed, RandomStream::speed);
  return {aim.x * speed + particle.sample(emission.velocity_x, RandomStream::velocity_x),
          aim.y * speed + particle.sample(emission.velocity_y, RandomStream::velocity_y)};
}

/// The rotation, scale and mirror at each particle's birth.
HWY_INLINE TransformLanes birth_transform(const EmitterParams& params, const KernelContext& context,
                                          const Block& block, std::size_t i) {
  const ParticleLayout& layout = params.layout;
  const Words tag = load(block.words(kTag) + i);
  const Words birth = load(block.words(kBirth) + i);
  if (layout.birth_scale != 0) {
    return {cos_sin(load(block.floats(layout.birth_rotation) + i)),
            load(block.floats(layout.birth_scale) + i), birth_mirror_sign(context.now, birth, tag)};
  }
  const InstanceParams& instance = *context.instances;
  const TransformLanes present(context, instance.transform, tag);
  const Floats turn = gather_instance(context, instance.segment_turn, tag);
  if (params.has(feature::kLocalSpace) || hn::AllTrue(kFloats, turn == zero())) return present;
  const Floats back =
      saturate((birth_step_fraction(birth) - gather_instance(context, instance.segment_end, tag)) /
               gather_instance(context, instance.segment_length, tag));
  return {select(turn == zero(), present.axis, rotate(present.axis, cos_sin(zero() - turn * back))),
          present.scale, present.mirror_sign};
}

/// Call it while the particles are still where they were spawned.
HWY_NOINLINE void place_goals(const EmitterParams& params, const KernelContext& context,
                              const Block& block, std::size_t i) {
  const GoalParams& goal = params.emission.goal;
  const BlockView view(params, context, block, 0);
  ParticleLanes particle = view.particle(i);
  particle.seed = random_bits(particle.seed, RandomStream::goal);
  Floats2 offset = sample_shape(goal.shape, context, particle);
  if (goal.position) {
    offset = {offset.x + particle.value(goal.position->x, goal.stored_x),
              offset.y + particle.value(goal.position->y, goal.stored_y)};
  }
  if (context.any_transformed) {
    const TransformLanes transform = birth_transform(params, context, block, i);
    offset = transform.vector(offset, transform.scale);
  }
  Vec2Column(block, params.layout.goal)
      .set(i, add_scaled(goal.position ? view.origin(i) : view.position(i), offset, splat(1.F)));
}

void launch(const EmitterParams& params, const KernelContext& context, Block& block) {
  if (block.launched == block.used) return;
  block.pad(params.layout.columns);
  const OlderSlotsGuard guard(params.layout, block, block.launched);
  float* const x = block.floats(kX);
  float* const y = block.floats(kY);
  float* const vx = block.floats(kVx);
  float* const vy = block.floats(kVy);
  for (std::size_t i = group_floor(block.launched); i < block.used; i += kLanes) {
    const ParticleLanes particle = particle_lanes(block, i);
    Floats2 offset = sample_shape(params.emission.shape, context, particle);
    Floats2 velocity = sample_velocity(params, block, i, particle);
    if (params.has(feature::kStoredAim)) {
      Launch aimed{offset, velocity};
      aim_launch(params, block, i, aimed);
      offset = aimed.offset;
      velocity = aimed.velocity;
    }
    if (params.has(feature::kOriented)) {
      const Floats2 turn = cos_sin(load(block.floats(params.layout.emitter_turn) + i));
      offset = rotate(offset, turn);
      velocity = rotate(velocity, turn);
    }
    if (params.has(feature::kGoal)) place_goals(params, context, block, i);
    if (context.any_transformed) {
      const TransformLanes transform = birth_transform(params, context, block, i);
      offset = transform.vector(offset, transform.scale);
      velocity = transform.vector(velocity, transform.scale);
    }
    store(x + i, load(x + i) + offset.x);
    store(y + i, load(y + i) + offset.y);
    store(vx + i, clamp_abs(load(vx + i) + velocity.x, kMaxSpeed));
    store(vy + i, clamp_abs(load(vy + i) + velocity.y, kMaxSpeed));
  }
  block.launched = block.used;
}

}  // namespace
}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(write_seeds);
HWY_EXPORT(write_units);
HWY_EXPORT(launch);

SeedKernel seed_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(write_seeds), cap); }
UnitKernel unit_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(write_units), cap); }
LaunchKernel launch_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(launch), cap); }

}  // namespace mote::sim
#endif
