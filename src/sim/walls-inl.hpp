// What stands in a particle's way: the bounds, and colliders.

#if defined(MOTE_WALLS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_WALLS_INL
#undef MOTE_WALLS_INL
#else
#define MOTE_WALLS_INL
#endif

#include "sim/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

struct Outcomes {
  SlotBits dying{};
  SlotBits due{};
};

/// The particles as they were before the step's forces.
struct Departure {
  PairColumns place;
  PairColumns velocity;

  void note(const Sweep& sweep) {
    for (std::size_t i = sweep.begin; i < sweep.end; i += kLanes) {
      place.set(i, sweep.place(i));
      velocity.set(i, sweep.velocity(i));
    }
  }
};

struct Obstacles {
  std::span<const ColliderPlan> colliders;
  const PairColumns& origin;
  /// The level's are met after the effect's own, along the `path` that those leave.
  bool level = false;
};

/// Flies the step again, from the departure and at the new velocity, with the colliders in the way.
/// It sets each particle's `path`, and its `contact` if it has one.
void meet_colliders(const Sweep& sweep, const Block& block, const Obstacles& obstacles,
                    const Departure& departure, bool newborn, Outcomes& outcomes);

/// Makes the way from each particle's place to `goal` slide along the colliders, not cross them.
void slide_along_colliders(const Sweep& sweep, const Block& block, const Obstacles& obstacles,
                           PairColumns& goal);

/// A trail is carried along, and so hangs out over the edge behind its particle.
inline void wrap(const Sweep sweep, const Block& block, const PairColumns& origin) {
  const EmitterPlan& plan = sweep.plan;
  const std::size_t nodes = plan.layout.nodes;
  for (const Column axis : {kX, kY}) {
    const float half = axis == kX ? plan.bounds->half.x : plan.bounds->half.y;
    float* const places = block.floats(axis);
    for (std::size_t i = sweep.begin; i < sweep.end; i += kLanes) {
      const Floats place = load(places + i);
      const Floats middle = load((axis == kX ? origin.x : origin.y) + i);
      const Floats local = place - middle;
      const Mask outside = hn::Abs(local) > splat(half);
      if (hn::AllFalse(kFloats, outside)) continue;
      const Floats laps = hn::Floor((local + splat(half)) * splat(0.5F / half));
      const Floats wrapped = middle + clamp_abs(local - laps * splat(2 * half), half);
      store(places + i, hn::IfThenElse(outside, wrapped, place));
      for (std::size_t node = 0; node < nodes; ++node) {
        float* const past = block.floats(plan.layout.trail + 2 * node + axis) + i;
        store(past, hn::IfThenElse(outside, load(past) + (wrapped - place), load(past)));
      }
    }
  }
}

/// The hit is resolved inside the step: what is left of the move goes on at the new velocity.
HWY_INLINE void bounce_axis(float* place, float* speed, Floats origin, Floats limit, Floats dt,
                            float restitution) {
  const Floats local = load(place) - origin;
  const Floats v = load(speed);
  const Mask beyond = hn::Abs(local) > limit;
  const Mask leaving = hn::And(beyond, (v ^ (local & hn::SignBit(kFloats))) > zero());
  const Floats travel = hn::IfThenElseZero(leaving, hn::Abs(v) * dt);
  store(place,
        hn::IfThenElse(beyond, origin + fold(local, limit, travel, restitution), load(place)));
  store(speed, hn::IfThenElse(leaving, without_creep(zero() - v * splat(restitution)), v));
}

inline void meet_bounds(const Sweep sweep, const Block& block, const PairColumns& origin,
                        bool newborn, SlotBits& dying) {
  const BoundsPlan bounds = *sweep.plan.bounds;
  if (bounds.edge == Edge::wrap) return wrap(sweep, block, origin);
  if (bounds.edge == Edge::kill) {
    mark(sweep, dying, [&](std::size_t i) HWY_ATTR {
      return hn::Or(hn::Abs(load(sweep.x + i) - load(origin.x + i)) > splat(bounds.half.x),
                    hn::Abs(load(sweep.y + i) - load(origin.y + i)) > splat(bounds.half.y));
    });
    return;
  }
  for (std::size_t i = sweep.begin; i < sweep.end; i += kLanes) {
    const Floats2 limit = room_to_move(bounds, sweep.size(block, i));
    const Floats dt = sweep.time_step(i, newborn);
    bounce_axis(sweep.x + i, sweep.vx + i, load(origin.x + i), limit.x, dt, bounds.restitution);
    bounce_axis(sweep.y + i, sweep.vy + i, load(origin.y + i), limit.y, dt, bounds.restitution);
  }
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
