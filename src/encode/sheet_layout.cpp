#include "encode/sheet_layout.hpp"

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <utility>

#include "effect/limits.hpp"
#include "encode/pixels.hpp"

namespace mote::encode {
namespace {

constexpr std::size_t kMaxFrames = 65'536;

/// The longer side of a sheet, and its area.
std::pair<std::int64_t, std::int64_t> measure(Dimensions grid, Dimensions cell) {
  const std::int64_t width = std::int64_t{grid.width} * cell.width;
  const std::int64_t height = std::int64_t{grid.height} * cell.height;
  return {std::max(width, height), width * height};
}

bool is_within_limits(Dimensions grid, Dimensions cell) {
  const auto [side, area] = measure(grid, cell);
  return side <= limits::kCanvasSide && area <= limits::kCanvasPixels;
}

/// Among the grids within the size limits, returns the one with the shortest longer side. Ties go
/// to the smallest area.
std::optional<Dimensions> best_grid(int count, Dimensions cell) {
  std::optional<Dimensions> best;
  for (int columns = std::min(count, limits::kCanvasSide / cell.width); columns > 0; --columns) {
    const Dimensions grid{columns, (count + columns - 1) / columns};
    if (grid.height > limits::kCanvasSide / cell.height) break;
    if (!is_within_limits(grid, cell)) continue;
    if (!best || measure(grid, cell) < measure(*best, cell)) best = grid;
  }
  return best;
}

/// Along one axis. The picture is centred in the cell, as far as its stored part then fits.
int place(int cell, int padding, int picture, int first, int count) {
  return std::clamp((cell - picture) / 2 + first, padding, cell - padding - count);
}

}  // namespace

SheetLayout lay_out_sheet(const std::string& name, const SheetOptions& options, bool transparent,
                          std::size_t count, Dimensions picture, PixelBox content) {
  const std::string too_large = name + ": the sheet would be too large: " + std::to_string(count);
  if (count > kMaxFrames) {
    throw std::runtime_error(
        too_large + " frames, where the most is " + std::to_string(kMaxFrames) + "; " +
        (options.grid ? "use a smaller grid" : "lower the duration or the fps"));
  }
  const bool trimmed = transparent && options.trim;
  if (!trimmed) content = {0, 0, picture.width, picture.height};
  const std::string content_size =
      (trimmed ? "at least " : "") + format_size(content.width, content.height) + " pixels";
  const PixelBox stored = or_one_pixel(content);
  const int padding = options.padding;
  const Dimensions needed{stored.width + 2 * padding, stored.height + 2 * padding};
  const Dimensions cell = options.cell.value_or(needed);
  if (needed.width > cell.width || needed.height > cell.height) {
    throw std::runtime_error(name + ": frames of " + content_size + " do not fit a cell of " +
                             format_size(cell.width, cell.height) + " with a padding of " +
                             std::to_string(padding) +
                             "; enlarge the cell, or leave out the size to scale them to it");
  }

  const auto grid = options.grid ? options.grid : best_grid(static_cast<int>(count), cell);
  if (!grid || !is_within_limits(*grid, cell)) {
    const std::string padded =
        padding > kFrameMargin ? " with a padding of " + std::to_string(padding) : "";
    throw std::runtime_error(
        too_large +
        (options.cell ? " cells of " + format_size(cell.width, cell.height) + " pixels"
                      : " frames of " + content_size + padded) +
        " exceed 16384 a side or the area of 8192 x 8192; lower the " +
        (options.cell ? "cell's size" : "size") +
        (options.grid ? ", or use a smaller grid" : ", the duration or the fps") +
        (transparent || options.cell ? "" : ", or make it transparent, which crops the frames"));
  }
  return {grid->width,
          grid->height,
          cell,
          stored,
          place(cell.width, padding, picture.width, stored.x, stored.width),
          place(cell.height, padding, picture.height, stored.y, stored.height)};
}

}  // namespace mote::encode
