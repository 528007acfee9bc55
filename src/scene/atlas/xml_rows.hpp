// The subset of XML that an atlas needs.
#pragma once

#include <string_view>

#include "scene/tree.hpp"

namespace mote::scene {

/// Returns tables of string attributes: the root element's, then those of each child named `row`.
/// The list is empty unless the root is named `root`. Throws Error if the text is not XML.
List read_xml_rows(std::string_view text, const char* root, const char* row);

}  // namespace mote::scene
