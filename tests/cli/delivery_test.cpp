// Assets made to order: exact sheets, ProRes, speed, reverse, motion blur, backdrops, size limits
// and saved exports. Each output is read back by libpng or ffmpeg.
#include "encode/decoders.hpp"
#include "support/command.hpp"

namespace mote::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

constexpr Color kNavy{0, 0, 64};
constexpr Color kYellow{255, 255, 0};
constexpr Color kClear{0, 0, 0, 0};

// A square of 8 pixels, whose left edge is at pixel 8 + 32 t. The origin is at pixel (12, 16).
constexpr const char* kDot =
    R"(canvas = { size = [64, 32], center = [20, 0], background = "#000040", duration = 1 }
[[emitter]]
name = "dot"
burst = 1
velocity = [32, 0]
lifetime = 9
draw = "square"
size = 8
color = "#ffff00"
)";

// It compresses badly.
constexpr const char* kSpray = R"(canvas = { size = [96, 64], duration = 0.4 }
[[emitter]]
rate = 400
prewarm = 1
lifetime = 1
speed = [10, 60]
spread = 180
draw = "glow"
size = 12
color = ["#ff4010", "#10ff40", "#4010ff"]
)";

Bitmap dot_at(int left, Color background = kNavy) {
  Bitmap bitmap(64, 32, background);
  for (int i = 0; i < 64; ++i) bitmap.at(left + i % 8, 12 + i / 8) = kYellow;
  return bitmap;
}

Bitmap part_of(const Bitmap& bitmap, int left, int top, int width, int height) {
  Bitmap part(width, height);
  for (int i = 0; i < width * height; ++i)
    part.at(i % width, i / width) = bitmap.at(left + i % width, top + i / width);
  return visible(part);
}

class CliDelivery : public Cli {
 protected:
  CliDelivery() {
    folder.write("dot.toml", kDot);
    folder.write("spray.toml", kSpray);
  }

  void run(const std::string& line) const { quietly(split(line, ' ')); }
  void render(const std::string& options) const { run("render dot.toml " + options); }
  void refused(int status, const std::string& options, const std::string& message) const {
    expect_failure(status, split("render dot.toml " + options, ' '), message);
  }

  Bitmap png(const std::string& name) const { return decode_png(folder / name); }
  json index() const { return json::parse(folder.read("a.json")); }

  /// Expects the numbered frames from `first` on, and no later one, to have the dot at these
  /// places.
  void expect_frames(const std::string& prefix, int first, const std::vector<int>& lefts) const {
    for (const int left : lefts) {
      EXPECT_EQ(png(prefix + std::to_string(first) + ".png"), dot_at(left)) << prefix << first;
      ++first;
    }
    EXPECT_FALSE(exists(folder / (prefix + std::to_string(first) + ".png")));
  }

  void save(const std::string& name, const Bitmap& bitmap) const {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.format = PNG_FORMAT_RGBA;
    image.width = static_cast<png_uint_32>(bitmap.width);
    image.height = static_cast<png_uint_32>(bitmap.height);
    ASSERT_NE(png_image_write_to_file(&image, (folder / name).c_str(), 0, bitmap.pixels.data(), 0,
                                      nullptr),
              0);
  }

  /// Saves back.png, whose red rises by 3 a column and whose green by 5 a row.
  Bitmap save_ramp(std::uint8_t blue = 100) const {
    Bitmap ramp(64, 32);
    for (int i = 0; i < 64 * 32; ++i) {
      ramp.at(i % 64, i / 64) = {static_cast<std::uint8_t>(i % 64 * 3),
                                 static_cast<std::uint8_t>(i / 64 * 5), blue};
    }
    save("back.png", ramp);
    return ramp;
  }
};

TEST_F(CliDelivery, ASheetHasExactlyItsGridAndCells) {
  render("-o a.png --sheet --transparent --grid 4x2 --cell 64x32 --padding 0 --no-trim");
  const Bitmap sheet = png("a.png");
  ASSERT_EQ(std::pair(sheet.width, sheet.height), std::pair(256, 64));
  for (int n = 0; n < 8; ++n) {
    EXPECT_EQ(part_of(sheet, n % 4 * 64, n / 4 * 32, 64, 32), dot_at(8 + 4 * n, kClear)) << n;
  }
  EXPECT_EQ(index()["frames"]["a_0005"], json::parse(R"({
      "frame": {"x": 64, "y": 32, "w": 64, "h": 32}, "rotated": false, "trimmed": false,
      "spriteSourceSize": {"x": 0, "y": 0, "w": 64, "h": 32}, "sourceSize": {"w": 64, "h": 32},
      "duration": 125, "pivot": {"x": 0.1875, "y": 0.5}, "anchor": {"x": 0.1875, "y": 0.5}})"));
  EXPECT_EQ(index()["animations"]["a"].size(), 8U);
  EXPECT_EQ(index()["animations"]["a"][7], "a_0007");
}

