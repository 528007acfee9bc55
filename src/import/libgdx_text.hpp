#pragma once

#include <string_view>

#include "effect/binding/tree.hpp"

namespace mote::import {

/// A libGDX .p file as a table of emitters by name, each a table of its sections. Numbered keys
/// such as scaling0 become one list, and so do the lines of a section of image paths.
binding::Node read_libgdx(std::string_view text);

}  // namespace mote::import
