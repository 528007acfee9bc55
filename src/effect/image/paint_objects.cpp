// Debris, liquids and small solid shapes. All are lit from the upper left.
#include <cmath>
#include <span>
#include <vector>

#include "effect/image/painters.hpp"
#include "effect/image/painting.hpp"

namespace mote::painting {
namespace {

/// A plane that bounds a convex solid from the front.
struct Facet {
  Vec2 slope;
  float height;  ///< At the origin.
  float light;
};

Facet make_facet(Vec2 through, float z, Vec2 slope) {
  const float facing =
      (0.66F + 0.45F * slope.x + 0.6F * slope.y) / std::sqrt(1 + square(slope.x) + square(slope.y));
  return {slope, z - slope.x * through.x - slope.y * through.y, 0.42F + 0.56F * facing};
}

/// A facet that rises inward from each edge of a convex outline, which runs clockwise.
std::vector<Facet> make_bevels(std::span<const Vec2> outline, std::size_t seed, float low,
                               float high) {
  std::vector<Facet> facets;
  Vec2 from = outline.back();
  for (const Vec2 to : outline) {
    const Randoms random(seed, static_cast<int>(facets.size()));
    const float scale = random(7, low, high) / length(to.x - from.x, to.y - from.y);
    facets.push_back(make_facet(to, 0, {(from.y - to.y) * scale, (to.x - from.x) * scale}));
    from = to;
  }
  return facets;
}

/// The light of the lowest facet. Its ridges are antialiased, and brightened by `glint`.
float facet_light(std::span<const Facet> facets, float x, float y, float glint) {
  struct Hit {
    const Facet* facet;
    float z;
  };
  Hit first{facets.data(), 100};
  Hit second = first;
  for (const Facet& facet : facets) {
    const Hit hit{&facet, facet.height + facet.slope.x * x + facet.slope.y * y};
    if (hit.z < second.z) second = hit;
    if (second.z < first.z) std::swap(first, second);
  }
  const float to_ridge =
      (second.z - first.z) / length(first.facet->slope.x - second.facet->slope.x,
                                    first.facet->slope.y - second.facet->slope.y);
  return screen(blend(first.facet->light, second.facet->light, coverage(to_ridge)),
                glint * bell(to_ridge, 0.018F));
}

/// An elliptical highlight with a firm edge.
float highlight(float x, float y, Vec2 at, Vec2 radii, float turns) {
  const Vec2 local = rotated({x - at.x, y - at.y}, -turns);
  return coverage(0.7F * radii.y * (length(local.x / radii.x, local.y / radii.y) - 1));
}

}  // namespace

Image draw_shard(std::size_t frame) {
  constexpr Vec2 kOutlines[kVariants][5] = {
      {{0.04F, -0.95F}, {0.36F, -0.2F}, {0.25F, 0.5F}, {-0.08F, 0.94F}, {-0.36F, 0.12F}},
      {{-0.24F, -0.94F}, {0.3F, -0.05F}, {0.52F, 0.55F}, {0.05F, 0.88F}, {-0.46F, 0.5F}},
      {{0.16F, -0.95F}, {0.26F, 0.3F}, {-0.06F, 0.95F}, {-0.24F, 0.5F}, {-0.17F, -0.28F}},
      {{-0.12F, -0.9F}, {0.44F, -0.56F}, {0.36F, 0.08F}, {-0.12F, 0.94F}, {-0.46F, -0.42F}}};
  const std::span<const Vec2> outline = kOutlines[frame];
  std::vector<Facet> facets = make_bevels(outline, 90 + frame, 0.7F, 1.4F);
  if (frame % 2 == 1)
    facets.push_back(make_facet({0, 0}, 0.2F, {0.15F, frame == 1 ? 0.12F : -0.1F}));
  return paint([&](float x, float y) {
    const float outside = distance_to(outline, x, y);
    if (outside > kPixel) return Shade{};
    const float light = facet_light(facets, x, y, 0.6F) - 0.14F * y;
    const float sheen = 0.3F * bell(y + 0.9F * x + 0.15F, 0.12F);
    return Shade{screen(saturate(light), screen(sheen, 0.5F * bell(outside, 0.025F))),
                 coverage(outside)};
  });
}

Image draw_rock(std::size_t frame) {
  constexpr float kSquash[kVariants] = {0.9F, 0.68F, 0.95F, 0.78F};
  const int corners = 7 + static_cast<int>(frame % 2) - (frame == 2 ? 1 : 0);
  const float tilt = 0.29F * static_cast<float>(frame);
  std::vector<Vec2> outline;
  for (int i = 0; i < corners; ++i) {
    const Randoms random(100 + frame, i);
    const Vec2 corner =
        polar((static_cast<float>(i) + random(0, -0.28F, 0.28F)) / static_cast<float>(corners),
              random(1, 0.82F, 0.94F));
    outline.push_back(rotated({corner.x, corner.y * kSquash[frame]}, tilt));
  }
  std::vector<Facet> facets = make_bevels(outline, 100 + frame, 1.3F, 2.4F);
  for (int i = 0; i < 5; ++i) {
    const Randoms random(110 + frame, i);
    const float turns = tilt + (static_cast<float>(i) + random(0, -0.3F, 0.3F)) / 5;
    facets.push_back(make_facet(polar(turns, 0.45F), random(1, 0.36F, 0.46F),
                                polar(turns, -random(2, 0.5F, 0.9F))));
  }
  facets.push_back(make_facet({0, 0}, 0.52F, {0.15F, 0.12F}));
  const Noise chips(120 + frame, 7, 7);
  const Noise grain(125 + frame, 26, 26);
  return paint([&](float x, float y) {
    const float outside = distance_to(outline, x, y);
    if (outside > 3 * kPixel) return Shade{};
    const float rough = chips(x, y);
    const float light = facet_light(facets, x + 0.012F * rough, y - 0.012F * rough, 0.2F);
    return Shade{light + 0.025F * (rough + grain(x, y)) - 0.05F * (x + y),
                 coverage(outside + 0.01F * rough)};
  });
}

Image draw_drop(std::size_t /*frame*/) {
  constexpr float kCenter = 0.44F;
  constexpr float kRadius = 0.5F;
  return paint([](float x, float y) {
    const float t = saturate((kCenter - x) / (kCenter + 0.95F));
    const float radius = kRadius * (1 - t * t * (2.6F - 1.6F * t));
    const float ahead = std::max(x - kCenter, 0.0F);
    const float outside = length(ahead, y) - radius;
    // Light that enters at the top gathers along the bottom.
    const float caustic = bell(outside + 0.11F, 0.07F) * smoothstep(0, 0.4F, y + 0.4F * ahead);
    const float body = 0.62F + 0.18F * smoothstep(0, -0.3F, outside) + 0.1F * y + 0.28F * caustic;
    const float shine = screen(highlight(x, y, {0.36F, -0.26F}, {0.2F, 0.085F}, -0.02F),
                               highlight(x, y, {0.68F, -0.19F}, {0.055F, 0.055F}, 0));
    return Shade{screen(saturate(body), shine), coverage(outside) * smoothstep(-0.96F, -0.88F, x)};
  });
}

/// A level set of summed billows: a pool, arms that end in beads, and loose droplets.
Image draw_splat(std::size_t frame) {
  constexpr float kSurface = 0.3F;
  constexpr int kLinks = 14;
  const int arms = 7 + static_cast<int>(frame);
  Density density;
  density.add_billow(0, 0, 0.52F, 1.6F);
  for (int i = 0; i < arms; ++i) {
    const Randoms random(130 + frame, i);
    const float step = 1 / static_cast<float>(arms);
    const float turns = (static_cast<float>(i) + random(0, -0.25F, 0.25F)) * step +
                        0.11F * static_cast<float>(frame);
    const float reach = i % 2 == 0 ? random(1, 0.62F, 0.83F) : random(1, 0.42F, 0.6F);
    const float bead = random(2, 0.09F, 0.16F);
    const auto add = [&](float angle, float out, float radius, float weight) {
      const Vec2 at = polar(angle, out);
      density.add_billow(at.x, at.y, radius, weight);
    };
    for (int link = 0; link < kLinks; ++link) {
      const float t = static_cast<float>(link) / kLinks;
      add(turns, blend(0.3F, reach, t), blend(0.45F * bead, 0.2F, square(1 - t)),
          0.6F * reach * (0.4F + 0.6F * t));
    }
    add(turns, reach, bead, 1);
    if (reach < 0.6F) add(turns, reach + random(3, 0.22F, 0.3F), random(4, 0.06F, 0.1F), 1);
    if (random(5) < 0.6F)
      add(turns + step / 2, random(6, 0.66F, 0.9F), random(7, 0.035F, 0.065F), 1);
  }
  return paint([&](float x, float y) {
    const int column = pixel_at(x);
    const int row = pixel_at(y);
    const float here = density.at(column, row);
    const float dx = density.at(column + 1, row) - density.at(column - 1, row);
    const float dy = density.at(column, row + 1) - density.at(column, row - 1);
    const float slope = length(dx, dy) + 0.001F;
    const float outside = (kSurface - here) / slope * 2 * kPixel;
    const float facing = (0.6F * dx + 0.8F * dy) / slope;
    const float rim = smoothstep(1.1F, kSurface, here);
    const float gloss = bell(outside + 0.04F, 0.02F) * smoothstep(0.55F, 0.95F, facing) *
                        smoothstep(1.3F, 0.9F, here);
    return Shade{0.82F + rim * (0.13F * facing - 0.1F) + 0.2F * gloss,
                 coverage(outside) * smoothstep(0, 0.08F, here)};
  });
}

Image draw_bubble(std::size_t /*frame*/) {
  constexpr float kRadius = 0.93F;
  return paint([](float x, float y) {
    const float r = length(x, y);
    const float grazing = 1 - std::sqrt(saturate(1 - square(r / kRadius)));
    const float film = 0.05F + 0.3F * grazing + 0.6F * square(grazing);
    const float turns = turns_of(x, y);
    const auto arc = [&](float middle, float reach, float radius, float width) {
      const float fullness = saturate(1 - square((turns - middle) / reach));
      return coverage(std::abs(r - radius) - width * std::sqrt(fullness)) * saturate(8 * fullness);
    };
    const float window = screen(0.95F * arc(-0.385F, 0.075F, 0.68F, 0.085F),
                                0.9F * highlight(x, y, {-0.1F, -0.7F}, {0.065F, 0.06F}, 0));
    const float bounce = 0.45F * arc(0.125F, 0.13F, 0.76F, 0.04F);
    const float glow = 0.18F * bell(length(x + 0.42F, y + 0.45F), 0.35F);
    return white(screen(screen(film, glow), screen(window, bounce)) * coverage(r - kRadius));
  });
}

Image draw_snowflake(std::size_t /*frame*/) {
  constexpr float kCos30 = 0.8660254F;
  // Half of the upright arm, with y up.
  const auto branch = [](float at, float reach) {
    return Stroke({0, at}, {kCos30 * reach, at + reach / 2}, 0.034F, 0.02F);
  };
  const Stroke strokes[] = {Stroke({0, 0.2F}, {0, 0.92F}, 0.045F, 0.024F),
                            branch(0.42F, 0.25F),
                            branch(0.6F, 0.2F),
                            branch(0.76F, 0.11F),
                            Stroke({0, 0.25F}, {0.125F, 0.2165F * kCos30}, 0.03F, 0.03F),
                            Stroke({0, 0}, {0, 0.2F}, 0.03F, 0.02F)};
  return paint([&](float x, float y) {
    float across = std::abs(x);
    float up = std::abs(y);
    const float beyond = std::max(across * kCos30 - up / 2, 0.0F);
    across = std::abs(across - 2 * beyond * kCos30);
    up += beyond;
    const float outside = distance_to(strokes, across, up);
    const float plate = 0.35F * coverage(up + 0.5F * across - 0.25F);
    const float glow = 0.2F * bell(outside, 0.05F) * smoothstep(kMaxRadius, 0.9F, up);
    return Shade{0.86F + 0.14F * smoothstep(0, -0.025F, outside),
                 screen(coverage(outside), screen(plate, glow))};
  });
}

Image draw_heart(std::size_t /*frame*/) {
  const Stroke half({0, 0.78F}, {0.43F, -0.33F}, 0.05F, 0.5F);
  const auto distance = [&](float x, float y) {
    // Bowing the straight sides outward makes it plump.
    const float bow = 0.045F * bell(y - 0.3F, 0.32F);
    return half.distance(std::abs(x), y) - bow;
  };
  return paint([&](float x, float y) {
    const float shadow = smoothstep(-0.16F, 0.14F, distance(length(x + 0.09F, 0.12F), y + 0.12F)) *
                         smoothstep(-0.6F, 0.2F, x + y + 0.2F);
    const float body = 0.93F - 0.14F * length(x + 0.3F, y + 0.35F) - 0.2F * shadow;
    const float shine = screen(highlight(x, y, {-0.57F, -0.52F}, {0.19F, 0.095F}, -0.11F),
                               highlight(x, y, {-0.74F, -0.24F}, {0.05F, 0.05F}, 0));
    return Shade{screen(body, shine), coverage(distance(x, y))};
  });
}

}  // namespace mote::painting
