// A PNG, or one PNG per frame.
#include <string>

#include "encode/image_files.hpp"
#include "encode/png_encoder.hpp"

namespace mote::encode {
namespace {

class PngFileEncoder final : public FrameEncoder {
 public:
  explicit PngFileEncoder(bool alpha) : png_(alpha, PngEncoder::Optimize::speed) {}

  std::string_view encode(Image& image) override { return bytes_ = png_.file(image); }

 private:
  PngEncoder png_;
  std::string bytes_;
};

}  // namespace

std::unique_ptr<WriterBase> open_png(const std::filesystem::path& path,
                                     const FrameWriterOptions& options) {
  return open_image_files(path, options, [](bool alpha) -> std::unique_ptr<FrameEncoder> {
    return std::make_unique<PngFileEncoder>(alpha);
  });
}

}  // namespace mote::encode
