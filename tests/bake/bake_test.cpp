// Bakes through the library. tests/cli covers the same through `mote render`.
#include "bake/bake.hpp"

#include <gmock/gmock.h>

#include "bake/best_moment.hpp"
#include "bake/export_job.hpp"
#include "bake/exports.hpp"
#include "bake/forecast.hpp"
#include "bake/frame_sequence.hpp"
#include "bake/resumable_bake.hpp"
#include "base/error.hpp"
#include "effect/signature.hpp"
#include "encode/formats.hpp"
#include "mote/digest.hpp"
#include "mote/scene.hpp"
#include "support/sandbox.hpp"

namespace mote::bake {
namespace {

class Bake : public testing::Test, protected ProgressListener {
 protected:
  [[nodiscard]] Request request_for(const std::string& name) const {
    Request request;
    request.output = folder / name;
    request.width = request.height = 32;
    return request;
  }

  void begin(std::string_view /*label*/, double /*total*/) override {}
  void update(double /*done*/) override {}
  void warn(const std::string& message) override { ADD_FAILURE() << message; }

  test::Sandbox folder;
  Effect effect =
      parse_scene("[[emitter]]\nrate = 120\nlifetime = 1\nspeed = [50, 200]\nsize = 40\n", "a.toml")
          .effect.value();
};

TEST_F(Bake, WritesEveryFormatInTheTable) {
  for (const encode::Format& format : encode::formats()) {
    Request request = request_for("a" + format.name_suffix());
    request.sheet = format.layout == encode::Layout::sheet;
    (format.layout == encode::Layout::still ? request.time : request.duration) = 0.1;
    run_bake(effect, request, *this);
    const auto file = frame_file(request.output, 5).value_or(request.output);
    EXPECT_GT(file_size(file), 0U) << format.title;
    remove(file);
  }
}

TEST_F(Bake, ConflictingOptionsAreAUsageError) {
  Request request = request_for("a.gif");
  request.time = 1;
  EXPECT_THAT([&] { run_bake(effect, request, *this); },
              testing::Throws<Error>(testing::Field(&Error::kind, Error::Kind::usage)));
  EXPECT_EQ(folder.names(), test::Strings{});
}

TEST_F(Bake, MessagesSpellTheOptionsAsAskedAndNoOtherText) {
  Request request;
  request.output = "a --fps %d.png";
  request.max_size = 1000;
  for (const auto& [spelling, name] :
       {std::pair<Spelling, std::string>(Spelling::flags, "--max-size"),
        {Spelling::keys, "`max_size`"},
        {Spelling::words, "max size"}}) {
    request.spelling = spelling;
    EXPECT_THAT([&] { plan_bake(request, effect.canvas()); },
                testing::ThrowsMessage<Error>(
                    testing::StrEq(name + " is for one file, and a --fps %d.png is many")));
  }
}

TEST_F(Bake, ShardsJoinIntoTheBytesOfOneRun) {
  Request request = request_for("whole.apng");
  request.duration = 0.2;
  run_bake(effect, request, *this);

  request.output = folder / "joined.apng";
  ResumableBake resumable(effect, request, folder / "work", *this);
  const std::vector<FrameRange> shards = split_frames(resumable.frames(), 3);
  resumable.prepare(shards);
  Request shard = resumable.shard_request();
  shard.frames = shards.back();
  ResumableBake(effect, shard, folder / "work", *this).run();
  EXPECT_TRUE(exists(folder / "work/frame_000008.png"));
  EXPECT_FALSE(exists(folder / "work/frame_000007.png"));
  resumable.run();
  EXPECT_EQ(folder.read("joined.apng"), folder.read("whole.apng"));
}

TEST_F(Bake, AReversedBakeHasTheSameFramesInAnyMemory) {
  effect = parse_scene(R"(step_rate = 20
      canvas = { size = [64, 64], fade = 0.2 }
      emitter = { rate = 120, lifetime = [0.03, 0.3], speed = 90, spread = 180, trail.length = 0.1 })",
                       "a.toml")
               .effect.value();
  Request request = request_for("a.gif");
  request.duration = 0.5;
  request.motion_blur = 2;
  const auto frames_within = [&](std::size_t bytes) {
    const Plan plan = plan_bake(request, effect.canvas());
    const Image no_backdrop;
    std::vector<std::vector<Color>> frames;
    FrameSequence({effect, request, plan, no_backdrop}, bytes)
        .render(*this, [&](const Picture& picture) {
          frames.emplace_back(picture.pixels.begin(), picture.pixels.end());
          return true;
        });
    return frames;
  };
  auto expected = frames_within(0);
  ASSERT_EQ(expected.size(), 25U);
  ASSERT_NE(expected.front(), expected.back());
  std::reverse(expected.begin(), expected.end());
  request.reverse = true;
  for (const std::size_t frames : {0U, 4U, 25U}) {
    EXPECT_TRUE(frames_within(frames * 32 * 32 * sizeof(Color)) == expected) << frames;
  }
}

TEST_F(Bake, TheRoundAfterALoopOfBeamsHasItsFramesAgain) {
  for (const std::string births :
       {"burst = 2", "rate = 7\nlifetime = [0.2, 0.9]\nspeed = 20\nspread = 180"}) {
    effect = parse_scene(R"(canvas.size = [64, 64]
        [[emitter]]
        position = [-25, 0]
        draw = "beam"
        size = 2
        beam = { to = [25, 5], jitter = 12, branches = 2, refresh = 11 }
        )" + births,
                         "a.toml")
                 .effect.value();
    for (const int samples : {1, 3}) {
      SCOPED_TRACE(births + ", samples: " + std::to_string(samples));
      Request request = request_for("a.gif");
      request.loop = true;
      request.duration = 0.6;
      request.fps = 10;
      request.motion_blur = samples;
      const Plan plan = plan_bake(request, effect.canvas());
      const Image no_backdrop;
      const RenderJob job(effect, request, plan, no_backdrop);
      FrameRenderer renderer(job, job.time_of(12));
      std::vector<std::vector<Color>> frames;
      for (std::size_t n = 0; n < 12; ++n) {
        const Picture picture = renderer.render_frame(n, *this);
        frames.emplace_back(picture.pixels.begin(), picture.pixels.end());
      }
      for (std::size_t n = 0; n < 6; ++n) {
        EXPECT_TRUE(frames[n] == frames[n + 6]) << n;
        EXPECT_FALSE(frames[n] == frames[n + 1]) << n;
      }
    }
  }
}

