// Applies a transform to every positional column of particles.

#include "sim/kernel/transform_kernel.hpp"

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/kernel/transform_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/kernel/transform-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

HWY_INLINE void transform_columns(const ParticleLayout& layout, const Block& block, std::size_t i,
                                  const DeltaTransformLanes& delta, bool with_trail) {
  const auto point = [&](std::size_t column) HWY_ATTR {
    const Vec2Column pair(block, column);
    pair.set(i, delta.point(pair.at(i)));
  };
  const auto vector = [&](std::size_t column, Floats factor) HWY_ATTR {
    const Vec2Column pair(block, column);
    pair.set(i, delta.linear.vector(pair.at(i), factor));
  };
  point(kX);
  if (layout.anchor != 0) point(layout.anchor);
  if (layout.goal != 0) point(layout.goal);
  for (std::size_t node = 0; with_trail && node < layout.trail_nodes; ++node)
    point(layout.trail + 2 * node);
  for (const std::size_t column :
       {std::size_t{kVx}, layout.acceleration, layout.mean_velocity, layout.revolution_velocity}) {
    if (column != 0) vector(column, delta.linear.scale);
  }
  if (layout.start_velocity != 0) vector(layout.start_velocity, delta.linear.scale);
  if (layout.contact == 0) return;
  point(layout.contact + kContactX);
  vector(layout.contact + kNormalX, splat(1.F));
}

void apply_delta(const EmitterParams& params, const KernelContext& context, Block& block) {
  for (std::size_t i = 0; i < block.used; i += kLanes) {
    const DeltaTransformLanes lanes(context, load(block.words(kTag) + i));
    if (hn::AllTrue(kFloats, lanes.is_identity)) continue;
    transform_columns(params.layout, block, i, lanes, true);
    if (params.layout.rest_direction == 0) continue;
    const Vec2Column direction(block, params.layout.rest_direction);
    direction.set(i, lanes.linear.vector(direction.at(i), splat(1.F)));
  }
}

}  // namespace

void BirthSpace::load_transform(const BlockView& view, const Block& block, std::size_t i) {
  const KernelContext& context = view.context;
  const ParticleLayout& layout = view.params.layout;
  const Transform2D& present = context.instances->transform;
  const Words tag = load(view.tag + i);
  const Floats mirror_sign = gather_instance(context, present.mirror_sign, tag);
  const Floats turn =
      load(block.floats(layout.birth_rotation) + i) - gather_instance(context, present.turns, tag);
  transform_ = {cos_sin(turn * mirror_sign),
                load(block.floats(layout.birth_scale) + i) / view.scale(i),
                birth_mirror_sign(view.now, load(view.birth + i), tag) * mirror_sign};
}

void EffectSpaceScope::convert(bool to_effect_space, Vec2Array* points, Vec2Array* vectors) const {
  const KernelContext& context = view_.context;
  const EmitterParams& params = view_.params;
  const bool moves_trails = params.has_bounds(Edge::wrap);
  for (std::size_t i = view_.begin; i < view_.end; i += kLanes) {
    const Words tag = load(view_.tag + i);
    const TransformLanes transform(context, context.instances->transform, tag);
    if (hn::AllTrue(kFloats, transform.is_translation)) continue;
    const Floats2 origin = gather_instance_vec2(context, context.instances->transform.origin, tag);
    const DeltaTransformLanes lanes(origin, origin,
                                    to_effect_space ? transform.inverse() : transform);
    transform_columns(params.layout, block_, i, lanes, moves_trails);
    if (points != nullptr) points->set(i, lanes.point(points->at(i)));
    if (vectors != nullptr) vectors->set(i, lanes.vector(vectors->at(i)));
  }
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(apply_delta);

DeltaKernel delta_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(apply_delta), cap); }

}  // namespace mote::sim
#endif
