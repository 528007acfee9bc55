// Compiled effects: the .motefx files that `mote compile` makes. One holds an effect with its
// images and glyphs, is the same on every machine, and is read by all later versions. A game that
// ships these needs only mote::core.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "mote/api.h"
#include "mote/diagnostic.hpp"
#include "mote/effect.hpp"

namespace mote {

/// Checks everything, so any bytes are safe to pass. They may have any alignment, and are not kept.
/// `name` is the file name in diagnostics. A snapshot treats the result as the effect that was
/// compiled.
MOTE_API LoadResult load_compiled(std::span<const std::byte> bytes, std::string_view name = {});

/// Returns the contents of a .motefx file. Throws std::length_error if that would be over 1 GiB.
MOTE_API std::vector<std::byte> save_compiled(const Effect& effect);

}  // namespace mote
