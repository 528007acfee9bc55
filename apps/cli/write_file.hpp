#pragma once

#include "mote/output.hpp"

namespace mote::cli {

/// All at once, or not at all. Throws std::runtime_error.
inline void write_file(const std::filesystem::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.finish();
}

}  // namespace mote::cli
