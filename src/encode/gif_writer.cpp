// Animated GIF, with a palette for each frame.
#include "base/byte_order.hpp"
#include "encode/gif_lzw.hpp"
#include "encode/pipelined_writer.hpp"
#include "encode/quality.hpp"
#include "encode/quantizer.hpp"
#include "platform/atomic_file.hpp"

namespace mote::encode {
namespace {

constexpr int kDisposeNone = 1 << 2;
constexpr int kDisposeToBackground = 2 << 2;
constexpr int kHasTransparentIndex = 1;
constexpr int kEightBitColor = 0x70;

/// The size of the alpha dither matrix. It is a multiple of the colour dither matrix's size.
constexpr int kPattern = 8;

/// The Bayer threshold at a pixel, from 2 to 254.
int threshold(int x, int y) {
  int level = 0;
  for (int bit = 1; bit < kPattern; bit *= 2) {
    level = 4 * level + (((x ^ y) & bit) != 0 ? 2 : 0) + ((y & bit) != 0 ? 1 : 0);
  }
  return 4 * level + 2;
}

/// Ordered dithering to fully clear or opaque pixels, which preserves the average coverage.
void dither_alpha(Image& image) {
  auto pixel = image.pixels.begin();
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x, ++pixel) {
      if (pixel->a == 0) continue;
      *pixel = pixel->a >= threshold(x, y) ? Color{pixel->r, pixel->g, pixel->b} : kClear;
    }
  }
}

/// Produces the part of a frame that follows its position and size.
class GifEncoder final : public FrameEncoder {
 public:
  GifEncoder(Color background, int colors)
      : quantizer_(background, static_cast<std::size_t>(colors)), clear_(background == kClear) {}

  std::string_view encode(Image& image) override {
    if (clear_) dither_alpha(image);
    quantizer_.reduce(as_picture(image), indexed_);
    return compress_gif_image(indexed_, image.width, image.height, bytes_);
  }

 private:
  Quantizer quantizer_;
  bool clear_;
  IndexedPicture indexed_;
  std::string bytes_;
};

class GifWriter final : public PipelinedWriter {
 public:
  GifWriter(const std::filesystem::path& path, const WriterOptions& options)
      : PipelinedWriter(options), file_(path, options.inputs) {}

  [[nodiscard]] std::uint64_t file_size() const override { return file_.size(); }

 private:
  // Frames are aligned to the dither matrix, or the pattern would crawl.
  PixelBox box_to_encode(const Picture& picture, std::size_t frame) override {
    if (frame == 0 && !transparent()) {
      background_ = dominant_color(picture);
      background_.a = 255;
    }
    return align_origin(changed_box(picture, frame), kPattern);
  }

  [[nodiscard]] std::unique_ptr<FrameEncoder> make_encoder() const override {
    return std::make_unique<GifEncoder>(background_, kGifColors.at(options().quality_loss));
  }

  void store(std::size_t frame, PixelBox box, std::string_view bytes) override {
    std::string data = frame == 0 ? header() : "";
    data += "!\xf9\4";
    data += little_endian(
        transparent() ? kDisposeToBackground | kHasTransparentIndex : kDisposeNone, 1);
    data += little_endian(frame_delay(frame, fps(), 100), 2);
    data += {0, 0, ','};  // the clear index, the end of the extension, the start of the image
    for (const int field : {box.x, box.y, box.width, box.height}) {
      data += little_endian(field, 2);
    }
    file_.write(data.append(bytes));
  }

  void store_end() override { file_.write(";"); }
  void commit() override { file_.commit(); }

  [[nodiscard]] std::string header() const {
    constexpr int kLoopForever = 0;
    std::string bytes = "GIF89a";
    bytes += little_endian(width(), 2) + little_endian(height(), 2);
    bytes += {kEightBitColor, 0, 0};  // no shared palette, and so no background; square pixels
    bytes += "!\xff\x0bNETSCAPE2.0\3\1";
    return bytes + little_endian(kLoopForever, 2) + '\0';
  }

  platform::AtomicFile file_;
  Color background_ = kClear;
};

}  // namespace

std::unique_ptr<WriterBase> open_gif(const std::filesystem::path& path,
                                     const WriterOptions& options) {
  return std::make_unique<GifWriter>(path, options);
}

}  // namespace mote::encode