TEST_F(CliDelivery, ACellScalesTheCanvasWithinItsPadding) {
  render("-o a.png --sheet --grid 2x1 --cell 134x70 --padding 3 --fps 4");
  const Bitmap sheet = png("a.png");
  ASSERT_EQ(std::pair(sheet.width, sheet.height), std::pair(268, 70));
  EXPECT_EQ(part_of(sheet, 131, 0, 6, 70), Bitmap(6, 70, kClear));
  EXPECT_EQ(part_of(sheet, 137, 3, 32, 64), Bitmap(32, 64, kNavy));
  EXPECT_EQ(part_of(sheet, 137 + 32, 3 + 24, 16, 16), Bitmap(16, 16, kYellow));  // at 0.25 s
  EXPECT_EQ(index()["meta"]["cellOrigin"], json::parse(R"({"x": 27, "y": 35})"));
}

TEST_F(CliDelivery, TrimmedContentFitsASmallerCellOrIsRefused) {
  // The two frames have content from pixel 8 to 32.
  const std::string options = "-o a.png --sheet --transparent --fps 2 --size 64x32 --cell ";
  refused(1, options + "25x10", "frames of at least 24 x 8 pixels do not fit a cell of 25 x 10");
  refused(1, options + "26x10 --no-trim", "frames of 64 x 32 pixels do not fit");
  render(options + "26x10");
  EXPECT_EQ(visible(restore(png("a.png"), index()["frames"]["a_0001"], kClear)),
            dot_at(24, kClear));
  EXPECT_EQ(index()["meta"]["size"], json::parse(R"({"w": 26, "h": 20})"));
  EXPECT_EQ(index()["meta"]["cellOrigin"], json::parse(R"({"x": 5, "y": 5})"));
}

TEST_F(CliDelivery, ContradictionsAreRefused) {
  save_ramp();
  for (const auto& [options, message] : std::vector<std::pair<std::string, std::string>>{
           {"-o a.gif --grid 2x2", "--grid is for sprite sheets"},
           {"-o a.png --no-trim", "--no-trim is for sprite sheets"},
           {"-o a.png --sheet --grid 8", "--grid takes columns and rows"},
           {"-o a.png --sheet --grid 2x2 --fps 10 --duration 1", "4 frames, but"},
           {"-o a.png --sheet --grid 2x2 --frames 0:2", "--frames cannot"},
           {"-o a.png --sheet --grid 64x64", "the rate must be from"},
           {"-o a.png --sheet --cell 8x8 --padding 4", "has no room"},
           {"-o a.png --reverse", "--reverse is for animations"},
           {"-o a.gif --speed 0", "--speed takes a number"},
           {"-o a.gif --speed 1000 --duration 1e6", "the most is"},
           {"-o a.png --sheet --grid 10x10 --fps 0.0625 --speed 1000",
            "makes 1600 s of animation from 1600000 s of the scene; the most is 1000000"},
           {"-o a.gif --motion-blur 257", "from 1 to 256"},
           {"-o a.png --backdrop back.png --transparent", "cannot be --transparent"},
           {"-o ./back.png --backdrop back.png", "is an input"},
           {"-o a.gif --max-size 2XB", "--max-size takes a size"},
           {"-o %d.png --max-size 2MB", "is for one file"}}) {
    refused(2, options, message);
  }
  refused(1, "-o a.png --sheet --grid 200x1 --cell 128x8", "too large");
  refused(1, "-o a.png --sheet --padding 1024", "64 x 32 pixels with a padding of 1024 exceed");
  refused(1, "-o a.png --backdrop dot.toml", "--backdrop: dot.toml: ");
}

