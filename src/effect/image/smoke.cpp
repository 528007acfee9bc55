// The smoke texture is a sum of soft billows in three sizes. Each grows, drifts outward and fades
// once per flipbook cycle, with its own phase, so that every frame shows a whole puff.
#include <cmath>

#include "base/random.hpp"
#include "effect/image/painters.hpp"
#include "effect/image/painting.hpp"

namespace mote::painting {
namespace {

constexpr std::uint32_t kSeed = 7;

/// Billows of one size, spread evenly over a disc.
struct Tier {
  int count;
  float spread;  ///< The radius of the disc.
  float radius;  ///< Of a billow.
  float weight;
};

constexpr Tier kTiers[] = {
    {16, 0.50F, 0.44F, 0.50F}, {60, 0.68F, 0.22F, 0.30F}, {220, 0.72F, 0.11F, 0.085F}};

/// The billows are jittered points on a golden-angle spiral, which covers the disc evenly.
void add_tier(const Tier& tier, float time, Density& density) {
  constexpr Vec2 kGoldenTurn{-0.73736888F, 0.67549029F};
  Vec2 direction{1, 0};
  for (int i = 0; i < tier.count; ++i) {
    direction = {direction.x * kGoldenTurn.x - direction.y * kGoldenTurn.y,
                 direction.x * kGoldenTurn.y + direction.y * kGoldenTurn.x};
    const auto key = static_cast<std::uint32_t>(
        combine(kSeed, static_cast<std::uint64_t>(tier.count) << 16 | static_cast<unsigned>(i)));
    const auto jitter = [&](RandomStream stream) { return random_unit(key, stream) - 0.5F; };
    const float clock = time + random_unit(key, RandomStream::interval);
    const float age = clock - std::floor(clock);
    const float fraction = (static_cast<float>(i) + 0.5F) / static_cast<float>(tier.count);
    const float out = tier.spread * std::sqrt(fraction) * (0.7F + 0.42F * age);
    const float aside = 0.3F * jitter(RandomStream::spin) * (age - 0.5F);
    density.add_billow(direction.x * out - direction.y * aside +
                           0.6F * tier.radius * jitter(RandomStream::shape_a),
                       direction.y * out + direction.x * aside +
                           0.6F * tier.radius * jitter(RandomStream::shape_b),
                       tier.radius * (1 + 0.5F * jitter(RandomStream::size)) * (0.8F + 0.35F * age),
                       tier.weight * smoothstep(0, 0.35F, age) * smoothstep(1, 0.55F, age));
  }
}

}  // namespace

Image draw_smoke(std::size_t frame) {
  Density density;
  for (const Tier& tier : kTiers) {
    add_tier(tier, static_cast<float>(frame) / kSmokeFrames, density);
  }

  Image image = make_blank_image(kTextureSide, kTextureSide);
  for (int y = 2; y < kTextureSide - 2; ++y) {
    for (int x = 2; x < kTextureSide - 2; ++x) {
      const float here = density.at(x, y);
      if (here <= 0) continue;
      const float r2 = pixel_center(x) * pixel_center(x) + pixel_center(y) * pixel_center(y);
      const float alpha = saturate(1.25F * here * here / (0.16F + here * (0.62F + here))) *
                          smoothstep(0.92F, 0.4F, r2);
      // A slope that rises away from the light is lit, and the far side lies in shade.
      const float rise = density.at(x + 2, y + 2) - density.at(x - 2, y - 2);
      const float lit = rise / (0.3F + std::abs(rise));
      const float light = 0.88F + 0.22F * lit - 0.04F * (pixel_center(x) + 2 * pixel_center(y));
      image.pixels[pixel_index(image, x, y)] = grey(saturate(light), alpha);
    }
  }
  return image;
}

}  // namespace mote::painting
