#include "import/texture_search.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "effect/limits.hpp"

namespace mote::import {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxFolderFiles = 10'000;
constexpr const char* kUsualFolders[] = {"textures", "texture",   "images",  "image",  "img",
                                         "sprites",  "particles", "effects", "assets", "art",
                                         "gfx",      "graphics",  "res",     "data",   "atlas"};

}  // namespace

const std::vector<std::string>& TextureSearch::entries(const fs::path& folder) {
  const auto [known, fresh] = entries_.try_emplace(folder);
  std::vector<std::string>& names = known->second;
  if (!fresh || read_file_.callback) return names;
  std::error_code error;
  for (fs::directory_iterator entry(folder / ".", error), end;
       !error && entry != end && names.size() < kMaxFolderFiles; entry.increment(error)) {
    names.push_back(entry->path().filename().string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

void TextureSearch::add_usual_folders(const fs::path& folder, int depth) {
  folders_.push_back(folder);
  if (depth == 0) return;
  for (const char* usual : kUsualFolders) {
    if (read_file_.callback) folders_.push_back(folder / usual);
    for (const std::string& name : entries(folder)) {
      if (equals_ignore_case(name, usual)) add_usual_folders(folder / name, depth - 1);
    }
  }
}

const std::vector<fs::path>& TextureSearch::folders() {
  if (!std::exchange(has_all_folders_, true)) {
    add_usual_folders(folder_, 2);
    add_usual_folders(folder_ / "..", 2);
  }
  return folders_;
}

std::optional<fs::path> TextureSearch::locate_in(const fs::path& folder,
                                                 const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    if (path.empty() || path.size() > limits::kTextBytes || path[0] == '/' ||
        path.find('\0') != std::string::npos)
      continue;
    if (files::file_exists(folder / path, read_file_)) return folder / path;
    for (const std::string& name : entries(folder)) {
      if (equals_ignore_case(name, path)) return folder / name;
    }
  }
  return std::nullopt;
}

std::optional<fs::path> TextureSearch::locate(const std::vector<std::string>& paths) {
  return locate_in(folder_, paths);
}

std::optional<fs::path> TextureSearch::find(const std::vector<std::string>& paths) {
  for (const fs::path& folder : folders()) {
    if (auto found = locate_in(folder, paths)) return found;
  }
  return std::nullopt;
}

std::vector<fs::path> TextureSearch::files_with(std::initializer_list<const char*> extensions) {
  std::vector<fs::path> files;
  for (const fs::path& folder : folders()) {
    for (const std::string& name : entries(folder)) {
      const std::string extension = lower_case(fs::path(name).extension().string());
      if (std::find(extensions.begin(), extensions.end(), extension) != extensions.end())
        files.push_back(folder / name);
    }
  }
  return files;
}

}  // namespace mote::import
