// A file that is written under a temporary name and then renamed into place.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string_view>

#include "encode/descriptor.hpp"

namespace mote {

/// Failures throw std::system_error. Without commit(), the target stays as it was.
class StagedFile {
 public:
  explicit StagedFile(std::filesystem::path name);
  ~StagedFile();
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;

  void write(std::string_view bytes);
  void commit();
  /// Commits both files, or neither.
  void commit_with(StagedFile& other);
  [[noreturn]] void fail(int error) const;

  /// As the user gave it, for messages.
  [[nodiscard]] const std::filesystem::path& name() const { return name_; }
  /// Where the bytes go for now. Empty for a device or a pipe, which is written to directly.
  [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }
  [[nodiscard]] const Descriptor& descriptor() const { return descriptor_; }

 private:
  void create_temporary();
  void close();
  void rename();

  std::filesystem::path name_;
  std::filesystem::path target_;  // the name, with links followed
  std::filesystem::path temporary_;
  std::optional<mode_t> mode_;  // of the file that is being replaced
  Descriptor descriptor_;
};

}  // namespace mote
