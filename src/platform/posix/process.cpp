#ifndef _WIN32

#include "platform/process.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

#include "platform/native.hpp"

#ifdef __APPLE__
#include <crt_externs.h>
#include <mach-o/dyld.h>
#define environ (*_NSGetEnviron())
#endif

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

/// Files in /proc have no size, so they are read to their end.
std::string read_process_file(pid_t process, const char* name) {
  std::ostringstream text;
  text << std::ifstream(fs::path("/proc") / std::to_string(process) / name).rdbuf();
  return text.str();
}

std::vector<pid_t> children_of(pid_t parent) {
  const std::string line = "\nPPid:\t" + std::to_string(parent) + '\n';
  std::vector<pid_t> children;
  std::error_code error;
  for (fs::directory_iterator entry("/proc", error), end; entry != end; entry.increment(error)) {
    const auto process = static_cast<pid_t>(std::strtol(entry->path().filename().c_str(), {}, 10));
    if (process > 0 && read_process_file(process, "status").find(line) != std::string::npos) {
      children.push_back(process);
    }
  }
  return children;
}

/// A program on PATH may be a script that starts the real one.
void kill_with_descendants(pid_t process) {
  ::kill(process, SIGSTOP);  // so that it starts no more
  for (const pid_t child : children_of(process)) kill_with_descendants(child);
  ::kill(process, SIGKILL);
}

}  // namespace

unsigned native::process_id() { return static_cast<unsigned>(::getpid()); }

void kill_children_with_argument(std::string_view text) {
  for (const pid_t child : children_of(::getpid())) {
    if (read_process_file(child, "cmdline").find(text) != std::string::npos) {
      kill_with_descendants(child);
    }
  }
}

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
#ifdef __APPLE__
  char self[4096];
  std::uint32_t size = sizeof self;
  if (::_NSGetExecutablePath(self, &size) != 0) return name;
  return fs::canonical(self, error).parent_path() / name;
#else
  return fs::read_symlink("/proc/self/exe", error).parent_path() / name;
#endif
}

void replace_process(const fs::path& program, std::vector<std::string> arguments) {
  const std::vector<char*> argv = make_argv(program, arguments);
  ::execvp(argv[0], argv.data());
  fail_to_start(program, errno);
}

ChildProcess::ChildProcess(const fs::path& program, std::vector<std::string> arguments,
                           const FileDescriptor& output) {
  Pipe pipe;
  if (!errors_ || !pipe.write_end) fail_to_start(program, errno);
  input_ = std::move(pipe.write_end);

  const std::vector<char*> argv = make_argv(program, arguments);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, pipe.read_end.number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors_.number(), STDERR_FILENO);
  const int error = ::posix_spawn(&id_, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail_to_start(program, error);
}

ChildProcess::~ChildProcess() {
  if (id_ == 0) return;
  kill_with_descendants(id_);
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

}  // namespace mote::platform

#endif
