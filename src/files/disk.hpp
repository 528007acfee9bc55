// Reads files when the caller gives no FileReader. The web build fetches them instead.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

namespace mote::files {

bool is_on_disk(const std::filesystem::path& file);

/// Returns nothing if there is no such file. Other failures throw Error.
std::optional<std::string> read_from_disk(const std::filesystem::path& file, std::size_t max_bytes);

}  // namespace mote::files
