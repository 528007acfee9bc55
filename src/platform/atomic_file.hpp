// Atomic file replacement: write under a temporary name, then rename into place. Every file that
// mote writes goes through this class.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>

#include "platform/file_descriptor.hpp"

namespace mote::platform {

/// The start of the name of every temporary file of this process.
std::string temporary_file_prefix();

/// The files that a run has read, which none of its outputs may replace.
using Inputs = std::span<const std::filesystem::path>;

/// Throws std::invalid_argument if `output` is the same file as an input, whatever the spelling and
/// through any link.
void check_not_input(const std::filesystem::path& output, Inputs inputs);

/// Whether the output is a device, a pipe or an open descriptor, which has no temporary file.
bool is_written_directly(const std::filesystem::path& output);

/// Failures throw std::system_error. Without commit(), the target is left unchanged.
class AtomicFile {
 public:
  /// Calls check_not_input() first.
  AtomicFile(std::filesystem::path name, Inputs inputs);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);
  void commit();
  /// Commits both files, or neither.
  void commit_with(AtomicFile& other);
  [[noreturn]] void fail(std::error_code error) const;

  /// The bytes in the temporary file so far, until commit(). 0 for a device or a pipe.
  [[nodiscard]] std::uint64_t size() const;

  /// The name as the user gave it, for messages.
  [[nodiscard]] const std::filesystem::path& name() const { return name_; }
  /// The temporary file. Empty for a device or a pipe, which is written directly.
  [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }
  [[nodiscard]] const FileDescriptor& descriptor() const { return descriptor_; }

 private:
  void close();
  void rename();

  std::filesystem::path name_;
  std::filesystem::path target_;  // the name, with links followed
  std::filesystem::path temporary_;
  std::optional<unsigned> mode_;  // of the file that is being replaced
  FileDescriptor descriptor_;
};

}  // namespace mote::platform
