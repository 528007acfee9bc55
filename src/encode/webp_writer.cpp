// Lossless animated WebP. libwebp encodes each frame, and the container is written here, since
// libwebp's own animation encoder keeps the whole file in memory and works on one frame at a time.
#include <webp/encode.h>

#include <algorithm>
#include <new>
#include <stdexcept>

#include "base/byte_order.hpp"
#include "encode/pipelined_writer.hpp"
#include "platform/patchable_file.hpp"

namespace mote::encode {
namespace {

constexpr std::size_t kRiffHeader = 12;
constexpr std::size_t kChunkHeader = 8;
constexpr std::uint64_t kMaxFileSize = 0xffff'fffe;
constexpr int kAnimated = 0x02;
constexpr int kHasAlpha = 0x10;
constexpr int kDisposeToBackground = 0x01;
constexpr int kNoBlend = 0x02;

/// `data` has an even length.
std::string chunk(std::string type, std::string_view data) {
  return std::move(type.append(little_endian(data.size(), 4)).append(data));
}

/// Produces a VP8L chunk.
class WebpEncoder final : public FrameEncoder {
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

class WebpWriter final : public PipelinedWriter {
 public:
  WebpWriter(const std::filesystem::path& path, const WriterOptions& options)
      : PipelinedWriter(options), file_(path, options.inputs) {}

  [[nodiscard]] std::uint64_t file_size() const override { return file_.size(); }

 private:
  void check_expected() const override {
    if (std::max(width(), height()) <= WEBP_MAX_DIMENSION) return;
    throw std::runtime_error(file_.name().string() + ": a WebP has at most 16383 pixels a side");
  }

  // WebP stores a frame's position in units of two pixels.
  PixelBox box_to_encode(const Picture& picture, std::size_t frame) override {
    return align_origin(changed_box(picture, frame), 2);
  }

  [[nodiscard]] std::unique_ptr<FrameEncoder> make_encoder() const override {
    return std::make_unique<WebpEncoder>();
  }

  void store(std::size_t frame, PixelBox box, std::string_view bytes) override {
    if (frame == 0) write(header());
    std::string data;
    for (const int field : {box.x / 2, box.y / 2, box.width - 1, box.height - 1}) {
      data += little_endian(field, 3);
    }
    data += little_endian(frame_delay(frame, fps(), 1000), 3);
    data += little_endian(kNoBlend | (transparent() ? kDisposeToBackground : 0), 1);
    write(chunk("ANMF", data.append(bytes)));
  }

  void store_end() override { file_.patch_header(header()); }
  void commit() override { file_.commit(); }

  void write(std::string_view bytes) {
    size_ += bytes.size();
    if (size_ > kMaxFileSize) {
      throw std::runtime_error(file_.name().string() +
                               ": a WebP holds at most 4 GB; lower the size or the duration");
    }
    file_.write(bytes);
  }

  [[nodiscard]] std::string header() const {
    constexpr int kLoopForever = 0;
    const std::string canvas = little_endian(kAnimated | (transparent() ? kHasAlpha : 0), 4) +
                               little_endian(width() - 1, 3) + little_endian(height() - 1, 3);
    const std::string background = little_endian(transparent() ? 0 : 0xff00'0000, 4);
    std::string bytes = "RIFF";
    bytes += little_endian(size_ - kChunkHeader, 4) + "WEBP";
    return bytes + chunk("VP8X", canvas) +
           chunk("ANIM", background + little_endian(kLoopForever, 2));
  }

  platform::PatchableFile file_;
  std::uint64_t size_ = 0;
};

}  // namespace

std::unique_ptr<WriterBase> open_webp(const std::filesystem::path& path,
                                      const WriterOptions& options) {
  return std::make_unique<WebpWriter>(path, options);
}

}  // namespace mote::encode
