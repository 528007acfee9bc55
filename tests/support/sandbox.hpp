// A scratch folder, and programs run in it with no shell.
#pragma once

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace mote::test {

using Strings = std::vector<std::string>;

inline std::string contents(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

class Sandbox {
 public:
  Sandbox() {
    std::string name = std::filesystem::temp_directory_path() / "mote-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
    path_ = name;
  }
  ~Sandbox() { std::filesystem::remove_all(path_); }
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

  void write(const std::string& name, const std::string& bytes) const {
    std::ofstream(path_ / name, std::ios::binary) << bytes;
  }
  std::string read(const std::string& name) const { return contents(path_ / name); }

  /// Sorted, and with the hidden ones.
  Strings names() const {
    Strings found;
    for (const auto& entry : std::filesystem::directory_iterator(path_)) {
      found.push_back(entry.path().filename());
    }
    std::sort(found.begin(), found.end());
    return found;
  }

 private:
  std::filesystem::path path_;
};

struct Outcome {
  int status = -1;  ///< -1 if it was killed.
  int signal = 0;
  std::string out;
  std::string err;
};

struct Launch {
  Strings environment{};  ///< Each NAME=VALUE.
  int out = -1;           ///< Descriptors to use instead of capturing the two streams.
  int err = -1;
};

class Subprocess {
 public:
  Subprocess(const Sandbox& folder, Strings words, Launch launch = {}) {
    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);
    const auto capture = [&](const char* name) { return creat((streams_ / name).c_str(), 0600); };

    process_ = fork();
    if (process_ < 0) throw std::runtime_error("cannot fork");
    if (process_ > 0) return;
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(launch.out >= 0 ? launch.out : capture("out"), STDOUT_FILENO);
    dup2(launch.err >= 0 ? launch.err : capture("err"), STDERR_FILENO);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) std::signal(signal, SIG_DFL);
    for (std::string& setting : launch.environment) putenv(setting.data());
    alarm(120);  // a hang fails its test and leaves no process behind
    if (chdir(folder.path().c_str()) == 0) execvp(argv[0], argv.data());
    _exit(127);
  }
  ~Subprocess() {
    if (process_ == 0) return;
    send(SIGKILL);
    waitpid(process_, nullptr, 0);
  }
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;

  void send(int signal) const { kill(process_, signal); }

  /// The most memory that it has held so far, in kB. 0 once it has ended.
  long peak_memory() const {
    const std::string status = contents("/proc/" + std::to_string(process_) + "/status");
    const std::size_t line = status.find("VmHWM:");
    return line == std::string::npos ? 0 : std::stol(status.substr(line + 6));
  }

  /// Whether `condition` came true while the program was still running.
  template <class Condition>
  bool runs_until(Condition condition) const {
    for (siginfo_t ended{}; ended.si_pid == 0; usleep(1000)) {
      if (condition()) return true;
      waitid(P_PID, static_cast<id_t>(process_), &ended, WEXITED | WNOHANG | WNOWAIT);
    }
    return false;
  }

  Outcome wait() {
    int status = 0;
    waitpid(process_, &status, 0);
    process_ = 0;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1,
            WIFSIGNALED(status) ? WTERMSIG(status) : 0, streams_.read("out"), streams_.read("err")};
  }

 private:
  Sandbox streams_;
  pid_t process_ = 0;
};

}  // namespace mote::test
