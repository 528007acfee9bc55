#include "encode/ffmpeg.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <stdexcept>
#include <system_error>

namespace mote {
namespace {

/// Empty if there is none.
std::string find_on_path(const char* name) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    const auto program = std::filesystem::path(folder) / name;
    std::error_code error;
    if (is_regular_file(program, error) && ::access(program.c_str(), X_OK) == 0) return program;
  }
  return {};
}

}  // namespace

Ffmpeg::Ffmpeg(std::string subject)
    : subject_(std::move(subject)), program_(find_on_path("ffmpeg")) {
  if (program_.empty()) {
    throw std::runtime_error(subject_ +
                             ": video needs the ffmpeg program, which is not on PATH; install it, "
                             "or write .webp, .apng, .gif or numbered .png frames");
  }
}

Ffmpeg::~Ffmpeg() {
  if (process_ == 0) return;
  ::kill(process_, SIGKILL);
  wait();
}

void Ffmpeg::start(std::vector<std::string> arguments, const Descriptor& output) {
  std::vector<char*> argv{program_.data()};
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  log_.reset(std::tmpfile());  // a second pipe could fill up while the first is being written
  int ends[2];
  if (!log_ || ::pipe2(ends, O_CLOEXEC) != 0) fail_to_start(errno);
  const Descriptor its_end(ends[0]);
  input_ = Descriptor(ends[1]);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, its_end.number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ::fileno(log_.get()), STDERR_FILENO);
  pid_t process = 0;
  const int error = ::posix_spawn(&process, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail_to_start(error);
  process_ = process;
}

void Ffmpeg::feed(std::string_view bytes) {
  if (!input_.write(bytes)) fail(wait());
}

void Ffmpeg::finish() {
  if (const int status = wait(); status != 0) fail(status);
}

int Ffmpeg::wait() {
  input_.close();
  int status = 0;
  while (::waitpid(process_, &status, 0) < 0 && errno == EINTR) {
  }
  process_ = 0;
  return status;
}

void Ffmpeg::fail_to_start(int error) const {
  throw std::system_error(error, std::generic_category(), subject_ + ": cannot run " + program_);
}

void Ffmpeg::fail(int status) const {
  const std::string fate = WIFSIGNALED(status)
                               ? "was killed by signal " + std::to_string(WTERMSIG(status))
                               : "gave up, with status " + std::to_string(WEXITSTATUS(status));
  std::string said(1000, '\0');
  std::rewind(log_.get());
  said.resize(std::fread(said.data(), 1, said.size(), log_.get()));
  said.erase(said.find_last_not_of(" \r\n") + 1);
  throw std::runtime_error(subject_ + ": ffmpeg " + fate + (said.empty() ? "" : ": " + said));
}

}  // namespace mote
