// Errors for files that are nearly one of the imported formats.
#pragma once

#include <optional>
#include <string_view>

#include "base/error.hpp"

namespace mote::import {

/// Says what keeps a text that is no scene from being read as another tool's effect. Returns
/// nothing if it does not resemble one.
std::optional<Error> explain_near_miss(std::string_view text);

/// Throws if the bytes are one of Godot's binary scenes.
void check_not_binary_godot(std::string_view bytes);

}  // namespace mote::import
