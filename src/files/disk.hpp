// Where a scene's files come from if nothing stands in. On the web, that is the network.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

namespace mote::files {

bool is_on_disk(const std::filesystem::path& file);

/// Empty if there is no such file. Other faults throw std::runtime_error.
std::optional<std::string> read_from_disk(const std::filesystem::path& file,
                                          std::size_t most_bytes);

}  // namespace mote::files