TEST_F(CliDelivery, AMovIsProRes4444WithAlphaAndColourTags) {
  render(
      "-o a.mov --transparent --fps 4 --size 65x33 --set canvas.size=[65,33] "
      "--set canvas.center=[20.5,0.5] --set emitter.dot.color=#ff800080");
  const json stream = probe_video(folder, "a.mov")["streams"][0];
  EXPECT_EQ(stream["codec_tag_string"], "ap4h");
  EXPECT_EQ(stream["r_frame_rate"], "4/1");
  for (const char* tag : {"color_space", "color_transfer", "color_primaries"})
    EXPECT_EQ(stream[tag], "bt709") << tag;
  const std::vector<Bitmap> frames = decode_video(folder, "a.mov", 65, 33);
  ASSERT_EQ(frames.size(), 4U);
  for (int left = 8; const Bitmap& frame : frames) {
    EXPECT_LE(channel_gap(frame.at(left + 4, 16), {255, 128, 0}), 3);
    EXPECT_NEAR(frame.at(left, 16).a, 128, 1);
    EXPECT_EQ(frame.at(left - 1, 16).a, 0);
    left += 8;
  }
}

TEST_F(CliDelivery, SpeedAndReverseChooseTheTimes) {
  render("-o fast%d.png --fps 8 --speed 2");
  expect_frames("fast", 0, {8, 16, 24, 32});
  render("-o slow%d.png --fps 4 --speed 0.25 --duration 0.75");
  expect_frames("slow", 0, {8, 10, 12});
  render("-o back%d.png --fps 4 --reverse");
  expect_frames("back", 0, {32, 24, 16, 8});
  render("-o part%d.png --fps 8 --reverse --frames 1:3");
  expect_frames("part", 1, {32, 28});
}

TEST_F(CliDelivery, ALoopAtAnySpeedHasTheFramesOfItsPeriod) {
  const std::string sheet = "render spray.toml --sheet --loop --grid 2x2 -o ";
  run(sheet + "a.png --duration 1");
  run(sheet + "b.png --duration 0.5 --speed 2 --reverse");
  for (int n = 0; n < 4; ++n) {
    EXPECT_EQ(part_of(png("a.png"), n % 2 * 98, n / 2 * 66, 98, 66),
              part_of(png("b.png"), 98 - n % 2 * 98, 66 - n / 2 * 66, 98, 66));
  }
}

TEST_F(CliDelivery, MotionBlurIsTheMeanOfPremultipliedMoments) {
  // Frame 1 has the square at 16, 18, 20 and 22.
  render("-o p%d.png --fps 4 --motion-blur 4 --premultiplied");
  render("-o s%d.png --fps 4 --motion-blur 4 --transparent");
  const Bitmap premultiplied = png("p1.png");
  const Bitmap straight = png("s1.png");
  for (int x = 14; const int level : {0, 64, 128, 191, 255, 191, 128, 64, 0}) {
    const auto mean = static_cast<std::uint8_t>(level);
    EXPECT_EQ(premultiplied.at(x, 16), (Color{mean, mean, 0, mean})) << x;
    EXPECT_EQ(straight.at(x, 16), (level == 0 ? kClear : Color{255, 255, 0, mean})) << x;
    x += 2;
  }
}

TEST_F(CliDelivery, MotionBlurInALoopIsTheMeanOfThatLoopAtAHigherRate) {
  const std::string loop = "render spray.toml --loop --duration 0.5 --set canvas.fade=0.4 ";
  run(loop + "-o blurred%d.png --fps 4 --motion-blur 3");
  run(loop + "-o sharp%d.png --fps 12");
  for (int frame = 0; frame < 2; ++frame) {
    const auto sharp = [&](int n) { return png("sharp" + std::to_string(3 * frame + n) + ".png"); };
    const Bitmap moments[] = {sharp(0), sharp(1), sharp(2)};
    Bitmap mean(96, 64, {0, 0, 0});
    for (std::size_t i = 0; i < mean.pixels.size(); ++i) {
      for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
        int sum = 0;
        for (const Bitmap& moment : moments) sum += moment.pixels.at(i).*channel;
        mean.pixels[i].*channel = static_cast<std::uint8_t>((sum + 1) / 3);
      }
    }
    EXPECT_EQ(png("blurred" + std::to_string(frame) + ".png"), mean) << frame;
    EXPECT_FALSE(mean == moments[0]);
  }
}

