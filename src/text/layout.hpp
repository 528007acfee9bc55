// Lays out labels as shared glyph images, and rasterises a `text` shape as one stencil.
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

class LabelLayout {
 public:
  /// `size` is in pixels per em. Each glyph is appended to `images` on first use.
  LabelLayout(Font& font, double size, std::vector<SharedImage>& images, ImageBudget& budget);

  std::vector<Glyph> layout(std::string_view label);

 private:
  /// Rasterises a glyph at the start of a line. Returns nothing if it is blank.
  std::optional<Glyph> draw(std::uint32_t id);

  Font& font_;
  double size_;
  double baseline_;
  std::vector<SharedImage>& images_;
  ImageBudget& budget_;
  std::map<std::uint32_t, std::optional<Glyph>> drawn_;
};

/// Rasterises one line at `size` pixels per em, cropped to its ink. The image is empty if it is
/// blank.
Image draw_stencil(Font& font, std::string_view line, double size, ImageBudget& budget);

}  // namespace mote::text
