// Collision with the bounds and with colliders.

#if defined(MOTE_COLLIDE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_COLLIDE_INL
#undef MOTE_COLLIDE_INL
#else
#define MOTE_COLLIDE_INL
#endif

#include <bit>

#include "sim/kernel/block_view-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

struct StepOutcomes {
  SlotMask dying{};
  SlotMask event_due{};
  std::uint8_t clear_steps = 0;  ///< See Block::clear_steps.
};

/// The positions and velocities before the step's forces.
struct StepStart {
  Vec2Array position;
  Vec2Array velocity;

  void record(const BlockView& view) {
    for (std::size_t i = view.begin; i < view.end; i += kLanes) {
      position.set(i, view.position(i));
      velocity.set(i, view.velocity(i));
    }
  }
};

struct ColliderSet {
  ColliderView
      colliders;  ///< With kLiveColliders, each instance's own take the place of the effect's.
  const Vec2Array& origin;
  /// The world's colliders come after the effect's own, along the mean velocity that those leave.
  bool in_world_space = false;
};

/// The live particles of the vector at slot `i`, from slot `first` on.
HWY_INLINE Mask live_lanes(const Block& block, std::size_t i, std::size_t first) {
  const std::uint32_t bits =
      block.alive[i / kGroupSize] & group_mask(group_floor(i), first, kMaxSlots);
  return mask_of_bits(bits >> i % kGroupSize);
}

/// Takes out of `left` lanes that meet the same colliders, and puts those into `set`. That is all
/// of them, unless colliders are driven: then it is those of one instance.
HWY_INLINE Mask take_lanes(const BlockView& view, std::size_t i, Mask& left, ColliderSet& set) {
  Mask lanes = left;
  if (!set.in_world_space && view.params.has(feature::kLiveColliders)) {
    const std::uint32_t instance =
        view.tag[i + static_cast<std::size_t>(std::countr_zero(mask_bits(left)))] >> 16;
    lanes = hn::And(
        left, hn::RebindMask(kFloats, hn::ShiftRight<16>(load(view.tag + i)) == splat(instance)));
    set.colliders = view.context.live->colliders_of(instance, view.params);
  }
  left = hn::AndNot(lanes, left);
  return lanes;
}

/// Repeats the step from `start` at the new velocity, with continuous collision detection. It sets
/// each particle's `mean_velocity`, and its `contact` columns if it has them.
void collide_with_colliders(const BlockView& view, const Block& block, const ColliderSet& set,
                            const StepStart& start, bool newborn, StepOutcomes& outcomes);

/// Changes `goal` so that the move to it slides along the colliders instead of crossing them.
void slide_along_colliders(const BlockView& view, const Block& block, const ColliderSet& set,
                           Vec2Array& goal);

/// Kills or bounces the particles that are beyond the emitter's bounds.
void apply_bounds(BlockView view, const Block& block, const Vec2Array& origin, bool newborn,
                  SlotMask& dying);

/// The particles must be in effect space.
void wrap_around_bounds(BlockView view, const Block& block, const Vec2Array& origin);

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
