// As much of XML as an atlas needs.
#pragma once

#include <string_view>

#include "scene/tree.hpp"

namespace mote::scene {

/// Tables of attributes, as text: those of the root element, then those of each child that is named
/// `row`. Empty unless the root is named `root`. Throws std::runtime_error if the text is not XML.
List read_xml_rows(std::string_view text, const char* root, const char* row);

}  // namespace mote::scene
