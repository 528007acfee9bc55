// Animated PNG.
#include <algorithm>
#include <cmath>

#include "base/byte_order.hpp"
#include "encode/fast_png_encoder.hpp"
#include "encode/pipelined_writer.hpp"
#include "platform/patchable_file.hpp"

namespace mote::encode {
namespace {

constexpr char kDisposeNone = 0;
constexpr char kDisposeToBackground = 1;
constexpr char kBlendSource = 0;

/// A delay is a fraction of two 16-bit numbers. Returns the denominator that makes it exact, as in
/// 1/60 and 100/2997, or a large one if there is none.
int ticks_per_second(double fps) {
  const int max_count = static_cast<int>(65'000 * std::min(fps, 1.0));
  for (int ticks = 1; ticks < max_count; ++ticks) {
    const double delay = ticks / fps;
    if (std::abs(delay - std::round(delay)) < 1e-9) return ticks;
  }
  return max_count;
}

class ApngEncoder final : public FrameEncoder {
 public:
  explicit ApngEncoder(bool alpha) : png_(alpha, FastPngEncoder::Optimize::size) {}
  std::string_view encode(Image& image) override { return png_.image_data(image); }

 private:
  FastPngEncoder png_;
};

class ApngWriter final : public PipelinedWriter {
 public:
  ApngWriter(const std::filesystem::path& path, const WriterOptions& options)
      : PipelinedWriter(options),
        file_(path, options.inputs),
        container_(transparent(), FastPngEncoder::Optimize::size),
        ticks_(ticks_per_second(options.fps)) {}

  [[nodiscard]] std::uint64_t file_size() const override { return file_.size(); }

 private:
  PixelBox box_to_encode(const Picture& picture, std::size_t frame) override {
    return changed_box(picture, frame);
  }

  [[nodiscard]] std::unique_ptr<FrameEncoder> make_encoder() const override {
    return std::make_unique<ApngEncoder>(transparent());
  }

  void store(std::size_t frame, PixelBox box, std::string_view bytes) override {
    if (frame == 0) file_.write(header());
    std::string control = big_endian(sequence_++, 4);
    for (const int field : {box.width, box.height, box.x, box.y}) {
      control += big_endian(field, 4);
    }
    control += big_endian(frame_delay(frame, fps(), ticks_), 2) + big_endian(ticks_, 2);
    control += {transparent() ? kDisposeToBackground : kDisposeNone, kBlendSource};
    file_.write(container_.chunk("fcTL", control));
    file_.write(frame == 0 ? container_.chunk("IDAT", bytes)
                           : container_.chunk("fdAT", big_endian(sequence_++, 4).append(bytes)));
  }

  void store_end() override {
    file_.write(container_.chunk("IEND", ""));
    file_.patch_header(header());
  }

  void commit() override { file_.commit(); }

  [[nodiscard]] std::string header() const {
    constexpr int kLoopForever = 0;
    return container_.header(width(), height()) +
           container_.chunk("acTL", big_endian(frames(), 4) + big_endian(kLoopForever, 4));
  }

  platform::PatchableFile file_;
  FastPngEncoder container_;  // frames the chunks; the workers compress with their own
  int ticks_;
  std::uint32_t sequence_ = 0;
};

}  // namespace

std::unique_ptr<WriterBase> open_apng(const std::filesystem::path& path,
                                      const WriterOptions& options) {
  return std::make_unique<ApngWriter>(path, options);
}

}  // namespace mote::encode
