#include "encode/decoders.hpp"
#include "support/command.hpp"

namespace mote::test {
namespace {

constexpr Color kNavy{0, 0, 64};
constexpr Color kYellow{255, 255, 0};

/// The middle of the yellow pixels in a row, or -1 if there are none.
double yellow_x(const Bitmap& bitmap, int y) {
  double sum = 0;
  int count = 0;
  for (int x = 0; x < bitmap.width; ++x) {
    if (channel_gap(bitmap.at(x, y), kYellow) > 100) continue;
    sum += x + 0.5;
    ++count;
  }
  return count > 0 ? sum / count : -1;
}

class CliRender : public Cli {
 protected:
  // A square that crosses the picture, at x = 10 + 100 t.
  CliRender() {
    folder.write("dot.toml", R"(
      canvas = { size = [120, 20], background = "#000040", duration = 1 }
      [[emitter]]
      name = "dot"
      position = [-50, 0]
      burst = 1
      speed = 0
      velocity = [100, 0]
      lifetime = 9
      draw = "square"
      size = 8
      color = "#ffff00"
    )");
  }

  Bitmap picture(const Strings& options) const {
    quietly(joined({"render", "dot.toml", "-o", "a.png"}, options));
    return decode_png(folder / "a.png");
  }

  void expect_crossing(const std::string& name, std::size_t count, double fps) const {
    const auto frames = decode_frames(folder, name, 120, 20);
    ASSERT_EQ(frames.size(), count);
    for (std::size_t n = 0; n < count; ++n) {
      EXPECT_NEAR(yellow_x(frames[n], 10), 10 + 100 * static_cast<double>(n) / fps, 1) << n;
    }
  }
};

TEST_F(CliRender, APictureShowsItsTime) {
  Bitmap expected(120, 20, kNavy);
  for (int i = 0; i < 64; ++i) expected.at(6 + i % 8, 6 + i / 8) = kYellow;
  EXPECT_EQ(picture({"--time", "0"}), expected);
  EXPECT_NEAR(yellow_x(picture({"--time", "0.71"}), 10), 81, 0.1);
  EXPECT_NEAR(yellow_x(picture({}), 10), 110, 0.1);
}

TEST_F(CliRender, AnEffectThatIsOverIsShownAThirdOfTheWayThrough) {
  const Strings brief{"--set", "emitter.dot.lifetime=0.6", "--set", "emitter.dot.delay=0.3"};
  EXPECT_NEAR(yellow_x(picture(brief), 10), 30, 2);
  EXPECT_EQ(picture(joined(brief, {"--time", "1"})), Bitmap(120, 20, kNavy));
}

TEST_F(CliRender, SizeScalesTheCanvas) {
  const Bitmap doubled = picture({"--time", "0.5", "--size", "240x40"});
  EXPECT_EQ(doubled.width, 240);
  EXPECT_EQ(doubled.height, 40);
  EXPECT_NEAR(yellow_x(doubled, 13), 120, 0.1);
}

TEST_F(CliRender, FrameNShowsTimeNOverFps) {
  quietly({"render", "dot.toml", "-o", "%02d.png", "--fps", "25", "--duration", "0.11"});
  EXPECT_THAT(folder.names(), testing::ElementsAre("00.png", "01.png", "02.png", "dot.toml"));
  EXPECT_NEAR(yellow_x(decode_png(folder / "02.png"), 10), 18, 0.1);

  quietly({"render", "dot.toml", "-o", "a.gif"});
  expect_crossing("a.gif", 50, 50);
  for (const char* name : {"a.mp4", "a.webm", "a.apng", "a.webp"}) {
    quietly({"render", "dot.toml", "-o", name});
    expect_crossing(name, 60, 60);
  }
  quietly({"render", "dot.toml", "-o", "short.gif", "--duration", "0.001"});
  expect_crossing("short.gif", 1, 50);
}

TEST_F(CliRender, AGifThatIsAskedToBeTooFastKeepsItsSpeed) {
  const Outcome outcome = mote({"render", "dot.toml", "-o", "a.gif", "--fps", "100"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, testing::HasSubstr("50 frames a second"));
  expect_crossing("a.gif", 50, 50);
}

TEST_F(CliRender, APictureWithAnAfterimageEqualsTheFrameOfItsTime) {
  quietly({"render", "dot.toml", "-o", "%d.png", "--fps", "10", "--set", "canvas.fade=0.05"});
  const Bitmap alone = picture({"--time", "0.9", "--set", "canvas.fade=0.05"});
  EXPECT_NE(alone.at(70, 10), kNavy);
  EXPECT_EQ(alone, decode_png(folder / "9.png"));
}

TEST_F(CliRender, FramesKeepTheirNumbersAndStopAtTheDuration) {
  const Outcome outcome = mote({"render", "dot.toml", "-o", "%d.png", "--frames", "58:70"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, testing::HasSubstr("cut short"));
  EXPECT_THAT(folder.names(), testing::ElementsAre("58.png", "59.png", "dot.toml"));
  quietly({"render", "dot.toml", "-o", "a.apng", "--frames", ":3"});
  expect_crossing("a.apng", 3, 60);
}

TEST_F(CliRender, OddNamesWork) {
  for (const std::string& name : Strings{"-a b.mp4", "pipe:1.MP4", "it's \"$HOME\";.gif",
                                         "-100%.webm", "%s `x`.apng", "-é.webp"}) {
    quietly({"render", "dot.toml", "--output=" + name, "--duration", "0.2", "--fps", "10"});
    expect_crossing(name, 2, 10);
  }
}

TEST_F(CliRender, BytesAreTheSameForAnyThreadsAndInstructionSet) {
  const auto bytes = [&](const char* threads, const std::string& level) {
    quietly({"render", "fireworks", "-o", "a.png", "--time", "1.21", "--size", "427x240", "--set",
             "emitter.rockets.rate=100", "--threads", threads},
            {{"MOTE_SIMD=" + level}});
    return folder.read("a.png");
  };
  const std::string first = bytes("1", "");
  EXPECT_GT(first.size(), 20'000U);  // far from blank
  for (const char* threads : {"2", "7"}) EXPECT_TRUE(bytes(threads, "") == first) << threads;
  for (const char* level : {"scalar", "sse4", "avx2", "avx512"}) {
    EXPECT_TRUE(bytes("2", level) == first) << level;
  }
}

}  // namespace
}  // namespace mote::test
