// Gives newborn particles their seeds, positions and velocities.

#include "sim/emit/launch_kernel.hpp"

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/emit/launch_kernel.cpp"
#include <hwy/foreach_target.h>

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

HWY_INLINE Floats2 sample_shape(const EmitterParams& params, Words seed) {
  const ShapeType type = params.emission.shape.type;
  if (type == ShapeType::point) return {zero(), zero()};
  const Floats a = random_unit(seed, RandomStream::shape_a);
  if (const ShapeMask& mask = params.emission.shape.mask; !mask.pixels.empty()) {
    const Words pixel =
        hn::GatherIndex(kWords, mask.pixels.data(), as_ints(sample_mask_pixel(mask, seed)));
    const Floats2 position{
        to_floats(pixel & splat(0xffffU)) + a,
        to_floats(hn::ShiftRight<16>(pixel)) + random_unit(seed, RandomStream::shape_b)};
    return {(position.x - splat(mask.center.x)) * splat(mask.scale),
            (position.y - splat(mask.center.y)) * splat(mask.scale)};
  }
  if (type == ShapeType::line || type == ShapeType::rect) {
    const Floats b = type == ShapeType::line ? a : random_unit(seed, RandomStream::shape_b);
    return {(a - splat(0.5F)) * splat(params.emission.shape.size.x),
            (b - splat(0.5F)) * splat(params.emission.shape.size.y)};
  }
  const Floats radius = sample_shape_radius(params, seed);
  const Floats2 outward =
      cos_sin(splat(params.emission.shape.arc.low) + splat(params.emission.shape.arc.width) * a);
  return {outward.x * radius, outward.y * radius * splat(params.emission.shape.aspect)};
}

HWY_INLINE Floats2 sample_velocity(const EmitterParams& params, const Block& block, std::size_t i,
                                   Words seed) {
  Floats2 aim = cos_sin(sample(params.emission.angle, seed, RandomStream::angle));
  if (params.layout.heading != 0) aim = rotate(aim, Vec2Column(block, params.layout.heading).at(i));
  const Floats speed = sample(params.emission.speed, seed, RandomStream::speed);
  return {aim.x * speed + sample(params.emission.velocity_x, seed, RandomStream::velocity_x),
          aim.y * speed + sample(params.emission.velocity_y, seed, RandomStream::velocity_y)};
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

void launch(const EmitterParams& params, const KernelContext& context, Block& block) {
  if (block.launched == block.used) return;
  block.pad(params.layout.columns);
  const OlderSlotsGuard guard(params.layout, block, block.launched);
  float* const x = block.floats(kX);
  float* const y = block.floats(kY);
  float* const vx = block.floats(kVx);
  float* const vy = block.floats(kVy);
  for (std::size_t i = group_floor(block.launched); i < block.used; i += kLanes) {
    const Words seed = load(block.words(kSeed) + i);
    Floats2 offset = sample_shape(params, seed);
    Floats2 velocity = sample_velocity(params, block, i, seed);
    if (params.has(feature::kStoredAim)) {
      Launch aimed{offset, velocity};
      aim_launch(params, block, i, aimed);
      offset = aimed.offset;
      velocity = aimed.velocity;
    }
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
HWY_EXPORT(launch);

SeedKernel seed_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(write_seeds), cap); }
LaunchKernel launch_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(launch), cap); }

}  // namespace mote::sim
#endif
