#pragma once

#include <optional>
#include <string_view>

#include "effect/binding/diagnostics.hpp"

namespace mote::scene {

/// Returns an error for the first construct that is unsafe to pass to toml++: nesting or a dotted
/// key beyond the limit (a stack overflow), a non-ASCII character outside strings and comments
/// (undefined behaviour), or too many tables (quadratic time).
std::optional<Error> precheck_toml(std::string_view text);

}  // namespace mote::scene
