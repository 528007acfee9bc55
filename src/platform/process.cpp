#include "platform/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdlib>
#include <sstream>
#include <system_error>

namespace mote::platform {
namespace {

namespace fs = std::filesystem;

/// Inserts the program as the first argument. The result points into `arguments`.
std::vector<char*> make_argv(const fs::path& program, std::vector<std::string>& arguments) {
  arguments.insert(arguments.begin(), program);
  std::vector<char*> argv(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();
  return argv;
}

[[noreturn]] void fail_to_start(const fs::path& program, int error) {
  throw std::system_error(error, std::generic_category(), "cannot run " + program.string());
}

}  // namespace

std::optional<fs::path> find_program(std::string_view name) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    fs::path program = fs::path(folder) / name;
    std::error_code error;
    if (is_regular_file(program, error) && ::access(program.c_str(), X_OK) == 0) return program;
  }
  return std::nullopt;
}

fs::path sibling_program(std::string_view name) {
  std::error_code error;
  return fs::read_symlink("/proc/self/exe", error).parent_path() / name;
}

void replace_process(const fs::path& program, std::vector<std::string> arguments) {
  const std::vector<char*> argv = make_argv(program, arguments);
  ::execvp(argv[0], argv.data());
  fail_to_start(program, errno);
}

ChildProcess::ChildProcess(const fs::path& program, std::vector<std::string> arguments,
                           const FileDescriptor& output) {
  int ends[2];
  if (!errors_ || ::pipe2(ends, O_CLOEXEC) != 0) fail_to_start(program, errno);
  const FileDescriptor read_end(ends[0]);
  input_ = FileDescriptor(ends[1]);

  const std::vector<char*> argv = make_argv(program, arguments);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, read_end.number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ::fileno(errors_.get()), STDERR_FILENO);
  const int error = ::posix_spawn(&id_, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail_to_start(program, error);
}

ChildProcess::~ChildProcess() {
  if (id_ == 0) return;
  ::kill(id_, SIGKILL);
  wait();
}

ExitStatus ChildProcess::wait() {
  input_.close();
  int status = 0;
  while (::waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  id_ = 0;
  if (WIFSIGNALED(status)) return {.signal = WTERMSIG(status)};
  return {.code = WEXITSTATUS(status)};
}

std::string ChildProcess::error_output(std::size_t max_bytes) const {
  std::string text(max_bytes, '\0');
  std::rewind(errors_.get());
  text.resize(std::fread(text.data(), 1, text.size(), errors_.get()));
  return text;
}

}  // namespace mote::platform
