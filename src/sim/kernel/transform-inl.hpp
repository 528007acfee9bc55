// Instance transforms, for a vector of particles. See state/transform.hpp.

#if defined(MOTE_TRANSFORM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_TRANSFORM_INL
#undef MOTE_TRANSFORM_INL
#else
#define MOTE_TRANSFORM_INL
#endif

#include "sim/kernel/block_view-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

/// Lanes whose transform is a pure translation are left bit for bit, so that no instance depends on
/// whether another is rotated.
struct TransformLanes {
  HWY_INLINE TransformLanes(Floats2 rotation, Floats factor, Floats mirror)
      : axis(rotation),
        scale(factor),
        mirror_sign(mirror),
        is_translation(hn::And(hn::And(axis.x == splat(1.F), axis.y == zero()),
                               hn::And(scale == splat(1.F), mirror_sign == splat(1.F)))) {}

  /// `transform` is a member of the first InstanceParams.
  HWY_INLINE TransformLanes(const KernelContext& context, const Transform2D& transform, Words tag)
      : TransformLanes(gather_instance_vec2(context, transform.axis, tag),
                       gather_instance(context, transform.scale, tag),
                       gather_instance(context, transform.mirror_sign, tag)) {}

  [[nodiscard]] HWY_INLINE Floats2 vector(Floats2 local, Floats factor) const {
    const Floats2 v{local.x * mirror_sign * factor, local.y * factor};
    return select(is_translation, local, rotate(v, axis));
  }

  [[nodiscard]] HWY_INLINE TransformLanes inverse() const {
    TransformLanes inverted = *this;
    inverted.axis.y = zero() - axis.y * mirror_sign;
    inverted.scale = splat(1.F) / scale;
    return inverted;
  }

  Floats2 axis;
  Floats scale, mirror_sign;
  Mask is_translation;
};

/// An emitter's own motion keeps the rotation, scale and mirror that each particle was born with.
/// This converts from that space to the instance's present effect space.
class BirthSpace {
 public:
  HWY_INLINE BirthSpace(const BlockView& view, const Block& block, std::size_t i)
      : needed_(view.context.any_transformed && view.params.layout.birth_scale != 0) {
    if (needed_) load_transform(view, block, i);
  }

  [[nodiscard]] HWY_INLINE Floats2 vector(Floats2 v) const {
    return needed_ ? transform_.vector(v, transform_.scale) : v;
  }
  [[nodiscard]] HWY_INLINE Floats length(Floats value) const { return value * transform_.scale; }
  [[nodiscard]] HWY_INLINE Floats clockwise(Floats value) const {
    return value * transform_.mirror_sign;
  }

 private:
  void load_transform(const BlockView& view, const Block& block, std::size_t i);

  TransformLanes transform_{{splat(1.F), zero()}, splat(1.F), splat(1.F)};
  bool needed_;
};

struct DeltaTransformLanes {
  HWY_INLINE DeltaTransformLanes(Floats2 before, Floats2 after, const TransformLanes& linear_part)
      : from(before),
        to(after),
        linear(linear_part),
        is_identity(hn::And(linear_part.is_translation,
                            hn::And(before.x == after.x, before.y == after.y))) {}

  /// The pending `local_delta` of each particle's instance.
  HWY_INLINE DeltaTransformLanes(const KernelContext& context, Words tag)
      : DeltaTransformLanes(
            gather_instance_vec2(context, context.instances->local_delta.from, tag),
            gather_instance_vec2(context, context.instances->local_delta.to.origin, tag),
            TransformLanes(context, context.instances->local_delta.to, tag)) {}

  [[nodiscard]] HWY_INLINE Floats2 vector(Floats2 v) const {
    return linear.vector(v, linear.scale);
  }
  [[nodiscard]] HWY_INLINE Floats2 point(Floats2 p) const {
    return select(is_identity, p, add_scaled(to, vector({p.x - from.x, p.y - from.y}), splat(1.F)));
  }

  Floats2 from, to;
  TransformLanes linear;
  Mask is_identity;
};

/// While this scope lives, the block's particles are in effect space: as if their instances were
/// translated but not rotated, scaled or mirrored. The effect's own fields and colliders then need
/// no transform.
class EffectSpaceScope {
 public:
  /// `points` and `vectors`, unless null, are also converted to effect space, and stay there.
  HWY_INLINE EffectSpaceScope(const BlockView& view, const Block& block, Vec2Array* points,
                              Vec2Array* vectors)
      : view_(view),
        block_(block),
        needed_(view.context.any_transformed && view.params.has(feature::kEffectSpace)) {
    if (needed_) convert(true, points, vectors);
  }
  HWY_INLINE ~EffectSpaceScope() {
    if (needed_) convert(false, nullptr, nullptr);
  }
  EffectSpaceScope(const EffectSpaceScope&) = delete;
  EffectSpaceScope& operator=(const EffectSpaceScope&) = delete;

 private:
  void convert(bool to_effect_space, Vec2Array* points, Vec2Array* vectors) const;

  const BlockView& view_;
  const Block& block_;
  bool needed_;
};

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
