// The emitters of an effect, arranged by which spawns which.
#pragma once

#include <cstddef>
#include <vector>

#include "mote/effect.hpp"

namespace mote::edit {

struct EmitterRow {
  enum class Kind {
    first,   ///< The emitter's own row, with its children below.
    shared,  ///< It has its own row under an earlier parent.
    cycle,   ///< It is also an ancestor of this row.
  };

  std::size_t emitter = 0;
  std::size_t depth = 0;
  Kind kind = Kind::first;
};

/// Each emitter has one `first` row, and a child has a row under each of its parents. Siblings are
/// in file order.
std::vector<EmitterRow> emitter_rows(const Effect& effect);

/// The emitter and all that it spawns, directly or not, in file order.
std::vector<std::size_t> with_descendants(const Effect& effect, std::size_t emitter);

}  // namespace mote::edit
