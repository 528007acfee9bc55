#include "encode/png_encoder.hpp"

#include <libdeflate.h>

#include <array>
#include <new>

#include "encode/bytes.hpp"
#include "encode/pixels.hpp"

namespace mote::encode {
namespace {

constexpr int kFastLevel = 1;
constexpr int kSmallLevel = 6;
constexpr std::uint8_t kUpFilter = 2;
constexpr char kRgb = 2;
constexpr char kRgba = 6;

/// Applies the Up filter: each row is stored as its difference from the row above.
template <std::size_t Channels>
void filter(const Image& image, std::vector<std::uint8_t>& rows) {
  const auto width = static_cast<std::size_t>(image.width);
  const auto height = static_cast<std::size_t>(image.height);
  const std::vector<Color> blank_row(width, kClear);
  rows.resize(height * (1 + width * Channels));

  std::uint8_t* out = rows.data();
  const Color* above = blank_row.data();
  for (std::size_t y = 0; y < height; ++y) {
    const Color* row = &image.pixels[y * width];
    *out++ = kUpFilter;
    for (std::size_t x = 0; x < width; ++x) {
      const std::array steps{row[x].r - above[x].r, row[x].g - above[x].g, row[x].b - above[x].b,
                             row[x].a - above[x].a};
      for (std::size_t c = 0; c < Channels; ++c) *out++ = static_cast<std::uint8_t>(steps[c]);
    }
    above = row;
  }
}

void append_chunk(std::string& bytes, std::string_view type, std::string_view data) {
  bytes += big_endian(data.size(), 4);
  const std::size_t start = bytes.size();
  bytes.append(type).append(data);
  bytes += big_endian(libdeflate_crc32(0, &bytes[start], bytes.size() - start), 4);
}

}  // namespace

std::string png_chunk(std::string_view type, std::string_view data) {
  std::string chunk;
  append_chunk(chunk, type, data);
  return chunk;
}

std::string png_header(int width, int height, bool alpha) {
  std::string fields = big_endian(width, 4) + big_endian(height, 4);
  fields += {8, alpha ? kRgba : kRgb, 0, 0, 0};  // 8 bits, deflated, filtered, not interlaced
  std::string header = "\x89PNG\r\n\x1a\n";
  append_chunk(header, "IHDR", fields);
  return header;
}

PngEncoder::PngEncoder(bool alpha, Optimize optimize)
    : alpha_(alpha),
      compressor_(
          libdeflate_alloc_compressor(optimize == Optimize::speed ? kFastLevel : kSmallLevel),
          libdeflate_free_compressor) {
  if (!compressor_) throw std::bad_alloc();
}

std::string_view PngEncoder::deflate(const Image& image) {
  (alpha_ ? filter<4> : filter<3>)(image, rows_);
  const std::size_t bound = libdeflate_zlib_compress_bound(compressor_.get(), rows_.size());
  if (bound > capacity_) {
    deflated_ = std::make_unique_for_overwrite<char[]>(bound);
    capacity_ = bound;
  }
  return {deflated_.get(), libdeflate_zlib_compress(compressor_.get(), rows_.data(), rows_.size(),
                                                    deflated_.get(), bound)};
}

std::string PngEncoder::file(const Image& image) {
  constexpr std::size_t kChunkOverhead = 12;
  const std::string_view data = deflate(image);
  std::string bytes = png_header(image.width, image.height, alpha_);
  bytes.reserve(bytes.size() + data.size() + 2 * kChunkOverhead);
  append_chunk(bytes, "IDAT", data);
  append_chunk(bytes, "IEND", "");
  return bytes;
}

}  // namespace mote::encode
