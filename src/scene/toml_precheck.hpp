#pragma once

#include <optional>
#include <string_view>

#include "effect/binding/diagnostics.hpp"

namespace mote::scene {

/// The first thing in the text that toml++ must not be given: nesting or a dotted key beyond the
/// limit, which would overflow its stack; a character beyond ASCII outside strings and comments, on
/// which its behaviour is undefined; or too many tables, which take it quadratic time.
std::optional<Error> precheck_toml(std::string_view text);

}  // namespace mote::scene
