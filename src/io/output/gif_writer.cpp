// Animated GIF, through cgif, with a palette for each frame.
#include <cgif.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <future>
#include <new>
#include <stdexcept>
#include <utility>

#include "formats.hpp"
#include "quantiser.hpp"
#include "staged_file.hpp"

namespace mote {
namespace {

// Delays are whole hundredths of a second, and players slow down a delay of 1 to 10.
constexpr double kFastest = 50;

class Gif final : public Format {
 public:
  Gif(const std::filesystem::path& path, double fps)
      : Format(std::min(fps, kFastest)), file_(path) {}

  ~Gif() override {
    if (compression_.valid()) compression_.wait();
    abandoned_ = true;
    if (gif_ != nullptr) cgif_close(gif_);
  }

 private:
  // Compression takes as long as drawing and quantising do, so it runs beside the next frame's.
  void encode(const Picture& picture, std::size_t frame) override {
    if (frame == 0) start(picture);
    quantiser_.reduce(picture, next_);
    if (compression_.valid()) compression_.get();
    std::swap(next_, current_);
    compression_ =
        std::async(std::launch::async | std::launch::deferred, [this, frame] { compress(frame); });
  }

  void close() override {
    compression_.get();
    check(cgif_close(std::exchange(gif_, nullptr)));
    file_.commit();
  }

  void start(const Picture& picture) {
    CGIF_Config config{};
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
    config.width = static_cast<std::uint16_t>(picture.width);
    config.height = static_cast<std::uint16_t>(picture.height);
    config.numLoops = CGIF_INFINITE_LOOP;
    config.pWriteFn = write;
    config.pContext = this;
    gif_ = cgif_newgif(&config);
    check(gif_ != nullptr ? CGIF_OK : CGIF_EALLOC);
  }

  void compress(std::size_t frame) {
    std::vector<std::uint8_t> palette;
    for (const Color color : current_.palette) {
      palette.insert(palette.end(), {color.r, color.g, color.b});
    }
    CGIF_FrameConfig config{};
    config.pLocalPalette = palette.data();
    config.numLocalPaletteEntries = static_cast<std::uint16_t>(current_.palette.size());
    config.pImageData = current_.indices.data();
    config.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
    config.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    config.delay = static_cast<std::uint16_t>(hundredths(frame + 1) - hundredths(frame));
    check(cgif_addframe(gif_, &config));
  }

  /// When a frame appears. Rounding this, and not the delay, keeps the speed true.
  [[nodiscard]] long long hundredths(std::size_t frame) const {
    return std::llround(100 * static_cast<double>(frame) / fps());
  }

  // An exception must not pass through cgif, so it waits for check().
  static int write(void* context, const std::uint8_t* bytes, std::size_t count) {
    auto& self = *static_cast<Gif*>(context);
    if (self.abandoned_ || self.failure_) return 0;
    try {
      self.file_.write({reinterpret_cast<const char*>(bytes), count});
    } catch (...) {
      self.failure_ = std::current_exception();
    }
    return 0;
  }

  void check(int result) const {
    if (failure_) std::rethrow_exception(failure_);
    if (result == CGIF_EALLOC) throw std::bad_alloc();
    if (result != CGIF_OK) throw std::runtime_error(file_.name().string() + ": cannot encode");
  }

  StagedFile file_;
  Quantiser quantiser_;
  IndexedPicture next_;
  IndexedPicture current_;
  CGIF* gif_ = nullptr;
  std::future<void> compression_;
  std::exception_ptr failure_;
  bool abandoned_ = false;
};

}  // namespace

std::unique_ptr<Format> open_gif(const std::filesystem::path& path, double fps) {
  return std::make_unique<Gif>(path, fps);
}

}  // namespace mote
