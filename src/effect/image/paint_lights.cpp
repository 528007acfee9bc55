// Glows, stars and the shapes of impacts and spells.
#include <cmath>
#include <vector>

#include "effect/image/painters.hpp"
#include "effect/image/painting.hpp"

namespace mote::painting {
namespace {

float dot(float x, float y) {
  const float r = length(x, y);
  return bell(r, 0.56F) * smoothstep(kMaxRadius, 0.55F, r);
}

/// A ray in both directions of an axis, which narrows and fades toward its tips.
float ray(float along, float across, float reach, float width) {
  const float left = saturate(1 - std::abs(along) / reach);
  const float t = across / (width * (0.3F + 0.7F * left * left));
  return left * std::sqrt(left) / ((1 + t * t) * (1 + t * t));
}

float spark(float x, float y) {
  constexpr float kDiagonal = 0.70710678F;
  const float r = length(x, y);
  const float u = (x + y) * kDiagonal;
  const float v = (x - y) * kDiagonal;
  const float rays = screen(ray(x, y, kMaxRadius, 0.11F), ray(y, x, kMaxRadius, 0.11F));
  const float glints = 0.4F * screen(ray(u, v, 0.45F, 0.06F), ray(v, u, 0.45F, 0.06F));
  const float core = saturate(1.3F * bell(r, 0.15F));
  const float halo = 0.5F * smoothstep(0.85F, 0, r) / (1 + 28 * r * r);
  return screen(screen(saturate(1.2F * rays), glints), screen(core, halo));
}

float star(float x, float y) {
  constexpr float kCos36 = 0.80901699F;
  constexpr float kSin36 = 0.58778525F;
  constexpr float kTip = 0.86F;
  constexpr float kNotch = 0.37F;
  constexpr float kRounding = 0.035F;
  // Mirror the point into the wedge between the upright tip and the notch to its right.
  float across = std::abs(x);
  float up = -y;
  for (int fold = 0; fold < 2; ++fold) {
    const float beyond = std::max(across * kCos36 - up * kSin36, 0.0F);
    across = std::abs(across - 2 * beyond * kCos36);
    up += 2 * beyond * kSin36;
  }
  const float edge_x = kNotch * kSin36;
  const float edge_y = kNotch * kCos36 - kTip;
  up -= kTip;
  const float along =
      saturate((across * edge_x + up * edge_y) / (edge_x * edge_x + edge_y * edge_y));
  const float side = up * edge_x > across * edge_y ? 1.0F : -1.0F;
  const float outside = side * length(across - along * edge_x, up - along * edge_y) - kRounding;
  const float glow =
      0.22F * bell(std::max(outside, 0.0F), 0.08F) * smoothstep(kMaxRadius, 0.85F, length(x, y));
  return screen(smoothstep(kPixel, -kPixel, outside), glow);
}

/// A bright front, with a wake that thins toward the centre.
float ring(float x, float y) {
  constexpr float kFront = 0.84F;
  const float r = length(x, y);
  const float wake = smoothstep(0.3F, kFront + 0.1F, r);
  return screen(bell(r - kFront, 0.05F),
                0.5F * wake * wake * wake * smoothstep(kMaxRadius, kFront, r)) *
         smoothstep(kMaxRadius, 0.92F, r);
}

template <float (*Alpha)(float, float)>
Image paint_white() {
  return paint([](float x, float y) { return white(Alpha(x, y)); });
}

}  // namespace

Image draw_dot(std::size_t /*frame*/) { return paint_white<dot>(); }
Image draw_spark(std::size_t /*frame*/) { return paint_white<spark>(); }
Image draw_star(std::size_t /*frame*/) { return paint_white<star>(); }
Image draw_ring(std::size_t /*frame*/) { return paint_white<ring>(); }

/// The arc is centred on the texture, so that a spinning slash stays on its circle.
Image draw_slash(std::size_t /*frame*/) {
  constexpr float kEdge = 0.91F;
  constexpr float kReach = 0.33F;  // turns to each tip
  const Noise streaks(11, 3, 11);
  return paint([&](float x, float y) {
    const float along = turns_of(x, y) / kReach;
    const float fullness = saturate(1 - along * along);
    if (fullness <= 0) return Shade{};
    const float depth = kEdge - length(x, y);
    const float width = 0.64F * fullness * (0.35F + 0.65F * fullness);
    const float back = depth / (width + 0.001F);
    const float streak = streaks(0.45F * along, 0.55F * back + depth);
    const float body = smoothstep(1, 0.05F, back - 0.6F * streak * saturate(2 * back)) *
                       smoothstep(1.15F, 0.85F, back);
    const float blade = coverage(depth - 0.085F * fullness * std::sqrt(fullness));
    const float glow = 0.3F * fullness * bell(depth, 0.035F);
    const float alpha = coverage(-depth) * screen(blade, 0.92F * body);
    return Shade{screen(blade, 0.7F + 0.25F * body), screen(alpha * saturate(12 * fullness), glow)};
  });
}

Image draw_burst(std::size_t frame) {
  constexpr int kSpikes[kVariants] = {10, 12, 8, 11};
  const int spikes = kSpikes[frame];
  const float step = 1 / static_cast<float>(spikes);
  std::vector<Vec2> corners;
  for (int i = 0; i < spikes; ++i) {
    const Randoms random(20 + frame, i);
    const float turns = (static_cast<float>(i) + 0.3F * static_cast<float>(frame)) * step;
    const float reach = i % 2 == 0 ? random(0, 0.86F, 0.97F) : random(0, 0.58F, 0.8F);
    corners.push_back(polar(turns + step * random(1, -0.22F, 0.22F), reach));
    corners.push_back(polar(turns + step * random(2, 0.4F, 0.6F), random(3, 0.32F, 0.43F)));
  }
  return paint([&](float x, float y) {
    constexpr float kInner = 0.6F;  // the scale of the bright copy in the middle
    const float r = length(x, y);
    const auto inside = [&](float scale) {
      if (r < 0.28F * scale) return 1.0F;
      return r > scale ? 0 : coverage(scale * distance_to(corners, x / scale, y / scale));
    };
    const float alpha = inside(1);
    if (alpha <= 0) return Shade{};
    return Shade{blend(0.88F - 0.25F * r, 1, inside(kInner)), alpha};
  });
}

Image draw_rays(std::size_t /*frame*/) {
  constexpr int kRays = 30;
  struct Shaft {
    float place, reach, width, strength;
  };
  std::vector<Shaft> shafts;
  for (int i = 0; i < kRays; ++i) {
    const Randoms random(31, i);
    const bool major = i % 2 == 0;
    shafts.push_back({random(0, 0.1F, 0.9F), major ? random(1, 0.85F, 1) : random(1, 0.55F, 0.85F),
                      major ? random(2, 0.012F, 0.05F) : 0.008F,
                      random(3, major ? 0.75F : 0.4F, 1)});
  }
  return paint([&](float x, float y) {
    const float r = length(x, y);
    const float place = (turns_of(x, y) + 1) * kRays;
    const int sector = static_cast<int>(place);
    float alpha = screen(bell(r, 0.13F), 0.4F * bell(r, 0.36F));
    for (int i = sector - 2; i <= sector + 2; ++i) {
      const Shaft& shaft = shafts[static_cast<std::size_t>(i % kRays)];
      const float across = (place - static_cast<float>(i) - shaft.place) * r * (6.2832F / kRays);
      alpha = screen(alpha, shaft.strength * bell(across, 0.009F + shaft.width * r) *
                                smoothstep(shaft.reach * kMaxRadius, 0.1F, r));
    }
    return white(alpha);
  });
}

Image draw_flare(std::size_t /*frame*/) {
  return paint([](float x, float y) {
    const float r = length(x, y);
    const float left = saturate(1 - std::abs(x) / kMaxRadius);
    const float streak = screen(saturate(1.5F * left) * bell(y, 0.012F + 0.022F * left * left),
                                0.4F * left * bell(y, 0.03F + 0.08F * left));
    float glints = 0;
    for (const float turns : {0.1F, 0.25F, 0.4F}) {
      const Vec2 at = rotated({x, y}, turns);
      glints = screen(glints, 0.55F * ray(at.x, at.y, 0.46F, 0.04F));
    }
    const float core = saturate(1.35F * bell(r, 0.12F));
    const float halo = 0.65F * smoothstep(0.75F, 0, r) / (1 + 30 * r * r);
    const float ghost = 0.09F * bell(r - 0.42F, 0.035F);
    return white(screen(screen(streak, glints), screen(core, screen(halo, ghost))));
  });
}

/// Each side is an arc of the hyperbola (|x| + a)(|y| + a) = constant.
Image draw_twinkle(std::size_t /*frame*/) {
  constexpr float kWaist = 0.09F;
  constexpr float kTip = 0.93F;
  return paint([](float x, float y) {
    const float u = std::abs(x) + kWaist;
    const float v = std::abs(y) + kWaist;
    const float r = length(x, y);
    const float outside = (u * v - kWaist * (kTip + kWaist)) / length(u, v);
    return white(
        screen(coverage(outside) * smoothstep(kMaxRadius, 0.88F, r), 0.3F * bell(r, 0.38F)));
  });
}

/// Three arms, each with a sharp outer edge and a streaked wake.
Image draw_swirl(std::size_t /*frame*/) {
  const Noise streaks(41, 2, 7);
  return paint([&](float x, float y) {
    const float r = length(x, y);
    const float behind = fraction_of(3 * turns_of(x, y) - 4.6F * std::sqrt(r));
    const float pitch = 1 / length(0.48F / r, 2.3F / std::sqrt(r));  // between two arms
    const float width = 0.9F * smoothstep(1.02F, 0.4F, r) + 0.001F;
    const float back = behind / width;
    const float streak = 0.3F * streaks(r, behind) * saturate(3 * back);
    const float arm = smoothstep(0, 2 * kPixel, behind * pitch) *
                      smoothstep(1, 0.15F, back + streak) * smoothstep(1, 0.85F, behind);
    return white(
        screen(arm * smoothstep(0.97F, 0.8F, r), screen(bell(r, 0.13F), 0.25F * bell(r, 0.42F))));
  });
}

}  // namespace mote::painting
