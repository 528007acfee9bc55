// Animated PNG.
#include <algorithm>
#include <cmath>

#include "encode/amendable_file.hpp"
#include "encode/bytes.hpp"
#include "encode/png_encoder.hpp"
#include "encode/stream.hpp"

namespace mote {
namespace {

constexpr char kApngKeep = 0;
constexpr char kApngWipe = 1;
constexpr char kApngReplace = 0;

/// A delay is a fraction of two 16-bit numbers. This is the denominator that makes it exact, as in
/// 1/60 and 100/2997, or failing that a large one.
int ticks_a_second(double fps) {
  const int most = static_cast<int>(65'000 * std::min(fps, 1.0));
  for (int ticks = 1; ticks < most; ++ticks) {
    const double delay = ticks / fps;
    if (std::abs(delay - std::round(delay)) < 1e-9) return ticks;
  }
  return most;
}

class ApngEncoder final : public Encoder {
 public:
  explicit ApngEncoder(bool alpha) : png_(alpha, PngEncoder::Aim::size) {}
  std::string_view encode(Image& image) override { return png_.deflate(image); }

 private:
  PngEncoder png_;
};

class Apng final : public Stream {
 public:
  Apng(const std::filesystem::path& path, const FrameWriterOptions& options)
      : Stream(options), file_(path), ticks_(ticks_a_second(options.fps)) {}

 private:
  Area area_to_encode(const Picture& picture, std::size_t frame) override {
    return least_area(picture, frame);
  }

  [[nodiscard]] std::unique_ptr<Encoder> make_encoder() const override {
    return std::make_unique<ApngEncoder>(transparent());
  }

  void store(std::size_t frame, Area area, std::string_view bytes) override {
    if (frame == 0) file_.write(header());
    std::string control = big_endian(sequence_++, 4);
    for (const int field : {area.width(), area.height(), area.left, area.top}) {
      control += big_endian(field, 4);
    }
    control += big_endian(delay_of(frame, fps(), ticks_), 2) + big_endian(ticks_, 2);
    control += {transparent() ? kApngWipe : kApngKeep, kApngReplace};
    file_.write(png_chunk("fcTL", control));
    file_.write(frame == 0 ? png_chunk("IDAT", bytes)
                           : png_chunk("fdAT", big_endian(sequence_++, 4).append(bytes)));
  }

  void store_end() override {
    file_.write(png_chunk("IEND", ""));
    file_.amend(header());
  }

  void commit() override { file_.commit(); }

  [[nodiscard]] std::string header() const {
    constexpr int kForEver = 0;
    return png_header(width(), height(), transparent()) +
           png_chunk("acTL", big_endian(frames(), 4) + big_endian(kForEver, 4));
  }

  AmendableFile file_;
  int ticks_;
  std::uint32_t sequence_ = 0;
};

}  // namespace

std::unique_ptr<Format> open_apng(const std::filesystem::path& path, FrameWriterOptions options) {
  return std::make_unique<Apng>(path, options);
}

}  // namespace mote
