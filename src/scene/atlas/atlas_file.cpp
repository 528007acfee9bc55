#include "scene/atlas/atlas_file.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "scene/atlas/formats.hpp"
#include "scene/parse_number.hpp"
#include "scene/text_file.hpp"

namespace mote::scene {
namespace {

constexpr double kMaxCoordinate = 1e6;  // pixels: larger than any image, and sums still fit an int
constexpr std::size_t kMaxPages = 64;

}  // namespace

std::optional<double> parse_atlas_number(std::string_view text) {
  return parse_number(trim(text, " "));
}

int atlas_pixels(std::optional<double> number, const std::string& what) {
  if (!number) throw Error(what + " is missing, or is not a number");
  if (!(std::abs(*number) <= kMaxCoordinate)) {
    throw Error(what + " is out of range: " + format_number(*number));
  }
  return static_cast<int>(std::floor(*number + 0.5));
}

image::AtlasFile parse_atlas(std::string bytes, const Loaders& loaders) {
  constexpr const char* kFormats = "TexturePacker or Aseprite JSON, Sparrow XML or a libGDX atlas";
  if (bytes.starts_with("\x89PNG") || bytes.starts_with("\xff\xd8")) {
    throw Error(std::string("is an image, which goes in `file`; an atlas is ") + kFormats);
  }
  const std::string text = clean_text_file(loaders.decode_text(std::move(bytes))).text;
  const char first = text[text.find_first_not_of(kWhitespace)];
  image::AtlasFile atlas = first == '{'   ? parse_json_atlas(text)
                           : first == '<' ? parse_xml_atlas(text)
                                          : parse_libgdx_atlas(text);
  if (atlas.frames.empty()) {
    throw Error(first == '{' ? "has no frames" : std::string("is not ") + kFormats);
  }
  if (atlas.pages.size() > kMaxPages) {
    throw Error("has more than " + std::to_string(kMaxPages) + " pages");
  }
  for (const image::PackedFrame& frame : atlas.frames) {
    if (std::min({frame.area.width, frame.area.height, frame.source.width, frame.source.height}) <
        0) {
      throw Error("frame " + quote(frame.name) + ": has a negative size");
    }
  }
  return atlas;
}

}  // namespace mote::scene
