#include "scene/atlas/xml_rows.hpp"

#include <pugixml.hpp>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "scene/source_text.hpp"

namespace mote::scene {
namespace {

Node read_attributes(const pugi::xml_node& element) {
  Members members;
  for (const pugi::xml_attribute& attribute : element.attributes()) {
    members.push_back({attribute.name(), {}, {std::string(attribute.value())}});
  }
  return {std::move(members)};
}

}  // namespace

List read_xml_rows(std::string_view text, const char* root, const char* row) {
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result.status != pugi::status_ok) {
    const SourceLocation location =
        LocationFinder(text).at(static_cast<std::size_t>(result.offset));
    throw Error("line " + std::to_string(location.line) + ", column " +
                std::to_string(location.column) +
                ": invalid XML: " + lower_case(result.description()));
  }
  const pugi::xml_node top = document.child(root);
  if (top.empty()) return {};
  List rows{read_attributes(top)};
  for (const pugi::xml_node& element : top.children(row)) rows.push_back(read_attributes(element));
  return rows;
}

}  // namespace mote::scene
