#include "text/layout.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "effect/image/bounding_box.hpp"

namespace mote::text {
namespace {

/// The supersampling factor of a label's glyph images. A label too small to read at the canvas's
/// size is meant for a larger picture, and gets 64 to 128 pixels per em.
int supersampling(double size) {
  if (size < 8) return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::ceil(64 / size))));
  return size <= 32 ? 4 : 2;
}

PixelBox ink_bounds(const Image& image) {
  PixelBox ink;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.pixels[pixel_index(image, x, y)].a != 0) ink = box_union(ink, {x, y, 1, 1});
    }
  }
  return ink;
}

}  // namespace

LabelLayout::LabelLayout(Font& font, double size, std::vector<SharedImage>& images,
                         ImageBudget& budget)
    : font_(font),
      size_(size),
      baseline_(font.capital_height() * size / 2),
      images_(images),
      budget_(budget) {}

std::vector<Glyph> LabelLayout::layout(std::string_view label) {
  const std::vector<ShapedGlyph> line = font_.shape(label);
  std::vector<Glyph> glyphs;
  glyphs.reserve(line.size());
  for (const ShapedGlyph& shaped : line) {
    auto known = drawn_.find(shaped.id);
    if (known == drawn_.end()) known = drawn_.emplace(shaped.id, draw(shaped.id)).first;
    if (!known->second) continue;
    Glyph& glyph = glyphs.emplace_back(*known->second);
    glyph.centre.x += static_cast<float>(shaped.origin.x * size_);
    glyph.centre.y += static_cast<float>(shaped.origin.y * size_ + baseline_);
  }
  return glyphs;
}

std::optional<Glyph> LabelLayout::draw(std::uint32_t id) {
  const int scale = supersampling(size_);
  const PixelBox ink = font_.measure({id}, size_ * scale);
  if (is_empty(ink)) return std::nullopt;
  // Pad by one label pixel, to sides that halve evenly down to the label's own size.
  const auto padded = [&](int side) { return (side + 3 * scale - 1) / scale * scale; };
  const PixelBox box{ink.x - scale, ink.y - scale, padded(ink.width), padded(ink.height)};
  throw_on(budget_.take_frames(box.width, box.height));
  Image image = make_blank_image(box.width, box.height);
  font_.draw({id}, size_ * scale, image, box.x, box.y);
  images_.emplace_back(std::move(image));

  const auto in_label = [&](double pixels) { return static_cast<float>(pixels / scale); };
  return Glyph{.image = static_cast<std::uint32_t>(images_.size() - 1),
               .centre = {in_label(box.x + box.width / 2.0), in_label(box.y + box.height / 2.0)},
               .size = {in_label(box.width), in_label(box.height)}};
}

Image draw_stencil(Font& font, std::string_view line, double size, ImageBudget& budget) {
  const std::vector<ShapedGlyph> glyphs = font.shape(line);
  PixelBox box;
  for (const ShapedGlyph& glyph : glyphs) box = box_union(box, font.measure(glyph, size));
  throw_on(budget.take_stencil(box.width, box.height));
  Image image = make_blank_image(box.width, box.height);
  for (const ShapedGlyph& glyph : glyphs) font.draw(glyph, size, image, box.x, box.y);
  return cropped(image, ink_bounds(image));
}

}  // namespace mote::text
