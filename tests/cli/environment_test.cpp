// How the program handles failing disks, pipes and encoders, signals and terminals.
#include "support/command.hpp"

namespace mote::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class CliEnvironment : public Cli {
 protected:
  /// A PATH on which ffmpeg is that script.
  Launch with_ffmpeg(const std::string& script) const {
    tools_.write("ffmpeg", "#!/bin/sh\n" + script + "\n");
    std::filesystem::permissions(tools_ / "ffmpeg", std::filesystem::perms::owner_all);
    return {{"PATH=" + tools_.path().string() + ":/usr/bin:/bin"}};
  }

 private:
  Sandbox tools_;
};

// The million-second runs end only through the failure that is being tested.

TEST_F(CliEnvironment, AnUnwritableOutputFailsBeforeTheWork) {
  expect_failure(1, {"render", "fireworks", "--time", "1e6", "-o", "no/a.png"},
                 "no/a.png: cannot write: No such file");
  expect_failure(1, {"simulate", "fireworks", "--time", "1e6", "-o", "."},
                 ".: cannot write: Is a directory");
}

TEST_F(CliEnvironment, AFullStandardOutputIsAnError) {
  const int full = open("/dev/full", O_WRONLY);
  for (const char* line : {"list", "--help", "check fireworks", "simulate fireworks --stats"}) {
    expect_failure(1, split(line, ' '), "standard output: cannot write: No space", {.out = full});
  }
  close(full);
}

TEST_F(CliEnvironment, AnInvalidRequestFailsBeforeThePrewarm) {
  folder.write("slow.toml",
               "[[emitter]]\nrate = 1e6\nlifetime = 4\ncapacity = 4000000\nprewarm = 600\n");
  const auto said = [&](const char* options) {
    const Strings words{"prlimit", "--cpu=2", MOTE_BINARY, "render", "slow.toml"};
    return Subprocess(folder, joined(words, split(options, ' '))).wait().err;
  };
  EXPECT_THAT(said("-o no/a.gif"), HasSubstr("cannot write"));
  EXPECT_THAT(said("-o a.gif --time 1"), HasSubstr("--time"));
  EXPECT_THAT(said("-o a.gif --size 99999x1"), HasSubstr("--size"));
  EXPECT_THAT(said("-o a.webp --size 16384x1"), HasSubstr("16383"));
  EXPECT_THAT(said("-o a.png --sheet"), HasSubstr("too large"));
  EXPECT_THAT(folder.names(), ElementsAre("slow.toml"));
}

TEST_F(CliEnvironment, AWriteThatFailsHalfWayKeepsTheOldFile) {
  for (const char* options : {"-o a.gif", "-o a.apng", "-o a.webp", "-o a.mp4", "-o a.webm",
                              "--sheet -o a.png", "--frames 100: -o a%d.png"}) {
    SCOPED_TRACE(options);
    const Strings words = joined({"prlimit", "--fsize=2000", MOTE_BINARY, "render", "fireworks",
                                  "--size", "160x90", "--duration", "2"},
                                 split(options, ' '));
    const std::string name = words.back() == "a%d.png" ? "a100.png" : words.back();
    folder.write(name, "old");
    const Outcome outcome = Subprocess(folder, words).wait();
    EXPECT_EQ(outcome.status, 1);
    const bool video = name == "a.mp4" || name == "a.webm";
    EXPECT_THAT(outcome.err, HasSubstr(name + (video ? ": ffmpeg" : ": cannot write: File too")));
    EXPECT_THAT(outcome.err, HasSubstr("File too large"));
    EXPECT_EQ(folder.read(name), "old");
    EXPECT_THAT(folder.names(), ElementsAre(name));
    std::filesystem::remove(folder / name);
  }
}

TEST_F(CliEnvironment, AClosedPipeEndsItQuietly) {
  int ends[2];
  ASSERT_EQ(pipe(ends), 0);
  close(ends[0]);
  const Outcome outcome = mote({"simulate", "fireworks"}, {.out = ends[1]});
  close(ends[1]);
  EXPECT_EQ(outcome.signal, SIGPIPE);
  EXPECT_EQ(outcome.err, "");
}

