// Sub-emission: turns the marks that the kernels leave into children, in particle order.
#pragma once

#include <cstddef>

#include "sim/births.hpp"
#include "sim/stage.hpp"

namespace mote {

/// Slots of one block that were moved together.
struct Span {
  Stage* stage;
  std::size_t emitter;
  Block* block;
  std::size_t begin;
  std::size_t end;

  [[nodiscard]] const EmitterPlan& plan() const { return stage->streams[emitter].plan; }
};

void spawn_children(const Span& span, bool newborns, Nursery& nursery);

}  // namespace mote
