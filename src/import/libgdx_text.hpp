#pragma once

#include <string_view>

#include "effect/binding/tree.hpp"

namespace mote::foreign {

/// A libGDX .p file as a table of emitters by name, each a table of its sections. Numbered keys
/// such as scaling0 become one list, and so do the lines of a section of image paths.
scene::Node read_libgdx(std::string_view text);

/// Whether one of its first lines is the heading that an emitter starts with.
bool is_libgdx(std::string_view text);

}  // namespace mote::foreign
