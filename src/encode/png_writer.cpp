// One PNG, or one for each frame.
#include <optional>
#include <utility>

#include "encode/png_encoder.hpp"
#include "encode/staged_file.hpp"
#include "encode/stream.hpp"

namespace mote {
namespace {

class FileEncoder final : public Encoder {
 public:
  explicit FileEncoder(bool alpha) : png_(alpha, PngEncoder::Aim::speed) {}

  std::string_view encode(Image& image) override {
    file_ = png_.file(image);
    return file_;
  }

 private:
  PngEncoder png_;
  std::string file_;
};

class Png final : public Stream {
 public:
  Png(const std::filesystem::path& path, const FrameWriterOptions& options)
      : Stream(options), file_(path) {}

 private:
  [[nodiscard]] std::unique_ptr<Encoder> make_encoder() const override {
    return std::make_unique<FileEncoder>(transparent());
  }
  void store(std::size_t /*frame*/, Area /*area*/, std::string_view bytes) override {
    file_.write(bytes);
  }
  void store_end() override {}
  void commit() override { file_.commit(); }

  StagedFile file_;
};

class PngFrames final : public Stream {
 public:
  // The first file is opened at once, to find out whether it can be.
  PngFrames(FramePattern pattern, const FrameWriterOptions& options)
      : Stream(options), pattern_(std::move(pattern)), file_(pattern_.name(options.first_frame)) {}

 private:
  [[nodiscard]] std::unique_ptr<Encoder> make_encoder() const override {
    return std::make_unique<FileEncoder>(transparent());
  }
  void store(std::size_t frame, Area /*area*/, std::string_view bytes) override {
    if (frame > 0) file_.emplace(pattern_.name(options().first_frame + frame));
    file_->write(bytes);
    file_->commit();
  }
  void store_end() override {}
  void commit() override {}

  FramePattern pattern_;
  std::optional<StagedFile> file_;
};

}  // namespace

std::unique_ptr<Format> open_png(const std::filesystem::path& path, FrameWriterOptions options) {
  options.fps = 0;
  options.threads = 1;
  return std::make_unique<Png>(path, options);
}

std::unique_ptr<Format> open_png_frames(const FramePattern& pattern, FrameWriterOptions options) {
  return std::make_unique<PngFrames>(pattern, options);
}

}  // namespace mote
