// Particles from one layout into another: for a reloaded effect, and for a snapshot.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/stage.hpp"

namespace mote {

/// Snapshots name the optional columns by their places in this list: add new ones at the end.
struct Part {
  std::size_t Layout::*column;
  std::size_t width;  ///< For a trail, that of each node.
};
inline constexpr Part kParts[] = {
    {&Layout::id, 1},    {&Layout::color, 1},   {&Layout::size, 1},
    {&Layout::mass, 1},  {&Layout::heading, 2}, {&Layout::anchor, 2},
    {&Layout::label, 1}, {&Layout::end, 2},     {&Layout::facing, 1},
    {&Layout::pull, 2},  {&Layout::path, 2},    {&Layout::contact, kContactColumns},
    {&Layout::trail, 2}, {&Layout::aim, 1},     {&Layout::bearing, 1},
    {&Layout::drift, 2}};

inline std::size_t width_of(const Part& part, const Layout& layout) {
  return part.column == &Layout::trail ? part.width * layout.nodes : part.width;
}

/// Adds a particle to the end of a list, as one that has been through the last step. `words` has
/// its columns in the layout `from`; what that lacks is worked out. False if the pool is empty.
bool migrate(const std::uint32_t* words, const Layout& from, const EmitterPlan& plan,
             const EmitterState& state, const Frame& frame, BlockList& list, BlockPool& pool);

}  // namespace mote
