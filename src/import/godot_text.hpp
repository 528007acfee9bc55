// Godot's text format for scenes and resources, versions 2 to 4.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "effect/binding/tree.hpp"

namespace mote::import {

/// What follows a heading such as [node name="Fire"].
///
/// Vector2(1, 2), packed arrays and the like are lists of their arguments; a packed array of bytes
/// is a text. SubResource(1) is a table whose one key is "SubResource", and so is ExtResource.
struct GodotSection {
  std::string kind;
  binding::Node heading;
  binding::Node properties;
};

std::vector<GodotSection> read_godot(std::string_view text);

}  // namespace mote::import
