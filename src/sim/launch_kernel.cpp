// Gives newborn particles their keys, places and velocities.

#include "base/dispatch.hpp"
#include "sim/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/launch_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/course-inl.hpp"
#include "sim/frame-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void write_keys(SeedSequence series, std::uint32_t first, std::size_t count, std::uint32_t* keys) {
  Words number = hn::Iota(kWords, 0) + splat(first + series.offset);
  std::size_t i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    hn::StoreU(mix(mix(number) ^ splat(series.mask)), kWords, keys + i);
    number = number + splat(std::uint32_t{kLanes});
  }
  for (; i < count; ++i) keys[i] = series.key(first + static_cast<std::uint32_t>(i));
}

HWY_INLINE Floats2 place_in_shape(const EmitterPlan& plan, Words key) {
  const ShapeType type = plan.source->shape.type;
  if (type == ShapeType::point) return {zero(), zero()};
  const Floats a = random_unit(key, RandomStream::shape_a);
  if (const StencilPlan& stencil = plan.stencil; !stencil.spots.empty()) {
    const Words spot =
        hn::GatherIndex(kWords, stencil.spots.data(), as_ints(pick_spot(stencil, key)));
    const Floats2 place{
        to_floats(spot & splat(0xffffU)) + a,
        to_floats(hn::ShiftRight<16>(spot)) + random_unit(key, RandomStream::shape_b)};
    return {(place.x - splat(stencil.middle.x)) * splat(stencil.scale),
            (place.y - splat(stencil.middle.y)) * splat(stencil.scale)};
  }
  if (type == ShapeType::line || type == ShapeType::rect) {
    const Floats b = type == ShapeType::line ? a : random_unit(key, RandomStream::shape_b);
    return {(a - splat(0.5F)) * splat(plan.shape_size.x),
            (b - splat(0.5F)) * splat(plan.shape_size.y)};
  }
  const Floats radius = radius_in_shape(plan, key);
  const Floats2 outward = cos_sin(splat(plan.arc.low) + splat(plan.arc.width) * a);
  return {outward.x * radius, outward.y * radius * splat(plan.shape_aspect)};
}

HWY_INLINE Floats2 plain_velocity(const EmitterPlan& plan, const Block& block, std::size_t i,
                                  Words key) {
  Floats2 aim = cos_sin(pick(plan.angle, key, RandomStream::angle));
  if (plan.layout.heading != 0) aim = rotate(aim, ColumnPair(block, plan.layout.heading).at(i));
  const Floats speed = pick(plan.speed, key, RandomStream::speed);
  return {aim.x * speed + pick(plan.velocity_x, key, RandomStream::velocity_x),
          aim.y * speed + pick(plan.velocity_y, key, RandomStream::velocity_y)};
}

void launch(const EmitterPlan& plan, const Surroundings& world, Block& block) {
  if (block.launched == block.used) return;
  block.pad(plan.layout.columns);
  const OlderSlotsGuard guard(plan.layout, block, block.launched);
  float* const x = block.floats(kX);
  float* const y = block.floats(kY);
  float* const vx = block.floats(kVx);
  float* const vy = block.floats(kVy);
  for (std::size_t i = group_floor(block.launched); i < block.used; i += kLanes) {
    const Words key = load(block.words(kKey) + i);
    Floats2 offset = place_in_shape(plan, key);
    Floats2 own = plain_velocity(plan, block, i, key);
    if (plan.aims) {
      Launch aimed{offset, own};
      aim_launch(plan, block, i, aimed);
      offset = aimed.offset;
      own = aimed.velocity;
    }
    if (world.framed) {
      const FrameLanes frame(world, world.stances->frame, load(block.words(kTag) + i));
      offset = frame.vector(offset, frame.scale);
      own = frame.vector(own, frame.scale);
    }
    store(x + i, load(x + i) + offset.x);
    store(y + i, load(y + i) + offset.y);
    store(vx + i, clamp_abs(load(vx + i) + own.x, kFastest));
    store(vy + i, clamp_abs(load(vy + i) + own.y, kFastest));
  }
  block.launched = block.used;
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(write_keys);
HWY_EXPORT(launch);

KeysKernel keys_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(write_keys), cap); }
LaunchKernel launch_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(launch), cap); }

}  // namespace mote
#endif
