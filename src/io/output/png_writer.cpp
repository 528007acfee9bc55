// One PNG, or one for each frame.
#include <optional>
#include <utility>

#include "formats.hpp"
#include "png_encoder.hpp"
#include "staged_file.hpp"

namespace mote {
namespace {

class Png final : public Format {
 public:
  explicit Png(const std::filesystem::path& path) : Format(0), file_(path) {}

 private:
  void encode(const Picture& picture, std::size_t /*frame*/) override {
    file_.write(PngEncoder().encode(picture));
  }
  void close() override { file_.commit(); }

  StagedFile file_;
};

class PngFrames final : public Format {
 public:
  // The first file is opened at once, to find out whether it can be.
  PngFrames(FramePattern pattern, double fps)
      : Format(fps), pattern_(std::move(pattern)), file_(pattern_.name(0)) {}

 private:
  void encode(const Picture& picture, std::size_t frame) override {
    if (frame > 0) file_.emplace(pattern_.name(frame));
    file_->write(encoder_.encode(picture));
    file_->commit();
  }
  void close() override {}

  FramePattern pattern_;
  std::optional<StagedFile> file_;
  PngEncoder encoder_;
};

}  // namespace

std::unique_ptr<Format> open_png(const std::filesystem::path& path) {
  return std::make_unique<Png>(path);
}

std::unique_ptr<Format> open_png_frames(const FramePattern& pattern, double fps) {
  return std::make_unique<PngFrames>(pattern, fps);
}

}  // namespace mote
