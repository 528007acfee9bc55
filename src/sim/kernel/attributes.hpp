// A particle's attributes, computed from its seed and age, for events and inspection.
// attributes-inl.hpp has the SIMD versions, and the two give the same bits.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

#include "base/random.hpp"
#include "compile/emitter_params.hpp"
#include "sim/storage/block.hpp"

namespace mote::sim {

/// Ages wrap to 0 after 2^31 steps. Only particles with no lifetime get that old.
inline constexpr std::uint32_t kAgeMask = 0x7fffffff;

/// Ages leave the top bit of the step of birth unused. This is that bit in kTag, and it is flipped
/// for a world-space particle whose instance was mirrored at its birth.
inline constexpr std::uint32_t kBornMirrored = 0x8000;

/// Lifetimes are raised to this many steps before an age is divided by them.
inline constexpr float kMinLifetime = 1e-6F;

/// In px/s. Below this, the direction of a velocity may be mere rounding.
inline constexpr float kRestSpeed = 0.01F;

/// The value of kBirth for a birth at the very end of a step.
constexpr std::uint32_t last_tick(std::uint32_t step) { return step << 16 | 0xffff; }

/// For a range that is not stored.
inline float sample(RandomRange range, std::uint32_t seed, RandomStream stream) {
  return range.width == 0 ? range.low : range.low + range.width * random_unit(seed, stream);
}

/// Multiplies two packed colours, channel by channel.
constexpr std::uint32_t multiply_colors(std::uint32_t a, std::uint32_t b) {
  std::uint32_t product = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    product |= (((a >> shift) & 0xff) * ((b >> shift) & 0xff) + 127) / 255 << shift;
  }
  return product;
}

inline std::size_t sample_mask_pixel(const ShapeMask& mask, std::uint32_t seed) {
  return static_cast<std::size_t>(random_unit(seed, RandomStream::mask_pixel) * mask.count());
}

inline std::uint32_t sample_color(const EmitterParams& params, std::uint32_t seed) {
  const auto count = static_cast<std::uint32_t>(params.looks.palette.size());
  const std::uint32_t color = params.looks.palette[random_index(seed, RandomStream::color, count)];
  const ShapeMask& mask = params.emission.shape.mask;
  if (mask.colors.empty()) return color;
  return multiply_colors(color, mask.colors[sample_mask_pixel(mask, seed)]);
}

/// Changed values are clamped to this, so that their products stay finite.
inline constexpr float kMaxChangedValue = 1e9F;

/// Moves a channel in 0..255 up or down by at most that channel of the packed `spread`.
inline float apply_spread(float value, std::uint32_t spread, std::uint32_t bits, unsigned channel) {
  const float offset = static_cast<float>(bits >> 10 * channel & 1023) * (2.F / 1023) - 1;
  return std::clamp(value + offset * static_cast<float>(spread >> 8 * channel & 0xff), 0.F, 255.F);
}

/// A reference to one particle, at the end of step `now`.
struct ParticleRef {
  const EmitterParams& params;
  const Block& block;
  std::size_t slot;
  std::uint32_t now;

  [[nodiscard]] std::uint32_t seed() const { return block.words(kSeed)[slot]; }

  // These three are as in ParticleLanes.
  [[nodiscard]] float value(float shared, StoredIndex index) const {
    return index != 0 ? block.floats(stored_column(index))[slot] : shared;
  }
  [[nodiscard]] std::uint32_t word(std::uint32_t shared, StoredIndex index) const {
    return index != 0 ? block.words(stored_column(index))[slot] : shared;
  }
  [[nodiscard]] float sample(const RandomRange& range, RandomStream stream) const {
    return range.stored != 0 ? value(0, range.stored) : sim::sample(range, seed(), stream);
  }

  template <std::size_t kChannels>
  [[nodiscard]] std::array<float, kChannels> evaluate(const RampCurve<kChannels>& curve,
                                                      float t) const {
    const auto share_of = [t](const auto& ramp) {
      return std::clamp((t - ramp.start) * ramp.inverse_length, 0.F, 1.F);
    };
    std::array<float, kChannels> sum = curve.first;
    for (const auto& ramp : curve.ramps) {
      for (std::size_t c = 0; c < kChannels; ++c) sum[c] += ramp.rise[c] * share_of(ramp);
    }
    std::array<float, kChannels> previous = curve.first;
    for (const auto& stop : curve.general) {
      const bool is_first = &stop == curve.general.data();
      const float weight = is_first ? 1 : narrow(eased(stop.ease, share_of(stop)));
      for (std::size_t c = 0; c < kChannels; ++c) {
        const float own = kChannels == 1 || stop.stored == 0
                              ? value(stop.value[c], stop.stored)
                              : static_cast<float>(word(0, stop.stored) >> 8 * c & 0xff) / 255;
        sum[c] = is_first ? own : sum[c] + (own - previous[c]) * weight;
        previous[c] = own;
      }
    }
    return sum;
  }

  /// Its place in `speed_range`. `scale` is that of its instance.
  [[nodiscard]] float speed_share(float scale) const {
    const LookParams& looks = params.looks;
    const Vec2 v = velocity();
    const float low = value(looks.min_speed, looks.stored.min_speed);
    const float high = value(looks.max_speed, looks.stored.max_speed);
    return (std::sqrt(v.x * v.x + v.y * v.y) / scale - low) / std::max(high - low, 1e-6F);
  }
  /// `seeds` are those of its emitter in its instance.
  [[nodiscard]] std::uint32_t id(SeedSequence seeds) const {
    return params.layout.id != 0 ? block.words(params.layout.id)[slot] : seeds.number(seed());
  }
  [[nodiscard]] Vec2 position() const { return {block.floats(kX)[slot], block.floats(kY)[slot]}; }
  [[nodiscard]] Vec2 velocity() const { return {block.floats(kVx)[slot], block.floats(kVy)[slot]}; }

