#include "png_encoder.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <new>

namespace mote {
namespace {

constexpr int kLevel = 1;  // level 6 takes over twice as long to save under a tenth
constexpr std::uint8_t kUpFilter = 2;
constexpr char kRgb = 2;
constexpr char kRgba = 6;

void append_big_endian(std::string& bytes, std::size_t value) {
  for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(value >> shift & 0xff);
}

template <std::size_t Channels>
std::array<int, 4> samples(Color pixel) {
  if (Channels == 3 || pixel.a == 0) return {pixel.r, pixel.g, pixel.b, pixel.a};
  const auto straight = [&](int value) {
    return std::min(255, (value * 255 + pixel.a / 2) / pixel.a);
  };
  return {straight(pixel.r), straight(pixel.g), straight(pixel.b), pixel.a};
}

/// Each row as its difference from the one above.
template <std::size_t Channels>
void filter(const Picture& picture, std::vector<std::uint8_t>& rows) {
  const auto width = static_cast<std::size_t>(picture.width);
  const auto height = static_cast<std::size_t>(picture.height);
  const std::vector<Color> nothing(width, Color{0, 0, 0, 0});
  rows.resize(height * (1 + width * Channels));

  std::uint8_t* out = rows.data();
  const Color* above = nothing.data();
  for (std::size_t y = 0; y < height; ++y) {
    const Color* row = &picture.pixels[y * width];
    *out++ = kUpFilter;
    for (std::size_t x = 0; x < width; ++x) {
      const auto here = samples<Channels>(row[x]);
      const auto up = samples<Channels>(above[x]);
      for (std::size_t c = 0; c < Channels; ++c) {
        *out++ = static_cast<std::uint8_t>(here[c] - up[c]);
      }
    }
    above = row;
  }
}

}  // namespace

PngEncoder::PngEncoder()
    : compressor_(libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor) {
  if (!compressor_) throw std::bad_alloc();
}

std::string_view PngEncoder::encode(const Picture& picture) {
  const bool opaque = std::all_of(picture.pixels.begin(), picture.pixels.end(),
                                  [](Color pixel) { return pixel.a == 255; });
  (opaque ? filter<3> : filter<4>)(picture, rows_);

  std::string header;
  append_big_endian(header, static_cast<std::size_t>(picture.width));
  append_big_endian(header, static_cast<std::size_t>(picture.height));
  header += {8, opaque ? kRgb : kRgba, 0, 0, 0};  // 8 bits, deflated, filtered, not interlaced

  file_ = "\x89PNG\r\n\x1a\n";
  append_chunk("IHDR", header);
  append_chunk("IDAT", deflate_rows());
  append_chunk("IEND", "");
  return file_;
}

std::string_view PngEncoder::deflate_rows() {
  deflated_.resize(libdeflate_zlib_compress_bound(compressor_.get(), rows_.size()));
  return {deflated_.data(), libdeflate_zlib_compress(compressor_.get(), rows_.data(), rows_.size(),
                                                     deflated_.data(), deflated_.size())};
}

void PngEncoder::append_chunk(std::string_view type, std::string_view data) {
  append_big_endian(file_, data.size());
  const std::size_t start = file_.size();
  file_.append(type).append(data);
  append_big_endian(file_, libdeflate_crc32(0, &file_[start], file_.size() - start));
}

}  // namespace mote
