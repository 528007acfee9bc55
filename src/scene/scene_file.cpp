#include "scene/scene_file.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "base/error.hpp"
#include "effect/limits.hpp"
#include "effect/motefx/format.hpp"
#include "files/files.hpp"
#include "scene/source_text.hpp"

namespace mote::scene {

std::string read_scene_file(const std::filesystem::path& file) {
  std::error_code error;
  if (std::filesystem::is_directory(file, error))
    binding::fail_at({}, "", "is a directory, not a scene file");
  const std::uintmax_t stated_size = std::filesystem::file_size(file, error);

  std::ifstream stream(file, std::ios::binary);
  std::string bytes;
  char block[16384];
  while (stream) {
    stream.read(block, sizeof block);
    const auto count = static_cast<std::size_t>(stream.gcount());
    bytes.append(block, count);
    const std::uintmax_t size = std::max<std::uintmax_t>(error ? 0 : stated_size, bytes.size());
    if (!motefx::is_compiled(bytes)) check_source_size(size);
    if (size > limits::kCompiledBytes) {
      binding::fail_at({}, "", "is larger than 1 GiB, the limit for a compiled effect");
    }
  }
  if (stream.eof()) return bytes;
  binding::fail_at({}, "",
                   errno == ENOENT ? "there is no such file"
                                   : "cannot be read: " + std::generic_category().message(errno));
}

LoadResult load_scene_file(const std::filesystem::path& file, const LoadOptions& options,
                           ParseScene parse) {
  std::string bytes;
  const files::FileReader reader{options.read_file, options.files_read};
  try {
    bytes = reader.callback ? files::read_file(file, limits::kCompiledBytes, reader)
                            : read_scene_file(file);
    if (!motefx::is_compiled(bytes)) files::check_file_size(bytes.size(), limits::kFileBytes);
    reader.record(file);
  } catch (const std::runtime_error& error) {
    return binding::make_failed_result(Error(error.what()), file.string());
  }
  return parse(bytes, file.string(), options);
}

}  // namespace mote::scene
