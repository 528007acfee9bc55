// Finds the particles that have reached their lifetime, while reading as few columns as it can.

#if defined(MOTE_EXPIRY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_EXPIRY_INL
#undef MOTE_EXPIRY_INL
#else
#define MOTE_EXPIRY_INL
#endif

#include <functional>

#include "sim/kernel/block_view-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

/// Tests every particle. Returns how many of the coming steps can have no death.
inline std::uint8_t test_lifetimes(const BlockView view, const BlockPrefetcher prefetcher,
                                   SlotMask& dying) {
  const RandomRange lifetime = view.params.lifetime;
  const auto find_min_remaining = [&](float per_step, auto remaining_of) HWY_ATTR {
    Floats smallest = splat(255 * per_step);
    for (std::size_t first = view.begin; first < view.end; first += kGroupSize) {
      prefetcher.fetch<kSeed, kBirth>(first);
      dying[first / kGroupSize] |= group_bits(first, [&](std::size_t i) HWY_ATTR {
        const Floats remaining = remaining_of(i);
        smallest = hn::Min(smallest, remaining);
        return remaining <= zero();
      });
    }
    return hn::GetLane(hn::MinOfLanes(kFloats, smallest)) / per_step;
  };
  const TickClock clock(view);
  const float min_remaining =
      view.short_lived
          ? find_min_remaining(kTicksPerStep,
                               [&](std::size_t i)
                                   HWY_ATTR { return clock.lifetime(i) - clock.age(i); })
          : find_min_remaining(1, [&](std::size_t i) HWY_ATTR {
              return view.particle(i).sample(lifetime, RandomStream::lifetime) - view.age(i);
            });
  // Two steps of margin, and more where ages are so large that floats round them.
  const float margin = 2 + (lifetime.low + lifetime.width) * 0x1p-21F;
  const float safe = min_remaining - margin;
  return safe > 0 ? static_cast<std::uint8_t>(safe) : 0;
}

inline constexpr std::size_t kSchedulePlanes = std::tuple_size_v<decltype(Block::death_schedule)>;

/// Finds each particle's last step by a binary search, with the test that those steps would make.
inline void schedule_deaths(const BlockView view, Block& block) {
  const TickClock clock(view);
  for (std::size_t first = 0; first < view.end; first += kGroupSize) {
    std::uint32_t planes[kSchedulePlanes] = {};
    HWY_UNROLL(4)
    for (std::size_t lane = 0; lane < kGroupSize; lane += kLanes) {
      const Floats lifetime = clock.lifetime(first + lane);
      Words ticks = clock.ticks(first + lane);
      HWY_UNROLL(3)
      for (std::size_t n = 1; n <= kSchedulePlanes; ++n) {
        const std::size_t plane = kSchedulePlanes - n;
        const Words later = ticks + splat(std::uint32_t{kTicksPerStep} << plane);
        const Mask survives = to_floats(later) < lifetime;
        ticks = hn::IfThenElse(hn::RebindMask(kWords, survives), later, ticks);
        planes[plane] |= mask_bits(survives) << lane;
      }
    }
    HWY_UNROLL(3)
    for (std::size_t plane = 0; plane < kSchedulePlanes; ++plane) {
      block.death_schedule[plane][first / kGroupSize] = static_cast<std::uint16_t>(planes[plane]);
    }
  }
  block.has_death_schedule = true;
  block.death_schedule_start = view.now;
}

/// Returns false if the block's schedule does not cover this step.
inline bool read_death_schedule(const Block& block, std::uint32_t now, SlotMask& dying) {
  const std::uint32_t survived = now - block.death_schedule_start - 1;
  if (!block.has_death_schedule || survived >= (1U << kSchedulePlanes) - 1) return false;
  SlotMask due;
  due.fill(0xffff);
  for (std::size_t plane = 0; plane < kSchedulePlanes; ++plane) {
    const std::uint64_t flip = (survived >> plane & 1) != 0 ? 0 : ~std::uint64_t{0};
    combine_masks(due, block.death_schedule[plane],
                  [flip](std::uint64_t a, std::uint64_t b) { return a & (b ^ flip); });
  }
  combine_masks(dying, due, std::bit_or());
  return true;
}

/// Marks the particles that die of age in this step. Returns false if there can be none.
inline bool expire(const BlockView& view, Block& block, bool newborn, SlotMask& dying) {
  if (!view.params.has(feature::kMortal)) return false;
  if (!newborn && block.safe_steps > 0) {
    --block.safe_steps;
    return false;
  }
  if (!newborn && read_death_schedule(block, view.now, dying)) return true;
  const std::uint8_t safe_steps = test_lifetimes(view, BlockPrefetcher(block), dying);
  if (newborn) return true;
  block.safe_steps = safe_steps;
  // The last block may get births, which would cancel its schedule.
  if (safe_steps == 0 && view.short_lived && block.next != nullptr) schedule_deaths(view, block);
  return true;
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
