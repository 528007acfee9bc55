// The PNG encoder, built on libdeflate.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "effect/image/image.hpp"

struct libdeflate_compressor;

namespace mote::encode {

std::string png_chunk(std::string_view type, std::string_view data);

/// The signature and the first chunk, for 8-bit RGB or RGBA.
std::string png_header(int width, int height, bool alpha);

/// Stores pixels unconverted. Reuse an encoder across frames to reuse its buffers.
class PngEncoder {
 public:
  enum class Optimize { speed, size };

  PngEncoder(bool alpha, Optimize optimize);

  /// The data of an IDAT chunk. It is valid until the next call.
  std::string_view deflate(const Image& image);

  /// Returns a complete PNG file.
  std::string file(const Image& image);

 private:
  bool alpha_;
  std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor_;
  std::vector<std::uint8_t> rows_;
  std::unique_ptr<char[]> deflated_;  // not a vector, which would zero its whole capacity
  std::size_t capacity_ = 0;
};

}  // namespace mote::encode
