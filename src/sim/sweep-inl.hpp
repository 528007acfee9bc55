// The working set of one kernel call on one block.

#if defined(MOTE_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_SWEEP_INL
#undef MOTE_SWEEP_INL
#else
#define MOTE_SWEEP_INL
#endif

#include "sim/kernels.hpp"
#include "sim/traits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// Each particle's entry in a table with a row of `stride` words for each instance. `first` is the
/// entry in the first row.
template <class T>
MOTE_INLINE_NATIVE auto of_instance(const Surroundings& world, const T& first, Words tag,
                                    std::uint32_t stride = sizeof(Stance) / 4) {
  const hn::Rebind<T, FloatTag> lanes;
  if (world.sole_instance >= 0) {
    return hn::Set(lanes, (&first)[static_cast<std::size_t>(world.sole_instance) * stride]);
  }
  return hn::GatherIndex(lanes, &first, as_ints(hn::ShiftRight<16>(tag) * splat(stride)));
}

HWY_INLINE Floats2 pairs_of_instance(const Surroundings& world, const Vec2& first, Words tag,
                                     std::uint32_t stride = sizeof(Stance) / 4) {
  return {of_instance(world, first.x, tag, stride), of_instance(world, first.y, tag, stride)};
}

/// The level's own fields and colliders act as those of an instance that stands at the origin.
HWY_INLINE Surroundings level_of(const Surroundings& world) {
  static constexpr Stance kOrigin;
  return {.now = world.now, .sole_instance = 0, .stances = &kOrigin};
}

/// A block is swept once for each feature in use, while it sits in L1. That keeps every loop small
/// and free of branches, and an unused feature costs nothing.
struct Sweep {
  HWY_INLINE Sweep(const EmitterPlan& emitter, const Surroundings& surroundings, const Block& block,
                   std::size_t first_slot)
      : plan(emitter),
        world(surroundings),
        now(surroundings.now),
        short_lived(emitter.short_lived),
        begin(group_floor(first_slot)),
        end(group_ceil(block.used)),
        x(block.floats(kX)),
        y(block.floats(kY)),
        vx(block.floats(kVx)),
        vy(block.floats(kVy)),
        key(block.words(kKey)),
        birth(block.words(kBirth)),
        tag(block.words(kTag)) {}

  /// In steps. Both forms round the same exact number once.
  [[nodiscard]] HWY_INLINE Floats age(std::size_t i) const {
    if (short_lived) return to_floats(splat(last_tick_of(now)) - load(birth + i)) * splat(0x1p-16F);
    return to_floats(whole_steps(now, load(birth + i), load(tag + i))) +
           first_step_share(load(birth + i));
  }

  [[nodiscard]] HWY_INLINE Floats2 place(std::size_t i) const { return {load(x + i), load(y + i)}; }
  [[nodiscard]] HWY_INLINE Floats2 velocity(std::size_t i) const {
    return {load(vx + i), load(vy + i)};
  }

  [[nodiscard]] HWY_INLINE Lives lives(std::size_t i, Floats at_age) const {
    const Words keys = load(key + i);
    const Floats life = pick(plan.life, keys, RandomStream::lifetime);
    return {keys, plan.mortal ? progress(at_age, life) : zero(), at_age};
  }

  /// Its size now.
  [[nodiscard]] MOTE_INLINE_NATIVE Floats size(const Block& block, std::size_t i) const {
    const bool ages = !plan.size_curve.ramps.empty() || plan.change(Quantity::size);
    return size_at(plan, block, i, ages ? lives(i, age(i)) : Lives{load(key + i), zero(), zero()});
  }

  /// The seconds of the last step through which it lived.
  [[nodiscard]] HWY_INLINE Floats time_step(std::size_t i, bool newborn) const {
    return newborn ? first_step_share(load(birth + i)) * splat(plan.h) : splat(plan.h);
  }

  [[nodiscard]] HWY_INLINE Floats2 origin(std::size_t i) const {
    return pairs_of_instance(world, world.stances->frame.origin, load(tag + i));
  }

  /// Where a field is, from that origin.
  [[nodiscard]] MOTE_INLINE_NATIVE Floats2 centre(const FieldPlan& field, std::size_t i) const {
    if (world.pins == nullptr) return {splat(field.position.x), splat(field.position.y)};
    return pairs_of_instance(world, world.pins[field.index].own, load(tag + i),
                             world.fields * std::uint32_t{sizeof(Pin) / 4});
  }

  /// The scale of its instance.
  [[nodiscard]] HWY_INLINE Floats scale(std::size_t i) const {
    return world.framed ? of_instance(world, world.stances->frame.scale, load(tag + i))
                        : splat(1.F);
  }

