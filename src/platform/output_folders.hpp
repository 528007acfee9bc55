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
    // From the file up, since the first parts of a network path, such as its server, are no
    // folders.
    std::vector<std::filesystem::path> missing;
    for (std::filesystem::path folder = file.parent_path();
         folder.has_relative_path() && !is_taken(folder); folder = folder.parent_path()) {
      missing.push_back(folder);
    }
    for (; !missing.empty(); missing.pop_back()) {
      if (is_taken(missing.back())) continue;  // as "new/.." is, once "new" has been made
      create_folder(missing.back());
      made_.push_back(missing.back());
    }
  }

 private:
  static bool is_taken(const std::filesystem::path& name) {
    std::error_code error;
    return exists(symlink_status(name, error));
  }

  std::vector<std::filesystem::path> made_;
};

}  // namespace mote::platform
