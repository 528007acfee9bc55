// A staged file whose header is written last, when the length of the rest is known.
#pragma once

#include <cstdio>
#include <memory>

#include "encode/staged_file.hpp"

namespace mote {

/// A pipe or a device cannot be rewound, so its bytes wait in a nameless file until amend().
class AmendableFile {
 public:
  explicit AmendableFile(std::filesystem::path name);

  void write(std::string_view bytes);
  /// Writes over the start of the file. Only commit() may follow.
  void amend(std::string_view header);
  void commit() { file_.commit(); }

  [[nodiscard]] const std::filesystem::path& name() const { return file_.name(); }

 private:
  StagedFile file_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> spool_{nullptr, std::fclose};
};

}  // namespace mote
