#include <pugixml.hpp>
#include <stdexcept>

#include "atlas_formats.hpp"
#include "scene/source_text.hpp"
#include "wording.hpp"

namespace mote {
namespace {

PackedFrame read_frame(const pugi::xml_node& node) {
  PackedFrame frame{node.attribute("name").value()};
  const std::string subject = "frame " + quote(frame.name) + ": ";
  const auto pixels = [&](const char* key, const char* if_missing = "") {
    return atlas_pixels(parse_atlas_number(node.attribute(key).as_string(if_missing)),
                        subject + key);
  };
  frame.area = {pixels("x"), pixels("y"), pixels("width"), pixels("height")};
  frame.rotated = node.attribute("rotated").as_bool();
  frame.source = {-pixels("frameX", "0"), -pixels("frameY", "0"), pixels("frameWidth", "0"),
                  pixels("frameHeight", "0")};
  if (frame.source.width == 0 || frame.source.height == 0) {
    frame.source = frame.rotated ? PixelBox{0, 0, frame.area.height, frame.area.width}
                                 : PixelBox{0, 0, frame.area.width, frame.area.height};
  }
  return frame;
}

}  // namespace

AtlasFile parse_xml_atlas(std::string_view text) {
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result.status != pugi::status_ok) {
    const scene::Place place = scene::PlaceFinder(text).at(static_cast<std::size_t>(result.offset));
    throw std::runtime_error("line " + std::to_string(place.line) + ", column " +
                             std::to_string(place.column) +
                             ": invalid XML: " + lower_case(result.description()));
  }
  const pugi::xml_node root = document.child("TextureAtlas");
  if (root.child("SubTexture").empty()) {
    throw std::runtime_error("is not Sparrow XML: it has no <SubTexture> in a <TextureAtlas>");
  }
  AtlasFile atlas{.image = root.attribute("imagePath").value(),
                  .width = root.attribute("width").as_int(),
                  .height = root.attribute("height").as_int()};
  for (const pugi::xml_node& node : root.children("SubTexture")) {
    atlas.frames.push_back(read_frame(node));
  }
  return atlas;
}

}  // namespace mote
