#pragma once

#include <filesystem>
#include <system_error>
#include <vector>

#include "platform/files.hpp"

namespace mote::platform {

/// The folders that outputs need. Those that were made and are still empty are removed again.
class OutputFolders {
 public:
  OutputFolders() = default;
  ~OutputFolders() {
    for (; !made_.empty(); made_.pop_back()) {
      std::error_code not_empty;
      remove(made_.back(), not_empty);
    }
  }
  OutputFolders(const OutputFolders&) = delete;
  OutputFolders& operator=(const OutputFolders&) = delete;

  void create_for(const std::filesystem::path& file) {
    std::filesystem::path folder;
    for (const std::filesystem::path& part : file.parent_path()) {
      if (std::error_code error; exists(symlink_status(folder /= part, error))) continue;
      create_folder(folder);
      made_.push_back(folder);
    }
  }

 private:
  std::vector<std::filesystem::path> made_;
};

}  // namespace mote::platform
