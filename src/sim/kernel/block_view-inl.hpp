// Vector access to the particles of one block.

#if defined(MOTE_BLOCK_VIEW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_BLOCK_VIEW_INL
#undef MOTE_BLOCK_VIEW_INL
#else
#define MOTE_BLOCK_VIEW_INL
#endif

#include <cstring>

#include "base/gather-inl.hpp"
#include "sim/kernel/attributes-inl.hpp"
#include "sim/kernel/context.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

/// Gathers each particle's value from a table that has a row of `stride` words for each instance.
/// `first` is that value in the first row.
template <class T>
MOTE_INLINE_NATIVE auto gather_instance(const KernelContext& context, const T& first, Words tag,
                                        std::uint32_t stride = sizeof(InstanceParams) / 4) {
  const hn::Rebind<T, FloatTag> lanes;
  if (context.sole_instance >= 0) {
    return hn::Set(lanes, (&first)[static_cast<std::size_t>(context.sole_instance) * stride]);
  }
  return hn::GatherIndex(lanes, &first, as_ints(hn::ShiftRight<16>(tag) * splat(stride)));
}

/// The same for two neighbouring words, which two more words of the row must follow.
MOTE_INLINE_NATIVE std::array<Words, 2> gather_instance_pair(const KernelContext& context,
                                                             const void* first,
                                                             const std::uint32_t* tags) {
  constexpr std::size_t kStride = sizeof(InstanceParams) / 4;
  const auto* const table = static_cast<const std::uint32_t*>(first);
  if (context.sole_instance >= 0) {
    std::uint32_t words[2];
    std::memcpy(words, table + static_cast<std::size_t>(context.sole_instance) * kStride,
                sizeof words);
    return {splat(words[0]), splat(words[1])};
  }
  const WordTriples words =
      gather_triples([&](std::size_t lane) { return table + (tags[lane] >> 16) * kStride; });
  return {words.first, words.second};
}

HWY_INLINE Floats2 gather_instance_vec2(const KernelContext& context, const Vec2& first, Words tag,
                                        std::uint32_t stride = sizeof(InstanceParams) / 4) {
  return {gather_instance(context, first.x, tag, stride),
          gather_instance(context, first.y, tag, stride)};
}

/// The world's fields and colliders act like those of an instance at the origin.
HWY_INLINE KernelContext world_object_context(const KernelContext& context) {
  static constexpr InstanceParams kOrigin;
  return {.now = context.now, .sole_instance = 0, .instances = &kOrigin};
}

/// Kernels make one pass over a block for each feature in use, while the block is in L1. That keeps
/// every loop small and free of branches, and an unused feature costs nothing.
struct BlockView {
  HWY_INLINE BlockView(const EmitterParams& emitter, const KernelContext& kernel_context,
                       const Block& block, std::size_t first_slot)
      : params(emitter),
        context(kernel_context),
        now(kernel_context.now),
        short_lived(emitter.has(feature::kShortLived)),
        begin(group_floor(first_slot)),
        end(group_ceil(block.used)),
        x(block.floats(kX)),
        y(block.floats(kY)),
        vx(block.floats(kVx)),
        vy(block.floats(kVy)),
        seed(block.words(kSeed)),
        birth(block.words(kBirth)),
        tag(block.words(kTag)) {}

  /// In steps. Both forms round the same exact number once.
  [[nodiscard]] HWY_INLINE Floats age(std::size_t i) const {
    if (short_lived) return to_floats(splat(last_tick(now)) - load(birth + i)) * splat(0x1p-16F);
    return to_floats(whole_steps(now, load(birth + i), load(tag + i))) +
           birth_step_fraction(load(birth + i));
  }

  [[nodiscard]] HWY_INLINE Floats2 position(std::size_t i) const {
    return {load(x + i), load(y + i)};
  }
  [[nodiscard]] HWY_INLINE Floats2 velocity(std::size_t i) const {
    return {load(vx + i), load(vy + i)};
  }

  [[nodiscard]] HWY_INLINE ParticleLanes particle(std::size_t i) const {
    return {load(seed + i), tag + i, static_cast<std::size_t>(y - x)};
  }

  [[nodiscard]] HWY_INLINE LifeState life_state(std::size_t i, Floats at_age) const {
    const Floats lifetime = particle(i).sample(params.lifetime, RandomStream::lifetime);
    return {particle(i), params.has(feature::kMortal) ? normalized_age(at_age, lifetime) : zero(),
            at_age};
  }