TEST_F(Bake, TheMeanOfAnyNumberOfPicturesIsRounded) {
  // Pixel n is white in n of the pictures.
  FrameAverage average;
  for (const std::size_t count : {1U, 3U, 7U, 255U, 256U}) {
    std::vector<Color> pixels(count + 1, {255, 255, 255, 255});
    for (std::size_t n = 0; n < count; ++n) {
      pixels[n] = {0, 0, 0, 0};
      average.add({static_cast<int>(pixels.size()), 1, pixels}, nullptr);
    }
    const Picture mean = average.take(nullptr);
    for (std::size_t n = 0; n <= count; ++n) {
      ASSERT_EQ(mean.pixels[n].a, (255 * n + count / 2) / count) << n << " of " << count;
    }
  }
}

TEST_F(Bake, TheBestMomentIsWhereMostShows) {
  const auto best = [&](const std::string& keys) {
    const std::string scene = "canvas.duration = 10\n[[emitter]]\nburst = 1\nsize = 200\n" + keys;
    return find_best_moment(parse_scene(scene, "a.toml").effect.value(), {}, *this);
  };
  EXPECT_EQ(best(""), 10);
  EXPECT_NEAR(best("lifetime = 10.1\nsize_over_life = [0, 1, 0]"), 5, 0.3);
  EXPECT_NEAR(best("delay = 8\nlifetime = 0.2\nalpha_over_life = [0, 0, 0, 1, 0]"), 8.15, 0.02);
}

TEST_F(Bake, AForecastIsNearTheFileAndWritesNothing) {
  Request request = request_for("a.png");
  request.sheet = true;
  request.duration = 2;
  request.grid = {8, 8};
  request.cell = {40, 36};
  const Forecast forecast = forecast_bake(effect, request, *this);
  EXPECT_EQ(folder.names(), test::Strings{});
  EXPECT_EQ(forecast.plan.fps, 32);
  EXPECT_EQ(forecast.plan.layout.value().width(), 320);
  EXPECT_EQ(forecast.layout.value().height(), 288);
  run_bake(effect, request, *this);
  const auto bytes =
      static_cast<double>(file_size(folder / "a.png") + file_size(folder / "a.json"));
  EXPECT_NEAR(static_cast<double>(forecast.bytes), bytes, bytes / 4);
}

TEST(Exports, SurviveARequestAndLeaveTheEffectAsItIs) {
  const std::string scene = "[[emitter]]\nrate = 5\nlifetime = 1\n";
  const Effect plain = parse_scene(scene, "a.toml").effect.value();
  const Effect saved = parse_scene(scene + R"([[export]]
      file = "../out/a.png"
      frames = "2:"
      reverse = true
      size = "30x20"
      backdrop = "b.png"
      max_size = "1.5 MiB"
      padding = 0)",
                                   "a.toml")
                           .effect.value();
  EXPECT_EQ(signature_of(saved), signature_of(plain));
  EXPECT_EQ(digest_of(saved), digest_of(plain));

  const Request request = to_request(exports_of(saved).at(0), "fx");
  EXPECT_EQ(request.output, "fx/../out/a.png");
  EXPECT_EQ(request.max_size, 1'572'864U);
  test::Strings keys;
  for (const auto& [key, value] : written_keys(to_export(request, "fx"))) {
    const auto* const text = std::get_if<std::string>(&value.held);
    keys.push_back(text != nullptr ? key + "=" + *text : key);
  }
  EXPECT_THAT(keys, testing::ElementsAre("file=../out/a.png", "frames=2:", "reverse", "size",
                                         "backdrop=b.png", "max_size=1536KiB", "padding"));
}

TEST_F(Bake, AnExportEndsInAFileAnErrorOrNothing) {
  const auto state_of = [&](const std::string& name, double seconds, bool cancel) {
    Request request = request_for(name);
    request.duration = seconds;
    ExportJob job(effect, request);
    while (job.state() == ExportJob::State::running) {
      if (cancel && job.progress() > 0) job.cancel();
      usleep(1000);
    }
    return job.state();
  };
  EXPECT_EQ(state_of("a.gif", 1e5, true), ExportJob::State::cancelled);
  EXPECT_EQ(state_of("absent/a.gif", 1, false), ExportJob::State::failed);
  EXPECT_EQ(folder.names(), test::Strings{});
  EXPECT_EQ(state_of("a.gif", 0.1, false), ExportJob::State::done);
  EXPECT_EQ(folder.names(), test::Strings{"a.gif"});
}

}  // namespace
}  // namespace mote::bake
