// Bakes that are split into shards. tests/farm/run.sh gives them to the real schedulers.
#include <iomanip>
#include <map>

#include "support/command.hpp"
#include "support/fnv.hpp"

namespace mote::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

// Deaths, children, trails and an afterimage, with a step longer than the afterimage's interval. It
// has 12 frames.
constexpr const char* kScene = R"(
  step_rate = 20
  canvas = { size = [80, 48], duration = 0.5, fade = 0.2 }
  [[emitter]]
  name = "it's $(a) `b` {}"
  rate = 120
  lifetime = [0.03, 0.2]
  speed = [20, 120]
  spread = 180
  color = ["#ff8010c0", "#20ff4060"]
  trail = { length = 0.1 }
  spawn = [{ emitter = "glow" }]
  [[emitter]]
  name = "glow"
  lifetime = 0.1
  size = 9
  draw = "glow"
  blend = "add"
)";

class CliFarm : public Cli {
 protected:
  CliFarm() {
    folder.write("s.toml", kScene);
    create_directory(folder / "one");
  }

  static Strings render(const std::string& options) {
    return split("render s.toml --fps 24 " + options, ' ');
  }

  /// Runs the jobs in reverse order, so that none can depend on an earlier one.
  void run_jobs(const std::string& list) const {
    const Sandbox elsewhere;
    Strings jobs = split(list, '\n');
    std::reverse(jobs.begin(), jobs.end());
    for (const std::string& job : jobs) {
      const Outcome outcome = Subprocess(elsewhere, {"sh", "-c", job}).wait();
      EXPECT_EQ(outcome.status, 0) << job;
      EXPECT_EQ(outcome.err, "") << job;
    }
  }

  void expect_frames_of_one_run(const std::string& options = "") const {
    quietly(render(options + "-o one/%d.png"));
    for (int frame = 0; frame < 12; ++frame) {
      const std::string name = std::to_string(frame) + ".png";
      EXPECT_TRUE(folder.read(name) == folder.read("one/" + name)) << name << " " << options;
    }
  }

  /// Backdates the frames, runs the command, and returns the frames that were rewritten.
  template <class Run>
  Strings written_by(Run run) const {
    const fs::file_time_type old = last_write_time(folder / "s.toml") - std::chrono::hours(1);
    for (const std::string& name : folder.names()) {
      if (name.ends_with(".png")) last_write_time(folder / name, old);
    }
    run();
    Strings names = folder.names();
    std::erase_if(names, [&](const std::string& name) {
      return !name.ends_with(".png") || last_write_time(folder / name) == old;
    });
    return names;
  }
};

TEST_F(CliFarm, ShardsGiveTheFramesOfOneRunWithOrWithoutCheckpoints) {
  for (const std::string options :
       {"", "--transparent --seed 5 --size 50x40 ", "--loop --premultiplied ",
        "--set canvas.fade=1 --set step_rate=7 ", "--set step_rate=500 --set gravitation={} "}) {
    for (const std::string how : {"--shards 5", "--shards 99 --checkpoints --threads 2"}) {
      remove_all(folder / "w");
      const std::string jobs =
          quietly(joined(render(options + "-o %d.png --work w"), split(how, ' ')));
      EXPECT_EQ(split(jobs, '\n').size(), how == "--shards 5" ? 5U : 12U);
      EXPECT_EQ(written_by([&] { run_jobs(jobs); }).size(), 12U);
      expect_frames_of_one_run(options);
    }
  }
}

TEST_F(CliFarm, ShardsKeepBloomItsAfterimageAndALiquid) {
  const std::string sparks =
      R"(post = { bloom = { threshold = 0.4, radius = 12 }, tonemap = "aces" }
      emitter = { rate = 90, lifetime = 0.2, speed = 90, spread = 180, intensity = 4, blend = "add" })";
  const std::string water = R"(fluid = { spacing = 3, viscosity = 0.2, cohesion = 0.1 }
      bounds = { size = [70, 40], edge = "bounce" }
      [[emitter]]
      rate = 300
      speed = 90
      spread = 40
      gravity = [0, 500]
      size = 4
      draw = "liquid"
      color = ["#2060ff", "#20c0c0"])";
  for (const auto& [fade, keys] : {std::pair("1", sparks), {"0.2", sparks}, {"1", water}}) {
    SCOPED_TRACE(keys);
    folder.write("s.toml", std::string("canvas = { size = [80, 48], duration = 0.5, fade = ") +
                               fade + " }\n" + keys);
    for (const std::string how : {"--shards 3", "--shards 5 --checkpoints"}) {
      remove_all(folder / "w");
      const std::string jobs = quietly(render("-o %d.png --work w " + how));
      EXPECT_EQ(written_by([&] { run_jobs(jobs); }).size(), 12U);
      expect_frames_of_one_run();
    }
    EXPECT_FALSE(folder.read("10.png") == folder.read("11.png"));
  }
}

