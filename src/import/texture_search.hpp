// Finds the files that an imported effect names, in its own folder and in the usual ones nearby.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "files/files.hpp"

namespace mote::import {

/// Names ignore case on the disk. A FileReader's callback cannot list a folder, so they must be
/// exact there.
class TextureSearch {
 public:
  TextureSearch(const std::filesystem::path& file, const files::FileReader& read_file)
      : folder_(file.parent_path()), read_file_(read_file) {}

  /// It is searched before all others.
  void add_folder(const std::filesystem::path& folder) { folders_.push_back(folder); }

  /// Returns the first of these paths that exists, relative to the effect's folder.
  std::optional<std::filesystem::path> locate(const std::vector<std::string>& paths);

  /// The same in each folder in turn: those that were added, the effect's, the one above it, and
  /// those within these two that have names such as "textures" or "assets/images".
  std::optional<std::filesystem::path> find(const std::vector<std::string>& paths);

  /// The files in all those folders that have one of these extensions.
  std::vector<std::filesystem::path> files_with(std::initializer_list<const char*> extensions);

 private:
  const std::vector<std::filesystem::path>& folders();
  void add_usual_folders(const std::filesystem::path& folder, int depth);
  const std::vector<std::string>& entries(const std::filesystem::path& folder);
  std::optional<std::filesystem::path> locate_in(const std::filesystem::path& folder,
                                                 const std::vector<std::string>& paths);

  std::filesystem::path folder_;
  const files::FileReader& read_file_;
  std::vector<std::filesystem::path> folders_;
  bool has_all_folders_ = false;
  std::map<std::filesystem::path, std::vector<std::string>> entries_;  ///< Sorted.
};

}  // namespace mote::import
