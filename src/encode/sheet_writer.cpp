// A sprite sheet: a grid of equal cells, each large enough for the content of every frame.
#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "encode/sheet_files.hpp"
#include "encode/writer_base.hpp"

namespace mote::encode {
namespace {

constexpr std::size_t kMaxFrames = 65'536;
constexpr std::size_t kMinDigits = 4;

struct Grid {
  int columns;
  int rows;
  int cell_width;  // with the margins
  int cell_height;

  [[nodiscard]] int width() const { return columns * cell_width; }
  [[nodiscard]] int height() const { return rows * cell_height; }
};

/// Among the grids within the size limits, returns the one with the shortest longer side. Ties go
/// to the smallest area.
std::optional<Grid> best_grid(int count, PixelBox content) {
  const int cell_width = content.width + 2 * kFrameMargin;
  const int cell_height = content.height + 2 * kFrameMargin;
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

class SheetWriter final : public WriterBase {
 public:
  SheetWriter(const std::filesystem::path& path, const FrameWriterOptions& options)
      : WriterBase(options), files_(path, options.inputs) {}

 private:
  /// One frame, trimmed to its own content.
  struct Piece {
    PixelBox box;
    Image image;
  };

  void check_expected() const override {
    fit(expected().value_or(1), transparent() ? PixelBox{} : PixelBox{0, 0, width(), height()});
  }

  // Cells only grow, so an oversized sheet is detected before the frame is stored.
  void encode(const Picture& picture, std::size_t /*frame*/) override {
    const PixelBox box = transparent() ? content_box(picture) : full_box(picture);
    content_ = box_union(content_, box);
    fit(expected().value_or(frames()), content_);
    pieces_.push_back({box, cropped(picture, box)});
  }

  void finalize() override {
    const Grid grid = fit(frames(), content_);
    const PixelBox trimmed = or_one_pixel(content_);
    Image sheet = make_blank_image(grid.width(), grid.height());
    std::vector<SheetFrame> list;
    for (std::size_t n = 0; n < frames(); ++n) {
      const int left = static_cast<int>(n) % grid.columns * grid.cell_width;
      const int top = static_cast<int>(n) / grid.columns * grid.cell_height;
      Piece piece = std::move(pieces_[n]);
      convert_alpha(piece.image, options().alpha);
      list.push_back({frame_name(n), left + kFrameMargin, top + kFrameMargin, trimmed, width(),
                      height(), frame_delay(n, fps(), 1000)});
      paste(piece.image, list.back().x + piece.box.x - trimmed.x,
            list.back().y + piece.box.y - trimmed.y, sheet);
    }
    if (options().alpha != Alpha::premultiplied) bleed_edges(sheet);
    files_.write(sheet, options().alpha, list,
                 {R"("frameRate": )" + format_number(fps()),
                  R"("grid": {"columns": )" + format_number(grid.columns) + R"(, "rows": )" +
                      format_number(grid.rows) + R"(, "frames": )" + std::to_string(frames()) +
                      R"(, "cell": {"w": )" + format_number(grid.cell_width) + R"(, "h": )" +
                      format_number(grid.cell_height) + "}}"});
  }

  void commit() override { files_.commit(); }

  Grid fit(std::size_t count, PixelBox content) const {
    const std::string subject = files_.name().string() + ": the sheet would be too large: ";
    if (count > kMaxFrames) {
      throw std::runtime_error(subject + std::to_string(count) + " frames, where the most is " +
                               std::to_string(kMaxFrames) + "; lower the duration or the fps");
    }
    if (const auto grid = best_grid(static_cast<int>(count), or_one_pixel(content))) return *grid;
    throw std::runtime_error(
        subject + std::to_string(count) + " frames of " + (transparent() ? "at least " : "") +
        format_number(content.width) + " x " + format_number(content.height) +
        " pixels exceed 16384 a side or the area of 8192 x 8192; lower the size, the duration or "
        "the fps" +
        (transparent() ? "" : ", or make it transparent, which crops the frames"));
  }

  /// Frame numbers are padded to one width, so that the names sort in order.
  [[nodiscard]] std::string frame_name(std::size_t frame) const {
    const std::size_t first = options().first_frame;
    const std::size_t digits = std::max(kMinDigits, std::to_string(first + frames() - 1).size());
    std::string number = std::to_string(first + frame);
    number.insert(0, digits - number.size(), '0');
    return json_name_string(files_.name().stem().string() + "_" + number, files_.name());
  }

  SheetFiles files_;
  std::vector<Piece> pieces_;
  PixelBox content_;
};

}  // namespace

std::unique_ptr<WriterBase> open_sheet(const std::filesystem::path& path,
                                       const FrameWriterOptions& options) {
  return std::make_unique<SheetWriter>(path, options);
}

}  // namespace mote::encode
