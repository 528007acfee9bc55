// Lossless animated WebP. libwebp encodes each frame, and the container is written here, since
// libwebp's own animation encoder keeps the whole file in memory and works on one frame at a time.
#include <webp/encode.h>

#include <algorithm>
#include <new>
#include <stdexcept>

#include "encode/amendable_file.hpp"
#include "encode/bytes.hpp"
#include "encode/stream.hpp"

namespace mote {
namespace {

constexpr std::size_t kRiffHeader = 12;
constexpr std::size_t kChunkHeader = 8;
constexpr std::uint64_t kLargestFile = 0xffff'fffe;
constexpr int kAnimated = 0x02;
constexpr int kHasAlpha = 0x10;
constexpr int kWebpWipe = 0x01;
constexpr int kWebpReplace = 0x02;

/// `data` has an even length.
std::string chunk(std::string type, std::string_view data) {
  return std::move(type.append(little_endian(data.size(), 4)).append(data));
}

/// Gives a VP8L chunk.
class WebpEncoder final : public Encoder {
 public:
  WebpEncoder() {
    if (WebPConfigInit(&config_) == 0) throw std::runtime_error("libwebp has the wrong version");
    config_.lossless = 1;
    config_.method = 2;    // 4 takes twice as long to save a twentieth
    config_.quality = 30;  // when lossless, the effort
    config_.exact = 1;     // keeps light that has no alpha
    WebPMemoryWriterInit(&file_);
  }
  ~WebpEncoder() override { WebPMemoryWriterClear(&file_); }
  WebpEncoder(const WebpEncoder&) = delete;
  WebpEncoder& operator=(const WebpEncoder&) = delete;

  std::string_view encode(Image& image) override {
    WebPPicture picture{};
    picture.use_argb = 1;
    picture.width = image.width;
    picture.height = image.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &file_;
    file_.size = 0;
    const auto* samples = reinterpret_cast<const std::uint8_t*>(image.pixels.data());
    const bool done = WebPPictureImportRGBA(&picture, samples, 4 * image.width) != 0 &&
                      WebPEncode(&config_, &picture) != 0;
    WebPPictureFree(&picture);
    if (!done) throw std::bad_alloc();  // the size has been checked, which leaves no other cause
    return std::string_view(reinterpret_cast<const char*>(file_.mem), file_.size)
        .substr(kRiffHeader);
  }

 private:
  WebPConfig config_{};
  WebPMemoryWriter file_{};
};

class Webp final : public Stream {
 public:
  Webp(const std::filesystem::path& path, const FrameWriterOptions& options)
      : Stream(options), file_(path) {}

 private:
  void check_size() const override {
    if (std::max(width(), height()) <= WEBP_MAX_DIMENSION) return;
    throw std::runtime_error(file_.name().string() + ": a WebP has at most 16383 pixels a side");
  }

  // The format counts a frame's position in pairs of pixels.
  Area area_to_encode(const Picture& picture, std::size_t frame) override {
    const Area area = least_area(picture, frame);
    return {area.left & ~1, area.top & ~1, area.right, area.bottom};
  }

  [[nodiscard]] std::unique_ptr<Encoder> make_encoder() const override {
    return std::make_unique<WebpEncoder>();
  }

  void store(std::size_t frame, Area area, std::string_view bytes) override {
    if (frame == 0) write(header());
    std::string data;
    for (const int field : {area.left / 2, area.top / 2, area.width() - 1, area.height() - 1}) {
      data += little_endian(field, 3);
    }
    data += little_endian(delay_of(frame, fps(), 1000), 3);
    data += little_endian(kWebpReplace | (transparent() ? kWebpWipe : 0), 1);
    write(chunk("ANMF", data.append(bytes)));
  }

  void store_end() override { file_.amend(header()); }
  void commit() override { file_.commit(); }

  void write(std::string_view bytes) {
    size_ += bytes.size();
    if (size_ > kLargestFile) {
      throw std::runtime_error(file_.name().string() +
                               ": a WebP holds at most 4 GB; lower the size or the duration");
    }
    file_.write(bytes);
  }

  [[nodiscard]] std::string header() const {
    constexpr int kForEver = 0;
    const std::string canvas = little_endian(kAnimated | (transparent() ? kHasAlpha : 0), 4) +
                               little_endian(width() - 1, 3) + little_endian(height() - 1, 3);
    const std::string background = little_endian(transparent() ? 0 : 0xff00'0000, 4);
    std::string bytes = "RIFF";
    bytes += little_endian(size_ - kChunkHeader, 4) + "WEBP";
    return bytes + chunk("VP8X", canvas) + chunk("ANIM", background + little_endian(kForEver, 2));
  }

  AmendableFile file_;
  std::uint64_t size_ = 0;
};

}  // namespace

std::unique_ptr<Format> open_webp(const std::filesystem::path& path, FrameWriterOptions options) {
  return std::make_unique<Webp>(path, options);
}

}  // namespace mote
