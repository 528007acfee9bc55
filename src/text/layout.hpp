// Text as an effect holds it: labels as shared glyph images, and a shape as one stencil.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "effect/effect_data.hpp"
#include "effect/image/image_budget.hpp"
#include "text/font.hpp"

namespace mote::text {

class LabelSetter {
 public:
  /// `size` is in pixels to the em. Each glyph is added to `images` when it is first used.
  LabelSetter(Font& font, double size, std::vector<Image>& images, ImageBudget& budget);

  std::vector<Glyph> set(std::string_view label);

 private:
  /// At the start of a line. Empty if it has no ink.
  std::optional<Glyph> draw(std::uint32_t id);

  Font& font_;
  double size_;
  double baseline_;
  std::vector<Image>& images_;
  ImageBudget& budget_;
  std::map<std::uint32_t, std::optional<Glyph>> drawn_;
};

/// One line at `size` pixels to the em, cropped to its ink. It has no pixels if there is none.
Image draw_stencil(Font& font, std::string_view line, double size, ImageBudget& budget);

}  // namespace mote::text
