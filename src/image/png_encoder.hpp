// The PNG encoder.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "effect/image/image.hpp"

namespace mote::image {

/// Writes 8-bit RGB or RGBA, with no conversion of the pixels. Reuse an encoder across frames to
/// reuse its buffers.
///
/// A subclass binds it to a deflate library. Bakes use libdeflate for its speed, and the importers
/// use zlib, so that mote::io links none of the output libraries.
class PngEncoder {
 public:
  explicit PngEncoder(bool alpha) : alpha_(alpha) {}
  virtual ~PngEncoder() = default;

  /// Returns a complete PNG file.
  std::string file(const Image& image);

  // The parts of a file, from which an animated PNG is assembled.

  /// The signature and the IHDR chunk.
  [[nodiscard]] std::string header(int width, int height) const;
  [[nodiscard]] std::string chunk(std::string_view type, std::string_view data) const;

  /// The data of an IDAT chunk. It is valid until the next call.
  std::string_view image_data(const Image& image);

 private:
  /// Returns a zlib stream that is valid until the next call.
  virtual std::string_view compress(std::span<const std::uint8_t> bytes) = 0;
  [[nodiscard]] virtual std::uint32_t checksum(std::string_view bytes) const = 0;  ///< CRC-32.

  void append_chunk(std::string& bytes, std::string_view type, std::string_view data) const;

  bool alpha_;
  std::vector<std::uint8_t> rows_;
};

}  // namespace mote::image
