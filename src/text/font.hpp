// A font: text to glyphs, and glyphs to pixels. Faults throw std::runtime_error.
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
  /// The built-in one.
  Font();

  /// From a TrueType or OpenType file.
  explicit Font(std::string bytes);

  ~Font();

  /// One line, from left to right.
  std::vector<ShapedGlyph> shape(std::string_view utf8);

  /// The characters that shape() has met and the font lacks.
  [[nodiscard]] const std::set<char32_t>& missing() const { return missing_; }

  /// In ems.
  [[nodiscard]] double capital_height() const;

  /// The pixels that a glyph touches at `size` pixels to the em. Empty for a space.
  PixelBox measure(ShapedGlyph glyph, double size);

  /// Adds it in white, unhinted, to an image whose top left pixel is (left, top).
  void draw(ShapedGlyph glyph, double size, Image& image, int left, int top);

 private:
  struct Face;

  std::string bytes_;
  std::unique_ptr<Face> face_;
  std::set<char32_t> missing_;
};

}  // namespace mote::text
