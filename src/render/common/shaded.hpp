// What both renderers know of the shaded batches of a draw list.
#pragma once

#include <cstdint>
#include <span>

#include "mote/draw_list.hpp"

namespace mote::render {

/// DrawList::shadings() and details().
struct Shaded {
  std::span<const Shading> shadings{};
  std::span<const QuadDetail> details{};
};

/// Follows the batches in order, and says before which a renderer must copy the picture that a
/// later eraser brings back. A distortion moves that picture too, so it needs a new copy.
class EraseGroups {
 public:
  bool needs_copy(const Shading& shading) {
    if (shading.output == Shading::Output::distort) {
      group_ = 0;
      return false;
    }
    if (shading.group == 0 || shading.group == group_) return false;
    group_ = shading.group;
    return true;
  }

 private:
  std::uint32_t group_ = 0;
};

}  // namespace mote::render
