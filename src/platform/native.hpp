// What the portable files of this module need of the system. posix/ and windows/ each define it.
// Calls that fail return false, or a closed descriptor, and leave the cause in last_error().
#pragma once

#include <filesystem>
#include <optional>
#include <system_error>

#include "platform/file_descriptor.hpp"

namespace mote::platform::native {

unsigned process_id();

/// What an output's name refers to.
struct Target {
  std::error_code error;  ///< Why it cannot be written.
  /// The name with links followed. Empty for a device, a pipe or an open descriptor.
  std::filesystem::path file;
  std::optional<unsigned> mode;  ///< That of an existing file, on a system that has modes.
};

Target inspect_target(const std::filesystem::path& name);

/// Whether this is a device or a pipe.
bool is_device(const std::filesystem::path& name);
FileDescriptor open_device(const std::filesystem::path& name);

/// Fails with std::errc::file_exists if the name is taken. Other programs may open the new file.
FileDescriptor create_new_file(const std::filesystem::path& name, bool owner_only);

void set_mode(const FileDescriptor& file, unsigned mode);

/// Renames a file, and replaces any that has the new name.
bool replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// Makes a file reachable by a new name. It keeps its old name too, where the system allows.
bool keep_as(const std::filesystem::path& file, const std::filesystem::path& name);

/// Calls `handler` on each interrupt that the process was not started to ignore. On POSIX it runs
/// as a signal handler, and on Windows on a thread of its own.
void catch_interrupts(void (*handler)(int signal));

}  // namespace mote::platform::native