  const EmitterPlan& plan;
  const Surroundings& world;
  const std::uint32_t now;
  const bool short_lived;
  const std::size_t begin;
  const std::size_t end;
  float* const x;
  float* const y;
  float* const vx;
  float* const vy;
  const std::uint32_t* const key;
  const std::uint32_t* const birth;
  const std::uint32_t* const tag;
};

/// Ages and lifetimes in ticks, with no branches, for the short-lived. They are those in steps
/// times a power of two, and so round alike. The endless get a lifetime that no age compares with.
class TickClock {
 public:
  HWY_INLINE explicit TickClock(const Sweep& sweep)
      : key_(sweep.key),
        birth_(sweep.birth),
        now_(last_tick_of(sweep.world.now)),
        low_(sweep.plan.mortal ? sweep.plan.life.low * kTicksPerStep
                               : std::numeric_limits<float>::infinity()),
        per_key_(sweep.plan.life.width * (kTicksPerStep * 0x1p-24F)) {}

  [[nodiscard]] HWY_INLINE Floats age(std::size_t i) const {
    return to_floats(splat(now_) - load(birth_ + i));
  }
  [[nodiscard]] HWY_INLINE Floats life(std::size_t i) const {
    return splat(low_) + splat(per_key_) * to_floats(hn::ShiftRight<8>(load(key_ + i)));
  }

 private:
  const std::uint32_t* key_;
  const std::uint32_t* birth_;
  std::uint32_t now_;
  float low_, per_key_;
};

/// The second block after the one being swept. It may lie anywhere, and its columns are too short
/// for the hardware to follow, so each loop fetches the lines that it will want there.
class Upcoming {
 public:
  explicit Upcoming(const Block& block) : slots_(block.slots) {
    const Block* ahead = &block;
    for (int i = 0; i < 2 && ahead->next != nullptr; ++i) ahead = ahead->next;
    data_ = ahead->data;
    if (ahead->next != nullptr) ahead->next->prefetch_header();
  }

  /// Only as far as L2, which can wait for several times as many lines at once as L1 can.
  template <Column... kColumns>
  HWY_INLINE void fetch([[maybe_unused]] std::size_t slot) const {
#if defined(__GNUC__) && !HWY_ARCH_WASM
    (__builtin_prefetch(data_ + kColumns * slots_ + slot, 0, 2), ...);
#endif
  }

 private:
  const std::uint32_t* data_;
  [[maybe_unused]] std::size_t slots_;
};

/// A pair of numbers for each slot.
struct PairColumns {
  alignas(kCacheLine) float x[kMaxSlots];
  alignas(kCacheLine) float y[kMaxSlots];

  [[nodiscard]] HWY_INLINE Floats2 at(std::size_t i) const { return {load(x + i), load(y + i)}; }
  HWY_INLINE void set(std::size_t i, Floats2 value) {
    store(x + i, value.x);
    store(y + i, value.y);
  }
};

inline constexpr PairColumns kNoOrigins{};

/// Two neighbouring columns of a block.
struct ColumnPair {
  HWY_INLINE ColumnPair(const Block& block, std::size_t column)
      : x(block.floats(column)), y(block.floats(column + 1)) {}

  [[nodiscard]] HWY_INLINE Floats2 at(std::size_t i) const { return {load(x + i), load(y + i)}; }
  HWY_INLINE void set(std::size_t i, Floats2 value) const {
    store(x + i, value.x);
    store(y + i, value.y);
  }

  float* x;
  float* y;
};

/// Where each particle's instance stands.
inline void find_origins(const Sweep sweep, PairColumns& origin) {
  for (std::size_t i = sweep.begin; i < sweep.end; i += kLanes) origin.set(i, sweep.origin(i));
}

HWY_INLINE Floats without_creep(Floats speed) {
  return hn::IfThenZeroElse(hn::Abs(speed) < splat(kSlowest), speed);
}

HWY_INLINE Floats2 tamed(Floats2 velocity) {
  return {clamp_abs(without_creep(velocity.x), kFastest),
          clamp_abs(without_creep(velocity.y), kFastest)};
}

/// Calls test(i) for each vector of the group at `first`, and joins the masks that it returns.
template <class Test>
HWY_INLINE std::uint16_t group_bits(std::size_t first, Test test) {
  std::uint32_t bits = 0;
  HWY_UNROLL(4)
  for (std::size_t lane = 0; lane < kGroup; lane += kLanes) {
    bits |= mask_bits(test(first + lane)) << lane;
  }
  return static_cast<std::uint16_t>(bits);
}

/// Sets in `bits` the slots for which test(i) holds.
template <class Test>
HWY_INLINE void mark(const Sweep& sweep, SlotBits& bits, Test test) {
  for (std::size_t first = sweep.begin; first < sweep.end; first += kGroup) {
    bits[first / kGroup] |= group_bits(first, test);
  }
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
