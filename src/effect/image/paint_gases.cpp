// Flames, clouds and thin smoke.
#include <cmath>
#include <span>
#include <vector>

#include "effect/image/painters.hpp"
#include "effect/image/painting.hpp"

namespace mote::painting {
namespace {

/// A round root that narrows to a tip above it, along a waving line.
struct Tongue {
  Vec2 root;
  float radius;
  float height;
  float lean;   ///< Of the tip, to the right.
  float sway;   ///< The amplitude of the wave at the tip.
  float phase;  ///< Of the wave, which travels up as this grows.

  /// About the distance to its edge, negative inside.
  [[nodiscard]] float distance(float x, float y) const {
    const float up = std::max(root.y - y, 0.0F) / height;
    const float t = std::min(up, 1.0F);
    const float middle = root.x + lean * t * (2 - t) + sway * t * wave(0.9F * t - phase);
    const float width = radius * (1 - t * t * (2.2F - 1.2F * t)) - (up - t) * height * 0.4F;
    // The last terms round off the ridge along the middle.
    const float ridge = 0.25F * radius * (1 - t);
    return std::sqrt(square(x - middle) + square(std::max(y - root.y, 0.0F)) + square(ridge)) -
           width - 0.1F * ridge;
  }
};

/// The heat grows with the depth inside the tongues, so each of its contours is a smaller flame.
/// The turbulence repeats when `time` has grown by 1.
Image paint_tongues(std::span<const Tongue> tongues, std::size_t seed, float time) {
  const Noise turbulence(seed, 5, 3);
  return paint([&](float x, float y) {
    if (std::abs(x) > 0.82F) return Shade{};
    const float bent =
        0.88F * x + 0.05F * smoothstep(0.8F, -0.2F, y) * turbulence(x, 1.2F * y + 2 * time);
    float outside = 1;
    for (const Tongue& tongue : tongues)
      outside = smooth_min(outside, tongue.distance(bent, y), 0.07F);
    const float heat = saturate(-outside * (2.3F + 1.1F * y));
    return Shade{0.4F + 0.6F * heat * (1.3F - 0.3F * heat),
                 smoothstep(0.025F, -0.1F, outside) * smoothstep(kMaxRadius, 0.92F, std::abs(y))};
  });
}

/// A sphere of a cloud.
struct Lobe {
  Vec2 at;
  float radius;
  float z;  ///< Toward the viewer.
};

std::vector<Lobe> make_lobes(std::size_t frame) {
  std::vector<Lobe> lobes{{{0, 0}, 0.66F, -0.2F}};
  const float start = Randoms(50 + frame)(9);
  const int rim = 8 + static_cast<int>(frame % 3);
  for (int i = 0; i < rim; ++i) {
    const Randoms random(50 + frame, i);
    const float turns =
        start + (static_cast<float>(i) + random(0, -0.15F, 0.15F)) / static_cast<float>(rim);
    const float radius = i % 2 == 0 ? random(1, 0.32F, 0.42F) : random(1, 0.22F, 0.3F);
    const float reach = i % 2 == 0 ? random(2, 0.88F, 0.95F) : random(2, 0.8F, 0.87F);
    lobes.push_back({polar(turns, reach - radius), radius, random(3, -0.02F, 0.1F)});
  }
  for (int i = 0; i < 3; ++i) {
    const Randoms random(60 + frame, i);
    const float turns = 2 * start + (static_cast<float>(i) + random(0, -0.15F, 0.15F)) / 3;
    lobes.push_back({polar(turns, random(1, 0.2F, 0.3F)), 0.4F - 0.06F * static_cast<float>(i),
                     random(2, 0.24F, 0.32F)});
  }
  return lobes;
}

/// Turns the points near it about itself.
struct Eddy {
  Vec2 at;
  float radius;
  float turns;
};

}  // namespace

Image draw_flame(std::size_t frame) {
  constexpr Tongue kFlames[kVariants][3] = {{{{0, 0.44F}, 0.48F, 1.38F, 0.04F, 0.2F, 0.1F},
                                             {{-0.14F, 0.45F}, 0.27F, 0.8F, -0.3F, 0.07F, 0.55F},
                                             {{0.18F, 0.48F}, 0.24F, 0.68F, 0.38F, 0.05F, 0.1F}},
                                            {{{0, 0.47F}, 0.45F, 1.4F, -0.1F, 0.22F, 0.55F},
                                             {{0.14F, 0.42F}, 0.28F, 0.95F, 0.3F, 0.09F, 0.05F},
                                             {{0, 0.5F}, 0.2F, 0.4F, 0, 0, 0}},
                                            {{{0, 0.48F}, 0.44F, 1.42F, 0.05F, 0.27F, 0.85F},
                                             {{0, 0.5F}, 0.2F, 0.4F, 0, 0, 0},
                                             {{0.36F, -0.36F}, 0.1F, 0.42F, 0.04F, 0.06F, 0.8F}},
                                            {{{0.02F, 0.44F}, 0.47F, 1.36F, 0.1F, 0.17F, 0.4F},
                                             {{-0.16F, 0.42F}, 0.3F, 1.08F, -0.26F, 0.11F, 0.45F},
                                             {{0.2F, 0.45F}, 0.26F, 0.75F, 0.32F, 0.07F, 0.2F}}};
  return paint_tongues(kFlames[frame], 70 + frame, 0);
}

/// A wave runs up the body, while smaller tongues rise along its sides, break off and burn out.
Image draw_fire(std::size_t frame) {
  constexpr int kLicks = 4;
  const float time = static_cast<float>(frame) / kFireFrames;
  std::vector<Tongue> tongues{{{0, 0.44F}, 0.48F, 1.27F + 0.08F * wave(time), 0, 0.15F, time}};
  for (int i = 0; i < kLicks; ++i) {
    const float age = fraction_of(time + static_cast<float>(i) / kLicks + (i < 2 ? 0 : 0.06F));
    const float side = i % 2 == 0 ? -1.0F : 1.0F;
    const float swell = 4 * age * (1 - age);
    const float radius = 0.3F * (1 - age) * (1 + 0.5F * age);
    tongues.push_back(
        {{side * (0.1F + 0.17F * swell + 0.1F * age), 0.55F - age * (0.55F + 0.7F * age)},
         radius,
         0.2F + 0.3F * swell + 0.6F * radius,
         side * 0.2F * swell * (1.2F - 1.5F * age),
         0.06F * swell,
         age + (side < 0 ? 0.3F : 0.8F)});
  }
  return paint_tongues(tongues, 75, time);
}

Image draw_puff(std::size_t frame) {
  const std::vector<Lobe> lobes = make_lobes(frame);
  return paint([&](float x, float y) {
    Shade shade;
    float top = -1;
    for (const Lobe& lobe : lobes) {
      const float dx = x - lobe.at.x;
      const float dy = y - lobe.at.y;
      const float r2 = dx * dx + dy * dy;
      if (r2 > square(lobe.radius + kPixel)) continue;
      const float height = std::sqrt(std::max(square(lobe.radius) - r2, 0.0F));
      const float cover = coverage(std::sqrt(r2) - lobe.radius);
      const float facing = (0.62F * height - 0.5F * dx - 0.6F * dy) / lobe.radius;
      const float light = 0.5F + 0.4F * facing - 0.14F * x - 0.2F * y;
      const float in_front = cover * smoothstep(-0.1F, 0.1F, lobe.z + height - top);
      shade.light = blend(light, shade.light, shade.alpha * (1 - in_front));
      shade.alpha = std::max(shade.alpha, cover);
      top = std::max(top, lobe.z + height);
    }
    // The shade levels off at 0.3.
    return Shade{-smooth_min(-shade.light, -0.3F, 0.2F), shade.alpha};
  });
}

/// A twisting sheet of threads, wound up by eddies. It is densest where it is seen edge on.
Image draw_wisp(std::size_t frame) {
  constexpr int kThreads = 30;
  constexpr Eddy kEddies[kVariants][2] = {
      {{{0.2F, -0.34F}, 0.56F, 0.56F}, {{-0.1F, 0.35F}, 0.45F, -0.1F}},
      {{{-0.22F, -0.3F}, 0.58F, -0.66F}, {{0.15F, 0.4F}, 0.4F, 0.05F}},
      {{{-0.16F, -0.46F}, 0.4F, -0.5F}, {{0.2F, 0.12F}, 0.44F, 0.36F}},
      {{{0.14F, -0.45F}, 0.45F, 0.2F}, {{-0.22F, 0.05F}, 0.48F, -0.33F}}};
  const Randoms random(80 + frame);
  const auto trace = [&](float around, float t) {
    const float spread =
        (0.07F + 0.42F * t * (1 - 0.5F * t)) * wave(0.56F * around + 0.7F * t + random(0));
    Vec2 at{spread + 0.06F * wave(1.2F * t + random(1)), 0.94F - 1.62F * t};
    for (const Eddy& eddy : kEddies[frame]) {
      const Vec2 arm{at.x - eddy.at.x, at.y - eddy.at.y};
      const Vec2 turned = rotated(arm, eddy.turns * bell(length(arm.x, arm.y), eddy.radius));
      at = {eddy.at.x + turned.x, eddy.at.y + turned.y};
    }
    return at;
  };
  Density density;
  for (int thread = 0; thread < kThreads; ++thread) {
    const float around = static_cast<float>(thread) / (kThreads - 1) - 0.5F;
    // The steps shorten where an eddy stretches the thread, which keeps it unbroken.
    constexpr float kSpacing = 0.022F;
    float step = kSpacing / 2;
    float t = step;
    Vec2 last = trace(around, 0);
    while (t < 1) {
      const Vec2 at = trace(around, t);
      const float gap = length(at.x - last.x, at.y - last.y);
      const float fade = smoothstep(0, 0.3F, t) * smoothstep(1, 0.6F, t);
      density.add_billow(at.x, at.y, 0.03F + 0.025F * t, (3 - 1.3F * t) * gap * fade);
      step *= kSpacing / std::max(gap, kSpacing * 0.8F);
      t += step;
      last = at;
    }
  }
  return paint([&](float x, float y) {
    const float here = density.at(pixel_at(x), pixel_at(y));
    return white(here / length(here, 0.55F) * smoothstep(kMaxRadius, 0.85F, std::abs(y)));
  });
}

}  // namespace mote::painting