TEST_F(CliDelivery, BlendsActOnTheBackdrop) {
  const Bitmap ramp = save_ramp();
  const auto expect_dot = [&](const std::string& settings, Color color) {
    SCOPED_TRACE(settings);
    render("-o a.png --time 0 --backdrop back.png --set emitter.dot.color=#404040 " + settings);
    const Bitmap picture = png("a.png");
    EXPECT_LE(channel_gap(picture.at(10, 16), color), 1);
    EXPECT_EQ(part_of(picture, 20, 0, 44, 32), part_of(ramp, 20, 0, 44, 32));
  };
  // The backdrop there is (30, 80, 100).
  expect_dot("--set emitter.dot.blend=add", {94, 144, 164});
  expect_dot("--set emitter.dot.blend=multiply", {8, 20, 25});
  expect_dot("--set canvas.fade=0.1", {64, 64, 64});
  expect_dot("--set post.bloom.threshold=0.3 --set emitter.dot.blend=add", {94, 144, 164});
  expect_dot("--set post.alpha_cutoff=0.5 --set post.outline=red", {64, 64, 64});
}

TEST_F(CliDelivery, ADistortionBendsTheBackdropWithOrWithoutPost) {
  const Bitmap ramp = save_ramp();
  const std::string options =
      "--time 0.5 --backdrop back.png --set emitter.dot.blend=distort "
      "--set emitter.dot.size=16 --set emitter.dot.distortion=4 -o ";
  render(options + "a.png");
  render(options + "b.png --set post.tonemap=aces");
  const Bitmap bent = png("a.png");
  // Near its side, the square shifts by its whole distortion, which is 12 levels of red.
  EXPECT_NEAR(std::abs(bent.at(35, 16).r - ramp.at(35, 16).r), 12, 1);
  EXPECT_EQ(bent.at(40, 16), ramp.at(40, 16));
  EXPECT_EQ(png("b.png"), bent);
}

TEST_F(CliDelivery, ABackdropCoversThePictureOverTheBackground) {
  Bitmap tall(16, 32, {255, 0, 0});
  for (int i = 0; i < 16 * 12; ++i)
    tall.at(i % 16, 10 + i / 16) = i % 16 < 8 ? Color{0, 255, 0} : kClear;
  save("tall.png", tall);
  render("-o a.png --time 9.5 --backdrop tall.png");  // its rows from 12 to 20, four times as large
  EXPECT_EQ(part_of(png("a.png"), 0, 0, 30, 32), Bitmap(30, 32, {0, 255, 0}));
  EXPECT_EQ(part_of(png("a.png"), 34, 0, 30, 32), Bitmap(30, 32, kNavy));
}

TEST_F(CliDelivery, ShardsGiveTheSameSheetAndKnowEveryOption) {
  save_ramp();
  const std::string sheet =
      "render spray.toml --set canvas.fade=0.3 --sheet --grid 3x2 --cell 40x30 "
      "--fps 9 --backdrop back.png -o a.png ";
  run(sheet + "--speed 1.5 --reverse --motion-blur 3");
  const std::string whole = folder.read("a.png") + folder.read("a.json");
  const std::string split_up = sheet + "--speed 1.5 --reverse --motion-blur 3 --work w";
  for (const std::string& job :
       split(quietly(split(split_up + " --shards 3 --checkpoints", ' ')), '\n')) {
    output_of(folder, {"sh", "-c", job});
  }
  EXPECT_TRUE(exists(folder / "w/frame_000005.png"));
  fs::remove(folder / "a.png");
  run(split_up);
  EXPECT_TRUE(folder.read("a.png") + folder.read("a.json") == whole);

  expect_failure(1, split(sheet + "--work w --reverse --motion-blur 3", ' '), "speed: 1.5");
  expect_failure(1, split(sheet + "--work w --speed 1.5 --motion-blur 3", ' '),
                 "reverse: 6 frames");
  expect_failure(1, split(sheet + "--work w --speed 1.5 --reverse", ' '), "motion blur: 3");
  save_ramp(101);
  expect_failure(1, split(split_up, ' '), "backdrop: 64x32");
}