TEST_F(CliFarm, ShardsJoinIntoTheBytesOfOneRun) {
  for (const std::string output : {"a.mp4", "a.gif", "a.apng --premultiplied",
                                   "a.webm --transparent", "a.png --sheet --transparent"}) {
    remove_all(folder / "w");
    const std::string name = split(output, ' ')[0];
    const Strings bake = split("render s.toml --work w -o " + output, ' ');
    run_jobs(quietly(joined(bake, {"--shards", "2"})));
    const auto made = last_write_time(folder / "w/frame_000020.png");
    EXPECT_FALSE(exists(folder / name));
    quietly(bake);
    EXPECT_EQ(last_write_time(folder / "w/frame_000020.png"), made);
    quietly(split("render s.toml -o one/" + output, ' '));
    EXPECT_TRUE(folder.read(name) == folder.read("one/" + name)) << output;
  }
}

TEST_F(CliFarm, ARerunMakesOnlyWhatIsMissingDamagedOrForeign) {
  const std::string jobs = quietly(render("-o %d.png --work w --shards 2"));
  EXPECT_EQ(Subprocess(folder, {"sh", "-c", jobs}).wait().status, 0);  // the list is a script too
  EXPECT_EQ(written_by([&] { run_jobs(jobs); }), Strings{});

  remove(folder / "1.png");
  resize_file(folder / "4.png", 100);
  folder.write("5.png", folder.read("6.png"));
  quietly(render("-o %d.png --frames 9:10 --seed 2"));
  EXPECT_EQ(written_by([&] { run_jobs(jobs); }), (Strings{"1.png", "4.png", "5.png", "9.png"}));
  expect_frames_of_one_run();
}

// A checkpoint from another seed, with a forged receipt, changes exactly the frames that are
// rendered from it.
TEST_F(CliFarm, AShardStartsFromItsCheckpointAndNotFromTimeZero) {
  quietly(render("-o %d.png --work other --shards 2 --checkpoints --seed 2"));
  const std::string jobs = quietly(render("-o %d.png --work w --shards 2"));
  const std::string planted = folder.read("other/checkpoint_000006.bin");
  std::ostringstream receipt;
  receipt << "w/done/checkpoint_000006-" << std::hex << std::setfill('0') << std::setw(16)
          << fnv1a(folder.read("w/bake.txt") + planted);
  folder.write("w/checkpoint_000006.bin", planted);
  folder.write(receipt.str(), "");
  run_jobs(jobs);

  quietly(render("-o one/%d.png --frames :6"));
  quietly(render("-o one/%d.png --frames 6: --seed 2"));
  for (const std::string name : {"5.png", "6.png", "11.png"}) {
    EXPECT_TRUE(folder.read(name) == folder.read("one/" + name)) << name;
  }
}

TEST_F(CliFarm, ACheckpointThatIsDamagedOrForeignIsSkippedWithAWarning) {
  quietly(render("-o %d.png --work other --shards 3 --checkpoints --seed 2"));
  quietly(render("-o %d.png --work w --shards 3 --checkpoints"));
  const std::string sound = folder.read("w/checkpoint_000008.bin");
  for (const std::string& bytes : {folder.read("other/checkpoint_000008.bin"), sound.substr(0, 99),
                                   folder.read("w/checkpoint_000004.bin")}) {
    folder.write("w/checkpoint_000008.bin", bytes);
    remove(folder / "8.png");
    const Outcome outcome = mote(render("-o %d.png --work w --frames 8:"));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("checkpoint_000008.bin is damaged or from another bake"));
    quietly(render("-o %d.png --work w --frames :8"));
    expect_frames_of_one_run();
  }
  quietly(render("-o %d.png --work w --shards 3 --checkpoints"));
  EXPECT_TRUE(folder.read("w/checkpoint_000008.bin") == sound);
}