  /// The current size.
  [[nodiscard]] MOTE_INLINE_NATIVE Floats size(const Block& block, std::size_t i) const {
    const bool depends_on_age =
        !params.looks.size_curve.is_constant() || params.change(Quantity::size);
    return size_at(params, block, i,
                   depends_on_age ? life_state(i, age(i)) : LifeState{particle(i), zero(), zero()});
  }

  /// The diameter that collides.
  [[nodiscard]] HWY_INLINE Floats collision_size(const Block& block, std::size_t i) const {
    const MotionParams& motion = params.motion;
    return motion.collision_size >= 0
               ? particle(i).value(motion.collision_size, motion.stored_collision_size)
               : size(block, i);
  }

  /// What `size_over_speed` multiplies the drawn size by.
  [[nodiscard]] HWY_INLINE Floats growth_by_speed(std::size_t i) const {
    return params.has(feature::kSizeOverSpeed)
               ? speed_growth(params.looks, particle(i), velocity(i), scale(i))
               : splat(1.F);
  }

  /// The first instance's row, whose members gather_live() takes.
  [[nodiscard]] HWY_INLINE const LiveEmitter& live() const {
    return context.live->emitters[0][params.index];
  }

  [[nodiscard]] HWY_INLINE Floats gather_live(const float& member, std::size_t i) const {
    return gather_instance(context, member, load(tag + i),
                           context.live->emitters.stride_in_words());
  }

  [[nodiscard]] HWY_INLINE Floats2 gather_live(const Vec2& member, std::size_t i) const {
    return {gather_live(member.x, i), gather_live(member.y, i)};
  }

  /// One of the emitter's forces, as it is in each particle's instance.
  [[nodiscard]] HWY_INLINE Floats force(float ForceParams::*member, std::size_t i) const {
    return params.has(feature::kLiveForces) ? gather_live(live().forces.*member, i)
                                            : splat(params.motion.*member);
  }

  [[nodiscard]] MOTE_INLINE_NATIVE Floats force(RandomRange ForceParams::*member,
                                                RandomStream stream, std::size_t i) const {
    if (!params.has(feature::kLiveForces)) return particle(i).sample(params.motion.*member, stream);
    const RandomRange& range = live().forces.*member;
    return gather_live(range.low, i) +
           gather_live(range.width, i) * random_unit(load(seed + i), stream);
  }

  /// The seconds of the last step that the particle has lived through.
  [[nodiscard]] HWY_INLINE Floats time_step(std::size_t i, bool newborn) const {
    return newborn ? birth_step_fraction(load(birth + i)) * splat(params.dt) : splat(params.dt);
  }

  [[nodiscard]] HWY_INLINE Floats2 origin(std::size_t i) const {
    const auto pair = gather_instance_pair(context, &context.instances->transform.origin, tag + i);
    return {as_floats(pair[0]), as_floats(pair[1])};
  }

  /// A field's position, relative to the instance's origin.
  [[nodiscard]] MOTE_INLINE_NATIVE Floats2 field_center(const FieldParams& field,
                                                        std::size_t i) const {
    if (context.field_overrides == nullptr)
      return {splat(field.position.x), splat(field.position.y)};
    return gather_instance_vec2(context, context.field_overrides[field.index].effect_position,
                                load(tag + i),
                                context.field_count * std::uint32_t{sizeof(FieldOverride) / 4});
  }

  /// The instance's scale.
  [[nodiscard]] HWY_INLINE Floats scale(std::size_t i) const {
    return context.any_transformed
               ? gather_instance(context, context.instances->transform.scale, load(tag + i))
               : splat(1.F);
  }

  const EmitterParams& params;
  const KernelContext& context;
  const std::uint32_t now;
  const bool short_lived;
  const std::size_t begin;
  const std::size_t end;
  float* const x;
  float* const y;
  float* const vx;
  float* const vy;
  const std::uint32_t* const seed;
  const std::uint32_t* const birth;
  const std::uint32_t* const tag;
};

/// Branch-free ages and lifetimes in ticks, for short-lived particles. They are the values in steps
/// times a power of two, and so round the same way. Particles with no lifetime get an infinite one.
class TickClock {
 public:
  HWY_INLINE explicit TickClock(const BlockView& view)
      : seed_(view.seed),
        birth_(view.birth),
        stored_(view.params.lifetime.stored != 0
                    ? view.x + stored_column(view.params.lifetime.stored) * view.particle(0).stride
                    : nullptr),
        now_(last_tick(view.context.now)),
        low_(view.params.has(feature::kMortal) ? view.params.lifetime.low * kTicksPerStep
                                               : std::numeric_limits<float>::infinity()),
        per_seed_(view.params.lifetime.width * (kTicksPerStep * 0x1p-24F)) {}

