#include "bake/work_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <sstream>
#include <system_error>
#include <utility>

#include "platform/files.hpp"

namespace mote::bake {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kCheckpoint = "checkpoint_";
constexpr std::string_view kFrame = "frame_";

/// Hidden files do not count, because another process may be writing bake.txt at this moment.
bool has_visible_files(const fs::path& folder) {
  return std::any_of(fs::directory_iterator(folder), {}, [](const fs::directory_entry& entry) {
    return !entry.path().filename().native().starts_with('.');
  });
}

std::string first_difference(const std::string& found, const std::string& wanted) {
  std::istringstream found_lines(found);
  std::istringstream wanted_lines(wanted);
  for (std::string wanted_line; std::getline(wanted_lines, wanted_line);) {
    if (std::string found_line;
        !std::getline(found_lines, found_line) || found_line != wanted_line) {
      return fmt::format(R"(it has "{:.80}" and this one "{}")", found_line, wanted_line);
    }
  }
  return "its bake.txt has more lines";
}

}  // namespace

std::uint64_t fnv1a(std::string_view bytes, std::uint64_t digest) {
  for (const char byte : bytes)
    digest = (digest ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3U;
  return digest;
}

WorkFolder::WorkFolder(fs::path path, const std::string& description, platform::Inputs inputs)
    : path_(std::move(path)), description_(description), inputs_(inputs) {
  platform::create_folder(path_);
  const fs::path description_file = path_ / "bake.txt";
  if (!has_visible_files(path_)) platform::write_file(description_file, description, inputs_);
  const std::optional<std::string> found = platform::try_read_file(description_file);
  if (!found) {
    throw std::runtime_error(path_.string() +
                             ": has files but no bake.txt; give --work a new or empty folder");
  }
  if (*found != description) {
    throw std::runtime_error(
        fmt::format("{}: holds another bake: {}; remove the folder, or give --work another",
                    path_.string(), first_difference(*found, description)));
  }
  platform::create_folder(path_ / "done");
}

fs::path WorkFolder::frame_pattern(const fs::path& folder) {
  return folder / fmt::format("{}%06d.png", kFrame);
}

std::optional<std::string> WorkFolder::read_frame(std::size_t frame, const fs::path& file) const {
  return read_recorded(kFrame, frame, file);
}

void WorkFolder::record_frame(std::size_t frame, const fs::path& file) const {
  const std::optional<std::string> bytes = platform::try_read_file(file);
  if (!bytes) throw std::runtime_error(file.string() + ": cannot be read back");
  platform::write_file(receipt(kFrame, frame, *bytes), "", inputs_);
}

std::set<std::size_t> WorkFolder::checkpoints() const {
  std::set<std::size_t> frames;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with(kCheckpoint)) continue;
    std::size_t frame = 0;
    std::from_chars(name.data() + kCheckpoint.size(), name.data() + name.size(), frame);
    if (checkpoint_file(frame) == entry.path()) frames.insert(frame);
  }
  return frames;
}

fs::path WorkFolder::checkpoint_file(std::size_t frame) const {
  return path_ / fmt::format("{}{:06}.bin", kCheckpoint, frame);
}

std::optional<std::string> WorkFolder::read_checkpoint(std::size_t frame) const {
  return read_recorded(kCheckpoint, frame, checkpoint_file(frame));
}

void WorkFolder::write_checkpoint(std::size_t frame, std::string_view bytes) const {
  // The receipt comes first, so that the checkpoint never exists without it.
  platform::write_file(receipt(kCheckpoint, frame, bytes), "", inputs_);
  platform::write_file(checkpoint_file(frame), bytes, inputs_);
}

fs::path WorkFolder::receipt(std::string_view kind, std::size_t frame,
                             std::string_view bytes) const {
  return path_ / "done" /
         fmt::format("{}{:06}-{:016x}", kind, frame, fnv1a(bytes, fnv1a(description_)));
}

std::optional<std::string> WorkFolder::read_recorded(std::string_view kind, std::size_t frame,
                                                     const fs::path& file) const {
  std::optional<std::string> bytes = platform::try_read_file(file);
  if (std::error_code error; bytes && !exists(receipt(kind, frame, *bytes), error)) bytes.reset();
  return bytes;
}

}  // namespace mote::bake
