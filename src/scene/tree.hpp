// The types of the parsed tree, which the parsers and importers name on most lines.
#pragma once

#include "effect/binding/tree.hpp"

namespace mote::scene {

using binding::List;
using binding::Member;
using binding::Members;
using binding::Node;

}  // namespace mote::scene
