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

TEST(Atlas, RefusesImagesThatDoNotFit) {
  const auto fits = [](const std::vector<SharedImage>& images) {
    return AtlasBuilder().add(std::vector<render::ImageList>{images});
  };
  const SharedImage dot = solid_image(1, 1, {});
  EXPECT_FALSE(fits({solid_image(16'384, 1, {})}));
  EXPECT_FALSE(fits(std::vector(65'521, dot)));
  EXPECT_TRUE(fits(std::vector(65'520, dot)));
}

Effect effect_with(const Image& image) {
  EffectData data = data_of(emitter_of("burst = 1\nlifetime = 1"));
  data.images = {image};
  data.emitters[0].sprite = Sprite{.first_image = 0, .image_count = 1};
  return make_effect(data);
}

/// The image that the list's last quad shows.
Image last_sprite(const DrawList& list) {
  const auto frame =
      static_cast<int>(list.quads().back().figure) - static_cast<int>(Figure::sprite);
  return frame_pixels(list.atlas(), list.atlas().frames[frame]);
}

TEST(Atlas, UploadingWhatChangedKeepsATextureEqualToIt) {
  TestRng rng;
  World world;
  DrawList list;
  std::vector<Color> texture;
  std::vector<AtlasFrame> frames;
  std::uint64_t version = 0;
  int whole_uploads = 0;
  for (int i = 0; i < 80; ++i) {
    const Image image = noise_image(1 + i * 7 % 40, 1 + i * 11 % 30, rng);
    world.play(effect_with(image));
    list.collect(world);
    ASSERT_EQ(last_sprite(list).pixels, image.pixels);
    if (i % 3 == 0) continue;  // a renderer may miss versions

    const Atlas atlas = list.atlas();
    const AtlasRegion region = atlas.changed_since(std::exchange(version, atlas.version));
    whole_uploads += region.width == atlas.width && region.height == atlas.height ? 1 : 0;
    texture.resize(atlas.pixels.size());
    for (int y = region.y; y < region.y + region.height; ++y) {
      const int first = y * atlas.width + region.x;
      std::copy_n(&atlas.pixels[first], region.width, &texture[first]);
    }
    ASSERT_TRUE(std::ranges::equal(texture, atlas.pixels));
    ASSERT_TRUE(std::equal(frames.begin(), frames.end(), atlas.frames.begin(),
                           [](const auto& a, const auto& b) { return a.x == b.x && a.y == b.y; }));
    frames.assign(atlas.frames.begin(), atlas.frames.end());
  }
  EXPECT_LT(whole_uploads, 15);
  EXPECT_EQ(list.atlas().changed_since(version).height, 0);
}

TEST(Atlas, ARollbackLeavesItAloneAndUnloadingShrinksIt) {
  TestRng rng;
  const Image small = noise_image(4, 4, rng);
  const Effect large = effect_with(noise_image(200, 200, rng));
  World world;
  DrawList list;
  DrawList stale;
  Checkpoint before;
  world.checkpoint(before);
  world.play(large);
  stale.collect(world);
  ASSERT_EQ(world.rollback(before), Restored::ok);
  list.collect(world);
  EXPECT_EQ(list.atlas().pixels.data(), stale.atlas().pixels.data());
  EXPECT_EQ(list.atlas().version, stale.atlas().version);

  world.play(effect_with(small));
  EXPECT_TRUE(world.unload(large));
  list.collect(world);
  EXPECT_LT(list.atlas().width, 30);
  EXPECT_EQ(last_sprite(list).pixels, small.pixels);
  EXPECT_EQ(last_sprite(stale).pixels, data_of(large).images[0]->pixels);
}

TEST(Atlas, EffectsWithEqualImagesShareTheirPixelsAndFrames) {
  const Effect first = emitter_of("burst = 1\nsprite = 'smoke'");
  const Effect second = emitter_of("burst = 2\nsprite = 'smoke'");
  EXPECT_EQ(data_of(first).images[3]->pixels.data(), data_of(second).images[3]->pixels.data());
  World world;
  DrawList list;
  world.preload(first);
  list.collect(world);
  const std::uint64_t version = list.atlas().version;
  world.play(second);
  list.collect(world);
  EXPECT_EQ(list.atlas().frames.size(), 16U);
  EXPECT_EQ(list.atlas().version, version);
}

TEST(Atlas, ADrawListPacksTheImagesOfAllEffectsOnce) {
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
