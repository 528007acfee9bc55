#include "files/files.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "files/disk.hpp"

namespace mote::files {

void FileReader::record(const std::filesystem::path& file) const {
  if (files_read == nullptr) return;
  const auto is_it = [&](const auto& known) { return known.native() == file.native(); };
  if (std::none_of(files_read->begin(), files_read->end(), is_it)) files_read->push_back(file);
}

std::string normalize_path(const std::filesystem::path& file) {
  return file.lexically_normal().generic_string();
}

bool file_exists(const std::filesystem::path& file, const FileReader& reader) {
  return reader.callback ? reader.callback(normalize_path(file)).has_value() : is_on_disk(file);
}

void check_file_size(std::uintmax_t size, std::size_t max_bytes) {
  if (size > max_bytes) {
    throw Error("is larger than " + std::to_string(max_bytes >> 20) +
                " MiB, the limit for such a file");
  }
}

void throw_with_file_name(const std::filesystem::path& file,
                          const std::optional<std::string>& cause) {
  if (cause) throw Error(file.string() + ": " + *cause);
}

std::string read_file(const std::filesystem::path& file, std::size_t max_bytes,
                      const FileReader& reader) {
  std::optional<std::string> bytes =
      reader.callback ? reader.callback(normalize_path(file)) : read_from_disk(file, max_bytes);
  if (!bytes) throw Error("there is no such file");
  reader.record(file);
  check_file_size(bytes->size(), max_bytes);
  return std::move(*bytes);
}

}  // namespace mote::files