TEST_F(CliDelivery, ASizeLimitGivesUpAsLittleAsItCanAndSaysWhat) {
  run("render spray.toml -o full.gif");
  const std::uintmax_t full = file_size(folder / "full.gif");
  const auto within = [&](std::uintmax_t bytes, const std::string& options = "") {
    const Outcome outcome = mote(
        split("render spray.toml -o a.gif --max-size " + std::to_string(bytes) + options, ' '));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_LE(file_size(folder / "a.gif"), bytes);
    return outcome.err;
  };
  EXPECT_EQ(within(full), "");
  EXPECT_TRUE(folder.read("a.gif") == folder.read("full.gif"));
  EXPECT_THAT(within(full - 1), HasSubstr("has 192 colours in each frame instead of 256; it is"));

  EXPECT_THAT(within(full / 4, " --fps 50"), Not(HasSubstr("frames a second")));
  const json slow = probe_video(folder, "a.gif");
  EXPECT_EQ(slow["packets"].size(), 20U);
  EXPECT_LT(slow["streams"][0]["width"], 96);

  EXPECT_THAT(within(full / 4, " --size 96x64"), HasSubstr("frames a second instead of 50"));
  const json large = probe_video(folder, "a.gif");
  EXPECT_LT(large["packets"].size(), 20U);
  EXPECT_EQ(large["streams"][0]["width"], 96);

  fs::remove(folder / "a.gif");
  expect_failure(1, split("render spray.toml -o a.gif --max-size 0.1kB", ' '),
                 "does not fit in 100B, even with");
}

TEST_F(CliDelivery, ASizeLimitOnShardsGivesUpOnlyQuality) {
  const std::string gif = "render spray.toml --duration 0.1 -o ";
  run(gif + "full.gif");
  const std::string limit = " --max-size " + std::to_string(file_size(folder / "full.gif") * 4 / 5);
  const Outcome whole = mote(split(gif + "a.gif --fps 50 --size 96x64" + limit, ' '));
  EXPECT_THAT(whole.err, HasSubstr("colours in each frame instead of 256"));
  fs::rename(folder / "a.gif", folder / "whole.gif");

  const std::string jobs = quietly(split(gif + "a.gif --work w --shards 2" + limit, ' '));
  output_of(folder, {"sh", "-c", split(jobs, '\n').at(1)});  // the other is left to the join
  expect_failure(1, split(gif + "a.gif --work w --max-size 2kB", ' '),
                 "even with 32 colours in each frame instead of 256; raise");
  EXPECT_EQ(mote(split(gif + "a.gif --work w" + limit, ' ')).err, whole.err);
  EXPECT_TRUE(folder.read("a.gif") == folder.read("whole.gif"));
}

TEST_F(CliDelivery, ASizeLimitOnAPngRoundsItsChannelsButNotItsBackground) {
  const std::string still = "render spray.toml --set canvas.background=#0b0507 --size 192x64 -o ";
  run(still + "full.png");
  const std::string limit = std::to_string(file_size(folder / "full.png") - 1);
  EXPECT_THAT(mote(split(still + "a.png --max-size " + limit, ' ')).err, HasSubstr("128 levels"));
  const Bitmap full = png("full.png");
  const Bitmap small = png("a.png");
  EXPECT_EQ(small.at(0, 0), (Color{11, 5, 7}));
  for (std::size_t i = 0; i < full.pixels.size(); ++i)
    ASSERT_LE(channel_gap(full.pixels[i], small.pixels.at(i)), 1);
}

TEST_F(CliDelivery, TheDefaultPictureShowsTheParticles) {
  render("-o a.png --set emitter.dot.lifetime=2 --set emitter.dot.alpha_over_life=[1,0]");
  EXPECT_NEAR(png("a.png").at(44, 16).r, 128, 1);  // half faded at the duration, which is enough
  render("-o a.png --set emitter.dot.lifetime=1.01 --set emitter.dot.alpha_over_life=[0,1,0]");
  EXPECT_GT(png("a.png").at(28, 16).r, 240);  // brightest at 0.5 s
  render("-o a.png --set canvas.duration=8 --set emitter.dot.velocity=[0,100]");
  EXPECT_THAT(png("a.png").pixels, testing::Contains(kYellow));  // off the canvas from 0.2 s on
}

class CliExport : public CliDelivery {
 protected:
  void write_scene(const std::string& exports) const {
    std::string scene = kDot;
    scene.replace(scene.find("\"#ffff00\""), 9, "\"$tint\"");
    create_directory(folder / "fx");
    // The exports start on line 13.
    folder.write("fx/a.toml",
                 "params.tint = 'yellow'\nvariant.red.tint = 'red'\nvariant.blue.tint = 'blue'\n" +
                     scene + exports);
  }
};

