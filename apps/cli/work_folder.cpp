#include "cli/work_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

#include "cli/write_file.hpp"

namespace mote::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kCheckpoint = "checkpoint_";
constexpr std::string_view kFrame = "frame_";

std::uint64_t fnv1a(std::string_view bytes, std::uint64_t digest = 0xcbf29ce484222325U) {
  for (const char byte : bytes)
    digest = (digest ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3U;
  return digest;
}

/// Nothing unless it is a regular file that can be read.
std::optional<std::string> contents(const fs::path& file) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) return std::nullopt;
  std::string bytes(size, '\0');
  std::ifstream stream(file, std::ios::binary);
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) return std::nullopt;
  return bytes;
}

void make_folder(const fs::path& path) {
  if (std::error_code error; !create_directories(path, error) && error) {
    throw std::system_error(error, path.string() + ": cannot make the folder");
  }
}

void touch(const fs::path& file) {
  if (!std::ofstream(file)) {
    throw std::system_error(errno, std::generic_category(), file.string() + ": cannot write");
  }
}

/// Hidden files do not count, since another process may be writing bake.txt just now.
bool holds_files(const fs::path& folder) {
  return std::any_of(fs::directory_iterator(folder), {}, [](const fs::directory_entry& entry) {
    return !entry.path().filename().native().starts_with('.');
  });
}

std::string first_difference(const std::string& found, const std::string& wanted) {
  std::istringstream theirs(found);
  std::istringstream ours(wanted);
  for (std::string our; std::getline(ours, our);) {
    if (std::string their; !std::getline(theirs, their) || their != our) {
      return fmt::format(R"(it has "{:.80}" and this one "{}")", their, our);
    }
  }
  return "its bake.txt has more lines";
}

}  // namespace

WorkFolder::WorkFolder(fs::path path, const std::string& bake)
    : path_(std::move(path)), bake_(bake) {
  make_folder(path_);
  const fs::path label = path_ / "bake.txt";
  if (!holds_files(path_)) write_file(label, bake);
  const std::optional<std::string> found = contents(label);
  if (!found) {
    throw std::runtime_error(path_.string() +
                             ": has files but no bake.txt; give --work a new or empty folder");
  }
  if (*found != bake) {
    throw std::runtime_error(
        fmt::format("{}: holds another bake: {}; remove the folder, or give --work another",
                    path_.string(), first_difference(*found, bake)));
  }
  make_folder(path_ / "done");
}

fs::path WorkFolder::frame_pattern(const fs::path& folder) {
  return folder / fmt::format("{}%06d.png", kFrame);
}

std::optional<std::string> WorkFolder::read_frame(std::size_t frame, const fs::path& file) const {
  return read_signed(kFrame, frame, file);
}

void WorkFolder::sign_frame(std::size_t frame, const fs::path& file) const {
  const std::optional<std::string> bytes = contents(file);
  if (!bytes) throw std::runtime_error(file.string() + ": cannot be read back");
  touch(receipt(kFrame, frame, *bytes));
}

std::set<std::size_t> WorkFolder::checkpoints() const {
  std::set<std::size_t> frames;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    const std::string name = entry.path().filename();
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
  return read_signed(kCheckpoint, frame, checkpoint_file(frame));
}

void WorkFolder::write_checkpoint(std::size_t frame, std::string_view bytes) const {
  touch(receipt(kCheckpoint, frame, bytes));  // first, so that the file never stands without it
  write_file(checkpoint_file(frame), bytes);
}

fs::path WorkFolder::receipt(std::string_view kind, std::size_t frame,
                             std::string_view bytes) const {
  return path_ / "done" / fmt::format("{}{:06}-{:016x}", kind, frame, fnv1a(bytes, fnv1a(bake_)));
}

std::optional<std::string> WorkFolder::read_signed(std::string_view kind, std::size_t frame,
                                                   const fs::path& file) const {
  std::optional<std::string> bytes = contents(file);
  if (std::error_code error; bytes && !exists(receipt(kind, frame, *bytes), error)) bytes.reset();
  return bytes;
}

}  // namespace mote::cli
