#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <cmath>

#include "encode/pictures.hpp"

namespace mote::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::array kNames{"a.png", "a.gif", "a.apng", "a.webp", "a.mp4", "a.webm", "a.mov"};

TEST(OutputFile, ReplacesTheOldFileOnlyWhenFinished) {
  const Sandbox folder;
  folder.write("a", "old");
  OutputFile(folder / "a").write("abandoned");
  OutputFile file(folder / "a");
  file.write("new");
  EXPECT_EQ(folder.read("a"), "old");
  file.finish();
  EXPECT_EQ(folder.read("a"), "new");
  EXPECT_THAT(folder.names(), ElementsAre("a"));
}

TEST(FrameWriter, NamePicksTheFormatAndItsRate) {
  const Sandbox folder;
  EXPECT_EQ(FrameWriter::open(folder / "a.PNG", {.fps = 30})->fps(), 0);
  EXPECT_EQ(FrameWriter::open(folder / "a%d.png")->fps(), 60);
  EXPECT_EQ(FrameWriter::open(folder / "a.Gif")->fps(), 50);
  EXPECT_EQ(FrameWriter::open(folder / "a.gif", {.fps = 120})->fps(), 50);
  EXPECT_EQ(FrameWriter::open(folder / "a.gif", {.fps = 12.5})->fps(), 12.5);
  EXPECT_EQ(FrameWriter::open(folder / "a.MP4")->fps(), 60);
  EXPECT_THAT(folder.names(), IsEmpty());
}

TEST(FrameWriter, RefusesBadNamesAndRates) {
  const Sandbox folder;
  for (const char* name : {"a", "a.jpg", "a.png/", "%d.gif", "%d%d.png", "%4d.png", "%s%d.png",
                           "%d%n.png", "%0999d.png", "%099999999999999999999999d.png"}) {
    EXPECT_THROW(FrameWriter::open(folder / name), std::invalid_argument) << name;
  }
  for (const double fps : {-1.0, 1e-9, 1e9, std::nan("")}) {
    EXPECT_THROW(FrameWriter::open(folder / "a.gif", {.fps = fps}), std::invalid_argument) << fps;
  }
}

TEST(FrameWriter, EveryFormatReportsAMissingFolderOnOpening) {
  const Sandbox folder;
  for (const char* name : kNames) {
    EXPECT_THROW(FrameWriter::open(folder / "no" / name), std::runtime_error) << name;
  }
  EXPECT_THROW(FrameWriter::open(folder / "no/%d.png"), std::runtime_error);
}

TEST(FrameWriter, EveryFormatReportsAFullDisk) {
  const Sandbox folder;
  for (const char* name : kNames) {
    std::filesystem::create_symlink("/dev/full", folder / name);
    EXPECT_THAT([&] { save(folder / name, {Bitmap(16, 16)}); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("No space left")))
        << name;
  }
}

TEST(FrameWriter, EveryFormatKeepsTheOldFileIfAbandoned) {
  for (const char* name : kNames) {
    const Sandbox folder;
    folder.write(name, "old");
    FrameWriter::open(folder / name)->add(Bitmap(16, 16).picture());
    EXPECT_EQ(folder.read(name), "old");
    EXPECT_THAT(folder.names(), ElementsAre(name));
  }
}

TEST(FrameWriter, RefusesAlphaThatTheFormatCannotHold) {
  const Sandbox folder;
  const auto open = [&](const char* name, Alpha alpha) {
    return FrameWriter::open(folder / name, {.alpha = alpha});
  };
  EXPECT_THROW(open("a.mp4", Alpha::straight), std::invalid_argument);
  EXPECT_THROW(open("a.gif", Alpha::premultiplied), std::invalid_argument);
  EXPECT_THAT(open("a.gif", Alpha::straight)->warnings(), ElementsAre(HasSubstr("dithered")));
  EXPECT_THAT(open("a.gif", Alpha::none)->warnings(), IsEmpty());
}

TEST(FrameWriter, HoldsCallersToWhatTheyAnnounced) {
  const Sandbox folder;
  const Bitmap small(2, 2);
  const auto webp = FrameWriter::open(folder / "a.webp");
  webp->expect(2, 2, 1);
  EXPECT_THROW(webp->add(Bitmap(4, 1).picture()), std::invalid_argument);
  webp->add(small.picture());
  EXPECT_THROW(webp->add(small.picture()), std::logic_error);
  EXPECT_FALSE(std::filesystem::exists(folder / "a.webp"));
  webp->finish();
  EXPECT_THAT(decode_webp(folder.read("a.webp")).frames, ElementsAre(small));
}

