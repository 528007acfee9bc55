#include "encode/image_files.hpp"

#include <optional>

#include "encode/frame_pattern.hpp"
#include "platform/atomic_file.hpp"

namespace mote::encode {
namespace {

class ImageFileWriter final : public PipelinedWriter {
 public:
  // The first file is opened here, so that an unwritable output fails before any rendering.
  ImageFileWriter(const std::filesystem::path& path, const WriterOptions& options,
                  MakeImageEncoder factory)
      : PipelinedWriter(options),
        factory_(factory),
        pattern_(FramePattern::parse(path)),
        file_(std::in_place, pattern_ ? pattern_->name(options.first_frame) : path,
              options.inputs) {}

  [[nodiscard]] std::uint64_t file_size() const override { return file_->size(); }

 private:
  // Each file is checked when it is opened too, but by then the earlier ones have been replaced.
  void check_expected() const override {
    if (!pattern_ || !expected()) return;
    for (const std::size_t frame : pattern_->existing_frames()) {
      if (frame < options().first_frame || frame - options().first_frame >= *expected()) continue;
      platform::check_not_input(pattern_->name(frame), options().inputs);
    }
  }

  [[nodiscard]] std::unique_ptr<FrameEncoder> make_encoder() const override {
    return factory_(transparent());
  }

  // Numbered files are committed one by one, so that finished frames survive an interruption.
  void store(std::size_t frame, PixelBox /*box*/, std::string_view bytes) override {
    if (frame > 0) file_.emplace(pattern_->name(options().first_frame + frame), options().inputs);
    file_->write(bytes);
    if (pattern_) file_->commit();
  }

  void store_end() override {}

  void commit() override {
    if (!pattern_) file_->commit();
  }

  MakeImageEncoder factory_;
  std::optional<FramePattern> pattern_;
  std::optional<platform::AtomicFile> file_;
};

}  // namespace

std::unique_ptr<WriterBase> open_image_files(const std::filesystem::path& path,
                                             const WriterOptions& options,
                                             MakeImageEncoder make_encoder) {
  return std::make_unique<ImageFileWriter>(path, options, make_encoder);
}

}  // namespace mote::encode
