// Compiled effects as strings of bytes.
#pragma once

#include <cstring>
#include <string>
#include <string_view>

#include "effect/motefx/format.hpp"
#include "mote/compiled.hpp"

namespace mote::test {

inline std::string compiled_bytes(const Effect& effect) {
  const std::vector<std::byte> bytes = save_compiled(effect);
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline LoadResult load_compiled_bytes(std::string_view bytes) {
  return load_compiled(std::as_bytes(std::span(bytes)), "a.motefx");
}

/// What lies between the header and the checksum.
inline std::string body_of(const std::string& file) {
  return file.substr(motefx::kHeaderBytes,
                     file.size() - motefx::kHeaderBytes - motefx::kChecksumBytes);
}

/// A file with this body, and a header and a checksum that fit it.
inline std::string file_with_body(std::string_view body) {
  const motefx::Header header{.size = static_cast<std::uint32_t>(
                                  motefx::kHeaderBytes + body.size() + motefx::kChecksumBytes)};
  std::string file(motefx::kMagic);
  file.append(reinterpret_cast<const char*>(&header), sizeof header).append(body);
  const std::uint64_t sum = motefx::checksum(std::as_bytes(std::span(file)));
  return file.append(reinterpret_cast<const char*>(&sum), sizeof sum);
}

}  // namespace mote::test
