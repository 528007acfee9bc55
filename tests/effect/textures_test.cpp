#include "effect/image/textures.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "effect/image/pixels.hpp"

namespace mote {
namespace {

constexpr int kLastPixel = kTextureSide - 1;

bool is_repeating_strip(std::string_view name) {
  return name == "beam" || name == "energy" || name == "dashes";
}

std::span<const SharedImage> texture_frames(std::string_view name) {
  return find_texture(name)->images();
}

Color texel(const Image& image, int x, int y) {
  return image.pixels[pixel_index(image, x % kTextureSide, y % kTextureSide)];
}

/// For each column, or each row, the summed change in grey to the next. The last is the seam.
std::vector<int> steps_between_lines(const Image& image, bool columns) {
  std::vector<int> steps;
  for (int line = 0; line < kTextureSide; ++line) {
    int sum = 0;
    for (int i = 0; i < kTextureSide; ++i) {
      sum += std::abs(columns ? texel(image, line + 1, i).r - texel(image, line, i).r
                              : texel(image, i, line + 1).r - texel(image, i, line).r);
    }
    steps.push_back(sum);
  }
  return steps;
}

/// Whether the step across the seam is about as small as those beside it.
bool is_seamless(const std::vector<int>& steps) {
  return 4 * steps.back() <= 5 * std::max(steps.front(), steps[kLastPixel - 1]);
}

int grey_difference(const Image& a, const Image& b) {
  int sum = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) sum += std::abs(a.pixels[i].r - b.pixels[i].r);
  return sum;
}

/// The centroid of the grey, in pixels from the middle.
Vec2 center_of_light(const Image& image) {
  Vec2 sum;
  float total = 0;
  for (int y = 0; y < kTextureSide; ++y) {
    for (int x = 0; x < kTextureSide; ++x) {
      const float light = texel(image, x, y).r;
      sum.x += light * (static_cast<float>(x) - kLastPixel / 2.0F);
      sum.y += light * (static_cast<float>(y) - kLastPixel / 2.0F);
      total += light;
    }
  }
  return {sum.x / total, sum.y / total};
}

TEST(Textures, HaveDistinctNamesAndTheDocumentedFrames) {
  const std::map<std::string_view, std::size_t> several{
      {"smoke", 16}, {"fire", 8},  {"flame", 4}, {"puff", 4}, {"wisp", 4},
      {"burst", 4},  {"shard", 4}, {"rock", 4},  {"leaf", 4}, {"splat", 4}};
  for (const BuiltInTexture& texture : built_in_textures()) {
    const std::string_view name = texture.name;
    EXPECT_EQ(find_texture(name), &texture) << name;
    EXPECT_EQ(texture.frames, several.contains(name) ? several.at(name) : 1) << name;
    EXPECT_EQ(texture.images().size(), texture.frames) << name;
    EXPECT_EQ(texture.tileable, name == "noise" || name == "cells" || name == "fibers") << name;
  }
  EXPECT_GE(built_in_textures().size(), 24U);
  EXPECT_EQ(find_texture(""), find_texture("dot"));
}

TEST(Textures, TheFirstFiveKeepTheirPlacesAndPixels) {
  const std::pair<std::string_view, std::uint64_t> expected[] = {{"dot", 0x7a2f5a8e94642883U},
                                                                 {"spark", 0x944caded0e840901U},
                                                                 {"star", 0xb394b311ef5db3bcU},
                                                                 {"ring", 0x36f222e390898890U},
                                                                 {"smoke", 0xd9a5f06d5a823e33U}};
  for (std::size_t i = 0; i < std::size(expected); ++i) {
    const BuiltInTexture& texture = built_in_textures()[i];
    std::uint64_t hash = 0;
    for (const SharedImage& image : texture.images()) hash = hash * 31 + image.hash();
    EXPECT_EQ(std::pair(texture.name, hash), expected[i]);
  }
}

TEST(Textures, AreSharedBetweenCalls) {
  for (const BuiltInTexture& texture : built_in_textures()) {
    EXPECT_EQ(&*texture.images().front(), &*texture.images().front()) << texture.name;
  }
}

TEST(Textures, AreGreyPremultipliedAndNearlyOpaqueSomewhere) {
  for (const BuiltInTexture& texture : built_in_textures()) {
    for (const SharedImage& image : texture.images()) {
      ASSERT_EQ(image->width, kTextureSide);
      ASSERT_EQ(image->height, kTextureSide);
      EXPECT_TRUE(std::ranges::all_of(image->pixels, [](Color pixel) {
        return pixel.r == pixel.g && pixel.r == pixel.b && pixel.r <= pixel.a;
      })) << texture.name;
      EXPECT_GT(std::ranges::max(image->pixels, {}, &Color::a).a, 200) << texture.name;
    }
  }
}

TEST(Textures, AreClearAtTheirEdgesWithoutBeingCutOff) {
  for (const BuiltInTexture& texture : built_in_textures()) {
    if (texture.tileable) continue;
    for (const SharedImage& image : texture.images()) {
      const auto peak_at = [&](int inset) {
        std::uint8_t peak = 0;
        for (int i = 0; i < kTextureSide; ++i) {
          for (const int line : {inset, kLastPixel - inset}) {
            peak = std::max(peak, texel(*image, i, line).a);
            if (!is_repeating_strip(texture.name)) peak = std::max(peak, texel(*image, line, i).a);
          }
        }
        return peak;
      };
      EXPECT_EQ(peak_at(0), 0) << texture.name;
      EXPECT_LT(peak_at(1), 48) << texture.name;
    }
  }
}

TEST(Textures, NoisesAreOpaqueUniformSmoothAndSeamless) {
  for (const std::string_view name : {"noise", "cells", "fibers"}) {
    const Image& image = *texture_frames(name).front();
    std::array<int, 256> counts{};
    for (const Color pixel : image.pixels) counts[pixel.r] += pixel.a == 255 ? 1 : 0;
    EXPECT_EQ(std::ranges::count(counts, kTextureSide * kTextureSide / 256), 256) << name;
    for (const bool columns : {true, false}) {
      const std::vector<int> steps = steps_between_lines(image, columns);
      EXPECT_TRUE(is_seamless(steps)) << name;
      // Unrelated pixels would differ by 85 on average.
      EXPECT_LT(std::ranges::max(steps), 60 * kTextureSide) << name;
    }
  }
}

TEST(Textures, FibersRunAlongX) {
  const Image& image = *texture_frames("fibers").front();
  EXPECT_LT(4 * std::ranges::max(steps_between_lines(image, true)),
            std::ranges::max(steps_between_lines(image, false)));
}

TEST(Textures, StripsRepeatAlongX) {
  for (const std::string_view name : {"beam", "energy", "dashes"}) {
    EXPECT_TRUE(is_seamless(steps_between_lines(*texture_frames(name).front(), true))) << name;
  }
}

TEST(Textures, FramesDiffer) {
  for (const BuiltInTexture& texture : built_in_textures()) {
    const auto frames = texture.images();
    for (std::size_t i = 0; i < frames.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        EXPECT_GT(grey_difference(*frames[i], *frames[j]), kTextureSide * kTextureSide)
            << texture.name;
      }
    }
  }
}

