// The PNG encoder with libdeflate as its compressor.
#pragma once

#include <libdeflate.h>

#include <cstddef>
#include <memory>
#include <new>

#include "image/png_encoder.hpp"

namespace mote::encode {

class FastPngEncoder final : public image::PngEncoder {
 public:
  /// The values are libdeflate's compression levels.
  enum class Optimize { speed = 1, size = 6 };

  FastPngEncoder(bool alpha, Optimize optimize)
      : PngEncoder(alpha),
        compressor_(libdeflate_alloc_compressor(static_cast<int>(optimize)),
                    libdeflate_free_compressor) {
    if (!compressor_) throw std::bad_alloc();
  }

 private:
  std::string_view compress(std::span<const std::uint8_t> bytes) override {
    const std::size_t bound = libdeflate_zlib_compress_bound(compressor_.get(), bytes.size());
    if (bound > capacity_) {
      buffer_ = std::make_unique_for_overwrite<char[]>(bound);
      capacity_ = bound;
    }
    return {buffer_.get(), libdeflate_zlib_compress(compressor_.get(), bytes.data(), bytes.size(),
                                                    buffer_.get(), bound)};
  }

  [[nodiscard]] std::uint32_t checksum(std::string_view bytes) const override {
    return libdeflate_crc32(0, bytes.data(), bytes.size());
  }

  std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor_;
  std::unique_ptr<char[]> buffer_;  // not a vector, which would zero its whole capacity
  std::size_t capacity_ = 0;
};

}  // namespace mote::encode
