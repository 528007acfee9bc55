// A sprite sheet: a grid of equal cells, each large enough for the content of every frame.
#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "encode/sheet_files.hpp"
#include "encode/writer_base.hpp"

namespace mote::encode {
namespace {

constexpr std::size_t kMinDigits = 4;

class SheetWriter final : public WriterBase {
 public:
  SheetWriter(const std::filesystem::path& path, const WriterOptions& options)
      : WriterBase(options), files_(path, options.inputs) {}

  [[nodiscard]] std::uint64_t file_size() const override { return files_.image_size(); }

 private:
  /// One frame, trimmed to its own content.
  struct Piece {
    PixelBox box;
    Image image;
  };

  void check_expected() const override { fit(expected().value_or(1)); }

  // Cells only grow, so an oversized sheet is detected before the frame is stored.
  void encode(const Picture& picture, std::size_t /*frame*/) override {
    const PixelBox box = transparent() ? content_box(picture) : full_box(picture);
    content_ = box_union(content_, box);
    fit(expected().value_or(frames()));
    pieces_.push_back({box, cropped(picture, box)});
  }

  void finalize() override {
    const SheetLayout layout = fit(frames());
    Image sheet = make_blank_image(layout.width(), layout.height());
    std::vector<SheetFrame> list;
    for (std::size_t n = 0; n < frames(); ++n) {
      const int left = static_cast<int>(n) % layout.columns * layout.cell.width + layout.left;
      const int top = static_cast<int>(n) / layout.columns * layout.cell.height + layout.top;
      Piece piece = std::move(pieces_[n]);
      convert_alpha(piece.image, options().alpha);
      list.push_back({frame_name(n), left, top, layout.stored, width(), height(),
                      frame_delay(n, fps(), 1000), options().origin});
      paste(piece.image, left + piece.box.x - layout.stored.x, top + piece.box.y - layout.stored.y,
            sheet);
    }
    if (options().alpha != Alpha::premultiplied) bleed_edges(sheet);
    files_.write(sheet, options().alpha, list, meta(layout),
                 options().origin ? json_name_string(stem(), files_.name()) : "");
  }

  void commit() override { files_.commit(); }

  SheetLayout fit(std::size_t count) const {
    return lay_out_sheet(files_.name().string(), options().layout, transparent(), count,
                         {width(), height()}, content_);
  }

  [[nodiscard]] std::vector<std::string> meta(const SheetLayout& layout) const {
    std::vector<std::string> members{R"("frameRate": )" + format_number(fps()),
                                     R"("grid": {"columns": )" + format_number(layout.columns) +
                                         R"(, "rows": )" + format_number(layout.rows) +
                                         R"(, "frames": )" + std::to_string(frames()) +
                                         R"(, "cell": {"w": )" + format_number(layout.cell.width) +
                                         R"(, "h": )" + format_number(layout.cell.height) + "}}"};
    if (const std::optional<Vec2> origin = options().origin) {
      members.push_back(R"("cellOrigin": )" +
                        json_point(double{origin->x} + layout.left - layout.stored.x,
                                   double{origin->y} + layout.top - layout.stored.y));
    }
    return members;
  }

  [[nodiscard]] std::string stem() const { return files_.name().stem().string(); }

  /// Frame numbers are padded to one width, so that the names sort in order.
  [[nodiscard]] std::string frame_name(std::size_t frame) const {
    const std::size_t first = options().first_frame;
    const std::size_t digits = std::max(kMinDigits, std::to_string(first + frames() - 1).size());
    std::string number = std::to_string(first + frame);
    number.insert(0, digits - number.size(), '0');
    return json_name_string(stem() + "_" + number, files_.name());
  }

  SheetFiles files_;
  std::vector<Piece> pieces_;
  PixelBox content_;
};

}  // namespace

std::unique_ptr<WriterBase> open_sheet(const std::filesystem::path& path,
                                       const WriterOptions& options) {
  return std::make_unique<SheetWriter>(path, options);
}

}  // namespace mote::encode