TEST(FrameWriter, RefusesMisuse) {
  const Sandbox folder;
  const Bitmap small(2, 2);
  const auto gif = FrameWriter::open(folder / "a.gif");
  EXPECT_THROW(gif->finish(), std::logic_error);
  EXPECT_THROW(gif->add({3, 3, small.pixels}), std::invalid_argument);
  gif->add(small.picture());
  EXPECT_THROW(gif->add(Bitmap(4, 1).picture()), std::invalid_argument);
  gif->finish();
  EXPECT_THROW(gif->add(small.picture()), std::logic_error);
  EXPECT_THROW(save(folder / "a.png", {small, small}), std::logic_error);
}

RC_GTEST_PROP(PngOutput, OpaquePicturesComeBackExactlyAsRgb, (unsigned seed)) {
  const Sandbox folder;
  const Bitmap bitmap = noise(*rc::gen::inRange(1, 70), *rc::gen::inRange(1, 70), 999, seed);
  save(folder / "a.png", {bitmap});
  bool has_alpha = true;
  RC_ASSERT(decode_png(folder / "a.png", &has_alpha) == bitmap);
  RC_ASSERT_FALSE(has_alpha);
}

TEST(PngOutput, PremultipliedPixelsComeBackStraight) {
  const Sandbox folder;
  Bitmap bitmap(2, 2);
  bitmap.pixels = {{128, 128, 128, 128}, {0, 0, 0, 0}, {1, 2, 3, 255}, {10, 20, 51, 51}};
  save(folder / "a.png", {bitmap}, {.alpha = Alpha::straight});
  EXPECT_THAT(decode_png(folder / "a.png").pixels,
              ElementsAre(Color{255, 255, 255, 128}, Color{0, 0, 0, 0}, Color{1, 2, 3, 255},
                          Color{50, 100, 255, 51}));
}

TEST(PngOutput, StraightAlphaKeepsAllLightOverBlack) {
  const Sandbox folder;
  Bitmap bitmap(256, 256);
  for (int i = 0; i < 256 * 256; ++i) {
    const auto level = [](int value) { return static_cast<std::uint8_t>(value); };
    bitmap.at(i % 256, i / 256) = {level(i), level(i % 256 / 3), level(i * 7), level(i / 256)};
  }
  save(folder / "a.png", {bitmap}, {.alpha = Alpha::straight});
  const Bitmap straight = decode_png(folder / "a.png");
  for (std::size_t i = 0; i < bitmap.pixels.size(); ++i) {
    const Color before = bitmap.pixels[i];
    ASSERT_EQ(channel_gap(over(straight.pixels[i], {}), before), 0) << i;
    ASSERT_EQ(straight.pixels[i].a, std::max({before.r, before.g, before.b, before.a})) << i;
  }
}

TEST(PngOutput, FramesAreNumberedFromZero) {
  const Sandbox folder;
  const std::vector frames{noise(5, 3, 9, 1), noise(5, 3, 9, 2)};
  save(folder / "f_%04d.png", frames);
  save(folder / "%%%d%%.png", frames);
  save(folder / "100%s.png", {frames[0]});
  EXPECT_THAT(folder.names(),
              ElementsAre("%0%.png", "%1%.png", "100%s.png", "f_0000.png", "f_0001.png"));
  EXPECT_EQ(decode_png(folder / "f_0000.png"), frames[0]);
  EXPECT_EQ(decode_png(folder / "f_0001.png"), frames[1]);
}

TEST(PngOutput, NumbersOutgrowTheirWidthAndFoldersAreNoPattern) {
  const Sandbox folder;
  std::filesystem::create_directory(folder / "%d");
  save(folder / "%d/%01d.png", std::vector(11, Bitmap(1, 1)));
  EXPECT_EQ(decode_png(folder / "%d/10.png"), Bitmap(1, 1));
}

TEST(GifOutput, FramesOfFewColoursComeBackExactlyEvenIfRepeated) {
  const Sandbox folder;
  const Bitmap black(61, 47);
  const Bitmap red(61, 47, {255, 0, 0});  // the same indices as black, in another palette
  const Bitmap full = noise(61, 47, 256, 1);
  Bitmap dot = full;
  dot.at(60, 46) = full.at(0, 0);
  const std::vector frames{black, black, black, red, full, full, dot, noise(61, 47, 3, 2),
                           red,   red};
  save(folder / "a.gif", frames);
  EXPECT_EQ(decode_video(folder, "a.gif", 61, 47), frames);
}

TEST(GifOutput, HoldsASingleFrameOfASinglePixel) {
  const Sandbox folder;
  const std::vector frames{Bitmap(1, 1, {1, 2, 3})};
  save(folder / "a.gif", frames);
  EXPECT_EQ(decode_video(folder, "a.gif", 1, 1), frames);
}

