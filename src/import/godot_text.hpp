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
/// is a text. SubResource(1) is the table {resource: "sub_resource 1"}, and ExtResource is alike.
struct GodotSection {
  std::string kind;
  binding::Node heading;
  binding::Node properties;
};

/// `file` becomes the `setting` of every location, which is how a value names its file.
std::vector<GodotSection> read_godot(std::string_view text, int file);

/// An id is a number in Godot 3, and a text in 4.
std::string read_godot_id(const binding::Node* id);

}  // namespace mote::import
