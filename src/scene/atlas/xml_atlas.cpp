
#include "base/error.hpp"
#include "base/strings.hpp"
#include "scene/atlas/formats.hpp"
#include "scene/atlas/xml_rows.hpp"

namespace mote::scene {
namespace {

std::string attribute(const Node& row, const char* key, const char* if_missing = "") {
  const Node* value = row.find(key);
  return value != nullptr ? *value->as<std::string>() : if_missing;
}

/// 0 if the file does not say.
int read_side(const Node& root, const char* key) {
  return atlas_pixels(parse_atlas_number(attribute(root, key)).value_or(0), key);
}

image::PackedFrame read_frame(const Node& row) {
  image::PackedFrame frame{attribute(row, "name")};
  const std::string subject = "frame " + quote(frame.name) + ": ";
  const auto pixels = [&](const char* key, const char* if_missing = "") {
    return atlas_pixels(parse_atlas_number(attribute(row, key, if_missing)), subject + key);
  };
  frame.area = {pixels("x"), pixels("y"), pixels("width"), pixels("height")};
  frame.rotated = attribute(row, "rotated").find_first_of("1tTyY") == 0;
  frame.source = {-pixels("frameX", "0"), -pixels("frameY", "0"), pixels("frameWidth", "0"),
                  pixels("frameHeight", "0")};
  if (frame.source.width == 0 || frame.source.height == 0) {
    frame.source = frame.rotated ? PixelBox{0, 0, frame.area.height, frame.area.width}
                                 : PixelBox{0, 0, frame.area.width, frame.area.height};
  }
  return frame;
}

}  // namespace

image::AtlasFile parse_xml_atlas(std::string_view text) {
  const List rows = read_xml_rows(text, "TextureAtlas", "SubTexture");
  if (rows.size() < 2) {
    throw Error("is not Sparrow XML: it has no <SubTexture> in a <TextureAtlas>");
  }
  image::AtlasFile atlas;
  atlas.pages.push_back(
      {attribute(rows[0], "imagePath"), read_side(rows[0], "width"), read_side(rows[0], "height")});
  for (std::size_t i = 1; i < rows.size(); ++i) atlas.frames.push_back(read_frame(rows[i]));
  return atlas;
}

}  // namespace mote::scene