TEST(GifOutput, RunsOfAnyLengthComeBackExactly) {
  const Sandbox folder;
  std::mt19937 random(1);
  std::vector<Bitmap> frames;
  for (unsigned n = 0; n < 90; ++n) {
    Bitmap& frame = frames.emplace_back(noise(300, 200, 1U << n % 9, n));
    const std::size_t stay = 1U << n / 9;
    for (std::size_t i = 1; i < frame.pixels.size(); ++i) {
      if (random() % stay != 0) frame.pixels[i] = frame.pixels[i - 1];
    }
  }
  save(folder / "a.gif", frames);
  EXPECT_TRUE(decode_video(folder, "a.gif", 300, 200) == frames);
}

TEST(GifOutput, ManyColoursStayCloseOnAnExactBackground) {
  constexpr Color kBackground{11, 13, 29};
  const Sandbox folder;
  Bitmap bitmap(200, 100, kBackground);
  for (int y = 20; y < 80; ++y) {
    for (int x = 0; x < 100; ++x) {
      bitmap.at(50 + x, y) = {static_cast<std::uint8_t>(12 + x), static_cast<std::uint8_t>(y), 29};
    }
  }
  save(folder / "a.gif", {bitmap});
  const Bitmap decoded = decode_video(folder, "a.gif", 200, 100).at(0);
  for (std::size_t i = 0; i < bitmap.pixels.size(); ++i) {
    ASSERT_LE(channel_gap(decoded.pixels[i], bitmap.pixels[i]),
              bitmap.pixels[i] == kBackground ? 0 : 16)
        << i;
  }
}

TEST(GifOutput, AlphaIsDitheredAndEachFrameIsWiped) {
  const Sandbox folder;
  const std::vector frames{Bitmap(16, 16, {0, 0, 0, 255}), Bitmap(16, 16, {64, 0, 0, 64}),
                           Bitmap(16, 16, kNothing), Bitmap(16, 16, {0, 128, 0, 0})};
  save(folder / "a.gif", frames, {.alpha = Alpha::straight});
  const auto decoded = decode_video(folder, "a.gif", 16, 16);
  const auto solid = [&](std::size_t frame, Color color) {
    const std::vector<Color>& pixels = decoded.at(frame).pixels;
    for (const Color pixel : pixels) EXPECT_TRUE(pixel == color || pixel.a == 0);
    return std::count(pixels.begin(), pixels.end(), color);
  };
  EXPECT_EQ(solid(0, {0, 0, 0}), 256);
  EXPECT_EQ(solid(1, {255, 0, 0}), 64);
  EXPECT_EQ(solid(2, {}), 0);
  EXPECT_EQ(solid(3, {0, 255, 0}), 128);
}

TEST(GifOutput, PlaysAtTrueSpeedForEver) {
  const Sandbox folder;
  save(folder / "a.gif", std::vector(6, Bitmap(4, 4)), {.fps = 30});
  const auto facts = probe_video(folder, "a.gif");
  std::vector<int> hundredths;
  for (const auto& packet : facts["packets"]) hundredths.push_back(packet["duration"]);
  EXPECT_THAT(hundredths, ElementsAre(3, 4, 3, 3, 4, 3));
  EXPECT_THAT(folder.read("a.gif"), HasSubstr(std::string("NETSCAPE2.0\3\1\0\0\0", 16)));
}

TEST(Mp4Output, KeepsColoursOrderAndRateAndPadsAnOddSize) {
  const Sandbox folder;
  std::vector<Bitmap> frames;
  for (const Color color :
       {Color{230, 20, 20}, {20, 230, 20}, {20, 20, 230}, {255, 255, 255}, {}}) {
    frames.emplace_back(33, 17, color);
  }
  save(folder / "a.mp4", frames, {.fps = 25});

  const auto stream = probe_video(folder, "a.mp4")["streams"][0];
  EXPECT_EQ(stream["width"], 34);
  EXPECT_EQ(stream["height"], 18);
  EXPECT_EQ(stream["pix_fmt"], "yuv420p");
  EXPECT_EQ(stream["color_space"], "bt709");
  EXPECT_EQ(stream["avg_frame_rate"], "25/1");
  const auto decoded = decode_video(folder, "a.mp4", 34, 18);
  ASSERT_EQ(decoded.size(), frames.size());
  for (std::size_t n = 0; n < frames.size(); ++n) {
    // The wrong matrix would be some 20 levels out.
    EXPECT_LE(channel_gap(decoded[n].at(5, 5), frames[n].at(5, 5)), 4) << n;
    EXPECT_LE(channel_gap(decoded[n].at(33, 17), frames[n].at(5, 5)), 4) << n;
  }
}

}  // namespace
}  // namespace mote::test
