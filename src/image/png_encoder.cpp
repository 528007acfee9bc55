#include "image/png_encoder.hpp"

#include <array>

#include "base/byte_order.hpp"

namespace mote::image {
namespace {

constexpr std::uint8_t kUpFilter = 2;
constexpr char kRgb = 2;
constexpr char kRgba = 6;

/// Applies the Up filter: each row is stored as its difference from the row above.
template <std::size_t Channels>
void filter(const Image& image, std::vector<std::uint8_t>& rows) {
  const auto width = static_cast<std::size_t>(image.width);
  const auto height = static_cast<std::size_t>(image.height);
  const std::vector<Color> blank_row(width, Color{0, 0, 0, 0});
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

}  // namespace

void PngEncoder::append_chunk(std::string& bytes, std::string_view type,
                              std::string_view data) const {
  bytes += big_endian(data.size(), 4);
  const std::size_t start = bytes.size();
  bytes.append(type).append(data);
  bytes += big_endian(checksum(std::string_view(bytes).substr(start)), 4);
}

std::string PngEncoder::chunk(std::string_view type, std::string_view data) const {
  std::string bytes;
  append_chunk(bytes, type, data);
  return bytes;
}

std::string PngEncoder::header(int width, int height) const {
  std::string fields = big_endian(width, 4) + big_endian(height, 4);
  fields += {8, alpha_ ? kRgba : kRgb, 0, 0, 0};  // 8 bits, deflated, filtered, not interlaced
  std::string bytes = "\x89PNG\r\n\x1a\n";
  append_chunk(bytes, "IHDR", fields);
  return bytes;
}

std::string_view PngEncoder::image_data(const Image& image) {
  (alpha_ ? filter<4> : filter<3>)(image, rows_);
  return compress(rows_);
}

std::string PngEncoder::file(const Image& image) {
  constexpr std::size_t kChunkOverhead = 12;
  const std::string_view data = image_data(image);
  std::string bytes = header(image.width, image.height);
  bytes.reserve(bytes.size() + data.size() + 2 * kChunkOverhead);
  append_chunk(bytes, "IDAT", data);
  append_chunk(bytes, "IEND", "");
  return bytes;
}

}  // namespace mote::image
