// Transparent bakes, sheets, atlases, and bakes that are long or split.
#include "encode/decoders.hpp"
#include "support/command.hpp"

namespace mote::test {
namespace {

using nlohmann::json;

/// Composites a premultiplied colour over an opaque one.
Color added(Color top, Color below) {
  const auto mix = [&](int upper, int lower) {
    return static_cast<std::uint8_t>(std::min(255, upper + (lower * (255 - top.a) + 127) / 255));
  };
  return {mix(top.r, below.r), mix(top.g, below.g), mix(top.b, below.b)};
}

class CliBake : public Cli {
 protected:
  // Smoke, with additive light over it and an afterimage. It has 6 frames.
  CliBake() {
    folder.write("mix.toml", R"(
      canvas = { size = [96, 64], background = "#000000", duration = 0.25, fade = 0.2 }
      [[emitter]]
      burst = 12
      speed = [10, 60]
      size = 14
      color = ["#80808080", "#2040c0e0"]
      [[emitter]]
      rate = 60
      speed = [20, 80]
      size = 20
      draw = "glow"
      blend = "add"
      color = ["#ff8010", "#20ff4060"]
    )");
  }

  void bake(const std::string& options) const {
    quietly(split("render mix.toml --fps 24 " + options, ' '));
  }

  std::vector<Bitmap> frames(const std::string& options) const {
    bake(options);
    const std::string name = split(options, ' ').back();
    if (name != "sheet.png" && name != "%d.png") return decode_frames(folder, name, 96, 64);
    std::vector<Bitmap> found;
    for (const std::string& n : split("0 1 2 3 4 5", ' ')) {
      found.push_back(
          name == "%d.png"
              ? decode_png(folder / (n + ".png"))
              : restore(decode_png(folder / name),
                        json::parse(folder.read("sheet.json"))["frames"]["sheet_000" + n],
                        {0, 0, 0, 0}));
    }
    return found;
  }

