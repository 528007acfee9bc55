// Counter-based random numbers: each is a pure function of a seed and a stream. Snapshots store
// seeds, so these functions must never change.
#pragma once

#include <cstdint>

namespace mote {

// The multipliers of a low-bias 32-bit permutation found by Chris Wellons's hash-prospector.
inline constexpr std::uint32_t kMixFirst = 0x21f0aaadU;
inline constexpr std::uint32_t kMixSecond = 0x735a2d97U;
inline constexpr std::uint32_t kGolden = 0x9e3779b9U;  // 2^32 over the golden ratio

/// A permutation of the 32-bit numbers in which every input bit reaches every output bit.
constexpr std::uint32_t mix(std::uint32_t x) {
  x = (x ^ (x >> 16)) * kMixFirst;
  x = (x ^ (x >> 15)) * kMixSecond;
  return x ^ (x >> 15);
}

/// The inverse of an odd number modulo 2^32, by Newton's iteration.
constexpr std::uint32_t odd_inverse(std::uint32_t odd) {
  std::uint32_t inverse = odd;
  for (int i = 0; i < 4; ++i) inverse *= 2 - odd * inverse;
  return inverse;
}

constexpr std::uint32_t unmix(std::uint32_t x) {
  x = (x ^ (x >> 15) ^ (x >> 30)) * odd_inverse(kMixSecond);
  x = (x ^ (x >> 15) ^ (x >> 30)) * odd_inverse(kMixFirst);
  return x ^ (x >> 16);
}

/// The 64-bit counterpart, with the constants of SplitMix64 (Steele, Lea and Flood, 2014).
constexpr std::uint64_t mix64(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31);
}

constexpr std::uint64_t combine(std::uint64_t seed, std::uint64_t value) {
  return mix64(mix64(seed + 0x9e3779b97f4a7c15U) + value);
}

/// Maps birth numbers to seeds. It is a permutation, so no two numbers share a seed and a
/// particle's number need not be stored. Two rounds keep sequences from being shifted copies of
/// each other.
struct SeedSequence {
  std::uint32_t offset = 0;
  std::uint32_t mask = 0;

  [[nodiscard]] constexpr std::uint32_t seed(std::uint32_t number) const {
    return mix(mix(number + offset) ^ mask);
  }
  [[nodiscard]] constexpr std::uint32_t number(std::uint32_t seed) const {
    return unmix(unmix(seed) ^ mask) - offset;
  }
};

/// Selects one of a seed's independent random numbers. The values are part of the function: add new
/// ones at the end. Those from 128 up are free for a module to name by itself.
enum class RandomStream : std::uint32_t {
  lifetime,  // read at every step, so it is the seed itself
  shape_a,
  shape_b,
  speed,
  angle,
  velocity_x,
  velocity_y,
  radial,
  tangential,
  size,
  rotation,
  spin,
  mass,
  color,
  alpha,
  interval,
  count,
  chance,
  inherit_color,
  children,
  orbit,
  mask_pixel,
  frame,
  linear,
  damping,
  revolve,
  color_spread,
  end_color,
  goal,
  arrive,
  spawn_delay,
  tumble,
  flip,
  erosion,
  beam,
  thickness,
  changes = 64,  // and up: four for each Quantity
};

constexpr std::uint32_t salt(RandomStream stream) {
  return static_cast<std::uint32_t>(stream) * kGolden;
}

constexpr std::uint32_t random_bits(std::uint32_t seed, RandomStream stream) {
  return stream == RandomStream::lifetime ? seed : mix(seed + salt(stream));
}

/// Uniform in [0, 1), with 24 bits.
constexpr float random_unit(std::uint32_t seed, RandomStream stream) {
  return static_cast<float>(random_bits(seed, stream) >> 8) * 0x1p-24F;
}

/// Uniform in [0, count), for counts up to 4096.
constexpr std::uint32_t random_index(std::uint32_t seed, RandomStream stream, std::uint32_t count) {
  return ((random_bits(seed, stream) >> 12) * count) >> 20;
}

}  // namespace mote
