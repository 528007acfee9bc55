#include "image/decode.hpp"

#include <string>

#include "base/error.hpp"
#include "effect/limits.hpp"
#include "image/decoders.hpp"

namespace mote::image {
namespace {

using namespace std::string_view_literals;

/// Enough for the largest image at 16 bits a channel, stored without compression.
constexpr std::size_t kImageFileBytes = limits::kImagePixels * 9;

/// Names a common image format that mote does not read, or returns null.
const char* unsupported_format(std::string_view bytes) {
  if (bytes.starts_with("GIF8")) return "GIF";
  if (bytes.starts_with("RIFF") && bytes.substr(0, 12).ends_with("WEBP")) return "WebP";
  if (bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv)) return "TIFF";
  if (bytes.starts_with("8BPS")) return "Photoshop";
  if (bytes.starts_with("BM")) return "BMP";
  return nullptr;
}

}  // namespace

Image allocate_image(std::uint32_t width, std::uint32_t height, const SizeCheck& check) {
  const std::string size =
      "is " + std::to_string(width) + " x " + std::to_string(height) + " pixels; the limit is ";
  if (width > limits::kImageSide || height > limits::kImageSide) {
    throw Error(size + std::to_string(limits::kImageSide) + " a side");
  }
  const std::size_t area = std::size_t{width} * height;
  if (area > limits::kImagePixels) {
    throw Error(size + std::to_string(limits::kImagePixels) + " in all");
  }
  Image image{static_cast<int>(width), static_cast<int>(height)};
  if (check) check(image.width, image.height);
  image.pixels.resize(area);
  return image;
}

Image decode_image(std::string_view bytes, const SizeCheck& check) {
  if (bytes.starts_with("\x89PNG")) return decode_png(bytes, check);
  if (bytes.starts_with("\xff\xd8")) return decode_jpeg(bytes, check);
  if (bytes.empty()) throw Error("is empty");
  if (const char* format = unsupported_format(bytes)) {
    throw Error("is a " + std::string(format) + " image; save it as PNG or JPEG");
  }
  throw Error("is not a PNG or JPEG image");
}

Image read_image(const std::filesystem::path& file, const SizeCheck& check,
                 const files::FileReader& read_file) {
  return files::with_file_name(file, [&] {
    return decode_image(files::read_file(file, kImageFileBytes, read_file), check);
  });
}

}  // namespace mote::image
