#pragma once

#include <cstddef>

#include "mote/execution.hpp"

namespace mote {

/// Calls body(i) for each i in [0, count): through `jobs`, or in order here if that is null.
template <class Body>
void parallel_for(Jobs* jobs, std::size_t count, Body body) {
  if (jobs == nullptr || count < 2) {
    for (std::size_t i = 0; i < count; ++i) body(i);
    return;
  }
  const Jobs::Task task = [](void* context, int index) {
    (*static_cast<Body*>(context))(static_cast<std::size_t>(index));
  };
  jobs->run(static_cast<int>(count), task, &body);
}

}  // namespace mote
