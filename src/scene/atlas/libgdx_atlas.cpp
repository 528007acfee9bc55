// Follows libGDX's TextureAtlas.java. A page begins after a blank line. Each page and each region
// is a line with its name, and then lines of "key: number, number".

#include <array>
#include <utility>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "scene/atlas/formats.hpp"
#include "scene/format_detection.hpp"

namespace mote::scene {
namespace {

/// The lines of one page or region.
struct Entry {
  std::string name;
  std::string_view fields;

  /// Empty if there is no such key.
  [[nodiscard]] std::string_view text(std::string_view key) const {
    for (std::string_view rest = fields; !rest.empty();) {
      const std::string_view line = take_line(rest);
      const std::size_t colon = line.find(':');
      if (equals_ignore_case(trim(line.substr(0, colon)), key)) return trim(line.substr(colon + 1));
    }
    return {};
  }

  /// Leaves `values` alone, and returns false, if there is no such key.
  bool read(const char* key, std::initializer_list<int*> values) const {
    std::string_view rest = text(key);
    if (rest.empty()) return false;
    for (int* const value : values) {
      const std::string_view item = rest.substr(0, rest.find(','));
      rest.remove_prefix(std::min(item.size() + 1, rest.size()));
      *value = atlas_pixels(parse_atlas_number(trim(item)), quote(name) + ": " + key);
    }
    return true;
  }
};

/// Removes the lines of fields from the start of `rest`, and returns them.
std::string_view take_fields(std::string_view& rest) {
  const std::string_view all = rest;
  for (std::string_view next = rest; take_line(next).find(':') != std::string_view::npos;)
    rest = next;
  return all.substr(0, all.size() - rest.size());
}

image::PackedFrame read_region(const Entry& entry) {
  image::PackedFrame frame{.name = entry.name, .anticlockwise = true};
  PixelBox& area = frame.area;
  PixelBox& source = frame.source;
  if (!entry.read("bounds", {&area.x, &area.y, &area.width, &area.height}) &&
      !(entry.read("xy", {&area.x, &area.y}) && entry.read("size", {&area.width, &area.height}))) {
    throw Error("frame " + quote(entry.name) + ": needs `bounds`, or `xy` and `size`");
  }
  source = {0, 0, area.width, area.height};
  entry.read("offset", {&source.x, &source.y});
  entry.read("orig", {&source.width, &source.height});
  entry.read("offsets", {&source.x, &source.y, &source.width, &source.height});
  source.y = source.height - area.height - source.y;  // it is measured from the bottom

  const std::string rotate = lower_case(entry.text("rotate"));
  frame.rotated = rotate == "true" || rotate == "90";
  if (frame.rotated) std::swap(area.width, area.height);
  if (!frame.rotated && !rotate.empty() && rotate != "false" && rotate != "0") {
    throw Error("frame " + quote(entry.name) + ": rotate must be true, false, 0 or 90, not " +
                quote(rotate));
  }
  int index = -1;
  entry.read("index", {&index});
  if (index >= 0) frame.name += '_' + format_number(index);  // as its file was called
  return frame;
}

}  // namespace

image::AtlasFile parse_libgdx_atlas(std::string_view text) {
  image::AtlasFile atlas;
  text = trim(text);
  take_fields(text);  // a header, which libGDX ignores too
  for (bool is_page = true; !text.empty();) {
    Entry entry{std::string(take_line(text)), {}};
    if (entry.name.empty()) {
      is_page = true;
      continue;
    }
    entry.fields = take_fields(text);
    if (std::exchange(is_page, false)) {
      if (atlas.pages.empty() && entry.fields.empty()) break;
      image::AtlasPage& page = atlas.pages.emplace_back(image::AtlasPage{entry.name});
      entry.read("size", {&page.width, &page.height});
    } else {
      atlas.frames.push_back(read_region(entry));
      atlas.frames.back().page = atlas.pages.size() - 1;
    }
  }
  return atlas;
}

}  // namespace mote::scene