TEST_F(CliFarm, TheFolderOfAnotherBakeIsRefused) {
  const auto draw_image = [&](const char* seed) {
    quietly({"render", "s.toml", "-o", "image.png", "--time", "0.3", "--seed", seed});
  };
  for (const std::string key : {"sprite=image.png", "shape={type='image',file='image.png'}"}) {
    remove_all(folder / "w");
    const Strings bake = render("-o %d.png --work w --frames :1 --set emitter.0." + key);
    draw_image("1");
    quietly(bake);
    draw_image("2");
    expect_failure(1, bake, R"(w: holds another bake: it has "scene: )");
  }

  remove_all(folder / "w");
  quietly(render("-o %d.png --work w --shards 2"));
  const std::map<std::string, std::string> changes{
      {"--seed 2", R"("seed: 1" and this one "seed: 2")"},
      {"--size 40x24", R"("size: 80x48" and this one "size: 40x24")"},
      {"--set emitter.glow.size=8", R"("scene: )"},
      {"--set post.bloom.radius=9", R"("scene: )"},
      {"--transparent", R"("alpha: none")"},
      {"--loop", R"("loop: no")"}};
  for (const auto& [change, message] : changes) {
    expect_failure(1, render("-o %d.png --work w " + change), "another bake: it has " + message);
  }
  expect_failure(1, split("render s.toml -o a.gif --work w", ' '), R"("fps: 24")");
  expect_failure(1, render("-o %d.png --work ."), "has files but no bake.txt");
  expect_failure(1, render("-o %d.png --work s.toml"), "s.toml: cannot make the folder");
}

TEST_F(CliFarm, NamesAndSettingsStayTextInBothListsOfJobs) {
  const std::string odd = "-$(touch x) `touch y` 'a' \"b\" \\ {} *;#é";
  folder.write(odd, kScene);
  const std::string setting = "emitter.it's $(a) `b` {}.size=7";
  const Strings plan{"render",
                     "--output=" + odd + "%d.png",
                     "--work=" + odd + "w",
                     "--set=" + setting,
                     "--fps=4",
                     "--shards=2"};
  quietly({"render", "s.toml", "-o", "one/%d.png", "--set", setting, "--fps", "4"});

  run_jobs(quietly(joined(plan, {"./" + odd})));
  EXPECT_TRUE(folder.read(odd + "1.png") == folder.read("one/1.png"));
  const Strings after_jobs = folder.names();
  EXPECT_EQ(after_jobs.size(), 6U);

  remove(folder / (odd + "1.png"));
  const std::string script = quietly(joined(plan, {"--scheduler=slurm", "./" + odd}));
  EXPECT_THAT(script, HasSubstr("#SBATCH --array=0-1\n"));
  const auto run_task = [&](const std::string& id) {
    return Subprocess(folder, {"sh", "-c", script}, {{"SLURM_ARRAY_TASK_ID=" + id}}).wait().status;
  };
  EXPECT_EQ(run_task(""), 2);
  EXPECT_EQ(run_task("1"), 0);
  EXPECT_TRUE(folder.read(odd + "1.png") == folder.read("one/1.png"));
  EXPECT_EQ(folder.names(), after_jobs);
}

TEST_F(CliFarm, WrongUsageLeavesNoFolder) {
  expect_failure(2, render("-o %d.png --shards 2"), "--shards requires --work");
  expect_failure(2, render("-o %d.png --work w --checkpoints"), "requires --shards");
  expect_failure(2, render("-o %d.png --work w --shards 0"), "from 1 to 100000");
  expect_failure(2, render("-o %d.png --work w --shards 2 --scheduler pbs"), "parallel or slurm");
  expect_failure(2, render("-o a\nb%d.png --work w --shards 2"), "no name or setting may span");
  expect_failure(2, render("-o a.mp4 --work w --transparent"), "cannot be transparent");
  expect_failure(2, split("render s.toml -o a.png --work w", ' '), "a.png is one picture");
}

}  // namespace
}  // namespace mote::test
