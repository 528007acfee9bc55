// A folder for temporary files, which the destructor removes with all that it holds.
#pragma once

#include <filesystem>
#include <system_error>

#include "platform/files.hpp"

namespace mote::bake {

class ScratchFolder {
 public:
  ScratchFolder() = default;
  ~ScratchFolder() {
    std::error_code error;
    remove_all(path_, error);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_ =
      platform::create_unique_folder(std::filesystem::temp_directory_path());
};

}  // namespace mote::bake