TEST_F(CliExport, MakesEachFileAsRenderWould) {
  save_ramp();
  write_scene(R"([[export]]
    file = "out/sheets/{variant}.png"
    variant = "all"
    sheet = true
    transparent = true
    grid = [2, 2]
    cell = "32x16"
    padding = 0
    no_trim = true
    [[export]]
    file = "it's $(a).gif"
    param = "tint=lime"
    set = ["emitter.dot.size=4"]
    frames = "1:"
    fps = 10
    speed = 2
    reverse = true
    motion_blur = 2
    backdrop = "../back.png"
    max_size = 1e6)");
  EXPECT_EQ(quietly({"check", "fx/a.toml"}), "fx/a.toml: ok\n");
  EXPECT_FALSE(exists(folder / "fx/out"));
  EXPECT_EQ(quietly({"export", "fx/a.toml"}),
            "wrote fx/out/sheets/red.png\nwrote fx/out/sheets/blue.png\nwrote fx/it's $(a).gif\n");
  EXPECT_EQ(png("fx/out/sheets/red.png").at(6, 8), (Color{255, 0, 0}));

  run("render fx/a.toml -o blue.png --variant blue --sheet --transparent --grid 2x2 --cell 32x16 "
      "--padding 0 --no-trim");
  run("render fx/a.toml -o a.gif --param tint=lime --set emitter.dot.size=4 --frames 1: --fps 10 "
      "--speed 2 --reverse --motion-blur 2 --backdrop back.png");
  EXPECT_TRUE(folder.read("fx/out/sheets/blue.png") == folder.read("blue.png"));
  EXPECT_EQ(folder.read("fx/out/sheets/blue.json"), folder.read("blue.json"));
  EXPECT_TRUE(folder.read("fx/it's $(a).gif") == folder.read("a.gif"));
}

TEST_F(CliExport, OneBadExportStopsAllBeforeAnyIsWritten) {
  save_ramp();
  for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "15:1: export.1.file: an export needs the name"},
           {"file = 'b.gif'\nvariant = 'all'",
            "16:8: export.1.file: variant = \"all\" needs {variant}"},
           {"file = 'b.gif'\nvariant = 'rad'",
            "17:11: export.1.variant: there is no variant named \"rad\""},
           {"file = 'b.gif'\nmax_size = 'big'", "17:12: export.1.max_size: must be a size"},
           {"file = 'b.gif'\nmotion_blur = 0", "17:15: export.1.motion_blur: must be at least 1"},
           {"file = 'b.gif'\nno_trim = true", "15:1: export.1: `no_trim` is for sprite sheets"},
           {"file = 'b --loop.gif'\ntime = 1",
            "15:1: export.1: `time` is for one picture, and fx/b --loop.gif is"},
           {"file = 'b.jpg'", "15:1: export.1: fx/b.jpg: unknown format"},
           {"file = 'b.gif'\nparam = 'tin=red'", "15:1: export.1: --param tin=red: "},
           {"file = 'b.gif'\nbackdrop = 'no.png'", "15:1: export.1: `backdrop`: fx/no.png: "},
           {"file = '../back.png'\nbackdrop = '../back.png'",
            "15:1: export.1: fx/../back.png: is an input"},
           {"file = 'b.gif'\nloop = true\nduration = 0.02\nspeed = 0.01",
            "15:1: export.1: `loop` needs at least 0.001 s"},
           {"file = 'out/A.gif'", "15:1: export.1: fx/out/A.gif: is also written by"},
           {"file = './out/a.gif'", "15:1: export.1: fx/./out/a.gif: is also written by"}}) {
    write_scene("[[export]]\nfile = 'out/a.gif'\n[[export]]\n" + keys);
    for (const char* command : {"check", "export"})
      expect_failure(1, {command, "fx/a.toml"}, "fx/a.toml:" + message);
  }
  write_scene("[[export]]\nfile = 'out/a.gif'\n[[export]]\nfile = 'a.toml/b.gif'");
  expect_failure(1, {"export", "fx/a.toml"}, "cannot write");
  EXPECT_FALSE(exists(folder / "fx/out"));
  expect_failure(1, {"export", "dot.toml"}, "has no [[export]]");
}

}  // namespace
}  // namespace mote::test
