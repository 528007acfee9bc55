// The accelerations that depend on a particle's position or velocity.

#if defined(MOTE_FORCES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_FORCES_INL
#undef MOTE_FORCES_INL
#else
#define MOTE_FORCES_INL
#endif

#include "sim/kernel/block_view-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

/// A field's values for the vector at slot `i`. If it is driven, they are those of each particle's
/// instance.
struct FieldLanes {
  const FieldParams& params;
  const BlockView& view;
  std::size_t i;
  bool driven;

  [[nodiscard]] HWY_INLINE Floats operator()(float FieldParams::*member) const {
    return lanes_of(source().*member);
  }

  [[nodiscard]] HWY_INLINE Floats2 operator()(Vec2 FieldParams::*member) const {
    return {lanes_of((source().*member).x), lanes_of((source().*member).y)};
  }

  [[nodiscard]] HWY_INLINE const FieldParams& source() const {
    return driven ? view.context.live->fields[0][params.index] : params;
  }

  [[nodiscard]] HWY_INLINE Floats lanes_of(const float& value) const {
    if (!driven) return splat(value);
    return gather_instance(view.context, value, load(view.tag + i),
                           view.context.live->fields.stride_in_words());
  }
};

/// Sets `sum` to the accelerations that are given in world space: gravity, other particles, and the
/// world's fields.
void set_world_forces(const BlockView& view, const Block& block, Vec2Array& sum);

/// Adds those in effect space: the emitter's own, and then the fields in file order.
void add_effect_forces(const BlockView& view, const Block& block, const Vec2Array& origin,
                       Vec2Array& sum);

/// The velocity plus the emitter's share of a circular orbit, for which v^2 / r equals the inward
/// part of the acceleration.
Floats2 add_orbit_velocity(const BlockView& view, const Block& block, const Vec2Array& origin,
                           std::size_t i, const Floats2& acceleration);

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
