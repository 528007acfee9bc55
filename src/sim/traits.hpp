// What follows from a particle's key and age, for one particle at a time: events and inspection.
// traits-inl.hpp has the same for vectors, and the two give the same bits.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

#include "base/random.hpp"
#include "sim/block.hpp"
#include "sim/plan.hpp"

namespace mote {

/// Ages wrap to 0 after 2^31 steps. Only the endless get that old.
inline constexpr std::uint32_t kAgeMask = 0x7fffffff;

/// Lifetimes are raised to this many steps before an age is divided by them.
inline constexpr float kShortestLife = 1e-6F;

/// The value of kBirth for a birth at the very end of a step.
constexpr std::uint32_t last_tick_of(std::uint32_t step) { return step << 16 | 0xffff; }

inline float pick(Spread spread, std::uint32_t key, RandomStream purpose) {
  return spread.width == 0 ? spread.low : spread.low + spread.width * random_unit(key, purpose);
}

/// Channel by channel.
constexpr std::uint32_t multiply_colors(std::uint32_t a, std::uint32_t b) {
  std::uint32_t product = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    product |= (((a >> shift) & 0xff) * ((b >> shift) & 0xff) + 127) / 255 << shift;
  }
  return product;
}

inline std::uint32_t pick_color(const EmitterPlan& plan, std::uint32_t key) {
  const auto count = static_cast<std::uint32_t>(plan.palette.size());
  const std::uint32_t color = plan.palette[random_index(key, RandomStream::color, count)];
  const StencilPlan& stencil = plan.stencil;
  if (stencil.colors.empty()) return color;
  const std::uint32_t tint =
      stencil
          .colors[static_cast<std::size_t>(random_unit(key, RandomStream::spot) * stencil.count())];
  return multiply_colors(color, tint);
}

template <std::size_t kChannels>
std::array<float, kChannels> evaluate(const Ramps<kChannels>& curve, float t) {
  std::array<float, kChannels> value = curve.first;
  for (const auto& ramp : curve.ramps) {
    const float share = std::clamp((t - ramp.start) * ramp.per_t, 0.F, 1.F);
    for (std::size_t c = 0; c < kChannels; ++c) value[c] += ramp.rise[c] * share;
  }
  return value;
}

/// Changed values are kept within this, so that products of them stay finite.
inline constexpr float kLargestChanged = 1e9F;

/// What has become of a value that a particle drew at birth. `t` is the share of its life that has
/// passed, and `age` is in steps.
inline float changed(const std::optional<ChangePlan>& change, float at_birth, std::uint32_t key,
                     float t, float age) {
  if (!change) return at_birth;
  if (const Spread period = change->period; period.low > 0) {
    t = age / pick(period, key, change->purpose(2));
    if (period.width != 0) t += random_unit(key, change->purpose(3));
    t -= std::floor(t);
  }
  const float goal = change->to ? pick(*change->to, key, change->purpose(0)) : at_birth;
  const float way = goal - at_birth + pick(change->by, key, change->purpose(1));
  return std::clamp(at_birth + way * evaluate(change->curve, t)[0], -kLargestChanged,
                    kLargestChanged);
}

/// A channel in 0..255, moved by up to that of `spread` either way.
inline float scattered(float value, std::uint32_t spread, std::uint32_t bits, unsigned channel) {
  const float side = static_cast<float>(bits >> 10 * channel & 1023) * (2.F / 1023) - 1;
  return std::clamp(value + side * static_cast<float>(spread >> 8 * channel & 0xff), 0.F, 255.F);
}

/// One slot of a block, at the end of step `now`.
struct Specimen {
  const EmitterPlan& plan;
  const Block& block;
  std::size_t slot;
  std::uint32_t now;

  [[nodiscard]] std::uint32_t key() const { return block.words(kKey)[slot]; }
  /// `keys` are those of its emitter in its instance.
  [[nodiscard]] std::uint32_t id(SeedSequence keys) const {
    return plan.layout.id != 0 ? block.words(plan.layout.id)[slot] : keys.number(key());
  }
  [[nodiscard]] Vec2 position() const { return {block.floats(kX)[slot], block.floats(kY)[slot]}; }
  [[nodiscard]] Vec2 velocity() const { return {block.floats(kVx)[slot], block.floats(kVy)[slot]}; }

  [[nodiscard]] std::uint32_t whole_steps() const {
    return (now - (block.words(kTag)[slot] << 16 | block.words(kBirth)[slot] >> 16)) & kAgeMask;
  }

  /// In steps, as is life().
  [[nodiscard]] float age() const {
    return static_cast<float>(whole_steps()) +
           static_cast<float>(~block.words(kBirth)[slot] & 0xffff) * 0x1p-16F;
  }

  [[nodiscard]] float life() const {
    return plan.mortal ? pick(plan.life, key(), RandomStream::lifetime)
                       : std::numeric_limits<float>::infinity();
  }

  /// The share of its life that has passed at an age.
  [[nodiscard]] float progress(float at_age) const {
    return at_age / std::max(life(), kShortestLife);
  }

  [[nodiscard]] std::uint32_t frame() const {
    if (!plan.sprite) return 0;
    const SpritePlan& sprite = *plan.sprite;
    if (sprite.play == Playback::random)
      return random_index(key(), RandomStream::frame, sprite.count);
    const auto count = static_cast<float>(sprite.count);
    float frame =
        std::floor((sprite.play == Playback::life ? progress(age()) : age()) * sprite.pace);
    if (sprite.play == Playback::loop) frame -= std::floor(frame / count) * count;
    return static_cast<std::uint32_t>(std::clamp(frame, 0.F, count - 1));
  }

  [[nodiscard]] float mass() const {
    return stored_or_picked(plan.layout.mass, plan.mass, RandomStream::mass);
  }

  [[nodiscard]] float stored_or_picked(std::size_t column, Spread spread,
                                       RandomStream purpose) const {
    return column != 0 ? block.floats(column)[slot] : pick(spread, key(), purpose);
  }

  [[nodiscard]] std::uint32_t birth_color() const {
    const std::size_t column = plan.layout.color;
    return column != 0 ? block.words(column)[slot] : pick_color(plan, key());
  }

  [[nodiscard]] float now_of(Quantity quantity, float at_birth) const {
    return changed(plan.change(quantity), at_birth, key(), progress(age()), age());
  }

  /// Red, green or blue before `color_over_life`.
  [[nodiscard]] float recolored(float value, unsigned channel, float t) const {
    const Emitter& source = *plan.source;
    if (source.color_spread) {
      value = scattered(value, pack(*source.color_spread),
                        random_bits(key(), RandomStream::color_spread), channel);
    }
    if (!source.end_color) return value;
    const float end = scattered(static_cast<float>(pack(*source.end_color) >> 8 * channel & 0xff),
                                pack(source.end_color_spread.value_or(Color{})),
                                random_bits(key(), RandomStream::end_color), channel);
    return value + (end - value) * std::clamp(t, 0.F, 1.F);
  }

  /// Its colour after `color_over_life`, in 0..255.
  [[nodiscard]] std::array<float, 4> color(float t) const {
    std::array<float, 4> channels = evaluate(plan.color_curve, t);
    const std::uint32_t base = birth_color();
    for (unsigned c = 0; c < 4; ++c) {
      const auto own = static_cast<float>((base >> 8 * c) & 0xff);
      channels[c] = std::clamp(channels[c], 0.F, 1.F) * (c < 3 ? recolored(own, c, t) : own);
    }
    return channels;
  }
};

}  // namespace mote
