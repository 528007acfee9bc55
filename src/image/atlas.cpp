#include "image/atlas.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "base/strings.hpp"
#include "image/atlas_formats.hpp"
#include "scene/encoding.hpp"
#include "scene/source_text.hpp"

namespace mote {
namespace {

constexpr double kFarthest = 1e6;  // pixels: beyond any image, and sums still fit an int

}  // namespace

std::optional<double> parse_atlas_number(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  double number = 0;
  const char* const end = text.data() + text.size();
  const std::from_chars_result result = std::from_chars(text.data(), end, number);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return number;
}

int atlas_pixels(std::optional<double> number, const std::string& what) {
  if (!number) throw std::runtime_error(what + " is missing, or is not a number");
  if (!(std::abs(*number) <= kFarthest)) {
    throw std::runtime_error(what + " is out of range: " + spell(*number));
  }
  return static_cast<int>(std::floor(*number + 0.5));
}

AtlasFile parse_atlas(std::string bytes) {
  constexpr const char* kFormats = "TexturePacker or Aseprite JSON, or Sparrow XML";
  if (bytes.starts_with("\x89PNG") || bytes.starts_with("\xff\xd8")) {
    throw std::runtime_error(std::string("is an image, which goes in `file`; an atlas is ") +
                             kFormats);
  }
  const std::string text = scene::decode_text(std::move(bytes)).text;
  const char first = text[text.find_first_not_of(scene::kWhitespace)];
  if (first != '{' && first != '<') throw std::runtime_error(std::string("is not ") + kFormats);
  AtlasFile atlas = first == '{' ? parse_json_atlas(text) : parse_xml_atlas(text);
  if (atlas.frames.empty()) throw std::runtime_error("has no frames");
  for (const PackedFrame& frame : atlas.frames) {
    if (std::min({frame.area.width, frame.area.height, frame.source.width, frame.source.height}) <
        0) {
      throw std::runtime_error("frame " + quote(frame.name) + ": has a negative size");
    }
  }
  return atlas;
}

Image cut_frame(const Image& sheet, const PackedFrame& frame) {
  const PixelBox area = frame.area;
  const PixelBox source = frame.source;
  if (area.x < 0 || area.y < 0 || area.x + area.width > sheet.width ||
      area.y + area.height > sheet.height) {
    throw std::runtime_error("frame " + quote(frame.name) + ": lies outside the image, which is " +
                             std::to_string(sheet.width) + " x " + std::to_string(sheet.height));
  }
  const int width = frame.rotated ? area.height : area.width;
  const int height = frame.rotated ? area.width : area.height;
  // Some packers let the area overhang the untrimmed frame, and an empty frame have no size.
  Image image = clear_image(std::max(source.width, 1), std::max(source.height, 1));
  for (int y = std::max(0, -source.y); y < std::min(height, source.height - source.y); ++y) {
    for (int x = std::max(0, -source.x); x < std::min(width, source.width - source.x); ++x) {
      image.pixels[index_of(image, source.x + x, source.y + y)] =
          sheet.pixels[frame.rotated ? index_of(sheet, area.x + height - 1 - y, area.y + x)
                                     : index_of(sheet, area.x + x, area.y + y)];
    }
  }
  return image;
}

}  // namespace mote
