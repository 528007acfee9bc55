// APNG, WebP and WebM, and what all the animations share.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include "encode/pictures.hpp"

namespace mote::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A patch that jumps, pauses and vanishes, so that the frames have varied bounding boxes.
std::vector<Bitmap> wandering(Color background, Color patch) {
  std::vector<Bitmap> frames;
  for (const int place : {3, 8, 8, -1, -1, 0, 29, 13}) {
    Bitmap& frame = frames.emplace_back(37, 21, background);
    for (int i = 0; i < 40 && place >= 0; ++i) frame.at(place + i % 8, place % 17 + i / 8) = patch;
  }
  return frames;
}

class LosslessAnimation : public testing::TestWithParam<const char*> {
 protected:
  std::vector<Bitmap> round_trip(const std::vector<Bitmap>& frames, Alpha alpha) const {
    save(folder / GetParam(), frames, {.alpha = alpha, .threads = 3});
    return decode_frames(folder, GetParam(), frames[0].width, frames[0].height);
  }

  Sandbox folder;
};

INSTANTIATE_TEST_SUITE_P(Output, LosslessAnimation, testing::Values("a.apng", "a.webp"));

TEST_P(LosslessAnimation, OpaqueFramesComeBackExactly) {
  std::vector<Bitmap> frames = wandering({9, 8, 7}, {200, 100, 0});
  frames.push_back(noise(37, 21, 999, 1));
  EXPECT_EQ(round_trip(frames, Alpha::none), frames);
  EXPECT_EQ(round_trip({Bitmap(1, 1)}, Alpha::none), std::vector{Bitmap(1, 1)});
}

TEST_P(LosslessAnimation, HalfClearWhiteComesBackStraight) {
  EXPECT_EQ(round_trip(wandering(kNothing, {128, 128, 128, 128}), Alpha::straight),
            wandering(kNothing, {255, 255, 255, 128}));
}

TEST_P(LosslessAnimation, PremultipliedLightIsKeptWhereAlphaIsZero) {
  const std::vector<Bitmap> frames = wandering(kNothing, {250, 90, 10, 0});
  EXPECT_EQ(round_trip(frames, Alpha::premultiplied), frames);
}

TEST_P(LosslessAnimation, APipeGetsTheSameBytesAsAFile) {
  const std::vector<Bitmap> frames = wandering({}, {1, 2, 3});
  save(folder / GetParam(), frames);
  const std::string pipe = std::string("piped") + GetParam();
  ASSERT_EQ(mkfifo((folder / pipe).c_str(), 0600), 0);
  Subprocess reader(folder, {"cat", pipe});
  save(folder / pipe, frames);
  EXPECT_EQ(reader.wait().out, folder.read(GetParam()));
}

TEST_P(LosslessAnimation, WarnsOfARateThatBrowsersDoNotKeep) {
  const auto writer = FrameWriter::open(folder / GetParam(), {.fps = 120});
  EXPECT_EQ(writer->fps(), 120);
  EXPECT_THAT(writer->warnings(), ElementsAre(HasSubstr("browsers")));
}

TEST(ApngOutput, PlaysAtTrueSpeedForEver) {
  const Sandbox folder;
  for (const double fps : {60.0, 29.97, 0.01, 1000.0, 3.14159265}) {
    save(folder / "a.apng", std::vector(500, Bitmap(1, 1)), {.fps = fps});
    const std::string bytes = folder.read("a.apng");
    const auto word = [&](std::size_t at) {
      return 256.0 * static_cast<unsigned char>(bytes[at]) +
             static_cast<unsigned char>(bytes[at + 1]);
    };
    double seconds = 0;
    for (auto at = bytes.find("fcTL"); at != std::string::npos; at = bytes.find("fcTL", at + 1)) {
      seconds += word(at + 24) / word(at + 26);
    }
    EXPECT_NEAR(seconds, 500 / fps, 1e-5) << fps;
    EXPECT_THAT(bytes, HasSubstr(std::string("acTL\0\0\x01\xf4\0\0\0\0", 12)));
  }
  save(folder / "a.apng", std::vector(9, Bitmap(1, 1)), {.fps = 24});
  EXPECT_EQ(probe_video(folder, "a.apng")["streams"][0]["r_frame_rate"], "24/1");
}

TEST(WebpOutput, PlaysAtTrueSpeedForEver) {
  const Sandbox folder;
  save(folder / "a.webp", std::vector(6, Bitmap(4, 4)));
  const WebpFilm film = decode_webp(folder.read("a.webp"));
  EXPECT_THAT(film.ends, ElementsAre(17, 33, 50, 67, 83, 100));
  EXPECT_EQ(film.loops, 0U);
}

TEST(WebmOutput, KeepsColoursAlphaRateAndAnOddSize) {
  const Sandbox folder;
  const std::vector<Color> colors{{230, 20, 20}, {10, 115, 10, 128}, {20, 20, 230, 0}, kNothing};
  const std::vector<Color> straight{
      {230, 20, 20}, {20, 229, 20, 128}, {22, 22, 255, 230}, kNothing};
  std::vector<Bitmap> frames;
  frames.reserve(colors.size());
  for (const Color color : colors) frames.emplace_back(33, 17, color);

  for (const Alpha alpha : {Alpha::straight, Alpha::premultiplied}) {
    save(folder / "a.webm", frames, {.fps = 25, .alpha = alpha});
    const auto decoded = decode_video(folder, "a.webm", 33, 17);
    ASSERT_EQ(decoded.size(), frames.size());
    for (std::size_t n = 0; n < frames.size(); ++n) {
      const Color expected = (alpha == Alpha::straight ? straight : colors)[n];
      EXPECT_LE(channel_gap(decoded[n].at(9, 9), expected), 4) << n;
      EXPECT_NEAR(decoded[n].at(9, 9).a, expected.a, 1) << n;
    }
  }
  const auto facts = probe_video(folder, "a.webm");
  EXPECT_EQ(facts["streams"][0]["width"], 33);
  EXPECT_EQ(facts["streams"][0]["height"], 17);
  EXPECT_EQ(facts["streams"][0]["color_space"], "bt709");
  EXPECT_EQ(facts["streams"][0]["color_range"], "tv");
  EXPECT_EQ(facts["packets"][3]["pts_time"], "0.120000");
}

TEST(AnimationOutput, BytesAreTheSameForAnyThreads) {
  const Sandbox folder;
  std::vector<Bitmap> frames;
  frames.reserve(9);
  for (unsigned n = 0; n < 9; ++n) frames.push_back(noise(600, 16, 50U << n, n));
  for (const char* name : {"a.gif", "a.apng", "a.webp", "a.mp4", "a.webm", "a.mov"}) {
    save(folder / name, frames, {.threads = 1});
    const std::string alone = folder.read(name);
    save(folder / name, frames, {.threads = 4});
    EXPECT_TRUE(folder.read(name) == alone) << name;
  }
}

}  // namespace
}  // namespace mote::test