  [[nodiscard]] HWY_INLINE Words ticks(std::size_t i) const {
    return splat(now_) - load(birth_ + i);
  }
  [[nodiscard]] HWY_INLINE Floats age(std::size_t i) const { return to_floats(ticks(i)); }
  template <bool kMayBeStored = true>
  [[nodiscard]] HWY_INLINE Floats lifetime(std::size_t i) const {
    if (kMayBeStored && stored_ != nullptr) return load(stored_ + i) * splat(float{kTicksPerStep});
    return splat(low_) + splat(per_seed_) * to_floats(hn::ShiftRight<8>(load(seed_ + i)));
  }

 private:
  const std::uint32_t* seed_;
  const std::uint32_t* birth_;
  const float* stored_;
  std::uint32_t now_;
  float low_, per_seed_;
};

/// Prefetches the second block after the current one. Blocks can lie anywhere, and their columns
/// are too short for the hardware prefetcher, so each loop fetches the lines that it will need.
class BlockPrefetcher {
 public:
  explicit BlockPrefetcher(const Block& block) : slots_(block.slots) {
    const Block* ahead = &block;
    for (int i = 0; i < 2 && ahead->next != nullptr; ++i) ahead = ahead->next;
    data_ = ahead->data;
    if (ahead->next != nullptr) ahead->next->prefetch_header();
  }

  template <Column... kColumns>
  HWY_INLINE void fetch(std::size_t slot) const {
    (prefetch_to_l2(data_ + kColumns * slots_ + slot), ...);
  }

  HWY_INLINE void fetch_column(std::size_t column, std::size_t slot) const {
    fetch<kX>(column * slots_ + slot);
  }

  HWY_INLINE void fetch_all(std::size_t columns, std::size_t slot) const {
    for (std::size_t column = 0; column < columns; ++column) fetch_column(column, slot);
  }

 private:
  const std::uint32_t* data_;
  std::size_t slots_;
};

/// Scratch space with a vector for each slot.
struct Vec2Array {
  alignas(kCacheLine) float x[kMaxSlots];
  alignas(kCacheLine) float y[kMaxSlots];

  [[nodiscard]] HWY_INLINE Floats2 at(std::size_t i) const { return {load(x + i), load(y + i)}; }
  HWY_INLINE void set(std::size_t i, Floats2 value) {
    store(x + i, value.x);
    store(y + i, value.y);
  }
};

inline constexpr Vec2Array kNoOrigins{};

/// Two neighbouring columns of a block.
struct Vec2Column {
  HWY_INLINE Vec2Column(const Block& block, std::size_t column)
      : x(block.floats(column)), y(block.floats(column + 1)) {}

  [[nodiscard]] HWY_INLINE Floats2 at(std::size_t i) const { return {load(x + i), load(y + i)}; }
  HWY_INLINE void set(std::size_t i, Floats2 value) const {
    store(x + i, value.x);
    store(y + i, value.y);
  }

  float* x;
  float* y;
};

/// Gathers the origin of each particle's instance.
inline void gather_origins(const BlockView view, Vec2Array& origin) {
  for (std::size_t i = view.begin; i < view.end; i += kLanes) origin.set(i, view.origin(i));
}

HWY_INLINE Floats flush_tiny(Floats speed) {
  Floats tiny = hn::VecFromMask(kFloats, magnitude(speed) < splat(kMinSpeed));
#if HWY_TARGET == HWY_WASM
  asm("" : "+r"(tiny.raw));  // or clang makes a selection of it, which takes V8 three instructions
#endif
  return hn::AndNot(tiny, speed);
}

HWY_INLINE Floats2 clamp_velocity(Floats2 velocity) {
  return {clamp_abs(flush_tiny(velocity.x), kMaxSpeed),
          clamp_abs(flush_tiny(velocity.y), kMaxSpeed)};
}

/// Calls test(i) for each vector of the group at `first`, and joins the masks that it returns.
template <class Test>
HWY_INLINE std::uint16_t group_bits(std::size_t first, Test test) {
  std::uint32_t bits = 0;
  HWY_UNROLL(4)
  for (std::size_t lane = 0; lane < kGroupSize; lane += kLanes) {
    bits |= mask_bits(test(first + lane)) << lane;
  }
  return static_cast<std::uint16_t>(bits);
}

/// Sets in `bits` the slots for which test(i) holds.
template <class Test>
HWY_INLINE void mark_slots(const BlockView& view, SlotMask& bits, Test test) {
  for (std::size_t first = view.begin; first < view.end; first += kGroupSize) {
    bits[first / kGroupSize] |= group_bits(first, test);
  }
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
