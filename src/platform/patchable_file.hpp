// An atomic file whose header is rewritten at the end, when the length of the body is known.
#pragma once

#include "platform/atomic_file.hpp"

namespace mote::platform {

/// Pipes and devices cannot seek, so their bytes are spooled to an anonymous file until
/// patch_header().
class PatchableFile {
 public:
  PatchableFile(std::filesystem::path name, Inputs inputs);

  void write(std::string_view bytes);
  /// Overwrites the start of the file. Only commit() may follow.
  void patch_header(std::string_view header);
  void commit() { file_.commit(); }

  [[nodiscard]] std::uint64_t size() const { return file_.size(); }
  [[nodiscard]] const std::filesystem::path& name() const { return file_.name(); }

 private:
  AtomicFile file_;
  FileDescriptor spool_;
};

}  // namespace mote::platform
