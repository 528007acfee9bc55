// Pixels as PNG bytes.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "effect/image/image.hpp"

struct libdeflate_compressor;

namespace mote {

std::string png_chunk(std::string_view type, std::string_view data);

/// The signature and the first chunk, for 8-bit RGB or RGBA.
std::string png_header(int width, int height, bool alpha);

/// Stores pixels as they are. Keep one from frame to frame, for its buffers.
class PngEncoder {
 public:
  enum class Aim { speed, size };

  PngEncoder(bool alpha, Aim aim);

  /// The data of an IDAT chunk. It is valid until the next call.
  std::string_view deflate(const Image& image);

  /// A whole file.
  std::string file(const Image& image);

 private:
  bool alpha_;
  std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor_;
  std::vector<std::uint8_t> rows_;
  std::unique_ptr<char[]> deflated_;  // not a vector, which would touch all that it may need
  std::size_t room_ = 0;
};

}  // namespace mote
