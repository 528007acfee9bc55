// The child in these tests is this program again, with the argument --child.
#ifdef _WIN32

#include "platform/process.hpp"

#include <cstdio>
#include <system_error>

#include "platform/terminal.hpp"
#include "platform/windows/fixture.hpp"

namespace mote::platform {
namespace {

using Processes = InFolder;

constexpr int kChildStatus = 3;

std::filesystem::path self() { return find_program("mote_windows_tests").value(); }

/// Prints each argument in brackets, and then its input.
int run_child(const std::vector<std::string>& arguments) {
  std::string text;
  for (const std::string& argument : arguments) text += '[' + argument + ']';
  for (int letter = 0; (letter = std::getchar()) != EOF;) text += static_cast<char>(letter);
  write_standard_error("failed");
  return write_standard_output(text) ? kChildStatus : 0;
}

TEST_F(Processes, GetTheirArgumentsAndStreamsUnchanged) {
  std::vector<std::string> arguments{"--child"};
  std::string expected;
  for (const char* text : {"", "two words", "text=\"say \\\"hi\\\"\"", "C:\\folder\\", "\\\\\"",
                           "%PATH% & echo ^ | > x", "*", "tab\tline\n"}) {
    arguments.emplace_back(text);
    expected += '[' + arguments.back() + ']';
  }
  AtomicFile output(folder / "out", {});
  ChildProcess child(self(), arguments, output.descriptor());
  ASSERT_TRUE(child.write("input"));
  EXPECT_EQ(child.wait().code, kChildStatus);
  EXPECT_EQ(child.error_output(4), "fail");
  output.commit();
  EXPECT_EQ(read("out"), expected + "input");
}

TEST_F(Processes, CanBeKilled) {
  const AtomicFile output(folder / "out", {});
  ChildProcess spared(self(), {"--child", "spared"}, output.descriptor());
  ChildProcess killed(self(), {"--child", "marked"}, output.descriptor());
  kill_children_with_argument("marked");
  EXPECT_FALSE(killed.write("input"));
  EXPECT_NE(killed.wait().code, kChildStatus);
  EXPECT_EQ(spared.wait().code, kChildStatus);
}

TEST_F(Processes, ThatAreMissingAreReported) {
  EXPECT_FALSE(find_program("absent"));
  try {
    const ChildProcess child(folder / "absent.exe", {}, FileDescriptor());
    FAIL();
  } catch (const std::system_error& error) {
    EXPECT_EQ(error.code(), std::errc::no_such_file_or_directory);
  }
}

}  // namespace
}  // namespace mote::platform

int main(int argc, char** argv) {
  if (argc > 1 && argv[1] == std::string_view("--child")) {
    return mote::platform::run_child({argv + 2, argv + argc});
  }
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}

#endif