  /// The largest difference between `opaque` and `composite` applied to each pixel of `clear`.
  template <class Lay>
  static int gap(const std::vector<Bitmap>& clear, const std::vector<Bitmap>& opaque,
                 Lay composite) {
    EXPECT_EQ(clear.size(), opaque.size());
    int worst = 0;
    for (std::size_t n = 0; n < clear.size(); ++n) {
      EXPECT_EQ(clear[n].at(0, 0).a, 0);
      for (std::size_t i = 0; i < clear[n].pixels.size(); ++i) {
        worst =
            std::max(worst, channel_gap(composite(clear[n].pixels[i]), opaque.at(n).pixels.at(i)));
      }
    }
    return worst;
  }
};

TEST_F(CliBake, WhiteAtHalfAlphaBakesStraight) {
  folder.write("white.toml", "[[emitter]]\nburst = 1\ndraw = 'square'\ncolor = '#ffffff80'\n");
  quietly(split("render white.toml --time 0 --transparent -o a.png", ' '));
  EXPECT_EQ(decode_png(folder / "a.png").at(400, 300), (Color{255, 255, 255, 128}));
  quietly(split("render white.toml --time 0 --premultiplied --transparent -o a.png", ' '));
  EXPECT_EQ(decode_png(folder / "a.png").at(400, 300), (Color{128, 128, 128, 128}));
}

TEST_F(CliBake, ATransparentBakeOverBlackIsTheOpaqueBake) {
  const std::vector<Bitmap> opaque = frames("-o %d.png");
  const auto on_black = [](Color pixel) { return over(pixel, {}); };
  for (const std::string& output :
       Strings{"-o %d.png", "-o a.apng", "-o a.webp", "--sheet -o sheet.png"}) {
    EXPECT_LE(gap(frames("--transparent " + output), opaque, on_black), 2) << output;
  }
}

TEST_F(CliBake, APremultipliedSheetIsExactOverBlackAndWhite) {
  // With an afterimage, smoke would cover light that had been clipped at white.
  const std::string live = "--set canvas.fade=1 ";
  const std::vector<Bitmap> sheet = frames(live + "--premultiplied --sheet -o sheet.png");
  const auto over_level = [](std::uint8_t level) {
    return [level](Color pixel) { return added(pixel, {level, level, level}); };
  };
  EXPECT_LE(gap(sheet, frames(live + "-o %d.png"), over_level(0)), 1);
  EXPECT_LE(gap(sheet, frames(live + "--set canvas.background=#ffffff -o %d.png"), over_level(255)),
            1);
}

TEST_F(CliBake, AnAfterimageEndsInClearPixels) {
  quietly(
      split("render explosion --set canvas.fade=0.05 --size 80x60 --time 20 --transparent -o a.png",
            ' '));
  EXPECT_EQ(decode_png(folder / "a.png"), Bitmap(80, 60, {0, 0, 0, 0}));
}

TEST_F(CliBake, FramesOfAnySplitAreThoseOfOneRun) {
  for (const char* options : {"", "--transparent ", "--set canvas.fade=1 "}) {
    const std::string common = options + std::string("--duration 1 ");
    bake(common + "--threads 1 -o whole%d.png");
    for (const char* range : {"17:", "0:1", "1:7", "7:17"}) {
      bake(common + "--threads 3 --frames " + range + " -o part%d.png");
    }
    for (int n = 0; n < 24; ++n) {
      const std::string end = std::to_string(n) + ".png";
      EXPECT_TRUE(folder.read("part" + end) == folder.read("whole" + end)) << options << n;
    }
    EXPECT_EQ(folder.names().size(), 49U);
  }
}

TEST_F(CliBake, MemoryDoesNotGrowWithTheLength) {
  // Each frame is noise, which takes over 12 kB in any of these formats.
  folder.write("noise.toml", R"(
    canvas = { size = [128, 96] }
    [[emitter]]
    rate = 300000
    lifetime = 0.02
    prewarm = 0.1
    shape = { type = "rect", size = [128, 96] }
    size = 2
    color = ["#ff0000c0", "#00ff00c0", "#0000ffc0", "#ffffffc0"]
  )");
  const auto peak = [&](const char* name, const char* frames) {
    Subprocess running =
        start({"render", "noise.toml", "--threads", "2", "--frames", frames, "-o", name},
              {{"ASAN_OPTIONS=quarantine_size_mb=0:thread_local_quarantine_size_kb=0:"
                "malloc_context_size=0:allocator_release_to_os_interval_ms=0"}});
    long kilobytes = 0;
    running.runs_until([&] {
      if (const long now = running.peak_memory(); now > 0) kilobytes = now;
      return false;
    });
    EXPECT_EQ(running.wait().status, 0);
    return kilobytes;
  };
  for (const char* name : {"%d.png", "a.gif", "a.apng", "a.webp", "a.mp4"}) {
    EXPECT_LT(peak(name, "0:250") - peak(name, "0:30"), 2000) << name;
  }
}

TEST_F(CliBake, ASheetTooLargeSaysWhatToLower) {
  const Strings words = split("render fireworks --sheet -o a.png", ' ');
  expect_failure(1, words, "lower the size, the duration or the fps");
  expect_failure(1, joined(words, {"--transparent"}), "lower the size, the duration or the fps");
}

TEST_F(CliBake, ASheetDoesNotReplaceItsScene) {
  folder.write("a.json", R"({"emitter": [{"burst": 1}]})");
  expect_failure(2, split("render a.json --sheet --fps 1 -o ./a.png", ' '), "is an input (a.json)");
}

TEST_F(CliBake, AtlasPacksFilesByTheirNames) {
  bake("--transparent --frames 4: --output=-it's%d.png");
  quietly({"atlas", "-o", "100%d.png", "--", "-it's4.png", "./-it's5.png"});
  const json list = json::parse(folder.read("100%d.json"))["frames"];
  ASSERT_EQ(list.size(), 2U);
  for (const char* name : {"-it's4.png", "-it's5.png"}) {
    EXPECT_EQ(visible(restore(decode_png(folder / "100%d.png"), list.at(name), {0, 0, 0, 0})),
              decode_png(folder / name));
  }
}

TEST_F(CliBake, AtlasExplainsBadInputs) {
  bake("--frames 5: -o %d.png");
  folder.write("cut.png", folder.read("5.png").substr(0, 99));
  std::filesystem::create_directory(folder / "more");
  std::filesystem::copy(folder / "5.png", folder / "more");
  expect_failure(2, split("atlas 5.png more/5.png -o a.png", ' '), "5.png and more/5.png");
  expect_failure(2, split("atlas 5.png -o more/../5.png", ' '), "is an input (5.png)");
  expect_failure(1, split("atlas 5.png absent.png -o a.png", ' '), "absent.png: ");
  expect_failure(1, split("atlas 5.png cut.png -o a.png", ' '), "cut.png: is cut off");
  expect_failure(1, split("atlas mix.toml -o a.png", ' '), "mix.toml: is not a PNG");
  expect_failure(1, split("atlas 5.png -o no/a.png", ' '), "no/a.png: cannot write");
}

TEST_F(CliBake, TheSeamOfALoopIsAStepLikeAnyOther) {
  quietly({"render", "smoke", "--loop", "--duration", "1", "--fps", "12", "-o", "f%d.png"});
  const auto change = [&](int from, int to) {
    const auto pixels = [&](int frame) {
      return decode_png(folder / ("f" + std::to_string(frame) + ".png")).pixels;
    };
    const std::vector<Color> a = pixels(from);
    const std::vector<Color> b = pixels(to);
    int sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += std::abs(a[i].r - b.at(i).r);
    return sum;
  };
  int largest = 0;
  for (int frame = 0; frame < 11; ++frame) largest = std::max(largest, change(frame, frame + 1));
  EXPECT_GT(change(11, 0), 0);
  EXPECT_LT(change(11, 0), largest * 1.2);
  EXPECT_GT(change(6, 0), largest * 1.2);
  expect_failure(1, {"render", "node-garden", "--loop", "-o", "a.gif"}, "cannot loop");
  expect_failure(2, {"render", "smoke", "--loop", "-o", "a.png"}, "--loop is for animations");
}

}  // namespace
}  // namespace mote::test