TEST(Textures, FireLoopsAsSmoothlyAsItPlays) {
  const auto frames = texture_frames("fire");
  std::vector<int> changes;
  changes.reserve(frames.size());
  for (std::size_t i = 0; i < frames.size(); ++i) {
    changes.push_back(grey_difference(*frames[i], *frames[(i + 1) % frames.size()]));
  }
  EXPECT_LT(std::ranges::max(changes), 2 * std::ranges::min(changes));
}

TEST(Textures, FaceTheDocumentedWay) {
  for (const std::string_view name : {"swipe", "slash", "drop"}) {
    EXPECT_GT(center_of_light(*texture_frames(name).front()).x, 10) << name;
  }
  for (const std::string_view name : {"flame", "fire"}) {
    for (const SharedImage& image : texture_frames(name)) {
      EXPECT_GT(center_of_light(*image).y, 10) << name;
    }
  }
}

TEST(Textures, PuffsSpanTheGreysOfCelShading) {
  for (const SharedImage& image : texture_frames("puff")) {
    std::set<int> levels;
    for (const Color pixel : image->pixels) {
      if (pixel.a == 255) levels.insert(pixel.r);
    }
    EXPECT_NEAR(*levels.begin(), 0.3 * 255, 10);
    EXPECT_GT(*levels.rbegin(), 245);
    EXPECT_GT(levels.size(), 160U);
  }
}

}  // namespace
}  // namespace mote
