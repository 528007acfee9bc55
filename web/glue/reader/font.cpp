// text::Font, implemented by the browser. A canvas shapes a line as a whole, so each line is one
// glyph.

#include "text/font.hpp"

#include <map>

#include "imports.hpp"

namespace mote::text {

struct Font::Face {
  explicit Face(bool from_file) { host::is_yes(host::open_font(from_file)); }

  std::map<std::string, std::uint32_t> ids;
  std::vector<const std::string*> lines;  ///< By id.
};

Font::Font() : face_(std::make_unique<Face>(false)) {}

Font::Font(std::string bytes) : bytes_(std::move(bytes)), face_(std::make_unique<Face>(true)) {}

Font::~Font() = default;

std::vector<ShapedGlyph> Font::shape(std::string_view utf8) {
  const auto [entry, is_new] =
      face_->ids.try_emplace(std::string(utf8), static_cast<std::uint32_t>(face_->lines.size()));
  if (is_new) face_->lines.push_back(&entry->first);
  return {{entry->second}};
}

double Font::capital_height() const {
  constexpr double kSize = 1000;
  PixelBox box;
  host::measure_text("H", kSize, box);
  return -box.y / kSize;
}

PixelBox Font::measure(ShapedGlyph glyph, double size) {
  PixelBox box;
  host::measure_text(*face_->lines[glyph.id], size, box);
  return box;
}

void Font::draw(ShapedGlyph glyph, double size, Image& image, int left, int top) {
  const PixelBox box = measure(glyph, size);
  if (box.width == 0 || box.height == 0) return;
  host::draw_text(*face_->lines[glyph.id], size);
  const std::string coverage = host::take();
  const char* covered = coverage.data();
  for (int y = 0; y < box.height; ++y) {
    for (int x = 0; x < box.width; ++x) {
      image.pixels[pixel_index(image, box.x - left + x, box.y - top + y)] =
          white_at(static_cast<std::uint8_t>(*covered++));
    }
  }
}

}  // namespace mote::text
