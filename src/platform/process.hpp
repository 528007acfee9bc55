// Running other programs. No shell is involved.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/file_descriptor.hpp"

namespace mote::platform {

/// Searches PATH for an executable file. On Windows that is NAME.exe, and the folder of the running
/// program comes first.
std::optional<std::filesystem::path> find_program(std::string_view name);

/// The path of a program that is installed next to the running one. If the running program's
/// location is unknown, this is the bare name, which replace_process() looks up on PATH.
std::filesystem::path sibling_program(std::string_view name);

/// Replaces the running process with `program`. Throws std::system_error if it cannot be started.
[[noreturn]] void replace_process(const std::filesystem::path& program,
                                  std::vector<std::string> arguments);

/// Kills the children of this process that have `text` in an argument, and their descendants.
void kill_children_with_argument(std::string_view text);

struct ExitStatus {
  int code = 0;
  int signal = 0;  ///< The signal that killed the process, or 0.

  [[nodiscard]] bool success() const { return code == 0 && signal == 0; }
};

/// A child process that reads from a pipe. Destruction kills it, and its descendants, if it is
/// still running.
class ChildProcess {
 public:
  /// `output` becomes the child's standard output. Throws std::system_error if it cannot start.
  ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
               const FileDescriptor& output);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  /// Writes to the child's standard input. Returns false if the child has closed it.
  [[nodiscard]] bool write(std::string_view bytes) const { return input_.write(bytes); }

  /// Closes the child's standard input and waits for it to exit. Call it at most once.
  ExitStatus wait();

  /// The start of what the child wrote to its standard error. Call it after wait().
  [[nodiscard]] std::string error_output(std::size_t max_bytes) const;

 private:
  // A file, because a second pipe could fill up while the first is being written.
  FileDescriptor errors_ = open_anonymous_file();
  FileDescriptor input_;
#ifdef _WIN32
  FileDescriptor process_;
  FileDescriptor job_;
#else
  int id_ = 0;
#endif
};

}  // namespace mote::platform
