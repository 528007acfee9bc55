// Animated GIF, with a palette for each frame.
#include <algorithm>
#include <bit>

#include "bytes.hpp"
#include "lzw.hpp"
#include "quantiser.hpp"
#include "staged_file.hpp"
#include "stream.hpp"

namespace mote {
namespace {

constexpr int kKeepAfterwards = 1 << 2;
constexpr int kWipeAfterwards = 2 << 2;
constexpr int kHasClearIndex = 1;
constexpr int kHasPalette = 0x80;
constexpr int kEightBitColor = 0x70;

/// The side of the pattern in which alpha is dithered, and a multiple of that for colours.
constexpr int kPattern = 8;

/// From 2 to 254, in a Bayer pattern.
int threshold(int x, int y) {
  int level = 0;
  for (int bit = 1; bit < kPattern; bit *= 2) {
    level = 4 * level + (((x ^ y) & bit) != 0 ? 2 : 0) + ((y & bit) != 0 ? 1 : 0);
  }
  return 4 * level + 2;
}

/// Makes each pixel clear or solid, in a pattern that covers as much as its alpha did.
void dither_alpha(Image& image) {
  auto pixel = image.pixels.begin();
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x, ++pixel) {
      if (pixel->a == 0) continue;
      *pixel = pixel->a >= threshold(x, y) ? Color{pixel->r, pixel->g, pixel->b} : kClear;
    }
  }
}

/// Gives all that follows a frame's position and size.
class FrameEncoder final : public Encoder {
 public:
  explicit FrameEncoder(Color background) : quantiser_(background), clear_(background == kClear) {}

  std::string_view encode(Image& image) override {
    if (clear_) dither_alpha(image);
    quantiser_.reduce(view_of(image), indexed_);
    const int bits = std::max(2, static_cast<int>(std::bit_width(indexed_.palette.size() - 1)));
    indexed_.palette.resize(std::size_t{1} << bits);
    bytes_ = little_endian(kHasPalette | (bits - 1), 1);
    for (const Color color : indexed_.palette) {
      bytes_ +=
          {static_cast<char>(color.r), static_cast<char>(color.g), static_cast<char>(color.b)};
    }
    lzw_.compress(indexed_, bits, bytes_);
    return bytes_;
  }

 private:
  Quantiser quantiser_;
  bool clear_;
  IndexedPicture indexed_;
  Lzw lzw_;
  std::string bytes_;
};

class Gif final : public Stream {
 public:
  Gif(const std::filesystem::path& path, const FrameWriterOptions& options)
      : Stream(options), file_(path) {}

 private:
  // Frames start on the grid of the dither patterns, which would otherwise crawl.
  Area area_to_encode(const Picture& picture, std::size_t frame) override {
    if (frame == 0 && !transparent()) {
      background_ = commonest_color(picture);
      background_.a = 255;
    }
    const Area area = least_area(picture, frame);
    return {area.left / kPattern * kPattern, area.top / kPattern * kPattern, area.right,
            area.bottom};
  }

  [[nodiscard]] std::unique_ptr<Encoder> make_encoder() const override {
    return std::make_unique<FrameEncoder>(background_);
  }

  void store(std::size_t frame, Area area, std::string_view bytes) override {
    std::string data = frame == 0 ? header() : "";
    data += "!\xf9\4";
    data += little_endian(transparent() ? kWipeAfterwards | kHasClearIndex : kKeepAfterwards, 1);
    data += little_endian(delay_of(frame, fps(), 100), 2);
    data += {0, 0, ','};  // the clear index, the end of the extension, the start of the image
    for (const int field : {area.left, area.top, area.width(), area.height()}) {
      data += little_endian(field, 2);
    }
    file_.write(data.append(bytes));
  }

  void store_end() override { file_.write(";"); }
  void commit() override { file_.commit(); }

  [[nodiscard]] std::string header() const {
    constexpr int kForEver = 0;
    std::string bytes = "GIF89a";
    bytes += little_endian(width(), 2) + little_endian(height(), 2);
    bytes += {kEightBitColor, 0, 0};  // no shared palette, and so no background; square pixels
    bytes += "!\xff\x0bNETSCAPE2.0\3\1";
    return bytes + little_endian(kForEver, 2) + '\0';
  }

  StagedFile file_;
  Color background_ = kClear;
};

}  // namespace

std::unique_ptr<Format> open_gif(const std::filesystem::path& path, FrameWriterOptions options) {
  return std::make_unique<Gif>(path, options);
}

}  // namespace mote
