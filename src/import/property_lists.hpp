// Parses XML property lists, binary property lists and .pex files into the same flat table.
#pragma once

#include <string_view>

#include "effect/binding/tree.hpp"

namespace mote::import {

struct XmlEffect {
  bool is_pex = false;  ///< If not, it is a property list.
  binding::Node root;
};

/// A .pex's attributes get the names that they have in a .plist: gravityx, startColorred.
XmlEffect read_xml(std::string_view text);

/// Values within lists and inner tables are not read.
binding::Node read_binary_plist(std::string_view bytes);

}  // namespace mote::import
