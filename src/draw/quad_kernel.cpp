// Works out how particles look, and writes them as quads.

#include "quad_kernel.hpp"

#include <bit>
#include <cstring>

#include "dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "quad_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

// A quad is written as six words.
static_assert(sizeof(Quad) == 24 && std::endian::native == std::endian::little);
static_assert(static_cast<int>(Figure::glow) == static_cast<int>(DrawAs::glow) &&
              static_cast<int>(Figure::streak) == static_cast<int>(DrawAs::streak));

struct QuadLanes {
  Floats x, y, width, height;
  Words color;
  Words pose;  // rotation and figure
};

/// Writes the quads of the lanes in `bits`, and rubbish after them up to a whole vector's worth.
HWY_INLINE void store_quads(const QuadLanes& quads, std::uint32_t bits, Quad* to) {
#if HWY_TARGET == HWY_SCALAR
  const std::uint32_t words[] = {
      hn::GetLane(as_words(quads.x)),     hn::GetLane(as_words(quads.y)),
      hn::GetLane(as_words(quads.width)), hn::GetLane(as_words(quads.height)),
      hn::GetLane(quads.color),           hn::GetLane(quads.pose)};
  if (bits != 0) std::memcpy(static_cast<void*>(to), words, sizeof words);
#else
  const Packer packer = Packer(bits).for_zipping();
  const Words x = packer(as_words(quads.x));
  const Words y = packer(as_words(quads.y));
  const Words width = packer(as_words(quads.width));
  const Words height = packer(as_words(quads.height));
  const Words color = packer(quads.color);
  const Words pose = packer(quads.pose);
  const hn::RepartitionToWide<WordTag> pairs;
  auto* const out = reinterpret_cast<std::uint64_t*>(to);
  hn::StoreInterleaved3(hn::ZipLower(pairs, x, y), hn::ZipLower(pairs, width, height),
                        hn::ZipLower(pairs, color, pose), pairs, out);
  hn::StoreInterleaved3(hn::ZipUpper(pairs, x, y), hn::ZipUpper(pairs, width, height),
                        hn::ZipUpper(pairs, color, pose), pairs, out + kLanes / 2 * 3);
#endif
}

struct Channels {
  Floats r, g, b, a;
};

/// In 0..255.
HWY_INLINE Channels birth_color(const EmitterPlan& plan, const Block& block, std::size_t i,
                                Words key) {
  const auto count = static_cast<std::uint32_t>(plan.palette.size());
  if (plan.layout.color == 0 && count == 1) {
    const std::array<float, 4>& only = plan.first_color;
    return {all(only[0]), all(only[1]), all(only[2]), all(only[3])};
  }
  const Words color = plan.layout.color != 0
                          ? load(block.words(plan.layout.color) + i)
                          : hn::GatherIndex(kWords, plan.palette.data(),
                                            as_ints(random_index(key, Purpose::color, count)));
  const Words byte = all(0xffU);
  return {to_floats(color & byte), to_floats(hn::ShiftRight<8>(color) & byte),
          to_floats(hn::ShiftRight<16>(color) & byte), to_floats(hn::ShiftRight<24>(color))};
}

/// Premultiplied and packed.
HWY_INLINE Words color_at(const EmitterPlan& plan, Channels color, Words key, Floats t) {
  const auto& first = plan.color_curve.first;
  Channels tint{all(first[0]), all(first[1]), all(first[2]), all(first[3])};
  for (const auto& ramp : plan.color_curve.ramps) {
    const Floats share = ramp_share(ramp, t);
    tint = {tint.r + all(ramp.rise[0]) * share, tint.g + all(ramp.rise[1]) * share,
            tint.b + all(ramp.rise[2]) * share, tint.a + all(ramp.rise[3]) * share};
  }
  const Floats opacity = pick(plan.alpha, key, Purpose::alpha) * evaluate(plan.alpha_curve, t);
  const Floats alpha = saturate(color.a * all(1.F / 255) * tint.a * opacity);
  const float cover = plan.source->blend == BlendAs::add ? 0 : 255;
  return (rounded_bits(color.r * tint.r * alpha) & all(0xffU)) |
         hn::ShiftLeft<8>(rounded_bits(color.g * tint.g * alpha)) |
         hn::ShiftLeft<16>(rounded_bits(color.b * tint.b * alpha)) |
         hn::ShiftLeft<24>(rounded_bits(alpha * all(cover)));
}

/// Rotation, alignment, the pivot and a streak's tail.
HWY_INLINE void turn(QuadLanes& quads, const Sweep& sweep, std::size_t i, Words key, Floats age) {
  const EmitterPlan& plan = sweep.plan;
  const Pairs v{load(sweep.vx + i), load(sweep.vy + i)};
  Floats turns =
      pick(plan.rotation, key, Purpose::rotation) + pick(plan.spin, key, Purpose::spin) * age;
  turns = turns - hn::Floor(turns);
  if (plan.follows_velocity()) turns = turns + turns_of(v.x, v.y) + all(1.F);
  quads.pose = quads.pose | (rounded_bits(turns * all(65536.F)) & all(0xffffU));

  const bool streak = plan.source->draw == DrawAs::streak;
  if (!streak && plan.is_centred()) return;
  Pairs shift{all(plan.to_centre.x) * quads.width, all(plan.to_centre.y) * quads.height};
  if (streak) {
    // The tail never reaches back past the place of birth.
    const Floats seconds = lesser(all(plan.stretch), greater(age, zero()) * all(plan.h));
    const Floats tail = hn::Sqrt(v.x * v.x + v.y * v.y) * seconds;
    quads.width = quads.width + tail;
    shift.x = shift.x - tail * all(0.5F);
  }
  const Pairs along = direction(turns);
  quads.x = quads.x + (shift.x * along.x - shift.y * along.y);
  quads.y = quads.y + (shift.x * along.y + shift.y * along.x);
}

