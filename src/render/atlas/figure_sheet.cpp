#include "render/atlas/figure_sheet.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace mote::render {
namespace {

constexpr std::size_t kScanlines = 8;  // per row of texels

/// Fills a cell. row_opacity(y)(x) is the opacity of the texel whose centre is at (x, y) from the
/// centre of the cell.
template <class Row>
void fill_cell(Image& sheet, Figure figure, CellSide x_side, CellSide y_side, Row row_opacity) {
  const auto centred = [](int texel, CellSide side) {
    return static_cast<float>(2 * texel + 1 - side.length) / 2;
  };
  for (int y = 0; y < y_side.length; ++y) {
    const int first =
        (block_top(figure) + y_side.start + y) * sheet.width + block_left(figure) + x_side.start;
    Color* const row = sheet.pixels.data() + first;
    const auto opacity = row_opacity(centred(y, y_side));
    for (int x = 0; x < x_side.length; ++x) {
      const auto level =
          static_cast<std::uint8_t>(std::floor(opacity(centred(x, x_side)) * 255 + 0.5F));
      row[x] = {level, level, level, level};
    }
  }
}

/// Half the length of the horizontal line through a solid figure at `y` from its centre.
float half_chord(Figure figure, float half_width, float half_height, float y) {
  if (figure == Figure::square) return half_width;
  if (figure == Figure::circle) {
    return half_width * std::sqrt(1 - y * y / (half_height * half_height));
  }
  const float radius = std::min(half_width, half_height);
  const float into_cap = std::max(std::abs(y) - (half_height - radius), 0.F);
  return half_width - radius + std::sqrt(radius * radius - into_cap * into_cap);
}

/// Each texel gets the fraction of it that the figure covers, measured along the scanlines.
void draw_solid(Image& sheet, Figure figure, CellSide x_side, CellSide y_side) {
  fill_cell(sheet, figure, x_side, y_side, [&](float y) {
    std::array<float, kScanlines> chords{};
    for (std::size_t i = 0; i < kScanlines; ++i) {
      chords[i] = half_chord(figure, static_cast<float>(x_side.length) / 2,
                             static_cast<float>(y_side.length) / 2,
                             y + (static_cast<float>(i) + 0.5F) / kScanlines - 0.5F);
    }
    return [chords](float x) {
      float covered = 0;
      for (const float half : chords) {
        covered += std::max(std::min(x + 0.5F, half) - std::max(x - 0.5F, -half), 0.F);
      }
      return covered / kScanlines;
    };
  });
}

void draw_glow(Image& sheet) {
  constexpr float kRadius = static_cast<float>(kLongestSide.length) / 2;
  fill_cell(sheet, Figure::glow, kLongestSide, kLongestSide, [](float y) {
    return [y](float x) {
      const float inside = std::max(1 - (x * x + y * y) / (kRadius * kRadius), 0.F);
      return inside * inside * inside;
    };
  });
}

}  // namespace

Image figure_sheet() {
  Image sheet{kSheetSide, kSheetSide};
  sheet.pixels.assign(std::size_t{kSheetSide} * kSheetSide, Color{0, 0, 0, 0});
  for (const Figure figure : {Figure::circle, Figure::square, Figure::streak}) {
    for (const CellSide y_side : kCellSides) {
      for (const CellSide x_side : kCellSides) draw_solid(sheet, figure, x_side, y_side);
    }
  }
  draw_glow(sheet);
  return sheet;
}

}  // namespace mote::render
