// A sprite sheet: the frames in rows, in equal cells that hold the content of them all.
#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "encode/formats.hpp"
#include "encode/sheet_files.hpp"

namespace mote {
namespace {

constexpr std::size_t kMostFrames = 65'536;
constexpr std::size_t kLeastDigits = 4;

struct Grid {
  int columns;
  int rows;
  int cell_width;  // with the margins
  int cell_height;

  [[nodiscard]] int width() const { return columns * cell_width; }
  [[nodiscard]] int height() const { return rows * cell_height; }
};

/// Of the grids within the limits, the one with the shortest longer side, and then the least area.
std::optional<Grid> grid_for(int count, Area content) {
  const int cell_width = content.width() + 2 * kFrameMargin;
  const int cell_height = content.height() + 2 * kFrameMargin;
  const auto cost = [](const Grid& grid) {
    return std::pair(std::max(grid.width(), grid.height()), grid.width() * grid.height());
  };
  std::optional<Grid> best;
  for (int columns = std::min(count, limits::kCanvasSide / cell_width); columns > 0; --columns) {
    const Grid grid{columns, (count + columns - 1) / columns, cell_width, cell_height};
    if (grid.rows > limits::kCanvasSide / cell_height) break;
    if (cost(grid).second > limits::kCanvasPixels) continue;
    if (!best || cost(grid) < cost(*best)) best = grid;
  }
  return best;
}

class Sheet final : public Format {
 public:
  Sheet(const std::filesystem::path& path, const FrameWriterOptions& options)
      : Format(options), files_(path) {}

 private:
  /// A frame's own content.
  struct Piece {
    Area area;
    Image image;
  };

  void check_size() const override {
    fit(expected().value_or(1), transparent() ? Area{} : Area{0, 0, width(), height()});
  }

  // The cells only ever grow, so a sheet that is going to be too large is known before it is kept.
  void encode(const Picture& picture, std::size_t /*frame*/) override {
    const Area area = transparent() ? content_of(picture) : whole(picture);
    content_ = united(content_, area);
    fit(expected().value_or(frames()), content_);
    pieces_.push_back({area, {}});
    crop(picture, area, pieces_.back().image);
  }

  void make_effect() override {
    const Grid grid = fit(frames(), content_);
    const Area kept = content_.or_one_pixel();
    Image sheet = make_blank_image(grid.width(), grid.height());
    std::vector<SheetFrame> list;
    for (std::size_t n = 0; n < frames(); ++n) {
      const int left = static_cast<int>(n) % grid.columns * grid.cell_width;
      const int top = static_cast<int>(n) / grid.columns * grid.cell_height;
      Piece piece = std::move(pieces_[n]);
      convert(piece.image, options().alpha);
      list.push_back({name_of(n), left + kFrameMargin, top + kFrameMargin, kept, width(), height(),
                      delay_of(n, fps(), 1000)});
      paste(piece.image, list.back().x + piece.area.left - kept.left,
            list.back().y + piece.area.top - kept.top, sheet);
    }
    if (options().alpha != Alpha::premultiplied) bleed(sheet);
    files_.write(sheet, options().alpha, list,
                 {R"("frameRate": )" + format_number(fps()),
                  R"("grid": {"columns": )" + format_number(grid.columns) + R"(, "rows": )" +
                      format_number(grid.rows) + R"(, "frames": )" + std::to_string(frames()) +
                      R"(, "cell": {"w": )" + format_number(grid.cell_width) + R"(, "h": )" +
                      format_number(grid.cell_height) + "}}"});
  }

  void commit() override { files_.commit(); }

  Grid fit(std::size_t count, Area content) const {
    const std::string subject = files_.name().string() + ": the sheet would be too large: ";
    if (count > kMostFrames) {
      throw std::runtime_error(subject + std::to_string(count) + " frames, where the most is " +
                               std::to_string(kMostFrames) + "; lower the duration or the fps");
    }
    if (const auto grid = grid_for(static_cast<int>(count), content.or_one_pixel())) return *grid;
    throw std::runtime_error(
        subject + std::to_string(count) + " frames of " + (transparent() ? "at least " : "") +
        format_number(content.width()) + " x " + format_number(content.height()) +
        " pixels exceed 16384 a side or the area of 8192 x 8192; lower the size, the duration or "
        "the fps" +
        (transparent() ? "" : ", or make it transparent, which crops the frames"));
  }

  /// All the numbers have one width, so that the names sort in order.
  [[nodiscard]] std::string name_of(std::size_t frame) const {
    const std::size_t first = options().first_frame;
    const std::size_t digits = std::max(kLeastDigits, std::to_string(first + frames() - 1).size());
    std::string number = std::to_string(first + frame);
    number.insert(0, digits - number.size(), '0');
    return json_text(files_.name().stem().string() + "_" + number, files_.name());
  }

  SheetFiles files_;
  std::vector<Piece> pieces_;
  Area content_;
};

}  // namespace

std::unique_ptr<Format> open_sheet(const std::filesystem::path& path, FrameWriterOptions options) {
  return std::make_unique<Sheet>(path, options);
}

}  // namespace mote
