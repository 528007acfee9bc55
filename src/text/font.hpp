// A font, which shapes text and rasterises glyphs. Failures throw Error.
#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "effect/effect_data.hpp"
#include "effect/image/pixels.hpp"

namespace mote::text {

struct ShapedGlyph {
  std::uint32_t id = 0;
  Pair origin{};  ///< In ems from the left end of the baseline, with y down.
};

class Font {
 public:
  /// Loads the built-in font.
  Font();

  /// Loads a TrueType or OpenType file.
  explicit Font(std::string bytes);

  ~Font();

  /// Shapes one line. The glyphs are in visual order, from left to right.
  std::vector<ShapedGlyph> shape(std::string_view utf8);

  /// The characters passed to shape() so far that the font lacks.
  [[nodiscard]] const std::set<char32_t>& missing() const { return missing_; }

  /// In ems.
  [[nodiscard]] double capital_height() const;

  /// A glyph's bounding box at `size` pixels per em. It is empty for a space.
  PixelBox measure(ShapedGlyph glyph, double size);

  /// Adds a glyph in white, unhinted, to an image whose top left pixel is (left, top).
  void draw(ShapedGlyph glyph, double size, Image& image, int left, int top);

 private:
  struct Face;

  std::string bytes_;
  std::unique_ptr<Face> face_;
  std::set<char32_t> missing_;
};

}  // namespace mote::text
