#include <gmock/gmock.h>
#include <sys/stat.h>

#include "platform/atomic_file.hpp"
#include "platform/files.hpp"
#include "support/sandbox.hpp"

namespace mote::test {
namespace {

namespace fs = std::filesystem;
using platform::AtomicFile;
using platform::write_file;
using testing::ElementsAre;
using testing::StartsWith;
using testing::ThrowsMessage;

TEST(AtomicFile, ReplacesTheOldFileOnlyWhenCommitted) {
  const Sandbox folder;
  folder.write("a", "old");
  AtomicFile file(folder / "a", {});
  file.write("new ");
  file.write("text");
  EXPECT_EQ(folder.read("a"), "old");
  file.commit();
  EXPECT_EQ(folder.read("a"), "new text");
  EXPECT_THAT(folder.names(), ElementsAre("a"));
}

TEST(AtomicFile, LeavesNothingIfAbandoned) {
  const Sandbox folder;
  folder.write("a", "old");
  AtomicFile(folder / "a", {}).write("new");
  AtomicFile(folder / "b", {}).write("new");
  EXPECT_EQ(folder.read("a"), "old");
  EXPECT_THAT(folder.names(), ElementsAre("a"));
}

TEST(AtomicFile, KeepsAnOldModeAndFollowsTheUmaskForANewOne) {
  const Sandbox folder;
  folder.write("old", "");
  fs::permissions(folder / "old", fs::perms{0751});
  const mode_t mask = umask(027);
  write_file(folder / "old", "text", {});
  write_file(folder / "new", "text", {});
  umask(mask);
  EXPECT_EQ(fs::status(folder / "old").permissions(), fs::perms{0751});
  EXPECT_EQ(fs::status(folder / "new").permissions(), fs::perms{0640});
}

TEST(AtomicFile, WritesThroughLinksEvenToAFileThatIsNotThere) {
  const Sandbox folder;
  fs::create_directory(folder / "sub");
  fs::create_symlink("sub/second", folder / "first");
  fs::create_symlink("real", folder / "sub/second");
  for (const char* text : {"made", "replaced"}) {
    write_file(folder / "first", text, {});
    EXPECT_EQ(folder.read("sub/real"), text);
    EXPECT_TRUE(fs::is_symlink(folder / "first") && fs::is_symlink(folder / "sub/second"));
  }
}

TEST(AtomicFile, TakesTheLongestName) {
  const Sandbox folder;
  const std::string name(255, 'n');
  write_file(folder / name, "text", {});
  EXPECT_EQ(folder.read(name), "text");
}

TEST(AtomicFile, RefusesAtOnceWhatItCannotWrite) {
  const Sandbox folder;
  folder.write("locked", "old");
  fs::permissions(folder / "locked", fs::perms{0444});
  fs::create_directory(folder / "folder");
  fs::create_symlink("loop", folder / "loop");
  for (const std::string& name :
       Strings{"locked", "folder", "loop", "absent/a", "locked/a", std::string(256, 'n')}) {
    EXPECT_THAT([&] { AtomicFile file(folder / name, {}); },
                ThrowsMessage<std::runtime_error>(StartsWith((folder / name).string() + ": ")));
  }
  EXPECT_THAT(folder.names(), ElementsAre("folder", "locked", "loop"));
}

TEST(AtomicFile, WritesIntoAPipeAndLeavesItAPipe) {
  const Sandbox folder;
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  const int reader = open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
  write_file(folder / "pipe", "text", {});
  char got[8] = {};
  EXPECT_EQ(read(reader, got, sizeof got), 4);
  close(reader);
  EXPECT_STREQ(got, "text");
  EXPECT_TRUE(fs::is_fifo(folder / "pipe"));
}

TEST(AtomicFile, AppendsToAFileThatIsNamedByItsDescriptor) {
  const Sandbox folder;
  folder.write("log", "old ");
  const int log = open((folder / "log").c_str(), O_WRONLY | O_APPEND);
  write_file(fs::path("/dev/fd") / std::to_string(log), "new", {});
  close(log);
  EXPECT_EQ(folder.read("log"), "old new");
}

TEST(AtomicFile, CannotBeCommittedAfterAFailedWrite) {
  AtomicFile file("/dev/full", {});
  EXPECT_THAT([&] { file.write("text"); },
              ThrowsMessage<std::runtime_error>(testing::HasSubstr("No space left")));
  EXPECT_THROW(file.commit(), std::runtime_error);
}

}  // namespace
}  // namespace mote::test
