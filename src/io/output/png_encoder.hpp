// Pictures as PNG bytes.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "mote/film.hpp"

struct libdeflate_compressor;

namespace mote {

/// Keep one from frame to frame, for its buffers.
class PngEncoder {
 public:
  PngEncoder();

  /// A whole file: RGB if the picture is opaque, or else RGBA with straight alpha. It is valid
  /// until the next call.
  std::string_view encode(const Picture& picture);

 private:
  std::string_view deflate_rows();
  void append_chunk(std::string_view type, std::string_view data);

  std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor_;
  std::vector<std::uint8_t> rows_;
  std::vector<char> deflated_;
  std::string file_;
};

}  // namespace mote
