#include "platform/output_folders.hpp"

#include <gtest/gtest.h>

#include "support/sandbox.hpp"

namespace mote::test {
namespace {

TEST(OutputFolders, KeepOnlyThoseThatWereThereOrGotAFile) {
  const Sandbox folder;
  create_directory(folder / "old");
  {
    platform::OutputFolders folders;
    folders.create_for("a.gif");
    folders.create_for(folder / "old/unused/deeper/a.gif");
    folders.create_for(folder / "passed/../used/a.gif");
    EXPECT_TRUE(is_directory(folder / "old/unused/deeper"));
    folder.write("passed/../used/a.gif", "");
  }
  EXPECT_EQ(folder.names(), (Strings{"old", "used"}));
  EXPECT_FALSE(exists(folder / "old/unused"));
}

}  // namespace
}  // namespace mote::test
