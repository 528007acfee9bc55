#include "interact/contacts/stack_kernel.hpp"

#include <cstring>

#include "base/dispatch.hpp"
#include "interact/contacts/contact_settings.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interact/contacts/stack_kernel.cpp"
#include <hwy/foreach_target.h>

#include "interact/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::interact::HWY_NAMESPACE {
namespace {

// A contact is a spring of this angular frequency, in radians per sub-step, with a damper.
constexpr float kOmega = 0.42F;
constexpr float kDampingRatio = 10;
constexpr float kSoftness = 1 / (1 + kOmega * (2 * kDampingRatio + kOmega));

// The spring stiffens by this times the square of its strain, for the few that bear the most load.
constexpr float kHardening = 20;

HWY_INLINE void scatter_velocities(Floats2 velocity, std::size_t lanes, StackMotion* motions,
                                   const std::uint32_t* indices) {
  alignas(64) float pairs[2 * kLanes];
  hn::StoreInterleaved2(velocity.x, velocity.y, kFloats, pairs);
  HWY_UNROLL(16)
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    std::memcpy(&motions[indices[lane]].velocity.x, pairs + 2 * lane, sizeof(Vec2));
  }
}

/// Calls visit(i, lanes, write) for vectors that cover the contacts, where write(array, value)
/// stores those lanes.
template <class Visit>
HWY_INLINE void for_each_vector(std::size_t begin, std::size_t end, bool one_by_one, Visit visit) {
  std::size_t i = begin;
  for (; !one_by_one && i + kLanes <= end; i += kLanes) {
    visit(i, kLanes, [i](float* array, Floats value) HWY_ATTR { store(array + i, value); });
  }
  while (i < end) {
    const std::size_t lanes = one_by_one ? 1 : end - i;
    visit(i, lanes, [i, lanes](float* array, Floats value) HWY_ATTR {
      hn::StoreU(hn::IfThenElse(hn::FirstN(kFloats, lanes), value, load_unaligned(array + i)),
                 kFloats, array + i);
    });
    i += lanes;
  }
}

/// The impulse of the spring.
HWY_INLINE Floats spring_impulse(Floats gap, Floats per_size, Floats firmness) {
  const Floats overlap = max_exact(zero() - gap, zero());
  const Floats strain = min_exact(overlap * per_size, splat(kMaxSpringOverlap));
  return overlap * firmness *
         (splat(kOmega * kOmega) + strain * strain * splat(kOmega * kOmega * kHardening));
}

HWY_INLINE Floats2 shortest_offset(const WrapRect& rect, Floats2 offset) {
  const Floats2 axis{splat(rect.axis.x), splat(rect.axis.y)};
  const Floats2 local = rotate(offset, {axis.x, zero() - axis.y});
  const auto whole = [](Floats distance, float half) HWY_ATTR {
    return hn::Floor(distance / splat(2 * half) + splat(0.5F)) * splat(2 * half) + zero();
  };
  return subtract(
      offset, rotate({whole(local.x, rect.half_size.x), whole(local.y, rect.half_size.y)}, axis));
}

void prepare(const StackPass& shared, std::size_t begin, std::size_t end, bool one_by_one) {
  const StackPass pass = shared;
  for_each_vector(
      begin, end, one_by_one, [&](std::size_t i, std::size_t lanes, auto write) HWY_ATTR {
        const Floats4 a = gather_records(pass.shapes, pass.a + i);
        const Floats4 b = gather_records(pass.shapes, pass.b + i);
        Floats2 offset = subtract(b.first, a.first);
        if (pass.wrap.wraps()) offset = shortest_offset(pass.wrap, offset);
        const Floats2 normal = normalize(offset);
        const Floats size = hn::Max(a.second.x + b.second.x, splat(1e-20F));
        const Floats per_size = splat(1.F) / size;
        const Floats gap = max_exact(dot(offset, normal) - size, size * splat(-kMaxSpringOverlap));
        const Floats total = a.second.y + b.second.y;
        const Floats share =
            hn::IfThenElse(total > zero(), a.second.y / hn::Max(total, splat(1e-37F)), splat(0.5F));
        const Floats impulse = spring_impulse(gap, per_size, load_unaligned(pass.firmness + i));

        const Floats4 from = gather_records(pass.motions, pass.a + i);
        const Floats4 to = gather_records(pass.motions, pass.b + i);
        write(pass.normal_x, normal.x);
        write(pass.normal_y, normal.y);
        // Each sub-step adds the last one's move to the gap, and the first has none before it.
        write(pass.gap, gap - dot(subtract(to.second, from.second), normal));
        write(pass.share, share);
        write(pass.size, per_size);
        write(pass.impulse, impulse);
        write(pass.tangent_impulse, zero());
        scatter_velocities(add_scaled(from.first, normal, impulse * (share - splat(1.F))), lanes,
                           pass.motions, pass.a + i);
        scatter_velocities(add_scaled(to.first, normal, impulse * share), lanes, pass.motions,
                           pass.b + i);
      });
}

/// Walls are rigid, and are their contact's body a.
template <bool kWalls>
void solve(const StackPass& shared, std::size_t begin, std::size_t end, bool one_by_one) {
  const StackPass pass = shared;
  for_each_vector(
      begin, end, one_by_one, [&](std::size_t i, std::size_t lanes, auto write) HWY_ATTR {
        const Floats4 a = gather_records(pass.motions, pass.a + i);
        const Floats4 b = gather_records(pass.motions, pass.b + i);
        const Floats2 normal{load_unaligned(pass.normal_x + i), load_unaligned(pass.normal_y + i)};
        const Floats2 velocity = subtract(b.first, a.first);
        const Floats gap =
            load_unaligned(pass.gap + i) +
            (kWalls && !pass.advances ? zero() : dot(subtract(b.second, a.second), normal));
        write(pass.gap, gap);

        const Floats parting = dot(velocity, normal);
        const Floats before = load_unaligned(pass.impulse + i);
        const Floats size = load_unaligned(pass.size + i);
        Floats impulse = before - parting - gap;
        if constexpr (!kWalls) {
          const Floats soft =
              (before - parting) * splat(1 - kSoftness) +
              spring_impulse(gap, size, load_unaligned(pass.firmness + i)) * splat(kSoftness);
          impulse = hn::IfThenElse(gap > zero(), impulse, soft);
        }
        impulse = max_exact(impulse, zero());
        write(pass.impulse, impulse);
        Floats2 change = scaled(normal, impulse - before);

        if (kWalls || pass.friction > 0) {
          const Floats limit = impulse * (kWalls ? size : splat(pass.friction));
          const Floats old_tangent = load_unaligned(pass.tangent_impulse + i);
          const Floats tangent =
              min_exact(max_exact(old_tangent - cross(normal, velocity), zero() - limit), limit);
          write(pass.tangent_impulse, tangent);
          change = add_scaled(change, {zero() - normal.y, normal.x}, tangent - old_tangent);
        }
        const Floats share = kWalls ? splat(1.F) : load_unaligned(pass.share + i);
        if constexpr (!kWalls) {
          scatter_velocities(add_scaled(a.first, change, share - splat(1.F)), lanes, pass.motions,
                             pass.a + i);
        }
        scatter_velocities(add_scaled(b.first, change, share), lanes, pass.motions, pass.b + i);
      });
}

StackKernels kernels() { return {prepare, solve<false>, solve<true>}; }

}  // namespace
}  // namespace mote::interact::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::interact {

HWY_EXPORT(kernels);

StackKernels stack_kernels(Simd cap) { return choose(HWY_DISPATCH_TABLE(kernels), cap)(); }

}  // namespace mote::interact
#endif
