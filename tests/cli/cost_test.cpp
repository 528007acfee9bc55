// Small scenes that could take minutes or gigabytes, and the warnings at the end of a run.

#include "support/command.hpp"

namespace mote::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Cost : public Cli {};

TEST_F(Cost, ALoopThatWouldTakeHoursToSettleIsRefusedWithoutRunningIt) {
  folder.write("a.toml", "[[emitter]]\nname = 'mist'\nrate = 10\nlifetime = 100000");
  expect_failure(1, {"render", "a.toml", "--loop", "-o", "a.gif"}, "\"mist\" live or wait");
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__clang__)  // a sanitizer reserves terabytes
TEST_F(Cost, MemoryIsReservedForTheParticlesOfTheRunAlone) {
  for (const char* scene :
       {"rate = 1000\nlifetime = 99999", "rate = 1000\ncapacity = 1e8",
        "rate = 1\nlifetime = 9999\nspawn = { on = 'alive', emitter = 'b', rate = 1 }\n"
        "[[emitter]]\nname = 'b'\nlifetime = 9000"}) {
    folder.write("a.toml", std::string("[[emitter]]\n") + scene);
    for (const Strings& words :
         {Strings{"render", "a.toml", "-o", "a.png"}, Strings{"simulate", "a.toml", "--stats"}}) {
      const Strings limited{"prlimit", "--as=500000000", MOTE_BINARY};
      const Outcome outcome =
          Subprocess(folder, joined(joined(limited, words), {"--threads", "1"})).wait();
      EXPECT_EQ(outcome.status, 0) << scene;
      EXPECT_EQ(outcome.err, "") << scene;
    }
  }
}

TEST_F(Cost, TheMostExportsOfTheMostVariantsAreCheckedInLittleMemory) {
  quietly({"render", "fire", "--size", "8x8", "--time", "0", "-o", "back.png"});
  std::string scene = "params.p = 1\nemitter = { burst = 1, size = '$p' }\n";
  for (int n = 0; n < 64; ++n) scene += "variant.v" + std::to_string(n) + ".p = 2\n";
  for (int n = 0; n < 256; ++n) {
    scene += "[[export]]\nvariant = 'all'\nbackdrop = 'back.png'\nduration = 1000\n";
    scene += "file = '" + std::to_string(n) + "-{variant}-%d.png'\n";
  }
  folder.write("a.toml", scene);
  const Outcome outcome =
      Subprocess(folder, {"prlimit", "--as=500000000", MOTE_BINARY, "check", "a.toml"}).wait();
  EXPECT_EQ(outcome.out, "a.toml: ok\n") << outcome.err;
}
#endif

TEST_F(Cost, ALateStillHasTheAfterimageOfTheWholeAnimation) {
  folder.write("a.toml",
               "canvas = { size = [32, 32], fade = 0.3 }\n[[emitter]]\nrate = 100\nlifetime = 1\n"
               "speed = 20\nspread = 180\nblend = 'add'\ncolor = '#a73'");
  quietly({"render", "a.toml", "-o", "f%d.png", "--fps", "2", "--duration", "20.5"});
  quietly({"render", "a.toml", "-o", "still.png", "--time", "20"});
  EXPECT_TRUE(folder.read("still.png") == folder.read("f40.png"));
}

TEST_F(Cost, AnEndlessChainOfSpawnsIsNotBlamedOnTheCapacity) {
  folder.write("a.toml", R"(bounds.size = [100, 100]
    emitter = { name = "a", burst = 1, lifetime = 1, speed = 200, spawn = { emitter = "a" } })");
  const Outcome outcome = mote({"simulate", "a.toml", "--time", "1", "--stats"});
  EXPECT_THAT(outcome.err, HasSubstr("(1 in \"a\") to end a chain of spawns"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("capacity")));
}

TEST_F(Cost, FramesLeftFromALongerAnimationGetAWarning) {
  const Strings render{"render", "fire", "--size", "8x8", "-o", "f%02d.png", "--fps", "10"};
  quietly(joined(render, {"--duration", "1"}));
  quietly(joined(render, {"--duration", "1", "--frames", "0:2"}));
  EXPECT_THAT(mote(joined(render, {"--duration", "0.4"})).err,
              HasSubstr("6 files, from f04.png to f09.png, are left from an earlier"));
}

TEST_F(Cost, ATerminatedBakeLeavesNoHungEncoder) {
  folder.write("ffmpeg", "#!/bin/sh\nsleep 100 &\necho $$ $! >starting\nmv starting ids\nwait\n");
  std::filesystem::permissions(folder / "ffmpeg", std::filesystem::perms::owner_all);
  Subprocess bake = start({"render", "fire", "-o", "a.mp4"},
                          {{"PATH=" + folder.path().string() + ":/usr/bin:/bin"}});
  ASSERT_TRUE(bake.runs_until([&] { return exists(folder / "ids"); }));
  bake.send(SIGTERM);
  EXPECT_EQ(bake.wait().signal, SIGTERM);
  EXPECT_EQ(folder.names(), (Strings{"ffmpeg", "ids"}));
  for (const std::string& id : split(split(folder.read("ids"), '\n').at(0), ' ')) {
    // A process that has been killed has no command line, even before it is reaped.
    const auto is_running = [&] { return !contents("/proc/" + id + "/cmdline").empty(); };
    for (int wait = 0; wait < 60'000 && is_running(); ++wait) usleep(1000);
    EXPECT_FALSE(is_running());
  }
}

}  // namespace
}  // namespace mote::test
