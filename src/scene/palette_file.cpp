#include "scene/palette_file.hpp"

#include <cmath>
#include <optional>
#include <string>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "effect/binding/colors.hpp"
#include "scene/format_detection.hpp"
#include "scene/parse_number.hpp"

namespace mote::scene {
namespace {

/// Red, green and blue, and then perhaps a name.
std::optional<Color> parse_gimp_color(std::string_view line) {
  Color color;
  for (std::uint8_t* channel : {&color.r, &color.g, &color.b}) {
    line = trim(line);
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    line.remove_prefix(word.size());
    const std::optional<double> level = parse_number(word);
    if (!level || !(*level >= 0 && *level <= 255) || *level != std::floor(*level)) return {};
    *channel = static_cast<std::uint8_t>(*level);
  }
  return color;
}

std::optional<Color> parse_hex_color(std::string_view line) {
  if (line.starts_with('#')) line.remove_prefix(1);
  return line.size() == 6 ? binding::parse_color('#' + std::string(line)) : std::nullopt;
}

bool is_gimp_header(std::string_view line) {
  return line.starts_with('#') || line.starts_with("GIMP Palette") || line.starts_with("Name:") ||
         line.starts_with("Columns:") || line.starts_with("Channels:");
}

}  // namespace

Palette parse_palette(std::string_view text) {
  const bool gimp = trim(text).starts_with("GIMP Palette");
  Palette palette;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (line.empty() || line.starts_with(';') || (gimp && is_gimp_header(line))) continue;
    const std::optional<Color> color = gimp ? parse_gimp_color(line) : parse_hex_color(line);
    if (!color) {
      throw Error("line " + std::to_string(number) + ": must be " +
                  (gimp ? "three whole numbers from 0 to 255" : "a colour such as ff8800") +
                  ", not " + quote(line));
    }
    if (palette.size() == Post::kMaxPaletteSize) {
      throw Error("has more than " + std::to_string(Post::kMaxPaletteSize) + " colours");
    }
    palette.push_back(*color);
  }
  if (palette.empty()) throw Error("has no colours");
  return palette;
}

}  // namespace mote::scene