TEST_F(CliEnvironment, AMissingOrDyingFfmpegIsExplained) {
  for (const std::string& name : Strings{"a.mp4", "a.webm"}) {
    const Strings words{"render", "fireworks", "-o", name, "--duration", "0.1"};
    expect_failure(1, words, name + ": video needs the ffmpeg program", {{"PATH=/absent"}});
    expect_failure(1, words, "status 3: no codec", with_ffmpeg("echo no codec >&2; exit 3"));
    expect_failure(1, words, "status 4", with_ffmpeg("cat >/dev/null; exit 4"));
    expect_failure(1, words, "signal 9", with_ffmpeg("kill -9 $$"));
    expect_failure(1, words, "ffmpeg gave up", with_ffmpeg("exit 0"));
    expect_failure(1, words, "wrote nothing", with_ffmpeg("cat >/dev/null"));
  }
}

TEST_F(CliEnvironment, ASignalLeavesWhatWasThere) {
  const std::pair<const char*, int> cases[] = {
      {"render fireworks --time 1e6 -o a.png", SIGINT},
      {"render fireworks --time 1e6 --set canvas.fade=1 -o a.png", SIGHUP},
      {"render fireworks --duration 1e6 -o a.gif", SIGTERM},
      {"render fireworks --duration 1e6 -o a.mp4", SIGINT},
      {"render fireworks --duration 1e6 --size 160x90 -o a.webm", SIGTERM},
      {"render fireworks --duration 1e6 -o a.apng", SIGINT},
      {"render fireworks --duration 1e6 -o a.webp", SIGINT},
      {"simulate fireworks --time 1e6 -o a.csv", SIGINT},
  };
  for (const auto& [line, signal] : cases) {
    SCOPED_TRACE(line);
    const Strings words = split(line, ' ');
    folder.write(words.back(), "old");
    Subprocess running = start(words);
    ASSERT_TRUE(running.runs_until([&] {
      const Strings names = folder.names();  // the temporary file's dot sorts it first
      return names.size() == 2 && (words[2] == "--time" || !folder.read(names[0]).empty());
    }));
    running.send(signal);
    const Outcome outcome = running.wait();
    EXPECT_EQ(outcome.signal, signal);
    EXPECT_EQ(outcome.err, "mote: interrupted; no unfinished file was kept\n");
    EXPECT_EQ(folder.read(words.back()), "old");
    EXPECT_THAT(folder.names(), ElementsAre(words.back()));
    std::filesystem::remove(folder / words.back());
  }
}

TEST_F(CliEnvironment, ASignalLeavesBothFilesOfASheet) {
  folder.write("a.png", "old");
  folder.write("a.json", "old");
  Subprocess running = start(
      split("render fireworks --sheet --duration 1e6 --frames 9999999:10000000 -o a.png", ' '));
  ASSERT_TRUE(running.runs_until([&] { return folder.names().size() == 4; }));
  running.send(SIGINT);
  EXPECT_EQ(running.wait().signal, SIGINT);
  EXPECT_THAT(folder.names(), ElementsAre("a.json", "a.png"));
  EXPECT_EQ(folder.read("a.png") + folder.read("a.json"), "oldold");
}

TEST_F(CliEnvironment, ASignalLeavesOnlyWholeNumberedFrames) {
  Subprocess running = start(split("render fireworks --duration 1e6 --threads 4 -o %d.png", ' '));
  ASSERT_TRUE(running.runs_until([&] { return exists(folder / "2.png"); }));
  running.send(SIGINT);
  EXPECT_EQ(running.wait().signal, SIGINT);
  for (std::size_t n = 0; n < folder.names().size(); ++n) {
    EXPECT_THAT(folder.read(std::to_string(n) + ".png"), testing::EndsWith("IEND\xae\x42\x60\x82"));
  }
}

TEST_F(CliEnvironment, ATerminalGetsAProgressBarThatIsWipedAtTheEnd) {
  const int screen = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
  ASSERT_TRUE(screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0);
  const int terminal = open(ptsname(screen), O_WRONLY | O_NOCTTY);
  std::string shown;
  const auto shows = [&](const char* text) {
    for (char letter = 0; read(screen, &letter, 1) == 1;) shown += letter;
    return shown.find(text) != std::string::npos;
  };

  Subprocess running = start({"render", "fireworks", "--time", "1e6", "-o", "a.png"},
                             {.environment = {"TERM=xterm"}, .err = terminal});
  EXPECT_TRUE(running.runs_until([&] { return shows("\rrendering   0% [..."); }));
  running.send(SIGINT);
  running.wait();
  EXPECT_TRUE(shows("\r\x1b[K"));
  close(terminal);
  close(screen);
}

}  // namespace
}  // namespace mote::test