/// Going back along the new velocity leads through the wall; the particle came from this side.
HWY_INLINE Floats before_bounce(Floats place, Floats origin, Floats limit, float restitution) {
  const Floats local = place - origin;
  const float factor = restitution > 1e-6F ? 1 / restitution : 0;
  return hn::IfThenElse(hn::Abs(local) > limit, origin + fold(local, limit, all(kFastest), factor),
                        place);
}

/// kPlain leaves out what most emitters do not need at most times, and the tests for it.
template <bool kPlain>
HWY_INLINE QuadLanes look(const Sweep& sweep, const Block& block, std::size_t i, float steps_back) {
  const EmitterPlan& plan = sweep.plan;
  const Words key = load(sweep.key + i);
  const Floats life = plan.mortal ? pick(plan.life, key, Purpose::lifetime) : all(1e30F);
  Floats age = sweep.age(i);
  QuadLanes quads;
  quads.x = load(sweep.x + i);
  quads.y = load(sweep.y + i);
  const bool between = !kPlain && steps_back > 0;
  if (between) {
    // What came with a play since the last step has no past to go back to.
    const Floats slot = hn::Iota(kFloats, 0) + all(static_cast<float>(i));
    const Floats back =
        hn::IfThenElseZero(slot < all(static_cast<float>(block.stepped)), all(steps_back));
    age = age - back;
    quads.x = quads.x - load(sweep.vx + i) * (back * all(plan.h));
    quads.y = quads.y - load(sweep.vy + i) * (back * all(plan.h));
  }
  const Floats t = plan.mortal ? progress(age, life) : zero();
  quads.width = size_at(plan, block, i, key, t);
  quads.height = quads.width * all(plan.aspect);
  quads.color = color_at(plan, birth_color(plan, block, i, key), key, t);
  quads.pose = all(static_cast<std::uint32_t>(plan.source->draw) << 16);
  if constexpr (kPlain) return quads;

  if (between && plan.bounds && plan.bounds->edge == Edge::bounce) {
    const Pairs limit = room_to_move(*plan.bounds, quads.width);
    const float restitution = plan.bounds->restitution;
    quads.x =
        before_bounce(quads.x, sweep.of_instance(sweep.world.origin_x, i), limit.x, restitution);
    quads.y =
        before_bounce(quads.y, sweep.of_instance(sweep.world.origin_y, i), limit.y, restitution);
  }
  if (plan.turns()) turn(quads, sweep, i, key, age);
  if (between) {
    // Births are timed to a tick, so one that is due at this very time may be a tick late.
    const Mask absent = hn::Or(age < all(-1.F / kTicksPerStep), age >= life);
    quads.width = hn::IfThenZeroElse(absent, quads.width);
    quads.height = hn::IfThenZeroElse(absent, quads.height);
    quads.color = hn::IfThenZeroElse(hn::RebindMask(kWords, absent), quads.color);
  }
  return quads;
}

/// It may write a group's worth of rubbish past the end that it returns.
template <bool kPlain>
Quad* write_block(const QuadJob& job, const Block& block, float steps_back, Quad* to) {
  const Sweep sweep(*job.plan, job.world, block, 0);
  const std::uint32_t fallen = steps_back > 0 ? 0xffff : 0;
  const Block& upcoming = block.next != nullptr ? *block.next : block;
  const std::uint32_t* const ahead = upcoming.data;
  const std::size_t slots = upcoming.slots;
  for (std::size_t first = 0; first < sweep.end; first += kGroup) {
    for (const std::size_t column : {kX, kY, kKey, kBirthStep, kTag}) {
      hwy::Prefetch(ahead + column * slots + first);
    }
    if constexpr (!kPlain) {
      for (const std::size_t column : {kVx, kVy}) hwy::Prefetch(ahead + column * slots + first);
    }
    const std::uint32_t shown = block.alive[first / kGroup] | (block.died[first / kGroup] & fallen);
    if (shown == 0) continue;
    for (std::size_t lane = 0; lane < kGroup; lane += kLanes) {
      const std::uint32_t bits = lane_bits(shown, lane);
      store_quads(look<kPlain>(sweep, block, first + lane, steps_back), bits, to);
      to += count_bits(bits);
    }
  }
  return to;
}

void write_quads(const QuadJob& job, float steps_back, Quad* list) {
  const auto write = steps_back > 0 || job.plan->turns() ? write_block<false> : write_block<true>;
  Quad* to = list + job.first_quad;
  std::size_t left = job.quads;
  const Block* block = job.first;
  for (std::size_t i = 0; i < job.blocks; ++i, block = block->next) {
    const std::size_t count = quads_in(*block, steps_back);
    left -= count;
    if (left >= kGroup) {
      to = write(job, *block, steps_back, to);
    } else if (count > 0) {  // the rubbish would land on another thread's quads
      alignas(kCacheLine) std::byte spare[(kMaxSlots + kGroup) * sizeof(Quad)];
      write(job, *block, steps_back, reinterpret_cast<Quad*>(spare));
      std::memcpy(static_cast<void*>(to), spare, count * sizeof(Quad));
      to += count;
    }
  }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(write_quads);

QuadKernel quad_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(write_quads), cap); }

}  // namespace mote
#endif
