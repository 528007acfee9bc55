#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <set>
#include <string>

#include "platform/files.hpp"

namespace mote::platform {

using Names = std::set<std::string>;

/// Gives each test an empty folder, whose name fits no single code page.
class InFolder : public testing::Test {
 protected:
  ~InFolder() override { remove_all(folder); }

  [[nodiscard]] std::string read(const char* name) const {
    return try_read_file(folder / name).value_or("unreadable");
  }

  [[nodiscard]] Names names() const {
    Names found;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      found.insert(entry.path().filename().string());
    }
    return found;
  }

  std::filesystem::path folder =
      create_unique_folder(std::filesystem::temp_directory_path() / "mote é火🔥");
};

}  // namespace mote::platform
