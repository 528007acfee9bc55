// Where the frames of a sprite sheet go.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "effect/export_schema.hpp"
#include "effect/image/pixels.hpp"

namespace mote::encode {

/// The default margin around each frame, in pixels. Adjacent frames are twice this far apart.
inline constexpr int kFrameMargin = 1;

struct SheetOptions {
  std::optional<Dimensions> grid{};  ///< Columns and rows. The default is the squarest sheet.
  std::optional<Dimensions> cell{};  ///< With the padding. The default is what the frames need.
  int padding = kFrameMargin;
  bool trim = true;
};

struct SheetLayout {
  int columns = 1;
  int rows = 1;
  Dimensions cell{};  ///< With the padding.
  PixelBox stored{};  ///< The part of each picture that is kept.
  int left = 0;       ///< Where that lies in each cell.
  int top = 0;

  [[nodiscard]] int width() const { return columns * cell.width; }
  [[nodiscard]] int height() const { return rows * cell.height; }
};

/// Lays out `count` pictures, all of whose content lies within `content`. That is ignored unless
/// they are trimmed. Throws std::runtime_error, which starts with `name`, if the content does not
/// fit a cell or the sheet would be too large.
SheetLayout lay_out_sheet(const std::string& name, const SheetOptions& options, bool transparent,
                          std::size_t count, Dimensions picture, PixelBox content);

}  // namespace mote::encode
