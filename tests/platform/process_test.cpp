#include "platform/process.hpp"

#include <gtest/gtest.h>

#include <csignal>
#include <system_error>

#include "platform/atomic_file.hpp"
#include "support/sandbox.hpp"

namespace mote::platform {
namespace {

TEST(ChildProcess, ConnectsItsThreeStreamsAndReportsHowItEnded) {
  const test::Sandbox folder;
  const std::filesystem::path shell = find_program("sh").value();
  AtomicFile output(folder / "out", {});
  ChildProcess child(shell, {"-c", "cat; echo failed >&2; exit 3"}, output.descriptor());
  ASSERT_TRUE(child.write("text"));
  EXPECT_EQ(child.wait().code, 3);
  EXPECT_EQ(child.error_output(4), "fail");
  EXPECT_EQ(ChildProcess(shell, {"-c", "kill -9 $$"}, output.descriptor()).wait().signal, SIGKILL);
  EXPECT_THROW(ChildProcess(folder / "absent", {}, output.descriptor()), std::system_error);
  output.commit();
  EXPECT_EQ(folder.read("out"), "text");
}

}  // namespace
}  // namespace mote::platform