  [[nodiscard]] std::uint32_t birth_step() const {
    return block.words(kTag)[slot] << 16 | block.words(kBirth)[slot] >> 16;
  }
  [[nodiscard]] std::uint32_t whole_steps() const { return (now - birth_step()) & kAgeMask; }
  [[nodiscard]] bool born_mirrored() const { return now - birth_step() > kAgeMask; }

  /// The velocity, or the direction that an aligned particle had before it came to rest.
  [[nodiscard]] Vec2 direction() const {
    const Vec2 v = velocity();
    const std::size_t column = params.layout.rest_direction;
    if (column == 0 || v.x * v.x + v.y * v.y >= kRestSpeed * kRestSpeed) return v;
    return {v.x + block.floats(column)[slot], v.y + block.floats(column + 1)[slot]};
  }

  /// In steps, as is lifetime().
  [[nodiscard]] float age() const {
    return static_cast<float>(whole_steps()) +
           static_cast<float>(~block.words(kBirth)[slot] & 0xffff) * 0x1p-16F;
  }

  [[nodiscard]] float lifetime() const {
    return params.has(feature::kMortal) ? sample(params.lifetime, RandomStream::lifetime)
                                        : std::numeric_limits<float>::infinity();
  }

  /// An age as a fraction of the lifetime.
  [[nodiscard]] float normalized_age(float at_age) const {
    return at_age / std::max(lifetime(), kMinLifetime);
  }

  [[nodiscard]] std::uint32_t sprite_frame() const {
    if (!params.has(feature::kSprite)) return 0;
    const SpriteParams& sprite = params.looks.sprite;
    const auto start = static_cast<std::uint32_t>(sprite.start_frame.low) +
                       random_index(seed(), RandomStream::frame,
                                    static_cast<std::uint32_t>(sprite.start_frame.choices));
    if (sprite.playback == Playback::random) return start;
    const auto count = static_cast<float>(sprite.frames);
    float frame = std::floor((sprite.playback == Playback::life ? normalized_age(age()) : age()) *
                             value(sprite.frame_rate, params.looks.stored.frame_rate));
    if (sprite.playback != Playback::loop) frame = std::min(frame, count - 1);
    frame = std::max(frame, 0.F) + static_cast<float>(start);
    if (sprite.playback != Playback::once) frame -= std::floor(frame / count) * count;
    return static_cast<std::uint32_t>(std::clamp(frame, 0.F, count - 1));
  }

  [[nodiscard]] float mass() const {
    return stored_or_sampled(params.layout.mass, params.motion.mass, RandomStream::mass);
  }

  [[nodiscard]] float stored_or_sampled(std::size_t column, RandomRange range,
                                        RandomStream stream) const {
    return column != 0 ? block.floats(column)[slot] : sample(range, stream);
  }

  [[nodiscard]] std::uint32_t birth_color() const {
    const std::size_t column = params.layout.color;
    return column != 0 ? block.words(column)[slot] : sample_color(params, seed());
  }

  /// The present value of something that it drew at birth, after any change.
  [[nodiscard]] float current_value(Quantity quantity, float at_birth) const {
    const std::optional<ChangeParams>& change = params.change(quantity);
    if (!change) return at_birth;
    float t = normalized_age(age());
    if (change->period.low > 0) {
      t = age() / sample(change->period, change->stream(ChangeParams::kPeriod));
      if (change->has_phase) t += random_unit(seed(), change->stream(ChangeParams::kPhase));
      t -= std::floor(t);
    }
    const float target =
        change->to ? sample(*change->to, change->stream(ChangeParams::kTo)) : at_birth;
    const float delta = target - at_birth + sample(change->by, change->stream(ChangeParams::kBy));
    return std::clamp(at_birth + delta * evaluate(change->curve, t)[0], -kMaxChangedValue,
                      kMaxChangedValue);
  }

  /// Red, green or blue after `color_spread` and `end_color`, but before `color_over_life`.
  [[nodiscard]] float varied_channel(float at_birth, unsigned channel, float t) const {
    const LookParams& looks = params.looks;
    if (!params.has(feature::kColorVariation)) return at_birth;
    const float first = apply_spread(at_birth, word(looks.color_spread, looks.stored.color_spread),
                                     random_bits(seed(), RandomStream::color_spread), channel);
    if (!params.has(feature::kEndColor)) return first;
    const float last = apply_spread(
        static_cast<float>(word(looks.end_color, looks.stored.end_color) >> 8 * channel & 0xff),
        word(looks.end_color_spread, looks.stored.end_color_spread),
        random_bits(seed(), RandomStream::end_color), channel);
    return first + (last - first) * std::clamp(t, 0.F, 1.F);
  }

  /// Its colour after both gradients, in 0..255. `scale` is that of its instance.
  [[nodiscard]] std::array<float, 4> color(float t, float scale) const {
    std::array<float, 4> channels = evaluate(params.looks.color_curve, t);
    const std::array<float, 4> by_speed =
        evaluate(params.looks.speed_color_curve, speed_share(scale));
    const std::uint32_t base = birth_color();
    for (unsigned c = 0; c < 4; ++c) {
      const auto channel = static_cast<float>((base >> 8 * c) & 0xff);
      channels[c] = std::clamp(channels[c], 0.F, 1.F) * std::clamp(by_speed[c], 0.F, 1.F) *
                    (c < 3 ? varied_channel(channel, c, t) : channel);
    }
    return channels;
  }
};

}  // namespace mote::sim
