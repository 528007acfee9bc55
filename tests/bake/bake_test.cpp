// Bakes through the library. tests/cli covers the same through `mote render`.
#include "bake/bake.hpp"

#include <gmock/gmock.h>

#include "bake/export_job.hpp"
#include "bake/resumable_bake.hpp"
#include "base/error.hpp"
#include "encode/formats.hpp"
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
