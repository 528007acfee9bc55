// The frames, borders and mipmaps of the atlas.

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>

#include "effect/shared_effect.hpp"
#include "mote/world.hpp"
#include "render/atlas/rect_packer.hpp"
#include "support/drawing.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

Color texel(const Atlas& atlas, const AtlasFrame& frame, int x, int y) {
  return atlas.pixels[(frame.y + y) * atlas.width + frame.x + x];
}

Image frame_pixels(const Atlas& atlas, const AtlasFrame& frame) {
  return generate_image(frame.width, frame.height,
                        [&](int x, int y) { return texel(atlas, frame, x, y); });
}

std::vector<AtlasFrame> mip_chain(const Atlas& atlas, std::size_t frame) {
  std::vector<AtlasFrame> chain{atlas.frames[frame]};
  while (chain.back().smaller >= 0) chain.push_back(atlas.mipmaps[chain.back().smaller]);
  return chain;
}

double channel_mean(const Image& image, std::uint8_t Color::*channel) {
  double sum = 0;
  for (const Color& pixel : image.pixels) sum += pixel.*channel;
  return sum / image.width / image.height;
}

std::vector<Image> odd_images() {
  TestRng rng;
  return {noise_image(32, 32, rng), noise_image(37, 5, rng), noise_image(1, 1, rng),
          noise_image(1, 9, rng), generate_image(63, 63, [](int x, int y) {
            return x * y % 7 == 1 ? Color{1, 1, 1, 1} : kClear;
          })};
}

TEST(Atlas, HoldsEachImageWithItsEdgesRepeatedAroundEveryLevel) {
  const std::vector<Image> images = odd_images();
  const AtlasBuilder builder = make_atlas(images);
  const Atlas atlas = builder.view();
  ASSERT_EQ(atlas.frames.size(), images.size());
  ASSERT_EQ(atlas.pixels.size(), atlas.width * atlas.height);
  for (std::size_t i = 0; i < images.size(); ++i) {
    EXPECT_EQ(frame_pixels(atlas, atlas.frames[i]).pixels, images[i].pixels);
    for (const AtlasFrame& level : mip_chain(atlas, i)) {
      for (int y = -1; y <= level.height; ++y) {
        for (int x = -1; x <= level.width; ++x) {
          ASSERT_EQ(texel(atlas, level, x, y),
                    texel(atlas, level, std::clamp(x, 0, level.width - 1),
                          std::clamp(y, 0, level.height - 1)));
        }
      }
    }
  }
}

TEST(Atlas, MipmapsHalveDownToOnePixelAndKeepTheMeanColour) {
  const std::vector<Image> images = odd_images();
  const AtlasBuilder builder = make_atlas(images);
  for (std::size_t i = 0; i < images.size(); ++i) {
    render::RectSize size{images[i].width, images[i].height};
    const std::vector<AtlasFrame> chain = mip_chain(builder.view(), i);
    EXPECT_EQ(chain.back().width * chain.back().height, 1);
    for (const AtlasFrame& frame : chain) {
      const Image level = frame_pixels(builder.view(), frame);
      EXPECT_TRUE(level.width == size.width && level.height == size.height);
      for (const auto channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
        EXPECT_NEAR(channel_mean(level, channel), channel_mean(images[i], channel),
                    0.01 + 0.5 / level.width / level.height);
      }
      for (const Color& c : level.pixels) EXPECT_LE(std::max({c.r, c.g, c.b}), c.a);
      size = {(size.width + 1) / 2, (size.height + 1) / 2};
    }
  }
}

TEST(Atlas, AnOddSideSharesItsMiddlePixel) {
  const AtlasBuilder builder = make_atlas({{3, 1, {Color{30}, Color{90}, Color{0}}}});
  EXPECT_EQ(frame_pixels(builder.view(), builder.view().mipmaps[0]).pixels,
            (std::vector{Color{50}, Color{30}}));
}

TEST(Atlas, EqualImagesSharePixelsAndTheVersionFollowsTheContents) {
  const Image red = solid_image(8, 2, {255});
  const AtlasBuilder builder = make_atlas({red, solid_image(2, 8, {255}), red, Image{}});
  const auto frames = builder.view().frames;
  EXPECT_TRUE(frames[0].x == frames[2].x && frames[0].y == frames[2].y);
  EXPECT_EQ(frames[1].width, 2);
  EXPECT_EQ(frame_pixels(builder.view(), frames[3]).pixels, std::vector{kClear});

  EXPECT_EQ(make_atlas({}).view().version, 0U);
  EXPECT_EQ(make_atlas({red}).view().version, make_atlas({red}).view().version);
  for (const Image& other : {solid_image(8, 2, {254}), solid_image(2, 8, {255})}) {
    EXPECT_NE(make_atlas({red}).view().version, make_atlas({other}).view().version);
    EXPECT_NE(make_atlas({red, other}).view().version, make_atlas({other, red}).view().version);
  }
}

TEST(Atlas, ThrowsIfImagesDoNotFitAndKeepsItsContents) {
  const Image dot = solid_image(1, 1, {});
  const Image wide = solid_image(16'384, 1, {});
  AtlasBuilder builder = make_atlas({dot});
  EXPECT_THROW(builder.build(std::vector{&wide}), std::length_error);
  EXPECT_THROW(builder.build(std::vector(65'521, &dot)), std::length_error);
  EXPECT_EQ(builder.view().frames.size(), 1U);
}

TEST(Atlas, ADrawListPacksTheImagesOfAllEffectsOnce) {
  const auto effect_with = [](const Image& image) {
    EffectData data = data_of(emitter_of("rate = 10"));
    data.images = {image};
    return make_effect(data);
  };
  World world;
  DrawList list;
  list.collect(world);
  EXPECT_TRUE(list.atlas().pixels.empty());

  const Effect first = effect_with(solid_image(3, 3, {255}));
  world.play(first);
  list.collect(world);
  const Atlas before = list.atlas();
  world.play(first);
  list.collect(world);
  EXPECT_EQ(list.atlas().pixels.data(), before.pixels.data());

  world.play(effect_with(solid_image(5, 5, {0, 255})));
  list.collect(world);
  ASSERT_EQ(list.atlas().frames.size(), 2U);
  EXPECT_EQ(list.atlas().frames[1].width, 5);
  EXPECT_NE(list.atlas().version, before.version);
}

}  // namespace
}  // namespace mote::test
