// Noises that tile, for erosion, and strips for trails, ribbons and beams.
#include <cmath>
#include <numeric>
#include <vector>

#include "effect/image/painters.hpp"
#include "effect/image/painting.hpp"

namespace mote::painting {
namespace {

/// An opaque image of `field(x, y)`, which lies in -2..2. A counting sort ranks the pixels, and
/// each grey level gets an equal share of them.
template <class Field>
Image paint_equalized(const Field& field) {
  constexpr std::size_t kBins = 1 << 15;
  std::vector<std::size_t> bins;
  std::vector<int> ranks(kBins + 1);
  for (int y = 0; y < kTextureSide; ++y) {
    for (int x = 0; x < kTextureSide; ++x) {
      const float value = saturate(0.5F + field(pixel_center(x), pixel_center(y)) / 4);
      bins.push_back(static_cast<std::size_t>(value * (kBins - 1)));
      ++ranks[bins.back() + 1];
    }
  }
  std::partial_sum(ranks.begin(), ranks.end(), ranks.begin());
  Image image = make_blank_image(kTextureSide, kTextureSide);
  for (std::size_t i = 0; i < bins.size(); ++i) {
    const auto level = static_cast<std::uint8_t>(ranks[bins[i]]++ * 256 / ranks.back());
    image.pixels[i] = {level, level, level, 255};
  }
  return image;
}

/// `alpha(x, y)` in white, out to the left and right, and faded at the top and bottom.
template <class Alpha>
Image paint_strip(const Alpha& alpha) {
  return paint(
      [&](float x, float y) {
        return white(alpha(x, y) * smoothstep(kMaxRadius, 0.75F, std::abs(y)));
      },
      0);
}

}  // namespace

Image draw_noise(std::size_t /*frame*/) {
  const Noise large(3, 4, 4);
  const Noise offset(9, 4, 4);
  const Noise medium(4, 8, 8);
  const Noise small(5, 16, 16);
  return paint_equalized([&](float x, float y) {
    return 0.8F * large(x, y) + 0.5F * offset(x, y) + 0.27F * medium(x, y) + 0.08F * small(x, y);
  });
}

/// The distance to the nearest of scattered points (Worley, 1996), each with a scale of its own, so
/// that the holes differ in size.
Image draw_cells(std::size_t /*frame*/) {
  struct Site {
    Vec2 at;
    float scale;
  };
  const auto squared_distance = [](Vec2 a, Vec2 b) {
    const auto wrapped = [](float d) { return std::min(std::abs(d), 2 - std::abs(d)); };
    return square(wrapped(a.x - b.x)) + square(wrapped(a.y - b.y));
  };
  // Dart throwing keeps the points apart without lining them up.
  std::vector<Site> sites;
  for (int dart = 0; dart < 300; ++dart) {
    const Randoms random(6, dart);
    const Vec2 at{random(0, -1, 1), random(1, -1, 1)};
    if (std::all_of(sites.begin(), sites.end(), [&](const Site& site) {
          return squared_distance(site.at, at) > square(0.33F);
        })) {
      sites.push_back({at, square(random(2, 0.75F, 1.3F))});
    }
  }
  return paint_equalized([&](float x, float y) {
    float nearest = 1;
    for (const Site& site : sites) {
      nearest = std::min(nearest, site.scale * squared_distance(site.at, {x, y}));
    }
    return 4 * std::sqrt(nearest) - 2;
  });
}

Image draw_fibers(std::size_t /*frame*/) {
  const Noise bend(12, 2, 3);
  const Noise large(13, 2, 9);
  const Noise medium(14, 2, 17);
  const Noise small(15, 3, 29);
  return paint_equalized([&](float x, float y) {
    const float across = y + 0.05F * bend(x, y);
    return 0.8F * large(x, across) + 0.6F * medium(x, across) + 0.22F * small(x, across);
  });
}

Image draw_beam(std::size_t /*frame*/) {
  return paint_strip([](float /*x*/, float y) {
    return screen(saturate(1.2F * bell(y, 0.2F)), 0.55F * bell(y, 0.52F));
  });
}

Image draw_energy(std::size_t /*frame*/) {
  constexpr int kStrands = 7;
  struct Crossing {
    float y, width, strength, veil;
  };
  std::vector<Crossing> crossings;  // of each strand with each column
  for (int column = 0; column < kTextureSide; ++column) {
    const float t = pixel_center(column) / 2;
    for (int i = 0; i < kStrands; ++i) {
      const Randoms random(17, i);
      const float rank = static_cast<float>(i) / kStrands;
      const float y = (0.14F + 0.42F * rank) * wave(t + 3 * rank) +
                      random(0, 0.05F, 0.14F) * wave(2 * t + random(1)) +
                      0.025F * wave(4 * t + random(2));
      const float swell = 0.5F + 0.5F * wave(t + random(3));
      crossings.push_back({y, 0.018F + 0.04F * swell * (1 - rank),
                           (1 - 0.45F * rank) * blend(0.9F - rank, 1, swell),
                           0.2F * wave(t + random(4))});
    }
  }
  const Noise haze(18, 3, 12);
  return paint_strip([&](float x, float y) {
    float alpha = bell(y, 0.45F) * (0.26F + 0.16F * haze(x, y + 0.15F * wave(x / 2)));
    const Crossing* first = crossings.data() + std::ptrdiff_t{pixel_at(x)} * kStrands;
    for (const Crossing& strand : std::span(first, kStrands)) {
      const float across = y - strand.y;
      const float veil =
          0.4F * bell(across, 0.04F + (across * strand.veil > 0 ? std::abs(strand.veil) : 0));
      alpha = screen(alpha, strand.strength * screen(bell(across, strand.width), veil));
    }
    return alpha;
  });
}

/// One dash, with half a gap at each end.
Image draw_dashes(std::size_t /*frame*/) {
  const Stroke dash({-0.34F, 0}, {0.34F, 0}, 0.36F, 0.36F);
  return paint_strip([&](float x, float y) {
    const float outside = dash.distance(x, y);
    return screen(coverage(outside), 0.3F * bell(outside, 0.09F));
  });
}

Image draw_swipe(std::size_t /*frame*/) {
  const Noise broad(23, 1, 9);
  const Noise fine(24, 1, 24);
  return paint([&](float x, float y) {
    const float across = y / (0.7F + 0.2F * x);
    const float room = saturate(1 - across * across);
    const float behind = 0.4F + 0.56F * std::sqrt(room) - x;
    const float lines = saturate(0.55F + 0.4F * broad(0, across) + 0.6F * fine(0, 0.8F * across));
    const float tail = blend(0.95F, 2.05F, lines) * (0.6F + 0.4F * room);
    const float body = screen(0.92F * smoothstep(tail, 0, behind), bell(behind, 0.22F));
    return white(body * smoothstep(0, 0.06F, behind) * smoothstep(0, 0.3F, room));
  });
}

}  // namespace mote::painting
