// A PNG, or one PNG per frame.
#include <string>

#include "encode/fast_png_encoder.hpp"
#include "encode/image_files.hpp"

namespace mote::encode {
namespace {

class PngFileEncoder final : public FrameEncoder {
 public:
  explicit PngFileEncoder(bool alpha) : png_(alpha, FastPngEncoder::Optimize::speed) {}

  std::string_view encode(Image& image) override { return bytes_ = png_.file(image); }

 private:
  FastPngEncoder png_;
  std::string bytes_;
};

}  // namespace

std::unique_ptr<WriterBase> open_png(const std::filesystem::path& path,
                                     const WriterOptions& options) {
  return open_image_files(path, options, [](bool alpha) -> std::unique_ptr<FrameEncoder> {
    return std::make_unique<PngFileEncoder>(alpha);
  });
}

}  // namespace mote::encode
